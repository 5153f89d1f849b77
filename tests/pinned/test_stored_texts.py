"""The exact texts that forms leave in the database, as the releases wrote them.

A form is known again by its id and its `content` in the `writes` table. If that text changes, a
form that is sent again across an upgrade is carried out twice. So never change a recorded line.
"""

import re
import secrets
import sqlite3
from contextlib import closing
from io import BytesIO
from itertools import count
from unittest.mock import patch

import pytest
from werkzeug.datastructures import MultiDict

from tests.support.phone import Page, Phone, fields_of

TEXTS = {
    "changes": "SELECT rubber_id, number, action, facts FROM changes ORDER BY 1, 2",
    "journal": "SELECT id, journal FROM rubbers WHERE journal != '' ORDER BY 1",
    "rubber": "SELECT id, source FROM rubbers WHERE source != '' ORDER BY 1",
    "result": "SELECT id, scores, source FROM past_results ORDER BY 1",
    "receipt": "SELECT id, receipt FROM imports ORDER BY 1",
    "drive": "SELECT id, json_remove(facts, '$.moved') FROM drives ORDER BY 1",
}
DEALS = """\
rubber,date,north,east,south,west,dealer,trump,ns_tricks,ew_tricks,ns_honour_cards,ew_honour_cards,ns_revokes,ew_revokes
1,2025-03-06,Åse,Bo,Sæther,Jørgen,north,spades,9,4,3,1,,
1,2025-03-06,Åse,Bo,Sæther,Jørgen,east,hearts,0,13,2,2,,add take
1,2025-03-06,Åse,Bo,Sæther,Jørgen,south,clubs,8,5,2,2,,
2,2025-03-13,Bo,Åse,Sæther,Jørgen,west,diamonds,7,6,0,4,deduct,
"""
RESULTS = """\
date,winner_1,winner_2,loser_1,loser_2,points,rules,note
2019-03-07,Anna,Bo,Calle,David,7,short,Kåre’s cake
"""
EVENINGS = "date,rules,note,Anna,Bo,Calle,David\n2018-03-08,short,,5,-5,2,-2\n"


class Scorer:
    """Sends forms a few minutes apart, with ids that count up, and notes what they store."""

    def __init__(self, app, location, clock):
        self.location, self.clock, self.phone = location, clock, Phone(app)
        self.numbers, self.known, self.lines = count(1), set(), []
        self._post, self.phone.client.post = self.phone.client.post, self.post
        four = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}
        start = self.phone.open("/").press("Start scoring", time_zone="Europe/Oslo", **four)
        self.link = start.path

    def ask(self, query):
        with closing(sqlite3.connect(self.location)) as connection:
            return connection.execute(query).fetchall()

    def post(self, path, data, **options):
        data = MultiDict(data)
        # The form of a question or a preview keeps the id of the form that led to it.
        if not re.fullmatch(r"form\d+", data.get("write", "")):
            data["write"] = f"form{next(self.numbers):012}"
        self.clock.advance(minutes=3)
        response = self._post(path, data=data, **options)
        if "/drives/" in path and (mark := Page(None, response).values("[name=saw-effects]")):
            data["saw-effects"] = mark[0]
            response = self._post(path, data=data, **options)
        assert response.status_code in (200, 409), Page(None, response).text
        new = set(self.ask("SELECT id, content FROM writes")) - self.known
        self.known |= new
        self.lines += [f"write {write} {content}" for write, content in sorted(new)]
        return response

    def at(self, path=""):
        return self.phone.open(self.link + path)

    def send(self, path, fields):
        token = self.phone.open("/").html.select_one("[name=csrf_token]")["value"]
        sent = self.post(path, {"csrf_token": token, **fields}, follow_redirects=True)
        return Page(self.phone.client, sent)

    def tap(self, page=None, **fields):
        """Send the hidden fields of the table screen, as it is now or was then, with these."""
        html = (page or self.at()).html
        button = html.select_one("button[name=tricks], button[name=next]")
        shown = fields_of(button.find_parent("form") or html.find(id=button["form"]))
        return self.send(self.link, shown.to_dict() | {"write": ""} | fields)

    def upload(self, text, path=None):
        return self.send(path or f"{self.link}/files", {"file": [(BytesIO(text.encode()), "a")]})

    def stored(self):
        """Each write so far and then the other texts, with "?" for an id that was drawn."""
        rows = ((name, *row) for name, query in TEXTS.items() for row in self.ask(query))
        lines = [*self.lines, *(" ".join(map(str, row)).rstrip() for row in rows)]
        return re.sub(r"drawn\d+", "?", "\n".join(lines)).splitlines()


@pytest.fixture
def scorer(monkeypatch, clock, app, location):
    drawn, pad_ids = count(1), count(1)
    monkeypatch.setattr(secrets, "token_urlsafe", lambda _size: f"drawn{next(drawn):011}")
    monkeypatch.setattr(secrets, "randbits", lambda _size: next(pad_ids))
    return Scorer(app, location, clock)


def taps(scorer):
    at, tap = scorer.at, scorer.tap
    at().press("dealer=west").press("trump=hearts")
    tap(trump="")
    at().press("tricks=7").press("honours=ew3").press("Undo").press("Redo")
    tap(honours="ns4", answer="next")
    tap(undo="noted_honours")
    tap(undo="honours")
    tap(honours="none")
    tap(undo="deal")
    at().press("misdeal=again")
    at().press("misdeal=passes")
    at().press("tricks=0").press("tricks=13").press("tricks=13").press("next=same")
    at().press("next=finish")
    tap(next="on")
    at().press("tricks=13").press("tricks=9")
    tap(without="1")
    at().press("tricks=13")
    tap(next="new", north="1", east="3", south="2", west="4", dealer="south")
    at("/next").press("Start the rubber", rules="long").press("tricks=13").press("tricks=7")
    tap(call="ns3")
    for rules in ("norwegian", "swedish"):
        at("/next").press("Start the", rules=rules)
        at().press("bid=east").press("tricks=4").press("bid=low").press("tricks=5")


def answers_and_refusals(scorer):
    at, tap = scorer.at, scorer.tap
    for answer in ("same", "another", "instead"):
        old = at()
        tap(tricks="7")
        tap(old, tricks="6").press(f"answer={answer}")
    old = at()
    tap(honours="ew3", answer="last")
    tap(old, honours="ns3", answer="last")
    old = at()
    event = old.button("Undo")["value"]
    tap(undo=event)
    tap(old, undo=event)
    tap(old, undo="deal")
    tap(revert="form000000000002")
    # A page that is used twice, as after Back, sends one id for two things.
    tap(trump="clubs", write="form900")
    tap(trump="spades", write="form900")
    at().press("tricks=13").press("tricks=13")
    tap(next="same", answer="another")


def corrections(scorer):
    at = scorer.at
    page = at().follow("from paper").press("Show the effect", ns1="1").press("Confirm")
    page = page.press("tricks=7").press("honours=ew3")
    page = page.follow("Revoke").press("Show the", tricks="6", ew_revokes="1")
    page = page.press("Deduct").press("Confirm")
    page = page.follow("Correct 1").press("Show the effect", tricks="5").press("Confirm")
    at("/rubbers/1").press("Take this back")
    page = at("/rubbers/1")
    page = page.follow("forgotten").press("Show the effect", tricks="7").press("Confirm")
    page.follow("Correct 1").follow("Remove the deal").press("Confirm")
    for rules in ("long", "short"):
        at("/rubbers/1/rules").press("Show the effect", rules=rules).press("Confirm")
    at("/next").press("Start the rubber")
    at().press("tricks=13").press("tricks=7").press("tricks=6")
    at().follow("Correct 2").press("Show the effect", tricks="13").press("Confirm")
    at().press("Move the")


def seats_and_history(scorer):
    at = scorer.at
    at("/rubbers/1/seats").press("Save", east="3", south="2", **{"name-2": "Bodø"})
    at("/rubbers/1/seats").press("Add the guest", guest="Eva").press("Save", dealer="west")
    at("/rubbers/1/seats").press("Save", rules="long")
    at().press("tricks=8")
    at("/rubbers/1/seats").press("Save", east="2", south="3").press("Confirm")
    at().press("honours=none")
    at("/next").press("Start the rubber", rules="american").press("tricks=7")
    at("/rubbers/1/deals").press("Play on")
    at("/rubbers/1").press("Strike out this").press("Restore this")
    at("/rubbers/1").press("Save", evening="2025-03-27", note="Kåre’s cake")


def players_settings_and_links(scorer):
    at = scorer.at
    for name in ("Eva", "Finn", "Grø"):
        at("/players").press("Add the player", name=name)
    at("/players/1").press("Save the name", name="Anne")
    at("/players/1").press("Forget “Anna”")
    at("/players/6").press("Remove Finn")
    at("/players/7").press("Retire Grø").follow("Grø").press("Bring Grø back")
    for path in ("retire", "bring-back"):
        scorer.send(f"{scorer.link}/players/{path}", {"player": ["7", "5"]})
    at("/players/7/merge?into=5").press("Yes, merge")
    at("/settings").press("Save", name="Torsdagswhist")
    at("/settings").press("Save", stake="0,5", season_month="9", least_rubbers="4")
    at("/settings").press("Save", stake="2", reach="all", time_zone="")
    scorer.send(f"{scorer.link}/settings", {"name": "Whist", "stake": "1.50", "time_zone": "UTC"})
    at("/share/viewing").press("Replace the viewing")
    at("/share/scoring").press("Replace the scoring")


def past_results(scorer):
    at = scorer.at
    four = {"winner_1": "Anna", "winner_2": "Bo", "loser_1": "Calle", "loser_2": "Åse"}
    at("/results/new").press("Add the result", evening="2019-03-07", points="7", **four)
    at("/results/1").press("Save", points="5", note="Cake", rules="long")
    at("/results/1").press("Strike out this").press("Restore this")
    totals = {"points-1": "3", "points-2": "-3"}
    at("/results/new?kind=totals").press("Add the", evening="2018-03-08", **totals)
    at("/results/2").press("Save", **{"points-1": "0", "points-2": "0"})


def imports(scorer):
    for text in (DEALS, RESULTS, EVENINGS):
        scorer.upload(text).press("confirm=new")
    scorer.upload(DEALS.replace("clubs,8,5", "clubs,7,6")).press("confirm=new")
    scorer.upload(RESULTS.replace(",7,", ",6,")).press("confirm=new", confirm="all")
    scorer.upload(RESULTS).press("confirm=new", confirm="all")
    scorer.at("/imports/6").press("Yes, take it back")
    scorer.at("/drives/new").press("Start the", players="Anna\nBo\nEli\nGro", hands="2")
    export = scorer.at("/pad.json").response.text
    scorer.upload(export.replace('"Gro"', '"Gry"')).press("confirm=new", confirm="all")


def a_drive_with_tables(scorer):
    def at(path=""):
        return scorer.at(f"/drives/1{path}")

    start = {"players": "Åse\nBo\nEli", "unnamed": "6", "hands": "4", "entry": "tables"}
    scorer.at("/drives/new").press("Start the", **start)
    at().press("step=2").press("step=1")
    at("/tables/1").press("Replace the table")
    table = scorer.phone.open(at("/tables/1").html.select_one(".address a")["href"])
    table.press("tricks=8").press("Undo").press("tricks=9")
    scorer.send(table.path, {"hand": "2", "tricks": "0", "answer": "no"})
    sitting = f"{scorer.link}/drives/1/hands/1/tables/2"
    for result in ({"result": "unplayed"}, {"result": "none"}, {"tricks": "10"}):
        scorer.send(sitting, result)
    scorer.send(sitting, {"tricks": "3", "seats": "keep"})
    scorer.send(sitting, {"tricks": "11", "seats": "redo"})
    at("/hands/2").press("Swap the two", one="1", other="2", lasting="0")
    at("/hands/2").press("Swap the two", one="3", other="4", lasting="1")
    at("/players").press("Add the latecomer", name="Hans")
    card = f"{scorer.link}/drives/1/cards/3"
    scorer.send(card, {"do": "edit", "name": "Elí", "direction": "down", "credited": "1"})
    scorer.send(card, {"do": "stay", "table": "1"})
    at("/cards/6").press("The player leaves").press("Bring the player back")
    at("/end").press("End the drive", hand="1")
    at("/end").press("after all")
    at("/settings").press("Save", name="Julewhist", hands="6", own_trumps="hn", places="2")
    at("/settings").press("Strike out").press("Restore this")
    at().press("Keep score at one table")
    scorer.send(f"{scorer.link}/drives/1/open", {"drive": "1"})


def a_drive_with_cards(scorer):
    at = scorer.at
    at("/drives/new").press("Start the", unnamed="4", hands="2", entry="cards")
    for card, total in enumerate(("13", "13", "12.5", "12"), 1):
        at(f"/drives/1/totals/end?card={card}").press("Next", total=total, name=f"Nø {card}")
    scorer.send(f"{scorer.link}/drives/1/totals/end/accept", {})
    at("/drives/1").press("card=1").press("Forget who won")
    at("/drives/1/totals/break?card=1").press("Next", total="6")
    at("/drives/1/totals/break?card=1").press("Next", total="")
    at("/drives/new").press("Start the", players="Eli\nGro\nJon\nKari\nLiv", draw="y")


def new_pads(scorer):
    scorer.upload(DEALS, "/import").press("Start the pad")
    form, ids = scorer.phone.open("/drive"), (f"drawn{n:011}" for n in count(17))
    # A drive's token digests a drawn id, which must not depend on how many the pages have drawn.
    with patch.object(secrets, "token_urlsafe", lambda _size: next(ids)):
        form.press("Start the drive", players="Åse\nBo\nEli\nGro")


@pytest.mark.parametrize(
    "play",
    [
        *(taps, answers_and_refusals, corrections, seats_and_history, players_settings_and_links),
        *(past_results, imports, a_drive_with_tables, a_drive_with_cards, new_pads),
    ],
)
def test_forms_store_what_the_releases_stored(scorer, recorded, play):
    play(scorer)
    lines = scorer.stored()
    assert lines == recorded(f"{play.__name__}.txt", lines)
