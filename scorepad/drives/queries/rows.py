"""A drive's records to rows and back."""

import json
from datetime import timedelta
from functools import lru_cache
from typing import Any

from scorepad.drives.logic import facts
from scorepad.drives.logic.records import NOT_PLAYED, Drive, Outcome, Sitting
from scorepad.drives.logic.scores import Final
from scorepad.drives.rules.movement import Movers, Seating
from scorepad.pad.db.rows import AnyRow
from scorepad.pad.logic.write_fields import EPOCH
from scorepad.whist.seats import BySeat, BySide, Seat

_MICROSECOND = timedelta(microseconds=1)
_OUTCOMES = {str(each): each for each in (NOT_PLAYED, *map(Outcome, range(14)))}


@lru_cache(maxsize=16)
def to_drive(text: str) -> Drive:
    """Every tap in a hall reads the same text, which takes longer to decode than the tap."""
    return facts.to_drive(json.loads(text))


def from_drive(drive: Drive) -> dict[str, Any]:
    """Every column but the keys and the finals."""
    text = json.dumps(facts.to_facts(drive), separators=(",", ":"))
    setup = drive.setup
    return {"facts": text, "evening": setup.evening, "name": setup.name, "struck": drive.struck}


@lru_cache(maxsize=1024)
def to_finals(text: str) -> tuple[Final, ...]:
    return tuple(Final(*map(int, each.split(":"))) for each in text.split())


def from_finals(finals: tuple[Final, ...]) -> str:
    return " ".join(":".join(map(str, each)) for each in finals)


@lru_cache(maxsize=4096)
def to_sitting(row: AnyRow) -> Sitting:
    """A drive's pages read all its rows after every tap, and nearly all are as they were."""
    _pad, _drive, hand, table, seats, outcome, movers, at, phone = row
    *cards, ns_up, ew_up = seats.split()
    return Sitting(
        hand,
        table,
        Seating(BySeat(*map(int, cards)), BySide(Seat(ns_up), Seat(ew_up))),
        _OUTCOMES[outcome] if outcome else None,
        Movers(*map(Seat, movers.split())) if movers else None,
        None if at is None else EPOCH + at * _MICROSECOND,
        phone,
    )


def from_sitting(sitting: Sitting) -> dict[str, Any]:
    """Every column but the keys."""
    return {
        "seating": " ".join(map(str, (*sitting.seating.cards, *sitting.seating.ups))),
        "outcome": str(sitting.outcome) if sitting.outcome else None,
        "movers": " ".join(sitting.movers or ()),
        "at": (sitting.at - EPOCH) // _MICROSECOND if sitting.at else None,
        "phone": sitting.phone,
    }
