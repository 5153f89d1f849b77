import re

import pytest

from tests.support.driver import Club
from tests.support.phone import Phone
from tests.support.walk import stored

NAMES = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}


def test_four_names_make_a_pad_where_north_deals(phone):
    page = phone.open("/").press("Start scoring", **NAMES)
    assert page.path.startswith("/p/")
    assert "Anna deals" in page.words(".dealing")
    assert "Rubber 1 · Deal 1" in page.words(".dealing")
    assert "Did either side hold honours?" in page.press("tricks=7").text


def test_the_first_dealer_and_the_rules_can_be_chosen(phone):
    page = phone.open("/").press("Start scoring", **NAMES, dealer="west", rules="american")
    assert "David deals" in page.words(".dealing")
    assert "Game 1 · Deal 1" in page.words(".dealing")
    assert page.follow("Rules").values("[name=rules][checked]") == ["american"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"east": "  "}, "Write the player’s name."),
        ({"east": "\u200b"}, "Write the player’s name."),
        ({"west": "anna "}, "There is already a player called Anna."),
        ({"fifth": "bo"}, "There is already a player called Bo."),
        ({"west": "x" * 31}, "at most 30 letters"),
        ({"name": "x" * 61}, "at most 60 letters"),
        ({"rules": "bridge"}, "“bridge” is not a game"),
    ],
)
def test_bad_names_are_explained_and_kept(database, phone, typed, message):
    page = phone.open("/").press("Start scoring", **NAMES | typed)
    assert page.status == 400
    assert message in page.text
    assert {seat: page.html.find(id=seat)["value"] for seat in NAMES} == {
        seat: (NAMES | typed)[seat] for seat in NAMES
    }
    assert [rows for table, rows in stored(database).items() if table.name == "pads"] == [[]]


def waiting_in(app, page):
    club = Club(app, page.path)
    waiting = [player.name for player in club.players().values() if player.waiting]
    return [player.name for player in club.rubber().seats], waiting


def test_a_fifth_and_a_sixth_player_wait_or_cut_for_a_seat(app, phone):
    home, more = phone.open("/"), {"fifth": "Eva", "sixth": "Finn"}
    assert not re.search("North|East|South|West", home.text)
    page = home.press("Start scoring", **NAMES, **more)
    assert waiting_in(app, page) == (list(NAMES.values()), ["Eva", "Finn"])
    seated, waiting = waiting_in(app, home.press("Start scoring", **NAMES, sixth="Finn", cut="1"))
    assert (sorted(seated + waiting), len(waiting)) == ([*NAMES.values(), "Finn"], 1)


def test_a_double_tap_starts_one_pad(phone):
    home = phone.open("/")
    assert home.press("Start scoring", **NAMES).path == home.press("Start scoring", **NAMES).path
    assert "Bo & Eva" in home.press("Start scoring", **NAMES | {"west": "Eva"}).text


def test_two_phones_with_the_same_form_get_a_pad_each(app):
    pads = {Phone(app).open("/").press("Start scoring", **NAMES, write="x").path for _ in "ab"}
    assert len(pads) == 2


def test_the_home_page_lists_only_this_phones_pads(app, phone, scoring, viewing):
    phone.open(viewing)
    assert phone.open("/").follow("Thursday whist").path == viewing
    phone.open(scoring)
    assert phone.open("/").follow("Thursday whist").path == scoring
    assert "Thursday whist" not in Phone(app).open("/").text


def test_a_returning_phone_continues_its_latest_pad(clock, phone, scoring):
    phone.open(scoring)
    clock.advance(days=1)
    latest = phone.open("/").press("Start scoring", **NAMES).path
    home = phone.open("/")
    assert home.words(".continue").startswith("Continue Anna, Bo, Calle, David")
    assert home.follow("Continue").path == latest
    assert home.follow("Thursday whist").path == scoring
    assert not home.html.select(".new-pad[open]")
    assert home.press("Start scoring").html.select(".new-pad[open] .error")


def test_forgetting_a_pad_drops_both_its_links_and_nothing_else(
    clock, database, phone, other_phone, scoring, viewing
):
    other = phone.open("/").press("Start scoring", **NAMES).path
    clock.advance(days=1)
    phone.open(scoring).press("tricks=7")
    phone.open(viewing)
    other_phone.open(scoring)
    before = stored(database)
    home = phone.open("/").press("Yes, forget it")
    assert "This phone has forgotten the pad." in home.text
    assert "Thursday whist" not in home.text
    assert home.follow("Continue").path == other
    assert other_phone.open("/").follow("Continue").path == scoring
    assert stored(database) == before


def test_a_viewer_can_forget_a_pad_and_is_never_shown_its_scoring_link(club, phone, viewing):
    phone.open(viewing)
    home = phone.open("/")
    assert club.pad.scoring_key not in home.response.text
    assert "Thursday whist" not in home.press("Yes, forget it").text
