"""The tables' own links in a drive, and the taps that come through them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, select, update

from scorepad.pad.draft import Draft
from scorepad.pad.drive.hall import Hall
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Pad
from scorepad.pad.writes import Write, require_seen
from scorepad.storage.at_table import LARGEST_ID
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import drive_tables
from scorepad.storage.keys import new_key
from scorepad.storage.stored_drive import select_hall
from scorepad.storage.writing import connection_of, drafting

T = TypeVar("T")
_OWN = drive_tables.c
_TABLE_BY_KEY = f"""
    SELECT {", ".join(f"pads.{name}" for name in rows.PAD_COLUMNS)},
        drive_id, number, drive_tables.revision AS table_revision
    FROM pads JOIN drive_tables ON pad_id = pads.id WHERE key = :key
"""


class TableLink(NamedTuple):
    pad: Pad
    drive_id: int
    number: int
    key: str
    revision: int


def find_table(database: Database, key: str) -> TableLink | None:
    if not (found := database.ask(_TABLE_BY_KEY, {"key": key})):
        return None
    [row] = found
    return TableLink(rows.to_pad(row), row.drive_id, row.number, key, row.table_revision)


def read_table_keys(database: Database, pad: Pad, drive_id: int) -> dict[int, str]:
    """Each table's key by its number, in order."""
    its_own = (_OWN.pad_id == pad.id, _OWN.drive_id == min(drive_id, LARGEST_ID))
    with database.reading() as connection:
        found = connection.execute(select(_OWN.number, _OWN.key).where(*its_own))
        return dict(sorted((number, key) for number, key in found))


def replace_table_key(
    database: Database, pad: Pad, write: Write, drive_id: int, number: int
) -> None:
    """End a table's link, unless it has been replaced since the sender's page was drawn."""

    def renew() -> None:
        connection, drive = connection_of(draft), draft.hall(drive_id).drive
        row = (_OWN.pad_id == pad.id, _OWN.drive_id == drive.id, _OWN.number == number)
        if number > LARGEST_ID or not (key := connection.scalar(select(_OWN.key).where(*row))):
            raise Refused(WhyRefused.NO_SUCH_TABLE)
        require_seen(write, {"key": key})
        connection.execute(update(drive_tables).where(*row).values(key=new_key()))

    with drafting(database, pad) as draft:
        draft.once(write, f"drive {drive_id} replace link {number}", renew)


def look_at_table(database: Database, link: TableLink, look: Callable[[Hall, Connection], T]) -> T:
    """Return what `look` makes of the table's drive. All that it reads is from one moment."""
    with database.snapshot() as connection:
        return look(select_hall(connection, link.pad.id, link.drive_id), connection)


def tap_at_table(
    database: Database,
    link: TableLink,
    write: Write,
    content: str,
    action: Callable[[Draft], None],
    look: Callable[[Hall, Connection], T],
) -> tuple[T, int]:
    """Store a tap. Returns what `look` then sees, and a revision for the table's page."""
    with drafting(database, link.pad) as draft:
        draft.once(
            write, f"drive {link.drive_id} table {link.number} {content}", lambda: action(draft)
        )
        hall = draft.hall(link.drive_id)
        seen, has_changed = look(hall, connection_of(draft)), hall.has_changed
    return seen, draft.pad.revision if has_changed else link.revision
