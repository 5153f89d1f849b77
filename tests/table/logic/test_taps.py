"""What a single tap does, by what its sender saw."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.writes import Write
from scorepad.table.logic.last_entry import TakeBack, next_to_take_back
from scorepad.table.logic.overlap import AnotherDeal
from scorepad.table.logic.questions import Answer, Reply, WhichHonours
from scorepad.table.logic.seating import Seating, start_rubber
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal, Tap, TrumpTurned
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Played
from scorepad.whist.seats import Seat
from tests.support.play import deals


def tap_on(rubber, **sender):
    """A write from a page that shows this rubber."""
    return Write(rubber_id=rubber.id, last_entry_id=rubber.last_entry_id, **sender)


def on_table(memory):
    return memory.table().rubber


def standing(memory):
    return [entry.deal for entry in on_table(memory).entries]


def send(memory, write, what, answer=None):
    """Return the rubber on the table, or raise the reason why the tap is refused."""
    for _tap, refusal in memory.send([Tap(write, what, answer and Reply(answer))]):
        raise refusal
    return on_table(memory)


def play(memory, words):
    """Record deals with no time between them."""
    for deal in deals(words):
        send(memory, tap_on(on_table(memory)), deal)
    return on_table(memory)


def undo(memory):
    """As the first release's Undo, whose taps may still be waiting on a phone."""
    rubber = on_table(memory)
    return send(memory, tap_on(rubber), next_to_take_back(rubber))


def redo(memory):
    rubber = on_table(memory)
    return send(memory, tap_on(rubber), Reversal(Journal(rubber).to_redo.id))


def test_two_equal_deals_in_a_row_are_two(memory):
    play(memory, "7 7")
    assert standing(memory) == deals("7 7")


def test_a_known_write_with_other_content_is_asked_about(memory):
    write = tap_on(on_table(memory))
    send(memory, write, Played(1))
    with pytest.raises(AnotherDeal) as asked:
        send(memory, write, Played(10))
    assert asked.value.overlap.is_spent
    assert standing(memory) == deals("1")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(Answer.SAME, "8+ns3"), (Answer.ANOTHER, "8+ns3 7"), (Answer.INSTEAD, "7+ns3")],
)
def test_a_second_phone_within_two_minutes_is_asked(memory, answer, expected):
    second = tap_on(play(memory, "8+ns3"), phone="second")
    memory.wait(seconds=119)
    with pytest.raises(AnotherDeal):
        send(memory, second, Played(7))
    send(memory, second, Played(7), answer)
    send(memory, second, Played(7))
    assert standing(memory) == deals(expected)


def test_a_second_phone_after_two_minutes_is_not_asked(memory):
    second = tap_on(play(memory, "8"), phone="second")
    memory.wait(seconds=121)
    send(memory, second, Played(7))
    assert standing(memory) == deals("8 7")


def test_a_stale_page_is_shown_every_deal_it_missed(memory):
    stale = tap_on(play(memory, "7"), phone="second")
    play(memory, "6 5")
    memory.wait(hours=1)
    with pytest.raises(AnotherDeal) as asked:
        send(memory, stale, Played(8))
    assert [line.number for line in asked.value.lines] == [2, 3]


def test_another_deal_after_the_rubber_is_won_starts_the_next(memory):
    late = tap_on(play(memory, "13"))
    play(memory, "13")
    send(memory, late, Played(4), Answer.ANOTHER)
    assert [len(rubber.entries) for rubber in memory.rubbers()] == [2, 1]
    assert on_table(memory).first_dealer is Seat.SOUTH


def test_a_deal_for_a_rubber_that_was_left_goes_to_the_one_on_the_table(memory):
    late = tap_on(play(memory, "7"))
    memory.carry_out(tap_on(on_table(memory)), start_rubber, Seating.of(on_table(memory)))
    play(memory, "6")
    with pytest.raises(AnotherDeal):
        send(memory, late, Played(8))
    send(memory, late, Played(8), Answer.ANOTHER)
    assert standing(memory) == deals("6 8")


def test_a_deal_for_a_rubber_that_a_restore_took_away_is_not_lost(memory):
    write = Write(rubber_id=9, last_entry_id="gone")
    with pytest.raises(AnotherDeal):
        send(memory, write, Played(8))
    send(memory, write, Played(8), Answer.ANOTHER)
    assert standing(memory) == deals("8")


def test_undo_takes_the_honours_then_the_deal_and_redo_puts_them_back(memory):
    send(memory, tap_on(on_table(memory)), TrumpTurned(Suit.CLUBS))
    send(memory, tap_on(play(memory, "8")), HonoursHeld(Honours.EW3))
    assert undo(memory).entries[0].deal == Played(8)
    emptied = undo(memory)
    assert (emptied.entries, emptied.dealer, emptied.trump) == ((), Seat.NORTH, Suit.CLUBS)
    redo(memory)
    whole = redo(memory)
    assert (standing(memory), whole.dealer, whole.trump) == (deals("8+ew3"), Seat.EAST, None)
    assert Journal(whole).to_redo is None


def test_undo_never_removes_a_deal_that_its_sender_has_not_seen(memory):
    stale = tap_on(play(memory, "7"))
    play(memory, "8")
    with pytest.raises(Refused) as refused:
        send(memory, stale, TakeBack.DEAL)
    assert refused.value.why is WhyRefused.CHANGED_MEANWHILE
    assert standing(memory) == deals("7 8")


def test_undo_sent_twice_takes_back_one_tap(memory):
    write = tap_on(play(memory, "7 8"))
    for _ in range(2):
        send(memory, write, TakeBack.DEAL)
    assert standing(memory) == deals("7")


def test_honours_that_waited_offline_are_judged_by_when_they_were_tapped(memory):
    write = tap_on(play(memory, "7"), at=memory.now)
    memory.wait(hours=1)
    send(memory, write, HonoursHeld(Honours.EW3))
    assert standing(memory) == deals("7+ew3")


def test_honours_go_to_the_deal_that_their_sender_saw(memory):
    write = tap_on(play(memory, "7"))
    play(memory, "6")
    send(memory, write, HonoursHeld(Honours.EW3))
    assert standing(memory) == deals("7+ew3 6")


def test_honours_that_the_sender_has_not_seen_are_not_silently_replaced(memory):
    rubber = play(memory, "7+ns3")
    with pytest.raises(WhichHonours):
        send(memory, tap_on(rubber), HonoursHeld(Honours.EW3, had=None))
    send(memory, tap_on(rubber), HonoursHeld(Honours.EW3, had=Honours.NS3))
    assert standing(memory) == deals("7+ew3")


def test_a_late_trump_is_not_noted_for_the_wrong_deal(memory):
    late = tap_on(on_table(memory))
    play(memory, "7")
    assert send(memory, late, TrumpTurned(Suit.CLUBS)).trump is None


@pytest.mark.parametrize(("words", "dealer"), [("misdeal", Seat.EAST), ("again", Seat.NORTH)])
def test_a_misdeal_passes_the_deal_or_is_dealt_again(memory, words, dealer):
    assert play(memory, words).dealer is dealer


def test_a_pad_made_ahead_files_its_first_rubber_under_the_evening_of_play(memory):
    memory.wait(days=3)
    assert play(memory, "7").evening == date(2025, 4, 6)


def test_a_rubber_refuses_more_deals_than_its_limit(memory, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_PER_RUBBER", 2)
    with pytest.raises(Refused) as refused:
        play(memory, "7 6 7")
    assert refused.value.why is WhyRefused.TOO_MANY_DEALS
    assert standing(memory) == deals("7 6")


def test_each_deal_that_waited_is_compared_with_the_one_entered_at_its_time(memory):
    """The other phone missed the first of three deals."""
    times = [memory.now + timedelta(minutes=5 * number) for number in range(3)]
    for time, words in zip(times[1:], ("5", "8"), strict=True):
        memory.now = time
        play(memory, words)
    memory.wait(minutes=5)
    first = Write(phone="offline", rubber_id=1, at=times[0])
    send(memory, first, Played(7), Answer.ANOTHER)
    for number, time in enumerate(times[1:], 2):
        waiting = Write(phone="offline", rubber_id=1, last_entry_id=first.id, at=time)
        with pytest.raises(AnotherDeal) as asked:
            send(memory, waiting, Played(8))
        assert asked.value.twin.number == number


def test_undo_does_not_remove_a_deal_corrected_unseen_on_another_phone(memory):
    rubber = play(memory, "7")
    send(memory, tap_on(rubber, phone="second"), Played(9), Answer.INSTEAD)
    with pytest.raises(Refused):
        send(memory, tap_on(rubber), TakeBack.DEAL)


def test_honours_noted_ahead_go_only_to_a_tap_that_names_none(memory):
    rubber = play(memory, "7")
    send(memory, tap_on(rubber), HonoursHeld(Honours.EW4), Answer.NEXT)
    assert send(memory, tap_on(rubber), HonoursHeld(Honours.NS3)).honours is Honours.EW4
    play(memory, "6+ns:deduct")
    assert standing(memory) == deals("7+ns3 6+ns:deduct")


def test_honours_for_the_deal_just_played_skip_an_earlier_deal_not_seen(memory):
    stale = play(memory, "7")
    play(memory, "6")
    memory.wait(minutes=5)
    write = tap_on(stale, phone="offline", at=memory.now)
    play(memory, "8")
    send(memory, write, HonoursHeld(Honours.EW3), Answer.NEXT)
    assert standing(memory) == deals("7 6 8+ew3")


def test_a_trump_that_waited_goes_to_its_deals_twin(memory):
    rubber = on_table(memory)
    twin = play(memory, "7").last_entry_id
    trump = Tap(tap_on(rubber, phone="offline", at=memory.now), TrumpTurned(Suit.SPADES))
    deal = Tap(tap_on(rubber, phone="offline"), Played(7))
    with pytest.raises(AnotherDeal) as asked:
        memory.send([trump, deal])
    answered = replace(deal, reply=Reply(Answer.SAME, asked.value.state))
    memory.send([trump, answered])
    assert [(e.id, e.trump) for e in on_table(memory).entries] == [(twin, Suit.SPADES)]
