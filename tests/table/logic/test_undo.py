from dataclasses import replace

import pytest

from scorepad.pad.logic import limits
from scorepad.pad.logic.entries import gap_before
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import Action, Entry, OnTable
from scorepad.table.logic import corrections
from scorepad.table.logic.questions import AnotherUndo, Answer
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal, TrumpTurned
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Played
from scorepad.whist.seats import Seat
from tests.support.memory import Memory
from tests.support.page import Page
from tests.support.play import deals


def test_undoing_the_only_deal_leaves_the_first_dealer(anna):
    anna.play("7")
    anna.undo()
    assert (anna.rubber.first_dealer, anna.rubber.dealer) == (Seat.NORTH, Seat.NORTH)


def test_a_second_undo_that_has_waited_is_asked_about_too(memory, anna, bo):
    anna.play("7 8")
    anna.undo()
    second = bo.reload().held(Reversal(bo.rubber.last_entry_id))
    anna.play("6 5")
    anna.undo()
    assert bo.asked(second, kind=AnotherUndo).next_event.id == second.what.event_id


def test_undoing_ones_own_newer_tap_needs_no_question(memory, anna, bo):
    anna.play("7 8")
    anna.undo()
    bo.reload().tap(TrumpTurned(Suit.CLUBS))
    bo.undo()
    assert (memory.deals(), bo.rubber.trump) == ([deals("7")], None)


def test_a_waiting_undo_and_its_redo_leave_the_deal_whatever_others_have_undone(memory, anna, bo):
    anna.play("7")
    undo = bo.reload().held(Reversal(bo.rubber.last_entry_id))
    redo = bo.held(Reversal(undo.id))
    memory.wait(minutes=3)
    anna.play("8")
    anna.undo()
    anna.redo()
    assert bo.send(undo, redo) == []
    assert memory.deals() == [deals("7 8")]


@pytest.fixture
def full(anna, monkeypatch):
    """Anna's page of a rubber that takes no more changes."""
    monkeypatch.setattr(limits, "CHANGES_PER_RUBBER", 4)
    monkeypatch.setattr(limits, "CHANGES_WITH_UNDO", 16)
    with pytest.raises(Refused) as refused:
        anna.play("7 6 7 6 7")
    assert refused.value.why is WhyRefused.TOO_MANY_CHANGES
    return anna


def test_a_rubber_at_its_limit_of_changes_can_be_undone_to_its_start(memory, full):
    for left in ("7 6 7", "7 6", "7", ""):
        full.undo()
        assert [entry.deal for entry in full.rubber.entries] == deals(left)


def test_undo_still_works_when_redo_has_run_out_of_room(memory, full):
    with pytest.raises(Refused):
        for _time in range(20):
            full.undo()
            full.redo()
    for _deal in range(3):
        full.undo()
    assert memory.deals() == []


def test_a_rubber_at_its_limit_of_changes_can_be_left_for_a_new_one(memory, full):
    full.start_rubber()
    full.play("9")
    assert memory.deals() == [deals("7 6 7 6"), deals("9")]


def without_journal(page):
    """The rubber as a JSON file or the last release has it."""
    table = OnTable(page.memory.pad, replace(page.rubber, journal=()))
    return Page(Memory(table, page.memory.now), page.phone)


def seen(page):
    rubber = page.rubber
    entries = [(entry.deal, entry.dealer, entry.trump) for entry in rubber.entries]
    return entries, rubber.dealer, rubber.trump


def test_changes_without_a_journal_are_undone_and_redone_one_by_one(anna):
    def correct_first():
        entry = replace(anna.rubber.entries[0], deal=Played(5))
        anna.post(corrections.correct, corrections.plan(Action.CORRECT, entry))

    def insert_first():
        entry = Entry(
            "forgotten", *gap_before(anna.rubber, anna.rubber.entries[0].id), None, Played(6)
        )
        anna.post(corrections.correct, corrections.plan(Action.INSERT, entry))

    states = [seen(anna)]
    for step in (
        lambda: anna.play("7"),
        lambda: anna.tap(HonoursHeld(Honours.NS3)),
        lambda: anna.tap(HonoursHeld(Honours.EW4, had=Honours.NS3), Answer.LAST),
        lambda: anna.play("misdeal"),
        correct_first,
        insert_first,
        lambda: anna.tap(TrumpTurned(Suit.CLUBS)),
    ):
        step()
        states.append(seen(anna))
    page = without_journal(anna)
    for earlier in reversed(states[:-1]):
        page.undo()
        assert seen(page) == earlier
    assert Journal(page.rubber).to_undo is None
    for later in states[1:]:
        page.redo()
        assert seen(page) == later


def test_an_undo_without_a_journal_can_be_redone(anna):
    anna.tap(TrumpTurned(Suit.CLUBS))
    anna.play("7")
    before = seen(anna)
    anna.undo()
    page = without_journal(anna)
    page.redo()
    assert seen(page) == before
