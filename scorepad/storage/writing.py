"""The transaction in which every operation runs: lock the pad, ask `pad`, and save."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from scorepad.pad.draft import Draft
from scorepad.pad.entries import with_change
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Pad, Player, Rubber
from scorepad.pad.writes import Write, new_id
from scorepad.storage import clock
from scorepad.storage.at_table import SELECT_PAD
from scorepad.storage.clock import revision_at
from scorepad.storage.db import plain, rows
from scorepad.storage.db.database import Database
from scorepad.storage.stored_pad import KNOWN_WRITE, StoredPad

if TYPE_CHECKING:
    from sqlalchemy import Connection, Table

T = TypeVar("T")
P = ParamSpec("P")


def _lock(connection: plain.AnyConnection, pad: Pad) -> Pad:
    """All that an operation reads after this stays true until it commits."""
    # A transaction in SQLite has locked the whole file already.
    lock = "" if plain.sqlite_under(connection) else "FOR NO KEY UPDATE"
    found = plain.ask(connection, f"{SELECT_PAD} WHERE id = :id {lock}", {"id": pad.id})
    if not found or found[0].scoring_key != pad.scoring_key:
        raise Refused(WhyRefused.NO_SUCH_PAD)
    return rows.to_pad(found[0])


def _save(stored: StoredPad, draft: Draft) -> None:
    if draft.writes:
        draft.pad = replace(draft.pad, revision=_next_revision(draft))
    stored.save(draft)


def _next_revision(draft: Draft) -> int:
    return max(revision_at(draft.now), draft.pad.revision + 1)


@contextmanager
def drafting(database: Database, pad: Pad) -> Iterator[Draft]:
    """Lock a pad, and save the block's draft. An exception or a repeated write stores nothing."""
    with database.plain_transaction() as connection:
        stored = StoredPad(connection, _lock(connection, pad))
        if rubber := database.last_tapped.rubber_of(stored.pad):
            stored.take_as_read(rubber)
        draft = Draft(stored, stored.pad, clock.now())
        yield draft
        _save(stored, draft)


def connection_of(draft: Draft) -> plain.AnyConnection:
    """The transaction of a draft that `drafting` made."""
    return cast(StoredPad, draft.stored).connection


def carry_out(
    database: Database,
    pad: Pad,
    write: Write | None,
    content: str,
    action: Callable[Concatenate[Draft, P], T],
    *arguments: P.args,
    **options: P.kwargs,
) -> T | None:
    """Run one of `pad`'s actions and store what it decides. Returns None for a repeated write."""
    with drafting(database, pad) as draft:
        return draft.once(write or Write(), content, lambda: action(draft, *arguments, **options))


def is_known(database: Database, pad: Pad, write_id: str) -> bool:
    return bool(database.ask(KNOWN_WRITE, {"pad": pad.id, "write": write_id}))


@dataclass
class OpenPad(Draft):
    """A draft that saves each change at once and reads afresh, for work with SQL of its own."""

    connection: Connection
    pad: Pad
    write: Write
    now: datetime
    known_as: str | None
    """The content with which this write's id was carried out before, if it was."""

    def __post_init__(self) -> None:
        write, self._rows = self.write, StoredPad(self.connection, self.pad, remembers=False)
        super().__init__(self._rows, self.pad, self.now)
        self.write = write

    def save(self) -> None:
        _save(self._rows, self)

    def update_pad(self, **columns: Any) -> None:
        super().update_pad(**columns)
        self.save()

    def put(self, rubber: Rubber) -> Rubber:
        super().put(rubber)
        self.save()
        return rubber

    def put_players(self, players: dict[int, Player | None]) -> None:
        super().put_players(players)
        self.save()

    def next_id(self, table: Table) -> int:
        return self._rows.last_id(table.name) + 1


def open_pad(connection: Connection, pad: Pad) -> OpenPad:
    return OpenPad(connection, _lock(connection, pad), Write(), clock.now(), None)


@contextmanager
def writing(
    database: Database, pad: Pad, content: str, write: Write | None = None
) -> Iterator[OpenPad]:
    """Lock a pad for a block that runs SQL of its own, and log the write if its id is new."""
    with database.transaction() as connection, lock_pad(connection, pad, content, write) as opened:
        yield opened


@contextmanager
def lock_pad(
    connection: Connection, pad: Pad, content: str, write: Write | None = None
) -> Iterator[OpenPad]:
    """`writing`, inside a transaction that has already begun."""
    opened = open_pad(connection, pad)
    opened.write = write or opened.write
    opened.known_as = opened.content_of(opened.write.id)
    if opened.known_as is None:
        opened.writes[opened.write.id] = opened.write, content
    opened.update_pad(revision=_next_revision(opened))
    yield opened
