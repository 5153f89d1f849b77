"""Storing corrections. `pad/corrections.py` decides what each one does."""

from dataclasses import replace

from scorepad.pad import corrections, facts
from scorepad.pad.corrections import plan
from scorepad.pad.entries import find_line, gap_before
from scorepad.pad.records import Change, Pad
from scorepad.pad.writes import Write
from scorepad.storage.db.database import Database
from scorepad.storage.writing import carry_out
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat


def correct_rubber(
    database: Database,
    pad: Pad,
    write: Write,
    change: Change,
    version: int,
    next_dealer: Seat | None = None,
) -> None:
    """Store a planned change, if the rubber is still at the version whose effect was shown."""
    content = f"{'remove' if change.removed else 'correct'} {facts.encode(change.entry.deal)}"
    write = replace(write, saw={**write.saw, "version": str(version)})
    carry_out(database, pad, write, content, corrections.correct, change, next_dealer)


def change_rules(database: Database, pad: Pad, rubber_id: int, rules: Rules, write: Write) -> None:
    content = f"rules {rubber_id} {rules.name}"
    carry_out(database, pad, write, content, corrections.change_rules, rubber_id, rules)


def move_uncounted(
    database: Database, pad: Pad, rubber_id: int, write: Write | None = None
) -> None:
    """Move the deals played after a rubber was won to a new rubber with the same seats."""
    content = f"move from {rubber_id}"
    carry_out(database, pad, write, content, corrections.move_uncounted, rubber_id)
