"""The tables' own links in a drive."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import drive_tables, pads
from scorepad.pad.keys import new_key
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.limits import LARGEST_ID
from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.writes import require_seen

_own = drive_tables.c
_TABLE_BY_KEY = select(
    pads, _own.drive_id, _own.number, _own.key, _own.revision.label("own")
).where(_own.pad_id == pads.c.id, _own.key == bindparam("key"))


class TableLink(NamedTuple):
    pad: Pad
    drive_id: int
    number: int
    key: str
    revision: int


def find_table(database: Database, key: str) -> TableLink | None:
    with database.reading() as connection:
        row = connection.execute(_TABLE_BY_KEY, {"key": key}).first()
    return TableLink(rows.to_pad(row), *row[-4:]) if row else None


def read_table_keys(database: Database, pad: Pad, drive_id: int) -> dict[int, str]:
    """Each table's key by its number, in order."""
    with database.reading() as connection:
        return _select_keys(connection, pad, drive_id)


def _select_keys(connection: Connection, pad: Pad, drive_id: int) -> dict[int, str]:
    own = select(drive_tables).filter_by(pad_id=pad.id, drive_id=min(drive_id, LARGEST_ID))
    return {row.number: row.key for row in connection.execute(own.order_by("number"))}


def replace_table_key(draft: StoredDriveDraft, drive_id: int, number: int) -> None:
    """End a table's link, unless it has been replaced since the sender's page was drawn."""
    if not (key := _select_keys(draft.connection, draft.pad, drive_id).get(number)):
        raise Refused(WhyRefused.NO_SUCH_TABLE)
    require_seen(draft.write, {"key": key})
    draft.stored.update(drive_tables, {"key": new_key()}, drive_id=drive_id, number=number)
