"""The one way to change a pad: lock it, let an action change a draft of it, and save that.

with editing(database, pad) as draft:
    draft.apply_unless_duplicate(write, "strike rubber 7", filing.strike_rubber, 7)
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any, TypeVar, overload

from sqlalchemy import Connection, bindparam, insert, select

from scorepad.pad import clock
from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import pads
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Pad
from scorepad.pad.queries.stored import StoredPad

# SQLite has no such lock, and needs none: its transaction has locked the whole file.
_LOCK = (
    select(pads)
    .filter_by(id=bindparam("id"), scoring_key=bindparam("key"))
    .with_for_update(key_share=True)
)


class StoredDraft(Draft):
    """A draft of a pad in the database. One that is made outside `editing` is only looked at."""

    stored: StoredPad

    def __init__(self, connection: Connection, pad: Pad) -> None:
        super().__init__(StoredPad(connection, pad), pad, clock.now())
        self.connection = connection
        self.next_revision = max(clock.revision_at(self.now), pad.revision + 1)

    def save(self) -> None:
        self.pad = replace(self.pad, revision=self.next_revision)
        self.stored.save(self)


D = TypeVar("D", bound=StoredDraft)


@overload
def editing(database: Database, pad: Pad) -> AbstractContextManager[StoredDraft]: ...
@overload
def editing(
    database: Database, pad: Pad, kind: type[D], *, is_new: bool = False
) -> AbstractContextManager[D]: ...
@contextmanager
def editing(
    database: Database, pad: Pad, kind: type[StoredDraft] = StoredDraft, *, is_new: bool = False
) -> Iterator[Any]:
    """Lock a pad, and save the block's draft. An exception or a duplicate stores nothing.

    All that the block reads stays true until it ends, and by then its changes are on disk.
    """
    with database.transaction() as connection:
        if is_new:
            connection.execute(insert(pads), rows.from_pad(pad))
        row = connection.execute(_LOCK, {"id": pad.id, "key": pad.scoring_key}).first()
        if row is None:
            raise Refused(WhyRefused.NO_SUCH_PAD)
        draft = kind(connection, rows.to_pad(row))
        yield draft
        if draft.writes:
            draft.save()
