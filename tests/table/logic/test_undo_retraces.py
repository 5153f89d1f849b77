"""Undo walks back through every earlier state, whatever was done, and Redo walks forward again."""

from contextlib import suppress
from random import Random

from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import EventKind
from scorepad.whist.deal import Impossible
from tests.support.every_action import AnyAction
from tests.support.memory import Memory
from tests.support.page import Page

SEEDS = range(300)


def state(memory):
    """What a player can see. A rubber without deals shows only while it is on the table."""
    pad = memory.pad
    rubbers = {
        r.id: (
            [(entry.id, entry.dealer, entry.trump, entry.deal) for entry in r.entries],
            (r.first_dealer, r.dealer, r.trump, r.honours),
            (r.seat_ids, r.rules.name, r.evening, r.note, r.struck),
        )
        for r in memory.rubbers()
        if r.entries or r.id == pad.current_rubber_id
    }
    return rubbers, pad.current_rubber_id, pad.finished, dict(memory.players())


def do_anything(seed, page):
    """Return the states that the pad has been in, and the kind of each step between them."""
    chance = Random(seed)
    memory, scorer = page.memory, AnyAction(chance, page)
    states, story = [state(memory)], []
    for _action in range(chance.randint(1, 30)):
        memory.wait(minutes=chance.choice((1, 5, 5, 5, 5, 7 * 24 * 60)))
        top, name = Journal(page.rubber).to_undo, "a refusal"
        with suppress(Refused, Impossible):
            name = scorer.act()
        journal = Journal(page.rubber)
        if top and journal.to_redo and journal.to_redo.about == top.id:
            # Playing on in the rubber that was just left is an Undo.
            del states[-1], story[-1]
        elif journal.to_undo != top:
            states.append(state(memory))
            story.append(journal.to_undo.kind)
        assert state(memory) == states[-1], f"seed {seed}: {name} after {' '.join(story)}"
    return states, story


def retrace(seed):
    page = Page(Memory.started(players=6))
    states, story = do_anything(seed, page)
    for step in reversed(range(len(story))):
        page.undo()
        assert state(page.memory) == states[step], f"seed {seed}: Undo of {story[: step + 1]}"
    assert Journal(page.rubber).to_undo is None
    for step in range(len(story)):
        page.redo()
        assert state(page.memory) == states[step + 1], f"seed {seed}: Redo of {story[: step + 1]}"
    return set(story)


def test_undo_and_redo_pass_through_every_state():
    kinds = set().union(*map(retrace, SEEDS))
    assert kinds == set(EventKind) - {EventKind.UNDO, EventKind.REDO, EventKind.SAME_DEAL}
