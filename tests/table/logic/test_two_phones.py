"""Deals and trumps that reach the pad late, or from two phones."""

from scorepad.table.logic import seating
from scorepad.table.logic.questions import Answer, Verdict, WhichDeal
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal, TrumpTurned
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Played
from tests.support.page import answered
from tests.support.play import deals


def test_a_phone_that_undid_and_redid_a_deal_is_still_asked_about_it(anna, bo):
    anna.play("9")
    bo.reload().undo()
    bo.redo()
    assert bo.asked(bo.held(Played(9))).twin.number == 1


def test_the_winning_deal_is_asked_about_after_a_rubber_was_started_by_mistake(memory, anna, bo):
    anna.play("13 13")
    anna.start_rubber()
    late = bo.reload().held(Played(13))
    anna.start_rubber()
    anna.post(seating.play_on, 2)
    bo.send(answered(late, bo.asked(late), Answer.SAME))
    assert memory.deals() == [deals("13 13")]


def test_a_deal_tapped_as_the_screen_turned_can_go_to_the_rubber_before(memory, anna, bo):
    """Anna's own entry of it has been undone by then."""
    anna.play("13 12")
    slip = anna.held(Reversal(anna.rubber.last_entry_id))
    memory.wait(seconds=5)
    anna.start_rubber()
    late = bo.reload().held(Played(13))
    anna.send(slip)
    verdicts = {late.id: Verdict(Answer.ANOTHER, rubber_id=1)}
    bo.send(answered(late, bo.asked(late), Answer.CHOSEN, verdicts))
    assert memory.deals() == [deals("13 13")]


def test_a_later_waiting_deal_does_not_leave_its_rubber_unasked(memory, anna, bo):
    """Anna's slip makes the rubber look won after the second deal."""
    anna.play("13")
    first = bo.held(Played(7))
    memory.wait(minutes=5)
    second = bo.held(Played(13), after=first)
    memory.wait(minutes=5)
    third = bo.held(Played(13), after=second)
    first = answered(first, bo.asked(first, second, third), Answer.SAME)
    question = bo.asked(first, second, third)
    assert question.write_id == third.id
    verdicts = {third.id: Verdict(Answer.ANOTHER, rubber_id=1)}
    bo.send(first, second, answered(third, question, Answer.CHOSEN, verdicts))
    assert memory.deals() == [deals("13 13 13")]


def test_a_waiting_undo_finds_its_deal_in_the_rubber_that_it_went_to(memory, anna, bo):
    anna.play("7")
    bo.reload()
    anna.start_rubber()
    anna.play("6")
    memory.wait(minutes=5)
    deal = bo.held(Played(8))
    undo = bo.held(Reversal(deal.id), after=deal)
    memory.send([answered(deal, bo.asked(deal), Answer.ANOTHER)])
    assert memory.deals() == [deals("7"), deals("6 8")]
    assert bo.send(undo) == []
    assert memory.deals() == [deals("7"), deals("6")]


def test_deals_after_one_that_the_pad_never_got_are_compared_with_all_of_their_time(anna, bo):
    anna.play("7")
    taps = [bo.held(Played(1))]
    for word in ("8", "6"):
        anna.play(word)
        taps.append(bo.held(Played(int(word)), after=taps[-1]))
    assert [line.number for line in bo.asked(*taps[1:]).lines] == [2, 3]


def test_honours_noted_ahead_on_a_phone_that_is_offline_go_in_with_its_deal(memory, anna, bo):
    anna.play("7")
    memory.wait(minutes=5)
    honours = bo.reload().held(HonoursHeld(Honours.EW3))
    deal = bo.held(Played(8))
    anna.play("6")
    honours = answered(honours, bo.asked(honours, deal, kind=WhichDeal), Answer.NEXT)
    bo.send(honours, answered(deal, bo.asked(honours, deal), Answer.ANOTHER))
    assert memory.deals() == [deals("7 8+ew3 6")]


def test_a_waiting_deal_gets_a_trump_that_was_undone_and_redone_meanwhile(memory, anna, bo):
    anna.tap(TrumpTurned(Suit.CLUBS))
    deal = bo.reload().held(Played(7))
    memory.wait(minutes=1)
    anna.undo()
    anna.redo()
    bo.send(deal)
    assert (bo.rubber.entries[0].trump, bo.rubber.trump) == (Suit.CLUBS, None)


def test_a_waiting_trump_does_not_skip_the_deal_that_another_phone_entered(memory, anna, bo):
    trump = bo.held(TrumpTurned(Suit.CLUBS))
    anna.play("7")
    memory.wait(minutes=5)
    deal = bo.held(Played(8))
    bo.send(trump, answered(deal, bo.asked(trump, deal), Answer.ANOTHER))
    assert [entry.trump for entry in bo.rubber.entries] == [None, None]


def test_a_waiting_trump_from_one_rubber_is_not_given_to_a_deal_of_the_next(memory, anna, bo):
    trump = bo.held(TrumpTurned(Suit.CLUBS))
    anna.start_rubber()
    memory.wait(minutes=10)
    anna.play("8")
    deal = bo.held(Played(8))
    bo.send(trump, answered(deal, bo.asked(trump, deal), Answer.SAME))
    assert [entry.trump for entry in anna.reload().rubber.entries] == [None]
