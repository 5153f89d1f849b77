"""What an import did, kept so that it can be taken back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from scorepad.pad.importing.versions import AnyRecord, players_of
from scorepad.pad.records import Rubber
from scorepad.pad.undo_values import rubber_values
from scorepad.pad.writes import digest


class Before(NamedTuple):
    """A record as it stood before an import changed it."""

    values: Mapping[str, str]
    """By the names in `undo_values`."""
    source: str
    players: Sequence[tuple[int, str]]
    """The name is there for a player who has been merged or removed since."""
    points: Sequence[int] = ()
    changes: int = 0


class Item(NamedTuple):
    """A record that an import added or changed."""

    has_deals: bool
    id: int
    state: str
    """Its `state_of`, as the import left it."""
    player_ids: Sequence[int]
    events: int
    """The length of its journal."""
    before: Before | None
    """None if it was added."""


@dataclass(frozen=True, slots=True)
class Receipt:
    items: Sequence[Item]
    evenings: Sequence[date]
    """The first and the last that it touched, if any."""
    player_ids: Sequence[int]
    """Those whom it added."""
    spellings: Sequence[str]
    """Those that it gave to players."""
    own_names: Sequence[str] = ()
    """The names and spellings with which its players came."""
    held: Sequence[tuple[bool, int]] = ()
    """The `key_of` each record that its file had too, and that it left as it was."""
    recuts: Sequence[Sequence[int]] = ()
    """The ids of each set of rubbers among which it divided the same deals afresh."""
    table: tuple[int, int, str] | None = None
    """If it moved the table: from which rubber, to which, and the `state_of` that one."""

    def added(self, *, has_deals: bool) -> int:
        return sum(item.has_deals == has_deals and not item.before for item in self.items)

    def changed(self, *, has_deals: bool) -> int:
        return sum(item.has_deals == has_deals and bool(item.before) for item in self.items)


@dataclass(frozen=True, slots=True)
class Import:
    id: int
    at: datetime
    taken_back: bool
    receipt: Receipt


def key_of(record: AnyRecord) -> tuple[bool, int]:
    """As the first two fields of its `Item`."""
    return isinstance(record, Rubber), record.id


def state_of(record: AnyRecord) -> str:
    """It changes with anything that is done to the record, but for renaming or merging players."""
    if isinstance(record, Rubber):
        played = [record.version, len(record.journal)]
    else:
        played = [points for _player, points in record.scores]
    return digest(played, str(record.evening), record.rules.name, record.note, record.struck)


def item_for(after: AnyRecord, before: AnyRecord | None = None) -> Item:
    ids = [player.id for player in players_of(after)]
    has_deals, events = (True, len(after.journal)) if isinstance(after, Rubber) else (False, 0)
    return Item(
        has_deals, after.id, state_of(after), ids, events, _before(before) if before else None
    )


def _before(record: AnyRecord) -> Before:
    players = [(player.id, player.name) for player in players_of(record)]
    if isinstance(record, Rubber):
        return Before(rubber_values(record), record.source, players, changes=record.version)
    told = {"evening": record.evening, "note": record.note, "struck": record.struck}
    values = {name: str(value) for name, value in told.items()} | {"rules": record.rules.name}
    return Before(values, record.source, players, [points for _player, points in record.scores])


def encode(receipt: Receipt) -> str:
    evenings = [evening.isoformat() for evening in receipt.evenings]
    told: list[object] = [receipt.items, evenings, receipt.player_ids, receipt.spellings]
    told += [receipt.own_names, receipt.held, receipt.recuts, receipt.table or ()]
    return json.dumps(told, separators=(",", ":"))


def decode(text: str) -> Receipt:
    items, evenings, player_ids, spellings, *more = json.loads(text)
    names, held, recuts, table = more or ((), (), (), ())
    read = [Item._make([*told, before and Before._make(before)]) for *told, before in items]
    days, keys = list(map(date.fromisoformat, evenings)), list(map(tuple, held))
    return Receipt(read, days, player_ids, spellings, names, keys, recuts, tuple(table) or None)
