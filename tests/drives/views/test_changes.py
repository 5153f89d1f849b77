"""A change to a drive says whom it moves: first to its sender, and then to the hall."""

from dataclasses import replace

import pytest

from scorepad.drives.logic import calling, entrants, organising
from scorepad.drives.logic.records import Count, Scoring
from tests.support.drives import StoredDrive


@pytest.fixture
def drive(club):
    """Hand 1 is in at all three tables, and so hand 2 may be in play."""
    return StoredDrive(club, 12).play(1, 8, 8, 8)


def seats(drive, hand=2):
    return [drive.seats(hand, table) for table in range(1, drive.view.drive.tables_in(hand) + 1)]


def card(phone, drive, number):
    return phone.open(f"{drive.scoring}/cards/{number}")


def screen(phone, drive):
    return phone.open(f"{drive.viewing}/screen").words(".called")


@pytest.fixture
def other_side(phone, club):
    """Table 1 has undone hand 1 and tapped for the other side. Gives the drive and the question."""
    drive = StoredDrive(club, 12).play(1, None, 8, 8)
    page = phone.open(drive.table(1)).press("tricks=8")
    before = seats(drive)
    asked = page.press("Undo").press("tricks=5")
    assert (asked.status, seats(drive)) == (409, before)
    assert "Hand 2, which may be in play" in asked.text
    assert "Bo goes to table 2, as South." in asked.text
    return drive, asked


def test_a_table_that_corrects_itself_can_leave_everyone_seated(phone, other_side):
    drive, asked = other_side
    before = seats(drive)
    asked.press("answer=yes")
    assert (seats(drive), drive.totals()["Bo"]) == (before, 8)
    assert "has changed" not in screen(phone, drive)


def test_those_whom_it_moves_are_named_until_the_hand_is_over(phone, other_side):
    drive, asked = other_side
    asked.press("move them")
    two, three = (phone.open(drive.table(number)).words(".news") for number in (2, 3))
    assert two == (
        "Hand 2 has changed. Anna goes to table 1, as North. Bo goes to table 2, as South."
    )
    assert ("David goes to table 3" in three, "Bo goes" in three) == (True, False)
    assert "Bo goes to table 2" in screen(phone, drive)
    drive.play(2, 7, 7, 7)
    assert "has changed" not in screen(phone, drive) + phone.open(drive.table(2)).text


def test_a_slip_that_no_other_table_has_seen_is_put_right_without_a_question(phone, club):
    drive = StoredDrive(club, 13)
    page = phone.open(drive.table(1)).press("tricks=8").press("Undo").press("tricks=5")
    assert page.words(".moves").startswith("Bo goes to table 2.")


def test_a_player_is_brought_to_a_table_in_play_only_when_that_is_confirmed(phone, drive):
    before = seats(drive)
    asked = card(phone, drive, 10).press("Save the table", table="1")
    assert "Hand 2, which may be in play Bo goes to table 3, as East." in asked.text
    assert seats(drive) == before
    asked.press("Yes, save it")
    assert "Jon goes to table 1" in phone.open(drive.table(3)).words(".news")
    assert "has changed" not in phone.open(drive.table(2)).text


def test_a_preview_that_is_out_of_date_is_shown_again(phone, drive):
    asked = card(phone, drive, 10).press("Save the table", table="1")
    drive.play(2, 7, 7, 7)
    again = asked.press("Yes, save it")
    assert (again.status, "Hand 3, which may be in play" in again.text) == (409, True)


def test_the_card_that_fills_the_seat_of_one_who_did_not_come_is_named(phone, club):
    drive, told = (
        StoredDrive(club, [""] * 24, scoring=Scoring.CARDS),
        "Card 24 goes to table 2, as East.",
    )
    asked = card(phone, drive, 6).press("The player leaves")
    assert told in asked.text
    assert "The turns to sit out change." in asked.text
    asked.press("Yes, save it")
    assert told in screen(phone, drive)
    assert told in phone.open(drive.table(2)).text
    drive.do(calling.call, 2)
    assert told not in screen(phone, drive)


def test_one_who_sits_out_takes_a_leavers_seat_in_a_hand_that_others_have_entered(phone, club):
    drive = StoredDrive(club, 13).play(1, 8, 8, 8).play(2, 7)
    asked = card(phone, drive, 6).press("The player leaves", hand="2")
    assert "Finn is away. Liv goes to table 2, as East." in asked.text
    assert "2 Gone home –" in asked.press("Yes, save it").words(".own-card tbody")
    assert "Finn sits out" not in phone.open(drive.table(2)).text
    assert "Finn" not in phone.open(f"{drive.viewing}/hands/2").text


def test_with_nobody_to_take_the_seat_that_hand_is_not_played_out(phone, drive):
    asked = card(phone, drive.play(2, 7), 6).press("The player leaves", hand="2")
    assert "Anna gets 6½ for a hand not played out." in asked.text
    asked.press("Yes, save it")
    shown = phone.open(f"{drive.viewing}/hands/2").text
    assert "Table 2 Not played out North Hans South Anna East Finn (gone home)" in shown
    assert "2 Not played out 6½" in card(phone, drive, 1).words(".own-card tbody")


def test_a_leaving_in_mid_hand_is_taken_back_whole(phone, drive):
    before = drive.view.drive.rounds, seats(drive), drive.totals()
    drive.do(entrants.leave, 6, 2, in_mid_hand=True)
    card(phone, drive, 6).press("Bring the player back").press("Yes, save it")
    assert (drive.view.drive.rounds, seats(drive), drive.totals()) == before
    assert "Hand 2 of 4" in phone.open(drive.table(2)).words(".next")


def test_ending_before_a_hand_that_has_results_says_who_loses_them(phone, drive):
    asked = phone.open(f"{drive.play(2, 9).scoring}/end").press("End the drive", hand="1")
    assert asked.words(".effects") == "Tricks David and Ida: −9 Bo and Gro: −4"


def test_another_credit_says_who_gains(phone, club):
    drive = StoredDrive(club, 5).play(1, 8)
    asked = phone.open(f"{drive.scoring}/settings").press("Save", credit="14")
    assert asked.words(".effects") == "Tricks Eli: +½"


def test_what_affects_nobody_else_is_stored_at_once(phone, drive):
    pages = [
        phone.open(f"{drive.scoring}/hands/1/tables/1").press("tricks=9"),
        phone.open(f"{drive.scoring}/settings").press("Save", hands="6"),
        card(phone, drive, 2).press("Save the table"),
    ]
    assert [page.status for page in pages] == [200] * 3


def test_the_same_phone_is_asked_about_the_same_key(phone, drive):
    asked = phone.open(drive.table(1)).press("tricks=9").press("tricks=9")
    assert (asked.status, drive.state.furthest()) == (409, 2)
    assert "Is this a new hand?" in asked.text


def test_a_latecomers_credit_ends_with_the_coming(phone, club):
    drive = StoredDrive(club, 4, hands=4).play(1, 8)
    drive.do(entrants.add_latecomer, "Eva", 2, replaces=1, credited=True)
    drive.play(2, 8).do(entrants.add_latecomer, "Finn", 3, replaces=5)
    shown = card(phone, drive.play_through(), 5).words(".own-card tbody")
    assert shown == (
        "1 Not yet come 6½ 6½ 2 Table 1, with David 8 14½ 3 Gone home – 14½ 4 Gone home – 14½"
    )
    drive.do(organising.change_setup, replace(drive.view.setup, scoring=Scoring.CARDS))
    drive.type_totals([None, None, None, None, 8])
    assert drive.totals()["Eva"] == 14.5


def test_a_tables_page_names_its_drive_and_takes_nothing_once_that_is_struck_out(phone, club):
    drive = StoredDrive(club, 4, name="Spring drive")
    old = phone.open(drive.table(1)).press("tricks=8")
    assert old.words(".which") == "Spring drive · Thursday 3 April 2025"
    drive.do(organising.set_struck, True)
    for page in (old.press("tricks=9"), old.press("Undo"), phone.open(drive.table(1))):
        assert ("This drive is struck out." in page.text, page.values("[name=tricks]")) == (
            True,
            [],
        )
    assert drive.state.furthest() == 1
    drive.do(organising.set_struck, False)
    assert old.press("tricks=9").status == 200


def test_on_cards_the_credit_and_a_hand_broken_off_are_spelt_out(phone, club):
    drive = StoredDrive(club, 8, scoring=Scoring.CARDS)
    drive.do(calling.call, 2)
    asked = phone.open(f"{drive.scoring}/players").press("Add the", name="Ida", credited="1")
    assert "Tricks Ida: +13" in asked.text
    asked.press("Yes, save it")
    drive.do(entrants.leave, 6, 2, in_mid_hand=True)
    assert "Finn is away. The others at that table write 6½." in screen(phone, drive)
    shown = phone.open(drive.type_totals([26]).viewing).text
    assert "Scorepad adds 13 for the hands before Ida came." in shown


def test_an_answer_holds_only_for_the_four_whom_the_question_showed(phone, drive):
    asked = phone.open(drive.table(1)).press("tricks=8")
    drive.do(entrants.stay_at, 10, 1)
    again = asked.press("Yes, enter it")
    assert "Jon has the seat of Bo now" in again.text
    again.press("Yes, enter it")
    assert drive.state.furthest() == 2


def test_a_table_that_closes_is_named(phone, drive):
    assert "Closing: table 3." in card(phone, drive, 6).press("The player leaves", hand="3").text


def test_going_on_after_an_early_end_says_who_gets_tricks_back(phone, drive):
    drive.play(2, 9).do(organising.end_after, 1)
    asked = phone.open(f"{drive.scoring}/end").press("after all")
    assert asked.words(".effects") == "Tricks Bo and Gro: +4 David and Ida: +9"


@pytest.mark.parametrize("setting", [{"entry": "tables"}, {"hands": "6"}])
def test_a_setting_that_puts_typed_totals_aside_is_shown_first(phone, club, setting):
    drive = StoredDrive(club, 4, scoring=Scoring.CARDS).type_totals([13] * 4, Count.BREAK)
    asked = phone.open(f"{drive.type_totals([26] * 4).scoring}/settings").press("Save", **setting)
    assert (asked.status, "Anna, Bo, Calle and David: −" in asked.text) == (409, True)


def test_one_who_leaves_while_sitting_out_breaks_off_no_hand(phone, club):
    drive = StoredDrive(club, 5, scoring=Scoring.CARDS)
    asked = card(phone, drive, 5).press("The player leaves", mid_hand="1")
    assert asked.words(".effects") == "Hand 1, which may be in play Eli is away."
