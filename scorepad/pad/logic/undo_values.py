"""The values, other than its entries, that an action may alter and Undo puts back.

The journal keeps each as text, under a name that is stored and so must never change.
An event that touches several rubbers also lists their ids, under "rubbers".
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

from scorepad.pad.logic.entries import with_dealers
from scorepad.pad.logic.records import Pad, Player, Rubber
from scorepad.pad.logic.writes import as_text
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours
from scorepad.whist.house import read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import Seat

Altered = dict[str, tuple[str, str]]

RUBBER_FIELDS: dict[str, Callable[[str], Any]] = {
    "first_dealer": Seat,
    "dealer": Seat,
    "trump": lambda text: Suit(text) if text else None,
    "honours": lambda text: Honours(text) if text else None,
    "rules": read_rules,
    "bid": lambda text: Bid(text) if text else None,
    "evening": date.fromisoformat,
    "note": str,
    "struck": lambda text: text == "True",
}
"""The values that are plain fields of a rubber, each with the way to read its text."""
_SEAT_BY_INITIAL = {seat[0]: seat for seat in Seat}


def rubber_values(
    rubber: Rubber, names: Iterable[str] = (*RUBBER_FIELDS, "seats", "dealers")
) -> dict[str, str]:
    return {name: _text_of(rubber, name) for name in names}


def _text_of(rubber: Rubber, name: str) -> str:
    match name:
        case "rules":
            return rubber.rules.name
        case "seats":
            return as_text(rubber.seat_ids)
        case "dealers":
            return "".join(entry.dealer[0] for entry in rubber.entries)
    return as_text(getattr(rubber, name))


def with_dealers_from(rubber: Rubber, initials: str) -> Rubber:
    """The rubber with the dealers that `rubber_values` wrote as "dealers", such as "nesw"."""
    dealers = zip(rubber.entries, initials, strict=False)
    return with_dealers(rubber, {entry.id: _SEAT_BY_INITIAL[seat] for entry, seat in dealers})


def pad_values(pad: Pad, players: Mapping[int, Player]) -> dict[str, str]:
    return {
        "table": as_text(pad.current_rubber_id),
        "finished": as_text(pad.finished),
        "our_rules": pad.our_rules,
        **{f"name {player.id}": player.name for player in players.values()},
        **{f"waiting {player.id}": as_text(player.waiting) for player in players.values()},
        **{f"leaving {player.id}": as_text(player.leaving) for player in players.values()},
    }


def altered_in_rubber(before: Rubber, after: Rubber) -> Altered:
    names = [name for name in RUBBER_FIELDS if getattr(before, name) != getattr(after, name)]
    if before.seats is not after.seats:
        names.append("seats")
    dealers = {entry.id: entry.dealer for entry in before.entries}
    if any(dealers.get(entry.id, entry.dealer) is not entry.dealer for entry in after.entries):
        names.append("dealers")
    return _differences(rubber_values(before, names), rubber_values(after, names))


def altered_in_pad(
    before: Pad, after: Pad, old: Mapping[int, Player], new: Mapping[int, Player]
) -> Altered:
    # A player who is new had the same name, and was not waiting.
    old = {key: Player(key, player.name) for key, player in new.items()} | dict(old)
    return _differences(pad_values(before, old), pad_values(after, new))


def _differences(before: dict[str, str], after: dict[str, str]) -> Altered:
    return {name: (before[name], text) for name, text in after.items() if before[name] != text}
