"""What happens in a hall: late results, slips, latecomers and leavers."""

from dataclasses import replace

import pytest

from scorepad.drives.logic import calling, cards, entrants, organising, results, swapping
from scorepad.drives.logic.checking import ScoreCards
from scorepad.drives.logic.records import NOT_PLAYED, Count, Outcome, Scoring
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Contest
from scorepad.drives.words import basis
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.writes import Write
from tests.support.drives import DriveInMemory


def refusal(drive, *action, **options):
    with pytest.raises(Refused) as raised:
        drive.do(*action, **options)
    return raised.value.why


def test_a_table_is_seated_as_soon_as_its_neighbours_are_in():
    drive = DriveInMemory(20).play(1, 8, 8, 8)
    assert drive.seats(2, 2) == "Hans Finn Anna Kari"
    assert drive.seats(2, 1) == "David Bo ? Gro"


def test_a_result_may_come_before_those_that_say_who_sat_there():
    drive = DriveInMemory(8).play(1, 8).play(2, 9)
    assert drive.totals()["David"] == 5
    drive.play(1, None, 8)
    assert drive.totals()["David"] == 5 + 9


def test_a_hand_sat_out_scores_the_credit_once_it_is_played():
    drive = DriveInMemory(5, credit=14)
    assert drive.totals()["Eli"] == 0
    assert drive.play(1, 8).totals() == {"Anna": 8, "Calle": 8, "Eli": 7, "Bo": 5, "David": 5}
    assert drive.seats(2, 1) == "Eli Bo Anna Calle"


@pytest.mark.parametrize("phone", "AB")
def test_two_taps_store_one_result(phone):
    drive = DriveInMemory(4).play(1, 8)
    drive.do(results.enter, 1, 1, Outcome(8), write=Write(phone="B"))
    assert refusal(drive, results.enter, 1, 1, Outcome(9)) is WhyRefused.HAND_ALREADY_IN
    doubled = refusal(drive, results.enter, 2, 1, Outcome(8), write=Write(phone=phone))
    assert doubled is WhyRefused.MAY_BE_THE_SAME_HAND
    drive.memory.wait(minutes=5)
    drive.do(results.enter, 2, 1, Outcome(8), write=Write(phone="B"))
    assert drive.state.furthest() == 2


def test_a_table_undoes_its_last_hand_until_the_next_is_in():
    drive = DriveInMemory(8).play(1, 8, 8).play(2, 7)
    assert refusal(drive, results.undo, 1, 1) is WhyRefused.TOO_LATE_TO_UNDO
    drive.do(results.undo, 2, 1)
    assert refusal(drive, results.undo, 1, 1) is WhyRefused.TOO_LATE_TO_UNDO
    drive.do(results.undo, 1, 2)
    assert not drive.state.sitting(1, 2).outcome


def test_a_table_undoes_neither_the_organisers_result_nor_last_nights():
    drive = DriveInMemory(8).play(1, 8, 8)
    drive.do(results.correct, 1, 1, Outcome(9))
    assert refusal(drive, results.undo, 1, 1) is WhyRefused.TOO_LATE_TO_UNDO
    drive.memory.wait(hours=12)
    assert refusal(drive, results.undo, 1, 2) is WhyRefused.TOO_LATE_TO_UNDO


@pytest.mark.parametrize(
    ("choice", "seats"),
    [(NextSeats.KEEP, "David Bo Eli Gro"), (NextSeats.REDO, "Anna Eli Gro Calle")],
)
def test_the_organiser_keeps_or_redoes_a_seating_that_has_no_result(choice, seats):
    drive = DriveInMemory(8).play(1, 8, 8)
    assert drive.ask(results.correct, 1, 1, Outcome(5))
    drive.do(results.correct, 1, 1, Outcome(5), choice)
    assert (drive.totals()["Anna"], drive.seats(2, 1)) == (5, seats)


def test_a_correction_never_reseats_a_hand_that_has_been_played():
    drive = DriveInMemory(12).play(1, 8, 8, 8).play(2, None, 7)
    before = [drive.seats(2, table) for table in (1, 2, 3)]
    drive.do(results.correct, 1, 1, Outcome(5))
    assert [drive.seats(2, table) for table in (1, 2, 3)] == before


@pytest.mark.parametrize(("lasting", "next_four"), [(True, "Eli"), (False, "Anna")])
def test_two_who_sat_in_each_others_places_get_each_others_tricks(lasting, next_four):
    drive = DriveInMemory(8).play(1, 10, 7)
    drive.do(swapping.swap, 1, 1, 5, lasting=lasting)
    assert (drive.totals()["Anna"], drive.totals()["Eli"]) == (7, 10)
    assert drive.seats(2, 2) == f"Hans Finn {next_four} Calle"


@pytest.mark.parametrize(("credited", "total"), [(False, 6.5), (True, 13)])
def test_a_latecomer_joins_the_rota_and_the_missed_hand_has_a_stated_score(credited, total):
    drive = DriveInMemory(4).play(1, 8)
    assert refusal(drive, entrants.add_latecomer, "Ida", 1) is WhyRefused.HAND_HAS_RESULTS
    assert refusal(drive, entrants.add_latecomer, "anna", 2) is WhyRefused.ALREADY_IN_DRIVE
    drive.do(entrants.add_latecomer, "Ida", 2, credited=credited)
    assert drive.play(2, 8).totals()["Ida"] == total
    assert "Ida" in drive.seats(3, 1)


def test_one_who_leaves_in_mid_hand_keeps_their_score_and_blocks_nobody():
    drive = DriveInMemory(9).play(1, 8, 8).play(2, 9)
    drive.do(entrants.leave, 1, 2, in_mid_hand=True)
    assert drive.state.sitting(2, 2).outcome == NOT_PLAYED
    assert (drive.totals()["Anna"], drive.totals()["Calle"]) == (8, 8 + 6.5)
    assert "?" not in drive.seats(3, 1) + drive.seats(3, 2)
    standing = drive.play_through().view.standing
    assert next(p for p in standing.prizes if p.contest is Contest.LOWEST).winners != ((1,),)


def test_one_who_cannot_walk_is_brought_to_table_one_and_stays():
    drive = DriveInMemory(13, hands=12)
    drive.do(entrants.stay_at, 7, 1)
    drive.play_through()
    assert all("Gro" in drive.seats(hand, 1) for hand in range(1, 13))
    assert len({name for hand in range(1, 13) for name in drive.seats(hand, 1).split()}) > 8


def test_a_third_player_cannot_stay_at_one_table():
    drive = DriveInMemory(12)
    for card in (1, 2):
        drive.do(entrants.stay_at, card, 1)
    assert refusal(drive, entrants.stay_at, 9, 1) is WhyRefused.TOO_MANY_STAY


def test_the_ranking_is_provisional_until_the_last_table_is_in():
    drive = DriveInMemory(12, hands=1).play(1, 8, None, 8)
    assert basis.caveat(drive.view) == "Provisional: waiting for table 2."
    assert basis.caveat(drive.play(1, None, 8).view) == ""


def test_ending_early_counts_whole_hands_and_can_be_taken_back():
    drive = DriveInMemory(8).play(1, 8, 8).play(2, 13)
    drive.do(organising.end_after, 1)
    assert drive.view.standing.is_final
    assert sum(drive.totals().values()) == 2 * 26
    drive.do(organising.end_after, 0)
    assert sum(drive.totals().values()) == 3 * 26


def test_a_step_is_called_once_and_keeps_its_hand_when_the_break_moves():
    drive = DriveInMemory(8, hands=6, scoring=Scoring.CARDS)
    for step in (2, 2, 3, 4, 6):
        drive.do(calling.call, step)
    assert calling.step_in(drive.state)[1:] == (3, Count.BREAK)
    drive.do(calling.call, 5)
    drive.do(organising.change_setup, replace(drive.state.drive.setup, break_after=0))
    assert calling.step_in(drive.state)[1:] == (4, None)


def test_the_cards_are_checked_against_the_tricks_played_and_the_hands_sat_out():
    drive = DriveInMemory(5, scoring=Scoring.CARDS).type_totals([26, 25.5, 27.5, 24.5, 27.5])
    check = ScoreCards(drive.state).check(Count.END)
    assert (check.expected / 2, check.excess / 2) == (4 * 26 + 4 * 6.5, 1)
    assert not drive.view.standing.is_final
    drive.do(cards.accept, Count.END)
    assert drive.view.standing.is_final
    drive.do(cards.type_total, Count.END, 1, 54, write=Write(displayed={"total-1": "52"}))
    assert not drive.view.standing.is_final


def test_a_leavers_total_at_the_break_stands_at_the_end():
    drive = DriveInMemory(5, scoring=Scoring.CARDS)
    drive.do(entrants.leave, 5, 3)
    drive.type_totals([13, 13, 13, 12.5, 13.5], Count.BREAK).type_totals([26, 26, 26, 25.5])
    assert drive.view.standing.is_final
    assert drive.totals()["Eli"] == 13.5


def test_a_half_has_no_prize_while_its_totals_are_incomplete():
    drive = DriveInMemory(4, scoring=Scoring.CARDS).type_totals([16, 10], Count.BREAK)
    contests = {prize.contest for prize in drive.type_totals([30, 22, 26, 26]).view.standing.prizes}
    assert contests == {Contest.HIGHEST, Contest.LOWEST}


def test_no_hand_has_more_than_two_hundred_players():
    drive = DriveInMemory(199)
    drive.do(entrants.add_latecomer, "", 3)
    assert refusal(drive, entrants.add_latecomer, "", 2) is WhyRefused.TOO_MANY_FOR_A_DRIVE


def test_two_phones_cannot_leave_the_break_after_the_last_hand():
    drive = DriveInMemory(4, hands=24)
    shown = drive.state.drive.setup
    saw = {"hands": "24", "break_after": "12"}
    drive.do(organising.change_setup, replace(shown, break_after=20), write=Write(displayed=saw))
    drive.do(organising.change_setup, replace(shown, hands=16), write=Write(displayed=saw))
    assert drive.state.drive.setup.break_after == 8


def change(drive, **settings):
    drive.do(organising.change_setup, replace(drive.state.drive.setup, **settings))


def test_a_drive_that_goes_over_to_cards_keeps_its_hand_its_totals_and_its_waiting_taps():
    drive = DriveInMemory(4, break_after=0).play(1, 8).play(2, 9)
    before = drive.totals()
    change(drive, scoring=Scoring.CARDS)
    assert (calling.hand_in_play(drive.state), drive.totals()) == (3, before)
    assert sum(drive.play(3, 7).totals().values()) == 3 * 26
    assert drive.type_totals([30, 22, 30, 22]).totals()["Anna"] == 30


def test_a_first_half_from_the_tables_needs_no_typing_after_a_switch_to_cards():
    drive = DriveInMemory(5)
    at_the_break = drive.play_through(until=2).totals()
    so_far = drive.play_through(until=3).totals()
    change(drive, scoring=Scoring.CARDS)
    check = ScoreCards(drive.state).check(Count.BREAK)
    assert check.adds_up
    assert {drive.view.name(c): total / 2 for c, total in check.totals.items()} == at_the_break
    assert drive.totals() == so_far


def test_taps_that_arrive_after_a_switch_to_cards_count_at_the_break_unless_it_is_typed():
    drive = DriveInMemory(4).play(1, 7).play(2, 10)
    change(drive, scoring=Scoring.CARDS)
    drive.do(results.undo, 2, 1)
    totals = drive.play(2, 3).totals()
    drive.type_totals([None, 20], Count.BREAK)
    at_the_break = ScoreCards(drive.state).check(Count.BREAK).totals
    assert (at_the_break[1], at_the_break[2]) == (2 * totals["Anna"], 40)


def test_one_late_phone_does_not_put_the_typed_totals_aside():
    drive = DriveInMemory(8).play(1, 8, 8)
    change(drive, scoring=Scoring.CARDS)
    typed = drive.type_totals([16, 10] * 4, Count.BREAK).totals()
    assert drive.play(2, 7).play(3, 9).totals() == typed


@pytest.mark.parametrize("credit", [12, 13])
def test_the_cards_add_up_after_a_hand_that_a_table_did_not_play(credit):
    drive = DriveInMemory(4, hands=2, credit=credit)
    drive.do(results.correct, 1, 1, NOT_PLAYED)
    change(drive, scoring=Scoring.CARDS)
    drive.type_totals([credit / 2 + tricks for tricks in (7, 7, 6, 6)])
    check = ScoreCards(drive.state).check(Count.END)
    assert (check.adds_up, check.doubts) == (True, [])


def test_the_cards_add_up_when_fixed_partners_break_off_a_hand():
    drive = DriveInMemory(8, hands=1, scoring=Scoring.CARDS, credit=12, movement=Movement.PAIRS)
    for card in (1, 3):
        drive.do(entrants.leave, card, 1, in_mid_hand=True)
    assert (
        ScoreCards(drive.type_totals([None, 6, None, 6, 7, 6, 7, 6]).state).check(Count.END).adds_up
    )


def test_a_correction_does_not_make_the_next_hand_look_like_a_double():
    drive = DriveInMemory(4).play(1, 8)
    drive.memory.wait(minutes=6)
    drive.do(results.correct, 1, 1, Outcome(7))
    assert drive.play(2, 7).state.furthest() == 2


def test_a_result_that_the_organiser_has_just_entered_is_not_doubled_by_the_table():
    drive = DriveInMemory(4)
    drive.do(results.correct, 1, 1, Outcome(8))
    for tricks in (8, 5):
        why = refusal(drive, results.enter, 2, 1, Outcome(tricks))
        assert why is WhyRefused.MAY_BE_THE_SAME_HAND


def test_a_table_is_asked_before_it_jumps_far_ahead_of_the_hall():
    drive = DriveInMemory(8, hands=24).play(1, 8, 8)
    assert refusal(drive, results.enter, 4, 1, Outcome(9)) is WhyRefused.HAND_IS_AHEAD
    assert drive.play(3, 9).play(4, 10).play(5, 7).state.furthest() == 5


@pytest.mark.parametrize(("credit", "totals"), [(13, [6.5, 6.5, 6.5]), (12, [6, 6, 6])])
def test_the_cards_add_up_when_a_hand_was_broken_off(credit, totals):
    drive = DriveInMemory(4, hands=1, scoring=Scoring.CARDS, credit=credit)
    drive.do(entrants.leave, 4, 1, in_mid_hand=True)
    check = ScoreCards(drive.type_totals(totals).state).check(Count.END)
    assert (check.adds_up, check.doubts) == (True, [])


def test_partners_cannot_be_fixed_once_a_hand_has_been_played_on_cards():
    drive = DriveInMemory(6, scoring=Scoring.CARDS)
    drive.do(calling.call, 2)
    change(drive, movement=Movement.LOSERS)
    pairs = replace(drive.state.drive.setup, movement=Movement.PAIRS)
    assert refusal(drive, organising.change_setup, pairs) is WhyRefused.MOVEMENT_IS_FIXED


def test_fixed_partners_are_one_of_each_kind():
    drive = DriveInMemory(6, movement=Movement.PAIRS)
    for name in ("Xena", "Yngve"):
        drive.do(entrants.add_latecomer, name, 2)
    held = drive.state.drive
    partners = swapping.partners_in(held, 2).items()
    assert len(partners) == 8
    assert all(held.entrant(a).direction != held.entrant(b).direction for a, b in partners)


def test_a_name_can_be_given_its_capital_letter():
    drive = DriveInMemory(["eva", "Finn", "Gro", "Hans"])
    drive.do(entrants.edit, 1, "Eva", drive.state.drive.entrant(1).direction, False)
    assert drive.view.name(1) == "Eva"


def test_a_hand_needs_a_full_table():
    with pytest.raises(Refused) as raised:
        DriveInMemory(4).do(entrants.leave, 1, 3)
    assert (raised.value.why, raised.value.details) == (WhyRefused.TOO_FEW_FOR_A_HAND, {"hand": 3})


def test_a_leaving_from_a_hand_that_a_table_skipped_leaves_the_later_hands_as_played():
    drive = DriveInMemory(10, movement=Movement.PAIRS).play(1, 8, 8).play(2, 8, 8).play(3, 8, 8)
    drive.do(results.correct, 1, 1, None)
    before = [drive.seats(hand, table) for hand in (2, 3) for table in (1, 2)]
    drive.do(entrants.leave, 1, 1)
    assert drive.seats(1, 1) == "Ida Bo Jon David"
    assert [drive.seats(hand, table) for hand in (2, 3) for table in (1, 2)] == before
