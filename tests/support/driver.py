"""The driver: it sets a pad up as a user does, by posting the app's forms.

The fixture `club` is a started pad, "Thursday whist" in Oslo, with Anna, Bo, Calle and David
seated clockwise from North. Ask for `clock` before it.

    club.play("9+ns3 8")                    # The words are those of `play.py`.
    club.play_rubber("13 13", "Eva Bo Calle David", rules=LONG, evening=date(2025, 3, 6))
    club.add_past(date(2019, 3, 7), "Anna Calle Bo David 7")
    phone.open(f"{club.viewing}/history")
    other = club.another("Kari Ola Per Åse")
    copy = club.another_from(club.export())

The driver is a phone of its own, whose page is always up to date. It follows no redirect, and
raises `Rejected` unless the form is accepted. `club.post` sends any other form. A drive is set up
with `drives.StoredDrive(club)`. A test that needs its own `Phone` to know the pad uses `start_on`.

A real server may use the same database at the same time. To go through the server instead, use
`Club.start(Remote(server), database=...)`, where the database is needed only by the readers, and
by the methods that play or return what they stored.

The readers at the end of `Club` are the one place in the tests that names how a pad is read.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime, time
from functools import cached_property
from io import BytesIO
from time import sleep
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

from scorepad.app import create_app
from scorepad.drives.queries.drives import read_drive, read_summaries
from scorepad.drives.queries.table_links import read_table_keys
from scorepad.files.logic.plan import Choices
from scorepad.files.queries.imports import read_imports, read_plan
from scorepad.pad import clock
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.writes import new_id
from scorepad.pad.queries.pads import find_pad, read_players, read_rubber
from scorepad.pad.queries.results import read_past_results, read_results
from scorepad.pad.queries.rubbers import Selection, read_rubbers
from scorepad.web.settings import Settings
from scorepad.whist.deal import Call, Misdeal, Opening
from scorepad.whist.rules import SHORT, Contract
from scorepad.whist.seats import Seat, Side
from tests.support.phone import Page, fields_of
from tests.support.play import NAMES, deals

_BIDS = {Contract("ns"): "north", Contract("ew"): "east", Contract.LOW: "low"}


class Rejected(AssertionError):
    """The app did not accept a form. `page` is its answer, and `status` that answer's code."""

    def __init__(self, response):
        self.page, self.status = Page(None, response), response.status_code
        super().__init__(f"{self.status}: {self.page.words('main, body')}")


class Sender:
    """A phone that sends forms without opening their pages. Threads may share it."""

    def __init__(self, app):
        # It keeps the first cookie, so that the messages which it never reads do not pile up.
        self._client = app.test_client(use_cookies=False)
        home = self._client.get("/")
        self._headers = {"Cookie": _cookies_of(home)}
        self._token = _hidden("csrf_token", home)

    def get(self, path):
        return self._client.get(path, headers=self._headers, buffered=True)

    def send(self, path, fields, **options):
        """Return the answer, whatever it is. A field that is None is left out."""
        fields = {"csrf_token": self._token, "write": new_id(), **fields}
        data = {name: value for name, value in fields.items() if value is not None}
        return self._client.post(path, data=data, headers=self._headers, buffered=True, **options)

    def post(self, path, fields, **options):
        """Return the path that the accepted form leads to."""
        return _accepted(self.send(path, fields, **options))

    def page_after(self, response):
        """The page that an accepted form leads to, with its message."""
        cookies = _cookies_of(response) or self._headers["Cookie"]
        return Page(None, self._client.get(_accepted(response), headers={"Cookie": cookies}))


class Preview:
    """What an import shows of a file's text or bytes. The fields answer its questions."""

    def __init__(self, sender, path, content, fields):
        file = BytesIO(content.encode() if isinstance(content, str) else content), "whist.csv"
        answer = sender.send(path, {"file": file, "write": None, **fields})
        self._sender, self._path, self.page = sender, path, Page(None, answer)
        if not (button := self.page.html.select_one("button[name=confirm]")):
            raise Rejected(answer)
        self._form = fields_of(button.find_parent("form")).to_dict(flat=False) | fields

    @property
    def filled_in(self):
        """The choice for each evening that is shown side by side."""
        return self.page.values(".versions :checked")

    def keeping(self, *choices):
        """Choose "pad", "file" or "both" for each of those evenings."""
        names = (each["name"] for each in self.page.html.select(".versions :checked"))
        self._form |= dict(zip(names, choices, strict=True))
        return self

    def send(self, confirm="new"):
        """Press the button, and return the answer whatever it is."""
        form = self._form | {"confirm": confirm}
        return self._sender.send(self._path, form, content_type="multipart/form-data")

    def confirm(self, confirm="new"):
        """Return the path that the import leads to."""
        return _accepted(self.send(confirm))


def confirm_at_once(previews):
    """Confirm each in a thread of its own, and again for as long as the server is busy."""

    def confirm(preview):
        while "Retry-After" in (answer := preview.send()).headers:
            sleep(0.01)
        return answer

    with ThreadPoolExecutor(len(previews)) as phones:
        return list(phones.map(confirm, previews))


@contextmanager
def serving(location):
    """An app of its own, on a SQLite file or at a PostgreSQL address."""
    app = create_app(Settings(location))
    app.testing = True
    with closing(app.extensions["database"]):
        yield app


def start_on(phone, names=NAMES, **fields):
    """Start a pad from a `Phone`'s home page, so that it remembers the pad. Return the page."""
    return phone.open("/").press("Start scoring", **_seats(_split(names)) | fields)


def _seats(four):
    return dict(zip(map(str, Seat), four, strict=True))


def _cookies_of(response):
    return "; ".join(each.partition(";")[0] for each in response.headers.getlist("Set-Cookie"))


def _accepted(response):
    if response.status_code != 303:
        raise Rejected(response)
    return urlsplit(response.location).path


def _hidden(name, response):
    found = re.search(rf'name="{name}"[^>]* value="([^"]*)"', response.text)
    if not found:
        raise Rejected(response)
    return found[1]


def _link_in(path):
    return "/".join(path.split("/")[:3])


def _split(names):
    return names.split() if isinstance(names, str) else list(names)


def _id_of(record):
    return getattr(record, "id", record)


class Club:
    """A pad at its scoring link. A rubber or a player may be given as a record or by its id."""

    def __init__(self, app, scoring, *, database=None, sender=None):
        self.app, self.scoring = app, _link_in(scoring)
        self._database = database
        self._sender = sender

    @classmethod
    def start(cls, app, names=NAMES, *, rules=SHORT, database=None, **fields):
        """Start a pad. The fields are the home page's: `name`, `time_zone`, `dealer`, `code`."""
        sender, seats = Sender(app), _seats(_split(names))
        link = sender.post("/", {**seats, "rules": rules.name, "dealer": "north", **fields})
        return cls(app, link, database=database, sender=sender)

    @classmethod
    def start_from(cls, app, content, *, database=None, **fields):
        """Start a pad from a file's text or bytes. The fields answer the import's questions."""
        sender = Sender(app)
        link = Preview(sender, "/import", content, fields).confirm()
        return cls(app, link, database=database, sender=sender)

    def another(self, names=NAMES, **fields):
        """Start another pad on the same server."""
        return self.start(self.app, names, database=self._database, **fields)

    def another_from(self, content, **fields):
        return self.start_from(self.app, content, database=self._database, **fields)

    def other_phone(self):
        """The same pad, driven from another phone."""
        return Club(self.app, self.scoring, database=self._database)

    def stored_in(self, database):
        """The same pad in another database, such as a backup. It has only the readers."""
        return Club(None, self.scoring, database=database)

    @cached_property
    def sender(self):
        return self._sender or Sender(self.app)

    def post(self, path="", /, **fields):
        """Send the form at this path under the scoring link, and return where it leads."""
        return self.sender.post(self.scoring + path, fields)

    # At the table

    def tap(self, on=None, path="", /, **fields):
        """Tap on a screen that shows the rubber `on`, or else the table as it is now."""
        on = on or self.rubber()
        self.post(path, **{"rubber": on.id, "seen": on.last_entry_id, **fields})
        return self.rubber()

    def play(self, words):
        """Record deals, given as words or as a list, and return the rubber on the table."""
        rubber = self.rubber()
        for deal in deals(words) if isinstance(words, str) else words:
            rubber = self._record(rubber, deal)
        return rubber

    def _record(self, rubber, deal):
        if isinstance(deal, Misdeal):
            return self.tap(rubber, misdeal="again" if deal.dealt_again else "passes")
        if isinstance(deal, Call):
            return self.tap(rubber, call=deal.honours)
        if isinstance(deal, Opening):
            form = f"/rubbers/{rubber.id}/paper?{urlencode(_on_paper(deal))}"
            return self.tap(rubber, form, version=rubber.version)
        if any(deal.revokes):
            return self.tap(rubber, f"/revoke?rubber={rubber.id}&{urlencode(_with_revokes(deal))}")
        rubber = self.tap(rubber, tricks=deal.ns_tricks, **{"saw-bid": _BIDS.get(deal.contract)})
        return self.tap(rubber, honours=deal.honours, named=1) if deal.honours else rubber

    def undo(self):
        """Press Undo. A deal's tricks and its honours are taken back one at a time."""
        rubber = self.rubber()
        return self.tap(rubber, revert=Journal(rubber).to_undo.id)

    def finish(self):
        """Finish for tonight."""
        return self.tap(next="finish")

    def play_rubber(self, words, names=None, *, rules=None, evening=None):
        """Play a rubber of its own, with these four names clockwise from North.

        Those who lose their seats go home. The rubber is left on the table, whatever its date.
        """
        last = self.rubber()
        seated = [self._player_named(name) for name in _split(names)] if names else last.seats
        ids = [player.id for player in seated]
        waiting = [player.id for player in self.players().values() if player.waiting]
        form = _seats(ids) | {"dealer": last.dealer, "rules": (rules or last.rules).name}
        if last.changes:
            self.tap(last, "/rubbers", **form, present=[*ids, *waiting])
        elif names or rules:
            seats = f"/rubbers/{last.id}/seats"
            self.post(seats, **form, present=[*ids, *waiting], dealer_shown=last.dealer)
        rubber = self.play(words)
        if evening and evening != rubber.evening:
            self.file_rubber(rubber, evening)
            if self.pad.current_rubber_id != rubber.id:
                self.play_on(rubber)
        return self.rubber(rubber)

    def _player_named(self, name):
        known = {player.name.casefold(): player for player in self.players().values()}
        return known.get(name.casefold()) or self.add_player(name)

    def play_on(self, rubber):
        """Put a rubber back on the table."""
        self.post(f"/rubbers/{_id_of(rubber)}/resume")

    # The records

    def file_rubber(self, rubber, evening=None, note=None):
        """Give a rubber another date, another note or both."""
        with self._once_it_is(evening):
            self.post(f"/rubbers/{_id_of(rubber)}", evening=evening, note=note)
        return self.rubber(rubber)

    def strike(self, rubber):
        self.post(f"/rubbers/{_id_of(rubber)}/strike")

    def restore(self, rubber):
        self.post(f"/rubbers/{_id_of(rubber)}/restore")

    def add_past(self, evening, words, *, rules=SHORT, note=None):
        """Add "Anna Calle Bo David 7", winners first, or an evening's totals: "Anna=5 Bo=-5".

        If the form asks whether that is really meant, the answer is yes.
        """
        form = {"evening": evening, "rules": rules.name, "note": note}
        if "=" in words:
            names, points = zip(*(word.split("=") for word in words.split()), strict=True)
            kind, form = "totals", form | {"guest": list(names), "guest_points": list(points)}
        else:
            places = ("winner_1", "winner_2", "loser_1", "loser_2", "points")
            kind, form = "rubber", form | dict(zip(places, words.split(), strict=True))
        path = f"{self.scoring}/results/new?kind={kind}"
        with self._once_it_is(evening):
            answer = self.sender.send(path, form)
            if answer.status_code == 409:
                answer = self.sender.send(path, form | {"accepted": _hidden("accepted", answer)})
        _accepted(answer)
        return max(self.past_results(evenings=(evening,)), key=_id_of)

    def _once_it_is(self, day):
        """A day that has not come can be entered only while the server's clock is wrong."""
        if day is None or day <= self.pad.last_day(clock.now()):
            return nullcontext()
        return patch.object(clock, "now", lambda: datetime.combine(day, time(12), UTC))

    def add_player(self, name):
        self.post("/players", name=name)
        return max(self.players().values(), key=_id_of)

    def rename_player(self, player, name):
        self.post(f"/players/{_id_of(player)}", name=name)

    def merge_players(self, double, kept):
        self.post(f"/players/{_id_of(double)}/merge", into=_id_of(kept))

    def remove_player(self, player):
        self.post(f"/players/{_id_of(player)}/remove")

    def retire_players(self, *players):
        self.post("/players/retire", player=[_id_of(player) for player in players])

    def change_settings(self, **fields):
        """Save Settings with these fields changed. None empties a field."""
        pad = self.pad
        form = {"name": pad.name, "time_zone": pad.time_zone, "stake": pad.stake} | fields
        self.post("/settings", **{name: "" if v is None else v for name, v in form.items()})

    # Files and links

    def preview(self, content, **fields):
        return Preview(self.sender, f"{self.scoring}/files", content, fields)

    def import_file(self, content, confirm="new", **fields):
        """Import a file, and return the import's id, or 0 if it found nothing to do.

        `confirm="all"` adds even what the pad has.
        """
        before = self.imports()
        self.preview(content, **fields).confirm(confirm)
        after = self.imports()
        return after[0].id if len(after) > len(before) else 0

    def take_back_import(self, done, *, corrected=False):
        """Return how many of its results stay."""
        form = {"corrected": "1" if corrected else None}
        answer = self.sender.send(f"{self.scoring}/imports/{_id_of(done)}", form)
        told = self.sender.page_after(answer).words("body")
        assert "The import is taken back." in told
        staying = re.search(r"(\d+) of its results stay", told)
        return int(staying[1]) if staying else 0

    def replace_scoring_link(self, *, keep_printed=False):
        """The driver goes on with the new link."""
        offer = _hidden("offer", self.sender.get(f"{self.scoring}/share/scoring"))
        kept = "yes" if keep_printed else None
        self.scoring = _link_in(self.post("/share/scoring", offer=offer, keep_printed=kept))

    def replace_viewing_link(self):
        self.post("/share/viewing", old=self.pad.viewing_key)

    def delete(self):
        self.post("/delete", sure="yes")

    def close(self):
        """Let go of the database's file, before a test moves or damages it."""
        self.database.close()

    # Readers. A selection has the fields of `Selection`, such as `struck=True` or `first=day`.

    @property
    def database(self):
        return self._database or self.app.extensions["database"]

    @property
    def pad(self):
        """The pad as it is stored now, or None if this link opens nothing."""
        return find_pad(self.database, self.scoring.removeprefix("/p/"), scoring=True)

    @property
    def viewing(self):
        return f"/v/{self.pad.viewing_key}"

    def rubber(self, rubber=None):
        """That rubber as it is stored now, or else the one on the table."""
        pad = self.pad
        return read_rubber(self.database, pad, _id_of(rubber) or pad.current_rubber_id)

    def standing(self):
        """The deals in the rubber on the table."""
        return [entry.deal for entry in self.rubber().entries]

    def rubbers(self, **selection):
        return list(read_rubbers(self.database, self.pad, Selection(**selection)))

    def players(self):
        """By their ids."""
        return read_players(self.database, self.pad)

    def results(self, **selection):
        """What the rubbers and the past results came to."""
        return read_results(self.database, self.pad, Selection(**selection))

    def past_results(self, **selection):
        return read_past_results(self.database, self.pad, Selection(**selection))

    def imports(self):
        """Newest first."""
        return read_imports(self.database, self.pad)

    def plan(self, contents):
        """What importing these `Contents` would do."""
        return read_plan(self.database, self.pad, contents, Choices())

    def drives(self):
        """A summary of each, oldest first."""
        return read_summaries(self.database, self.pad)

    def drive(self, drive_id):
        return read_drive(self.database, self.pad, drive_id)

    def table_keys(self, drive_id):
        """The key of each table's own link, by the table's number."""
        return read_table_keys(self.database, self.pad, drive_id)

    def export(self, name="pad.json"):
        """The text of a download, such as "deals.csv"."""
        response = self.sender.get(f"{self.scoring}/{name}")
        if response.status_code != 200:
            raise Rejected(response)
        return response.text


def _on_paper(opening):
    games = enumerate((*opening.games, opening.points), 1)
    scores = {f"{side}{number}": game[side] for number, game in games for side in Side}
    return {"check": 1, "deals": opening.deals, **scores}


def _with_revokes(deal):
    counts = {f"{side}_revokes": len(deal.revokes[side]) for side in Side}
    claim = "-".join(".".join(penalties) for penalties in deal.revokes)
    noted = {"honours": deal.honours or "", "contract": deal.contract or ""}
    return {"check": 1, "tricks": deal.ns_tricks, "claim": claim, **counts, **noted}
