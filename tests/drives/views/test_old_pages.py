"""A drive's pages that were drawn before someone else changed it."""

import pytest

from scorepad.drives.logic import calling, entrants, results, swapping
from scorepad.drives.logic.records import Outcome, Scoring
from tests.support.drives import StoredDrive


@pytest.fixture
def drive(club):
    return StoredDrive(club, 12, hands=8)


@pytest.fixture
def on_cards(club):
    return StoredDrive(club, 4, hands=8, scoring=Scoring.CARDS)


def test_an_old_call_does_not_move_the_hall_back(phone, on_cards):
    old = phone.open(on_cards.scoring)
    for step in (2, 3):
        on_cards.do(calling.call, step)
    assert "Hand 3 of 8" in old.press("Call hand 2").text


def test_the_same_swap_from_two_phones_is_made_once(phone, drive):
    old = phone.open(f"{drive.scoring}/hands/1").press("Swap the two", one="1", other="5")
    drive.do(swapping.swap, 1, 1, 5, lasting=True)
    assert old.press("Yes, save it").status == 409
    assert drive.seats(1, 1) == "Eli Bo Calle David"


def test_a_cards_form_that_no_page_would_send_stores_nothing(phone, drive):
    sent = phone.open(f"{drive.scoring}/cards/1").press("Save", do="x", name="Eva", direction="up")
    assert (sent.status, drive.view.name(1)) == (400, "Anna")


def test_an_old_page_asks_before_a_leaver_loses_hands_played_since(phone, drive):
    old = phone.open(f"{drive.scoring}/cards/1")
    scored = drive.play_through(until=2).totals()["Anna"]
    asked = old.press("The player leaves")
    assert "Hand 1, which has been played Anna is away." in asked.text
    assert f"Anna: −{scored:g}" in asked.text
    assert drive.totals()["Anna"] == scored


def test_an_old_page_asks_before_a_latecomer_joins_a_hand_played_since(phone, on_cards):
    old = phone.open(f"{on_cards.scoring}/players")
    on_cards.do(calling.call, 2)
    asked = old.press("Add the latecomer", name="Eva")
    assert (asked.status, "Hand 1, which has been played Eva sits out." in asked.text) == (
        409,
        True,
    )


def test_an_old_page_asks_before_a_leaver_returns_to_a_hand_played_since(phone, club):
    drive = StoredDrive(club, 5, hands=8, scoring=Scoring.CARDS)
    drive.do(entrants.leave, 1, 1)
    old = phone.open(f"{drive.scoring}/cards/1")
    drive.do(calling.call, 2)
    assert old.press("Bring the player back").status == 409


def test_after_a_clash_only_the_same_total_can_be_confirmed(phone, on_cards):
    old = phone.open(f"{on_cards.scoring}/totals/end")
    on_cards.type_totals([50])
    typed_on = old.press("Next", total="52").press("Next", total="2")
    assert on_cards.totals() == {"Anna": 50}
    typed_on.press("Next", total="52").press("Next")
    assert on_cards.totals() == {"Anna": 52}


def test_a_card_that_needs_no_total_is_skipped_by_name(phone, on_cards):
    on_cards.type_totals([None, 50])
    page = phone.open(f"{on_cards.scoring}/totals/end").press("Next", total="54")
    assert (page.words(".whose"), "is needed: Bo." in page.text) == ("Calle", True)


def send_others_to_table_one(drive):
    drive.do(results.correct, 1, 2, Outcome(3), results.NextSeats.REDO)


def test_a_table_is_asked_if_its_players_are_not_those_whom_it_saw(phone, drive):
    old = phone.open(drive.play(1, 8, 8, 8).table(1))
    send_others_to_table_one(drive)
    asked = old.press("tricks=4")
    assert "Table 1, hand 2: Bo & Hans took 9." in asked.text
    assert "Hans has the seat of Gro now" in asked.text
    assert not drive.state.sitting(2, 1).outcome
    asked.press("Yes, enter it")
    assert drive.state.sitting(2, 1).outcome.ns_tricks == 4


def test_the_organiser_is_shown_the_new_players_before_a_result_is_stored(phone, drive):
    old = phone.open(f"{drive.play(1, 8, 8, 8).scoring}/hands/2/tables/1")
    send_others_to_table_one(drive)
    again = old.press("tricks=4")
    assert (again.status, again.words(".keys .ew p")) == (409, "Bo & Hans")
    again.press("tricks=4")
    assert drive.state.sitting(2, 1).outcome.ns_tricks == 4


def test_skipping_a_card_keeps_the_total_that_another_phone_has_typed(phone, on_cards):
    old = phone.open(f"{on_cards.scoring}/totals/end")
    on_cards.type_totals([50])
    assert old.press("Next").words(".whose") == "Bo"
    assert on_cards.totals() == {"Anna": 50}
