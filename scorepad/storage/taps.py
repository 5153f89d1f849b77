"""Storing the taps at the table. `pad/taps.py` decides what each one does."""

from collections.abc import Sequence
from typing import NamedTuple

from scorepad.pad import undo as undoing
from scorepad.pad.last_entry import TakeBack, last_taken_back, next_to_take_back
from scorepad.pad.questions import (
    A_DEAL_TAKES,
    AnotherDeal,
    Answer,
    Question,
    Reply,
    WhichDeal,
    WhichHonours,
)
from scorepad.pad.records import OnTable, Pad
from scorepad.pad.tap_kinds import HonoursHeld, Tap, Tapped, TrumpTurned
from scorepad.pad.taps import Refusals, receive
from scorepad.pad.tonight import awaits_honours
from scorepad.pad.writes import Write
from scorepad.storage.db.database import Database
from scorepad.storage.writing import drafting
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours


class Sent(NamedTuple):
    table: OnTable
    refusals: Refusals
    before: OnTable | None
    """The table before, if these taps changed nothing but the play in its rubber."""
    leaves_honours_open: bool
    """The last of the deals went into a rubber off the table, where nobody is asked about it."""


def send_taps(database: Database, pad: Pad, taps: Sequence[Tap]) -> Sent:
    """Store one phone's taps, except those that are refused."""
    with drafting(database, pad) as draft:
        before, first = draft.pad, draft.rubber()
        refusals = receive(draft, taps)
        rubber = draft.rubber()
        was = (first.id, first.seats, first.evening, before.evening)
        is_alike = was == (rubber.id, rubber.seats, rubber.evening, draft.pad.evening)
        is_alone = not (draft.changed_players or draft.changed_rubbers.keys() - {rubber.id})
        ids, others = {tap.id for tap in taps}, draft.changed_rubbers.values()
        is_open = any(
            r.id != rubber.id and r.last_entry_id in ids and awaits_honours(r) for r in others
        )
    database.last_tapped.keep(table := OnTable(draft.pad, rubber))
    return Sent(table, refusals, OnTable(before, first) if is_alike and is_alone else None, is_open)


def send_tap(
    database: Database, pad: Pad, write: Write, what: Tapped, answer: Answer | None = None
) -> OnTable:
    """Store a single tap, or raise the reason why it is refused."""
    sent = send_taps(database, pad, [Tap(write, what, Reply(answer) if answer else None)])
    for _tap, refusal in sent.refusals:
        raise refusal
    return sent.table


def record_deal(
    database: Database, pad: Pad, write: Write, deal: Deal, answer: Answer | None = None
) -> OnTable:
    """Add a deal to the write's rubber. The write's id becomes the entry's."""
    return send_tap(database, pad, write, deal, answer)


def add_honours(
    database: Database,
    pad: Pad,
    write: Write,
    honours: Honours,
    had: Honours | None = None,
    answer: Answer | None = None,
) -> OnTable:
    """Give honours to the last deal that the sender saw, when it `had` those."""
    return send_tap(database, pad, write, HonoursHeld(honours, had), answer)


def note_trump(database: Database, pad: Pad, write: Write, trump: Suit | None) -> OnTable:
    """Note the trump of the deal after the last that the sender saw, if it is still in hand."""
    return send_tap(database, pad, write, TrumpTurned(trump))


def undo(database: Database, pad: Pad, write: Write, what: TakeBack) -> OnTable:
    """Remove the last deal or its honours, if that is what the sender saw."""
    return send_tap(database, pad, write, what)


def revert(database: Database, pad: Pad, write: Write, change_id: str) -> OnTable:
    """Take back a change, an Undo included. It is named by the id of the write that made it."""
    with drafting(database, pad) as draft:
        draft.once(write, f"revert {change_id}", lambda: undoing.revert(draft, change_id))
        rubber = draft.rubber()
    return OnTable(draft.pad, rubber)
