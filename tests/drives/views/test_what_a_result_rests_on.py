"""A result says what it rests on: on the drive's page, the big screen and the print."""

import pytest

from scorepad.drives.logic import calling, cards, organising
from scorepad.drives.logic.records import Count, Scoring
from scorepad.drives.rules.movement import Movement
from scorepad.drives.words import basis
from tests.support.drives import StoredDrive

AT_THE_BREAK = [80, 76, 78, 78, 79, 77, 75, 81]
AT_THE_END = [157, 160, 150, 158, 154, 156, 159, 154]


@pytest.fixture
def drive(club):
    return StoredDrive(club, 8, hands=24, scoring=Scoring.CARDS)


def results(phone, drive):
    return [phone.open(drive.viewing + path).text for path in ("", "/screen", "/result")]


def test_a_missing_card_is_worked_out_asked_about_and_noted(phone, drive):
    drive.type_totals([175, *AT_THE_END[1:7]])
    gap = "The card of Hans is missing. It would have to be 136."
    page = phone.open(f"{drive.scoring}/totals/end")
    asked = page.press("Go on without the missing cards")
    assert (gap in page.text, gap in asked.text, drive.view.standing.is_final) == (
        True,
        True,
        False,
    )
    asked.press("Yes, save it")
    assert all(gap in shown for shown in results(phone, drive))
    assert "7 players" in results(phone, drive)[2]


def test_a_missing_card_is_never_said_to_be_below_nothing(phone, drive):
    page = phone.open(f"{drive.type_totals([200] * 7).scoring}/totals/end")
    assert "and yet the others have too many tricks" in page.text


def test_totals_at_the_break_that_are_out_say_why_the_halves_have_no_prize(phone, drive):
    drive.type_totals([81, *AT_THE_BREAK[1:]], Count.BREAK).type_totals(AT_THE_END)
    for shown in results(phone, drive):
        assert "That is 1 too many. The halves have no prizes until" in shown
    drive.do(cards.accept, Count.BREAK)
    for shown in results(phone, drive):
        assert ("1 too many" in shown, "no prizes" in shown) == (True, False)
        assert "Best first half" in shown


def test_a_result_that_adds_up_has_no_note(drive):
    drive.type_totals(AT_THE_BREAK, Count.BREAK).type_totals(AT_THE_END)
    assert list(basis.notes(drive.view)) == []


def test_a_stray_total_at_the_end_hides_no_ranking_and_can_be_cleared(phone, drive):
    at_the_break = drive.type_totals(AT_THE_BREAK, Count.BREAK).totals()
    assert drive.type_totals([80]).totals() == at_the_break
    assert "Totals at the end: 1 of 8 cards is in." in phone.open(drive.scoring).text
    asked = phone.open(f"{drive.scoring}/totals/end").press("Clear all these totals")
    assert asked.words(".effects") == "These typed totals are cleared Anna"
    asked.press("Yes, save it")
    assert (drive.totals(), list(basis.notes(drive.view))) == (at_the_break, [])


def test_an_early_end_that_is_taken_back_gives_the_breaks_ranking_again(drive):
    at_the_break = drive.type_totals(AT_THE_BREAK, Count.BREAK).totals()
    drive.do(organising.end_after, 14)
    assert drive.type_totals([total + 13 for total in AT_THE_BREAK]).view.standing.is_final
    drive.do(organising.end_after, 0)
    assert (drive.totals(), calling.hand_in_play(drive.state)) == (at_the_break, 15)


def cut_winners(drive):
    return [drive.view.winners(prize) for prize in drive.view.standing.prizes if prize.by_cut]


@pytest.mark.parametrize(
    ("totals", "forgotten", "left"),
    [
        ([160, 160, 158, 158, 153, 153, 153, 153], 2, ["David"]),
        ([160, 160, 158, 158, 153, 153, 153, 153], 4, ["Bo"]),
        ([160, 160, 160, 160, 152, 152, 152, 152], 4, ["Bo"]),
        ([160, 160, 160, 160, 152, 152, 152, 152], 2, []),
    ],
)
def test_forgetting_a_cut_leaves_those_that_did_not_follow_from_it(
    phone, drive, totals, forgotten, left
):
    page = phone.open(drive.type_totals(totals).scoring).press("card=2").press("card=4")
    assert cut_winners(drive) == ["Bo", "David"]
    page.press(f"card={forgotten}")
    assert cut_winners(drive) == left


@pytest.mark.parametrize(
    ("movement", "won"), [(Movement.WINNERS, "Bo won"), (Movement.PAIRS, "Bo and David won")]
)
def test_the_cut_for_first_prize_says_who_won_the_drive(phone, club, movement, won):
    drive = StoredDrive(club, 8, hands=24, scoring=Scoring.CARDS, movement=movement)
    phone.open(drive.type_totals([160] * 4 + [152] * 4).scoring).press("card=2")
    assert won in phone.open(f"{club.viewing}/history").text
    rows = [row.split(",") for row in club.export("drives/season.csv").splitlines()[1:]]
    assert [row[1] for row in rows if row[3] == "1"] == won.removesuffix(" won").split(" and ")
