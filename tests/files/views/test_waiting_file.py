import json
from urllib.parse import urlencode

import pytest

from scorepad.pad.logic.versions import version_of
from scorepad.pad.logic.writes import new_id
from scorepad.web.sender import milliseconds
from scorepad.whist.rules import LONG
from tests.support.driver import Club
from tests.support.files import read, upload
from tests.support.phone import Phone
from tests.support.play import deals

pytestmark = pytest.mark.usefixtures("clock")


class Offline:
    """A phone that has opened the table screen and then lost its connection."""

    def __init__(self, app, pad, clock):
        self.pad, self.clock, self.phone, self.taps = pad, clock, Phone(app), []
        self.page = self.phone.open(f"/p/{pad.scoring_key}")
        self.state = json.loads(self.page.html.select_one("[data-state]").string)
        lines = self.state["lines"]
        self.on = {"rubber": self.state["rubber"], "seen": lines[-1]["id"] if lines else ""}

    def tap(self, **fields):
        self.clock.advance(minutes=3)
        write = new_id()
        self.taps.append(self.on | fields | {"write": write, "at": milliseconds(self.clock.time)})
        if "tricks" in fields:
            self.on["seen"] = write
        if fields.get("next") in ("same", "new"):
            self.on |= {"began": write, "seen": ""}
        return write

    def play(self, words):
        for word in words.split():
            tricks, _, honours = word.partition("+")
            self.tap(next="same") if word == "next" else self.tap(tricks=tricks)
            if honours:
                self.tap(honours=honours, had="", named=1)

    def file(self, **other):
        known = {"pad": str(self.pad.id), "state": self.state, "taps": self.taps}
        return json.dumps({"format": "scorepad-waiting", "format_version": 1} | known | other)

    def reconnect(self, count=None):
        now = milliseconds(self.clock.time)
        first, *later = (tap | {"waited": now - tap["at"]} for tap in self.taps[:count])
        token = self.page.html.select_one("[name=csrf_token]")["value"]
        data = first | {"csrf_token": token, "later": list(map(urlencode, later))}
        assert self.phone.client.post(self.page.path, data=data).status_code == 303


@pytest.fixture
def offline(app, club, clock):
    return Offline(app, club.pad, clock)


@pytest.fixture
def preview(phone, scoring):
    post = phone.client.post
    phone.client.post = lambda *to, **sent: post(*to, content_type="multipart/form-data", **sent)
    return lambda text, path=f"{scoring}/files": phone.open(path).press(
        "Show a preview", file=upload(text)
    )


def deals_in(rubbers):
    return [[entry.deal for entry in rubber.entries] for rubber in rubbers]


@pytest.mark.parametrize(("sent", "said"), [(0, "Nothing is"), (3, "2 deals are in the pad")])
def test_each_deal_arrives_once_at_its_own_time(club, clock, offline, preview, sent, said):
    offline.play("9+ns3 13 next 4 5")
    clock.advance(days=2)
    if sent:
        offline.reconnect(sent)
    before = club.pad
    page = preview(offline.file())
    assert f"The file holds 4 deals that waited on a phone. {said}" in page.text
    assert "Anna & Calle beat Bo & David 8 rubber points. 9–4 (3–1), 13–0" in page.text
    assert len(page.html.select(".record")) == 2
    assert club.pad == before
    for _twice in range(2):
        assert "The file has been imported." in page.press("Confirm").text
    offline.reconnect()
    assert "There is nothing new to import." in preview(offline.file()).text
    rubbers = club.rubbers()
    assert deals_in(rubbers) == [deals("9+ns3 13"), deals("4 5")]
    assert milliseconds(rubbers[1].changes[-1].at) == offline.taps[-1]["at"]
    assert rubbers[1].evening == club.pad.evening


def test_files_from_two_phones_are_compared_and_earlier_answers_are_kept(
    app, club, clock, offline, preview
):
    second, start = Offline(app, club.pad, clock), clock.time
    offline.play("13 13 next 4")
    clock.time = start
    second.play("13 12")
    second.tap(next="new", north=1, east=3, south=2, west=4, dealer="north")
    second.play("4 8")
    preview(offline.file()).press("Confirm")
    page = preview(second.file()).press("Confirm")
    assert "Are these the same deals?" in page.text
    assert page.html.select_one("form.question")["enctype"] == "multipart/form-data"
    page = page.press("answer=chosen")
    page = page.press("The same rubber")
    page = page.press("The same deals")
    assert "The file has been imported." in page.text
    second.reconnect()
    assert deals_in(club.rubbers()) == [deals("13 13"), deals("4 8")]


def test_a_weekend_of_taps_goes_into_its_pad_or_a_new_one(club, offline, preview):
    offline.play("7+ew3 7+ew3 6 8+ns3 0 next " * 56)
    assert len(offline.taps) > 500
    played = [deals("7+ew3 7+ew3 6 8+ns3 0")] * 56
    assert "The file has been imported." in preview(offline.file()).press("Confirm").text
    assert deals_in(club.rubbers()) == played
    shown, stored = read(offline.file()).counted, club.rubbers()
    assert list(map(version_of, shown)) == list(map(version_of, stored))


def test_refused_taps_are_named_and_the_others_stored(club, offline, preview):
    offline.play("9")
    offline.tap(call="ew3")
    page = preview(offline.file(state=None)).press("Confirm")
    assert "1 tap was not saved." in page.text
    assert "19:06 East–West called 3 honours. Honours can be called only in long" in page.text
    assert deals_in(club.rubbers()) == [deals("9")]


def test_another_pad_and_a_new_one_get_the_rubbers_as_shown(app, club, clock, preview):
    club.play_rubber("8+ew:add again 9+ns3", "<i>Åse</i> Bo Calle David", rules=LONG)
    offline = Offline(app, club.pad, clock)
    offline.play("13 13 next 4")
    played = [deals("8+ew:add again 9+ns3 13 13"), deals("4")]
    for path in (f"{club.scoring}/files", "/import"):
        assert not preview(offline.file(), path).html.select("main i")
    club.delete()
    other = Club.start(app)
    preview(offline.file(), f"{other.scoring}/files").press("confirm=new")
    assert deals_in(other.rubbers()) == played
    page = preview(offline.file(), "/import").press("Start the pad")
    new = Club(app, page.path)
    assert deals_in(new.rubbers()) == played
    table = new.rubber()
    assert (new.pad.name, table.rules, table.seats.north.name) == (
        offline.pad.name,
        LONG,
        "<i>Åse</i>",
    )


@pytest.mark.parametrize("steps", range(1, 7))
def test_undoing_stored_steps_gives_what_the_pad_would(app, club, clock, offline, steps):
    offline.tap(dealer="west")
    offline.tap(trump="hearts")
    offline.play("8+ns3 5")
    offline.tap(trump="clubs")
    offline.reconnect()
    later = Offline(app, club.pad, clock)
    lines = ["", *(line["id"] for line in later.state["lines"])]
    for step in later.state["done"][::-1][:steps]:
        later.tap(undo=step["id"])
        if step["kind"] == "deal":
            lines.pop()
            later.on["seen"] = lines[-1]
    later.play("10")
    later.reconnect()
    both = (read(later.file()).rubbers[0], club.rubber())
    shown, stored = ([(e.dealer, e.trump, e.deal) for e in r.entries] for r in both)
    assert shown == stored


def test_deals_that_the_phone_did_not_show_are_counted(app, club, clock, offline, preview):
    offline.play("9 8")
    club.play("4")
    page = preview(offline.file(state=Offline(app, club.pad, clock).state), "/import")
    assert "2 waiting deals are left out" in page.text


def test_a_bad_file_stores_nothing(club, offline, preview):
    offline.play("9")
    offline.tap(tricks="8", began="<b>\0")
    page = preview(offline.file())
    assert (page.status, page.html.select("main b"), club.rubber().changes) == (400, [], ())
    assert 'At taps[1].began: "<b>' in page.text


@pytest.mark.parametrize("stored", ["", "8", "8+ns3"])
@pytest.mark.parametrize("in_play", ["", "4"])
def test_a_pad_that_is_restored_from_json_plays_on_where_the_phone_was(
    app, club, clock, stored, in_play
):
    club.play("13 13")
    clock.advance(minutes=5)
    club.tap(next="same")
    club.play(stored)
    backup, offline = club.export(), Offline(app, club.pad, clock)
    if stored == "8":
        offline.tap(honours="ns3", named=1)
    offline.play(f"{'' if stored else '8+ns3'} 9 13 next {in_play}")
    restored = club.another_from(backup)
    before = restored.rubber()
    for _twice in range(2):
        restored.import_file(offline.file())
        played = ["13 13", "8+ns3 9 13", *in_play]
        assert deals_in(restored.rubbers()) == list(map(deals, played))
        assert restored.standing() == deals(in_play)
    assert restored.take_back_import(1) == 0
    assert restored.rubber() == before


def test_a_pad_that_has_been_played_in_since_keeps_its_table(app, club, clock, offline):
    backup = club.export()
    offline.play("13 13 next 4")
    clock.advance(days=7)
    restored = club.another_from(backup)
    restored.play("9")
    restored.import_file(offline.file())
    assert (len(restored.rubbers()), restored.standing()) == (3, deals("9"))


def test_a_waiting_rubber_may_seat_players_who_were_not_at_the_table(club, offline):
    names = {f"saw-name-{p.id}": p.name for p in map(club.add_player, ("Eva", "Finn", "Gro"))}
    offline.play("13 13")
    seats = {"north": 7, "east": 6, "south": 3, "west": 2, "dealer": "north"}
    offline.tap(next="new", present="1 2 3 6 7", **seats, **names)
    offline.tap(tricks="8", **{"saw-seats": "7 6 3 2"}, **names)
    club.import_file(offline.file())
    for pad in (club, club.another_from(offline.file())):
        assert [player.name for player in pad.rubber().seats] == ["Gro", "Finn", "Calle", "Bo"]
        assert pad.standing() == deals("8")
    assert [player.name for player in club.players().values() if player.waiting] == ["Anna"]
