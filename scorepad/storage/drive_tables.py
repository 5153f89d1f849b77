"""The tables' own links in a drive, and the taps that come through them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from scorepad.pad.draft import Draft
from scorepad.pad.drive.hall import Hall
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Pad
from scorepad.pad.writes import Write, require_seen
from scorepad.storage.at_table import LARGEST_ID
from scorepad.storage.db import plain, rows
from scorepad.storage.db.database import Database
from scorepad.storage.db.plain import AnyConnection
from scorepad.storage.keys import new_key
from scorepad.storage.stored_drive import select_hall
from scorepad.storage.writing import connection_of, drafting

T = TypeVar("T")
_KEYS = """
    SELECT number, key FROM drive_tables WHERE pad_id = :pad_id AND drive_id = :drive_id
    ORDER BY number
"""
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
    return dict(database.ask(_KEYS, {"pad_id": pad.id, "drive_id": min(drive_id, LARGEST_ID)}))


def replace_table_key(
    database: Database, pad: Pad, write: Write, drive_id: int, number: int
) -> None:
    """End a table's link, unless it has been replaced since the sender's page was drawn."""

    def renew() -> None:
        connection, drive = connection_of(draft), draft.hall(drive_id).drive
        its_own = {"pad_id": pad.id, "drive_id": drive.id}
        if not (key := dict(plain.ask(connection, _KEYS, its_own)).get(number)):
            raise Refused(WhyRefused.NO_SUCH_TABLE)
        require_seen(write, {"key": key})
        plain.update(connection, "drive_tables", its_own | {"number": number}, {"key": new_key()})

    with drafting(database, pad) as draft:
        draft.once(write, f"drive {drive_id} replace link {number}", renew)


def look_at_table(
    database: Database, link: TableLink, look: Callable[[Hall, AnyConnection], T]
) -> T:
    """Return what `look` makes of the table's drive. All that it reads is from one moment."""
    with database.snapshot() as connection:
        return look(select_hall(connection, link.pad.id, link.drive_id), connection)


def tap_at_table(
    database: Database,
    link: TableLink,
    write: Write,
    content: str,
    action: Callable[[Draft], None],
    look: Callable[[Hall, AnyConnection], T],
) -> tuple[T, int]:
    """Store a tap. Returns what `look` then sees, and a revision for the table's page."""
    with drafting(database, link.pad) as draft:
        draft.once(
            write, f"drive {link.drive_id} table {link.number} {content}", lambda: action(draft)
        )
        hall = draft.hall(link.drive_id)
        seen, has_changed = look(hall, connection_of(draft)), hall.has_changed
    return seen, draft.pad.revision if has_changed else link.revision
