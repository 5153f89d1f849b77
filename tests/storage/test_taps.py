from dataclasses import replace
from datetime import date, timedelta

import pytest

from scorepad.pad import limits
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.questions import Reply
from scorepad.pad.tap_kinds import Tap, TrumpTurned
from scorepad.storage import taps
from scorepad.storage.reading import read_rubbers
from scorepad.storage.taps import AnotherDeal, Answer, TakeBack, WhichDeal, WhichHonours
from scorepad.storage.writing import Write
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Played
from scorepad.whist.seats import Seat
from tests.support.play import deals, on_table, play, play_rubber, standing, tap_on

pytestmark = pytest.mark.usefixtures("clock")


def undo(database, pad):
    rubber = on_table(database, pad)
    return taps.undo(database, pad, tap_on(rubber), taps.next_to_take_back(rubber)).rubber


def redo(database, pad):
    rubber = on_table(database, pad)
    return taps.revert(
        database, pad, tap_on(rubber), taps.last_taken_back(rubber).change.write_id
    ).rubber


def test_two_equal_deals_in_a_row_are_two(database, pad):
    play(database, pad, "7 7")
    assert standing(database, pad) == deals("7 7")


def test_a_known_write_changes_nothing_even_after_its_deal_is_undone(database, pad):
    write = tap_on(on_table(database, pad))
    taps.record_deal(database, pad, write, Played(8))
    taps.record_deal(database, pad, write, Played(8))
    assert standing(database, pad) == deals("8")
    undo(database, pad)
    taps.record_deal(database, pad, write, Played(8))
    assert standing(database, pad) == []


def test_a_known_write_with_other_content_is_asked_about(database, pad):
    write = tap_on(on_table(database, pad))
    taps.record_deal(database, pad, write, Played(1))
    with pytest.raises(AnotherDeal) as asked:
        taps.record_deal(database, pad, write, Played(10))
    assert asked.value.write_is_spent
    assert standing(database, pad) == deals("1")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(Answer.SAME, "8+ns3"), (Answer.ANOTHER, "8+ns3 7"), (Answer.INSTEAD, "7+ns3")],
)
def test_a_second_phone_within_two_minutes_is_asked(clock, database, pad, answer, expected):
    second = tap_on(play(database, pad, "8+ns3"), phone="second")
    clock.advance(seconds=119)
    with pytest.raises(AnotherDeal):
        taps.record_deal(database, pad, second, Played(7))
    taps.record_deal(database, pad, second, Played(7), answer)
    taps.record_deal(database, pad, second, Played(7))
    assert standing(database, pad) == deals(expected)


def test_a_second_phone_after_two_minutes_is_not_asked(clock, database, pad):
    second = tap_on(play(database, pad, "8"), phone="second")
    clock.advance(seconds=121)
    taps.record_deal(database, pad, second, Played(7))
    assert standing(database, pad) == deals("8 7")


def test_a_stale_page_is_shown_every_deal_it_missed(clock, database, pad):
    stale = tap_on(play(database, pad, "7"), phone="second")
    play(database, pad, "6 5")
    clock.advance(hours=1)
    with pytest.raises(AnotherDeal) as asked:
        taps.record_deal(database, pad, stale, Played(8))
    assert [line.number for line in asked.value.lines] == [2, 3]


def test_another_deal_after_the_rubber_is_won_starts_the_next(database, pad):
    late = tap_on(play(database, pad, "13"))
    play(database, pad, "13")
    taps.record_deal(database, pad, late, Played(4), Answer.ANOTHER)
    assert [len(rubber.entries) for rubber in read_rubbers(database, pad)] == [2, 1]
    assert on_table(database, pad).first_dealer is Seat.SOUTH


def test_a_deal_for_a_rubber_that_was_left_goes_to_the_one_on_the_table(database, pad):
    late = tap_on(play(database, pad, "7"))
    play_rubber(database, pad, "6")
    with pytest.raises(AnotherDeal):
        taps.record_deal(database, pad, late, Played(8))
    taps.record_deal(database, pad, late, Played(8), Answer.ANOTHER)
    assert standing(database, pad) == deals("6 8")


def test_a_deal_for_a_rubber_that_a_restore_took_away_is_not_lost(database, pad):
    write = Write(rubber_id=9, seen="gone")
    with pytest.raises(AnotherDeal):
        taps.record_deal(database, pad, write, Played(8))
    taps.record_deal(database, pad, write, Played(8), Answer.ANOTHER)
    assert standing(database, pad) == deals("8")


def test_undo_takes_the_honours_then_the_deal_and_redo_puts_them_back(database, pad):
    taps.note_trump(database, pad, tap_on(on_table(database, pad)), Suit.CLUBS)
    play(database, pad, "8+ew3")
    assert undo(database, pad).entries[0].deal == Played(8)
    emptied = undo(database, pad)
    assert (emptied.entries, emptied.dealer, emptied.trump) == ((), Seat.NORTH, Suit.CLUBS)
    redo(database, pad)
    whole = redo(database, pad)
    assert (standing(database, pad), whole.dealer, whole.trump) == (deals("8+ew3"), Seat.EAST, None)
    assert taps.last_taken_back(whole) is None


def test_undo_never_removes_a_deal_that_its_sender_has_not_seen(database, pad):
    stale = tap_on(play(database, pad, "7"))
    play(database, pad, "8")
    with pytest.raises(Refused) as refused:
        taps.undo(database, pad, stale, TakeBack.DEAL)
    assert refused.value.why is WhyRefused.CHANGED_MEANWHILE
    assert standing(database, pad) == deals("7 8")


def test_undo_sent_twice_takes_back_one_tap(database, pad):
    write = tap_on(play(database, pad, "7 8"))
    for _ in range(2):
        taps.undo(database, pad, write, TakeBack.DEAL)
    assert standing(database, pad) == deals("7")


def test_honours_on_an_old_deal_ask_which_deal_had_them(clock, database, pad):
    write = tap_on(play(database, pad, "7"))
    clock.advance(seconds=121)
    with pytest.raises(WhichDeal):
        taps.add_honours(database, pad, write, Honours.EW3)
    taps.add_honours(database, pad, write, Honours.EW3, answer=Answer.NEXT)
    play(database, pad, "6")
    assert standing(database, pad) == deals("7 6+ew3")


def test_honours_that_waited_offline_are_judged_by_when_they_were_tapped(clock, database, pad):
    write = tap_on(play(database, pad, "7"), at=clock.time)
    clock.advance(hours=1)
    taps.add_honours(database, pad, write, Honours.EW3)
    assert standing(database, pad) == deals("7+ew3")


def test_honours_go_to_the_deal_that_their_sender_saw(database, pad):
    write = tap_on(play(database, pad, "7"))
    play(database, pad, "6")
    taps.add_honours(database, pad, write, Honours.EW3)
    assert standing(database, pad) == deals("7+ew3 6")


def test_honours_that_the_sender_has_not_seen_are_not_silently_replaced(database, pad):
    rubber = play(database, pad, "7+ns3")
    with pytest.raises(WhichHonours):
        taps.add_honours(database, pad, tap_on(rubber), Honours.EW3, had=None)
    taps.add_honours(database, pad, tap_on(rubber), Honours.EW3, had=Honours.NS3)
    assert standing(database, pad) == deals("7+ew3")


def test_a_late_trump_is_not_noted_for_the_wrong_deal(database, pad):
    late = tap_on(on_table(database, pad))
    play(database, pad, "7")
    assert taps.note_trump(database, pad, late, Suit.CLUBS).rubber.trump is None


@pytest.mark.parametrize(("words", "dealer"), [("misdeal", Seat.EAST), ("again", Seat.NORTH)])
def test_a_misdeal_passes_the_deal_or_is_dealt_again(database, pad, words, dealer):
    assert play(database, pad, words).dealer is dealer


def test_a_pad_made_ahead_files_its_first_rubber_under_the_evening_of_play(clock, database, pad):
    clock.advance(days=3)
    assert play(database, pad, "7").evening == date(2025, 4, 6)


def test_a_rubber_refuses_more_deals_than_its_limit(database, pad, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_PER_RUBBER", 2)
    with pytest.raises(Refused) as refused:
        play(database, pad, "7 6 7")
    assert refused.value.why is WhyRefused.TOO_MANY_DEALS
    assert standing(database, pad) == deals("7 6")


def test_each_deal_that_waited_is_compared_with_the_one_entered_at_its_time(clock, database, pad):
    """The other phone missed the first of three deals."""
    times = [clock.time + timedelta(minutes=5 * number) for number in range(3)]
    for time, words in zip(times[1:], ("5", "8"), strict=True):
        clock.time = time
        play(database, pad, words)
    clock.advance(minutes=5)
    first = Write(phone="offline", rubber_id=1, at=times[0])
    taps.record_deal(database, pad, first, Played(7), Answer.ANOTHER)
    for number, time in enumerate(times[1:], 2):
        waiting = Write(phone="offline", rubber_id=1, seen=first.id, at=time)
        with pytest.raises(AnotherDeal) as asked:
            taps.record_deal(database, pad, waiting, Played(8))
        assert asked.value.twin.number == number


def test_undo_does_not_remove_a_deal_corrected_unseen_on_another_phone(database, pad):
    rubber = play(database, pad, "7")
    taps.record_deal(database, pad, tap_on(rubber, phone="second"), Played(9), Answer.INSTEAD)
    with pytest.raises(Refused):
        taps.undo(database, pad, tap_on(rubber), TakeBack.DEAL)


def test_honours_noted_ahead_go_only_to_a_tap_that_names_none(database, pad):
    rubber = play(database, pad, "7")
    taps.add_honours(database, pad, tap_on(rubber), Honours.EW4, answer=Answer.NEXT)
    assert (
        taps.add_honours(database, pad, tap_on(rubber), Honours.NS3).rubber.honours is Honours.EW4
    )
    play(database, pad, "6+ns:deduct")
    assert standing(database, pad) == deals("7+ns3 6+ns:deduct")


def test_honours_for_the_deal_just_played_skip_an_earlier_deal_not_seen(clock, database, pad):
    stale = play(database, pad, "7")
    play(database, pad, "6")
    clock.advance(minutes=5)
    write = tap_on(stale, phone="offline", at=clock.time)
    play(database, pad, "8")
    taps.add_honours(database, pad, write, Honours.EW3, answer=Answer.NEXT)
    assert standing(database, pad) == deals("7 6 8+ew3")


def test_a_trump_that_waited_goes_to_its_deals_twin(clock, database, pad):
    rubber = on_table(database, pad)
    twin = play(database, pad, "7").last_entry_id
    trump = Tap(tap_on(rubber, phone="offline", at=clock.time), TrumpTurned(Suit.SPADES))
    deal = Tap(tap_on(rubber, phone="offline"), Played(7))
    with pytest.raises(AnotherDeal) as asked:
        taps.send_taps(database, pad, [trump, deal])
    answered = replace(deal, reply=Reply(Answer.SAME, asked.value.state))
    taps.send_taps(database, pad, [trump, answered])
    assert [(e.id, e.trump) for e in on_table(database, pad).entries] == [(twin, Suit.SPADES)]
