"""The values, other than its entries, that an action may alter and Undo puts back.

The journal keeps each as text, under a name that is stored and so must never change.
An event that touches several rubbers also lists their ids, under "rubbers".
"""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from scorepad.pad.entries import with_dealers
from scorepad.pad.records import Pad, Player, Rubber
from scorepad.pad.writes import as_text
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


def rubber_values(rubber: Rubber) -> dict[str, str]:
    return {name: as_text(getattr(rubber, name)) for name in RUBBER_FIELDS} | {
        "rules": rubber.rules.name,
        "seats": as_text(rubber.seat_ids),
        "dealers": "".join(entry.dealer[0] for entry in rubber.entries),
    }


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
    }


def altered_in_rubber(before: Rubber, after: Rubber) -> Altered:
    altered = _differences(rubber_values(before), rubber_values(after))
    dealers = {entry.id: entry.dealer for entry in before.entries}
    if all(dealers.get(entry.id, entry.dealer) is entry.dealer for entry in after.entries):
        altered.pop("dealers", None)
    return altered


def altered_in_pad(
    before: Pad, after: Pad, old: Mapping[int, Player], new: Mapping[int, Player]
) -> Altered:
    # A player who is new had the same name, and was not waiting.
    old = {key: Player(key, player.name) for key, player in new.items()} | dict(old)
    return _differences(pad_values(before, old), pad_values(after, new))


def _differences(before: dict[str, str], after: dict[str, str]) -> Altered:
    return {name: (before[name], text) for name, text in after.items() if before[name] != text}
