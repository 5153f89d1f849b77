"""Records to rows and back."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import Row

from scorepad.pad import facts, journal
from scorepad.pad.records import Action, Change, Entry, Pad, Player, Rubber
from scorepad.pad.writes import Write
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours
from scorepad.whist.rules import RULE_SETS
from scorepad.whist.seats import BySeat, Seat

AnyRow = Row[*tuple[Any, ...]]


def to_pad(row: AnyRow) -> Pad:
    return Pad(**{**row._asdict(), "stake": Decimal(row.stake) if row.stake else None})


def from_pad(pad: Pad) -> dict[str, Any]:
    columns = {field.name: getattr(pad, field.name) for field in fields(pad)}
    return columns | {"stake": str(pad.stake) if pad.stake else None}


def to_rubber(row: AnyRow, players: Mapping[int, Player], changes: Iterable[AnyRow]) -> Rubber:
    return Rubber(
        id=row.id,
        seats=BySeat(players[row.north], players[row.east], players[row.south], players[row.west]),
        first_dealer=Seat(row.first_dealer),
        rules=RULE_SETS[row.rules],
        evening=row.evening,
        dealer=Seat(row.dealer),
        trump=Suit(row.trump) if row.trump else None,
        honours=Honours(row.honours) if row.honours else None,
        note=row.note,
        struck=row.struck,
        changes=tuple(map(_to_change, changes)),
        journal=journal.decode(getattr(row, "journal", None) or ""),
    )


def _to_change(row: AnyRow) -> Change:
    _, _, _, write_id, action, at, phone, removed, entry_id, place, dealer, trump, deal = row
    entry = Entry(entry_id, place, Seat(dealer), Suit(trump) if trump else None, facts.decode(deal))
    return Change(write_id, Action(action), entry, removed, at, phone)


def from_rubber(rubber: Rubber) -> dict[str, Any]:
    """Every column but the keys."""
    return {
        **{seat.value: player.id for seat, player in rubber.seats.items()},
        "first_dealer": rubber.first_dealer.value,
        "rules": rubber.rules.name,
        "evening": rubber.evening,
        "note": rubber.note,
        "struck": rubber.struck,
        "dealer": rubber.dealer.value,
        "trump": rubber.trump and rubber.trump.value,
        "honours": rubber.honours and rubber.honours.value,
        "journal": journal.encode(rubber.journal),
    }


def from_change(pad_id: int, rubber_id: int, number: int, change: Change) -> dict[str, Any]:
    entry = change.entry
    return {
        "pad_id": pad_id,
        "rubber_id": rubber_id,
        "number": number,
        "write_id": change.write_id,
        "action": change.action.value,
        "at": change.at,
        "phone": change.phone,
        "removed": change.removed,
        "entry_id": entry.id,
        "place": entry.place,
        "dealer": entry.dealer.value,
        "trump": entry.trump and entry.trump.value,
        "facts": facts.encode(entry.deal),
    }


def from_write(pad_id: int, write: Write, content: str, at: datetime) -> dict[str, Any]:
    sender = {"rubber_id": write.rubber_id, "seen": write.seen}
    return {"pad_id": pad_id, "id": write.id, "content": content, "at": at, **sender}
