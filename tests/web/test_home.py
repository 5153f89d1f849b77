import pytest
from sqlalchemy import func, select

from scorepad.storage.db import tables
from tests.support.phone import Phone

NAMES = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}


def test_four_names_make_a_pad_where_north_deals(phone):
    page = phone.open("/").press("Start scoring", **NAMES)
    assert page.path.startswith("/p/")
    assert "Anna deals" in page.words(".board")
    assert "Short whist. Game at 5. Honours count." in page.text


def test_the_first_dealer_and_the_rules_can_be_chosen(phone):
    page = phone.open("/").press("Start scoring", **NAMES, dealer="west", rules="american")
    assert "David deals" in page.words(".board")
    assert "American whist." in page.text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"east": "  "}, "Write the player’s name."),
        ({"east": "\u200b"}, "Write the player’s name."),
        ({"west": "anna "}, "There is already a player called Anna."),
        ({"west": "x" * 31}, "at most 30 letters"),
        ({"name": "x" * 61}, "at most 60 letters"),
        ({"rules": "bridge"}, "Choose the first dealer and the rules"),
    ],
)
def test_bad_names_are_explained_and_kept(database, phone, typed, message):
    page = phone.open("/").press("Start scoring", **NAMES | typed)
    assert page.status == 400
    assert message in page.text
    assert {seat: page.html.find(id=seat)["value"] for seat in NAMES} == {
        seat: (NAMES | typed)[seat] for seat in NAMES
    }
    with database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.pads)) == 0


def test_a_double_tap_starts_one_pad(phone):
    home = phone.open("/")
    assert home.press("Start scoring", **NAMES).path == home.press("Start scoring", **NAMES).path
    assert (
        home.press("Start scoring", **NAMES | {"west": "Eva"}).words(".side.ew .short") == "Bo Eva"
    )


def test_two_phones_with_the_same_form_get_a_pad_each(app):
    pads = {Phone(app).open("/").press("Start scoring", **NAMES, write="x").path for _ in "ab"}
    assert len(pads) == 2


def test_the_home_page_lists_only_this_phones_pads(app, phone, scoring, viewing):
    phone.open(viewing)
    assert phone.open("/").follow("Thursday whist").path == viewing
    phone.open(scoring)
    assert phone.open("/").follow("Thursday whist").path == scoring
    assert "Thursday whist" not in Phone(app).open("/").text
