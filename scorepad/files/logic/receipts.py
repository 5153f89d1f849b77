"""What an import did, kept so that it can be taken back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum
from typing import NamedTuple

from scorepad.files.logic.contents import WholeDrive
from scorepad.files.logic.drives import state_of_drive
from scorepad.pad.logic.records import AnyRecord, Rubber
from scorepad.pad.logic.undo_values import rubber_values
from scorepad.pad.logic.writes import digest

Imported = AnyRecord | WholeDrive


class Kind(IntEnum):
    """The numbers are stored. An older receipt has false and true for the first two."""

    PAST_RESULT = 0
    RUBBER = 1
    DRIVE = 2


Key = tuple[Kind, int]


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

    kind: Kind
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
    held: Sequence[Key] = ()
    """The `key_of` each record that its file had too, and that it left as it was."""
    together: Sequence[Sequence[Key]] = ()
    """The records of each evening for which it took the file's in place of the pad's."""
    table: tuple[int, int, str] | None = None
    """If it moved the table: from which rubber, to which, and the `state_of` that one."""

    def added(self, kind: Kind) -> int:
        return sum(item.kind is kind and not item.before for item in self.items)

    def changed(self, kind: Kind) -> int:
        return sum(item.kind is kind and bool(item.before) for item in self.items)


@dataclass(frozen=True, slots=True)
class Import:
    id: int
    at: datetime
    taken_back: bool
    receipt: Receipt


def key_of(record: Imported) -> Key:
    """As the first two fields of its `Item`."""
    if isinstance(record, WholeDrive):
        return Kind.DRIVE, record.id
    return Kind.RUBBER if isinstance(record, Rubber) else Kind.PAST_RESULT, record.id


def state_of(record: Imported) -> str:
    """It changes with anything that is done to the record, but for renaming or merging players."""
    if isinstance(record, WholeDrive):
        return state_of_drive(record)
    if isinstance(record, Rubber):
        played = [record.version, len(record.journal)]
    else:
        played = [points for _player, points in record.scores]
    return digest(played, str(record.evening), record.rules.name, record.note, record.struck)


def item_for(after: Imported, before: AnyRecord | None = None) -> Item:
    ids = [player.id for player in after.players]
    events = len(after.journal) if isinstance(after, Rubber) else 0
    return Item(*key_of(after), state_of(after), ids, events, _before(before) if before else None)


def _before(record: AnyRecord) -> Before:
    players = [(player.id, player.name) for player in record.players]
    if isinstance(record, Rubber):
        return Before(rubber_values(record), record.source, players, changes=record.version)
    told = {"evening": record.evening, "note": record.note, "struck": record.struck}
    values = {name: str(value) for name, value in told.items()} | {"rules": record.rules.name}
    return Before(values, record.source, players, [points for _player, points in record.scores])


def encode(receipt: Receipt) -> str:
    evenings = [evening.isoformat() for evening in receipt.evenings]
    told: list[object] = [receipt.items, evenings, receipt.player_ids, receipt.spellings]
    told += [receipt.own_names, receipt.held, receipt.together, receipt.table or ()]
    return json.dumps(told, separators=(",", ":"))


def decode(text: str) -> Receipt:
    items, evenings, player_ids, spellings, *more = json.loads(text)
    names, held, together, table = more or ((), (), (), ())
    read = [
        Item._make([Kind(kind), *told, before and Before._make(before)])
        for kind, *told, before in items
    ]
    days, tied = list(map(date.fromisoformat, evenings)), [_keys(each) for each in together]
    return Receipt(
        read, days, player_ids, spellings, names, _keys(held), tied, tuple(table) or None
    )


def _keys(stored: Sequence[int | list[int]]) -> list[Key]:
    """Up to database 0005, only rubbers went together, and each was given by its id."""
    return [(Kind.RUBBER, k) if isinstance(k, int) else (Kind(k[0]), k[1]) for k in stored]
