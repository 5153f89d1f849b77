"""A request that comes again changes nothing, even where the pad has changed back."""

import pytest

from scorepad.pad.logic.errors import Stale
from scorepad.table.logic.questions import AnotherUndo, Answer
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal
from scorepad.whist.deal import Honours, Played
from tests.support.page import answered
from tests.support.play import deals


def test_an_undo_that_was_called_off_does_not_act_when_it_comes_again(memory, anna, bo):
    anna.play("7 8")
    anna.undo()
    undo = bo.reload().held(Reversal(bo.rubber.last_entry_id))
    bo.send(answered(undo, bo.asked(undo, kind=AnotherUndo), Answer.SAME))
    bo.send(answered(undo, bo.asked(bo.held(undo.what), kind=AnotherUndo), Answer.ANOTHER))
    bo.send(undo)
    assert memory.deals() == [deals("7")]


def test_a_refused_undo_is_refused_again_when_its_deal_is_last_once_more(memory, anna, bo):
    anna.play("7")
    bo.reload()
    anna.play("8")
    undo = bo.held(Reversal(bo.rubber.last_entry_id))
    assert [type(why) for why in bo.send(undo)] == [Stale]
    memory.wait(minutes=5)
    anna.undo()
    before = memory.everything()
    assert [type(why) for why in bo.send(undo)] == [Stale]
    assert memory.everything() == before


def test_refused_honours_are_refused_again_when_their_deal_is_back(memory, anna, bo):
    anna.play("7")
    honours = bo.reload().held(HonoursHeld(Honours.NS3))
    anna.undo()
    assert bo.send(honours)
    anna.redo()
    assert bo.send(honours)
    assert memory.deals() == [deals("7")]


@pytest.fixture
def tap(anna, bo):
    """Bo taps the deal that Anna has just entered."""
    anna.play("9")
    return bo.reload().held(Played(9))


def test_a_deal_is_stored_once_whatever_answer_it_comes_with(memory, bo, tap):
    question = bo.asked(tap)
    bo.send(answered(tap, question, Answer.ANOTHER))
    before = memory.everything()
    bo.send(answered(tap, question, Answer.INSTEAD))
    assert memory.everything() == before


def test_another_answer_after_the_same_deal_is_asked_about_beside_that_deal(memory, bo, tap):
    """It may be an old request, or a scorer who has gone back to change the answer."""
    question = bo.asked(tap)
    bo.send(answered(tap, question, Answer.SAME))
    again = bo.asked(answered(tap, question, Answer.ANOTHER))
    assert again.twin.number == 1
    bo.send(answered(tap, again, Answer.ANOTHER))
    assert memory.deals() == [deals("9 9")]
