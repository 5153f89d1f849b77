"""An old form or request undoes nothing."""

from datetime import date
from decimal import Decimal

import pytest

from tests.support.play import deals
from tests.support.walk import stored

pytestmark = pytest.mark.usefixtures("clock")


def names(players):
    return " ".join(player.name for player in players)


@pytest.fixture
def both(phone, other_phone, scoring):
    """The same page, open on two phones."""
    return lambda path: (phone.open(scoring + path), other_phone.open(scoring + path))


def test_a_respelt_name_leaves_another_phones_seats_alone(club, both):
    club.play("13 13")
    first, second = both("/rubbers/1/seats")
    first.press("Save", east="3", south="2").press("Confirm")
    second.press("Save", **{"name-1": "Anne"})
    assert names(club.rubber().seats) == "Anne Calle Bo David"


def test_a_dealer_chosen_on_an_old_form_is_the_player_who_was_shown(club, both):
    first, second = both("/rubbers/1/seats")
    first.press("Save", east="3", south="2", **{"name-2": "Bodil"})
    assert "Bodil deals" in second.press("Save", dealer="east").words(".dealing")


def test_an_old_seats_form_leaves_a_guest_and_the_rules_alone(club, both):
    first, second = both("/rubbers/1/seats")
    first.press("Add the guest", guest="Eva").press("Save", rules="long")
    second.press("Save", **{"name-1": "Anne"})
    assert club.rubber().rules.name == "long"
    assert names(p for p in club.players().values() if p.waiting) == "Eva"


def test_a_note_and_a_date_from_two_phones_both_hold(club, both):
    club.play("13 13")
    first, second = both("/rubbers/1")
    first.press("Save", evening="2025-03-27")
    second.press("Save", note="Cake")
    rubber = club.rubber(1)
    assert (rubber.evening, rubber.note) == (date(2025, 3, 27), "Cake")


def test_a_stake_and_a_name_from_two_phones_both_hold(club, both):
    first, second = both("/settings")
    first.press("Save", stake="0,5")
    second.press("Save", name="Friday whist")
    saved = club.pad
    assert (saved.name, saved.stake) == ("Friday whist", Decimal("0.5"))


def test_a_correction_leaves_honours_that_were_added_meanwhile(club, phone, both):
    entry = club.play("7").last_entry_id
    first, second = both("")[0], both(f"/rubbers/1/deals/{entry}")[1]
    first.press("honours=ew3")
    second.press("Show the effect", tricks="8").press("Confirm")
    assert club.standing() == deals("8+ew3")


@pytest.mark.parametrize(
    ("path", "theirs", "mine", "shown"),
    [
        ("/settings", {"stake": "0,5"}, {"stake": "2"}, "0.50"),
        ("/rubbers/1", {"note": "Cake"}, {"note": "Buns"}, "Cake"),
        ("/players/1", {"name": "Anne"}, {"name": "Annie"}, "Anne"),
        ("/rubbers/1/seats", {"name-1": "Anne"}, {"name-1": "Annie"}, "Anne"),
        (
            "/rubbers/1/seats",
            {"east": "3", "south": "2"},
            {"east": "4", "west": "2"},
            "Anna & Bo against Calle & David",
        ),
    ],
)
def test_the_second_to_change_one_field_is_shown_the_first(
    database, club, both, path, theirs, mine, shown
):
    # Other seats for a rubber that has deals would be a correction, with a step of its own.
    club.play("" if "east" in mine else "7")
    first, second = both(path)
    first.press("Save", **theirs)
    before = stored(database)
    told = second.press("Save", **mine)
    assert (told.status, stored(database)) == (409, before)
    assert shown in " ".join(each.get_text() for each in told.html.select("[role=alert]"))
    assert told.press("Save").status == 200
    assert stored(database) != before


def test_the_second_to_correct_one_deals_tricks_is_shown_the_first(club, both):
    first, second = both(f"/rubbers/1/deals/{club.play('7').last_entry_id}")
    first.press("Show the effect", tricks="8").press("Confirm")
    told = second.press("Show the effect", tricks="9")
    assert "changed this deal: Anna & Calle took 8 tricks." in told.text
    told.press("Show the effect").press("Confirm")
    assert club.standing() == deals("9")


@pytest.mark.parametrize("button", ["Save the name", "Remove Eva"])
def test_a_removed_players_page_does_nothing_to_the_next_player(club, phone, scoring, both, button):
    phone.open(f"{scoring}/players").press("Add the player", name="Eva")
    first, second = both("/players/5")
    first.press("Remove Eva").press("Add the player", name="Finn")
    assert "no longer in this pad" in second.press(button, name="Evy").text
    assert names(club.players().values()) == "Anna Bo Calle David Finn"


def test_an_old_page_does_not_end_play_that_has_gone_on(club, phone, scoring):
    club.play("13 13")
    old = phone.open(scoring).press("next=same")
    club.play("7")
    assert old.press("next=finish").status == 409
    assert (club.pad.finished, club.rubber().id) == (False, 2)


def test_an_old_page_does_not_leave_a_rubber_whose_winning_honours_were_undone(
    club, phone, scoring, both
):
    club.play("13")
    phone.open(scoring).press("tricks=7").press("answer=another").press("honours=ns4")
    first, second = both("")
    first.press("Undo")
    assert (second.press("next=same").status, club.rubber().id) == (409, 1)
