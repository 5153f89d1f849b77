"""Storing a rubber's note and date, and striking it out. `pad/history.py` decides."""

from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection, select

from scorepad.pad import history
from scorepad.pad.records import Pad, Rubber
from scorepad.pad.writes import Write, digest
from scorepad.storage.at_table import select_rubber
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import rubbers
from scorepad.storage.reading import Selection
from scorepad.storage.writing import carry_out


def select_newest_first(
    connection: Connection, pad: Pad, *selections: Selection
) -> Iterator[Rubber]:
    """The rubbers in all these selections, even empty ones, each read only when asked for."""
    conditions = (each for selection in selections for each in selection.conditions())
    chosen = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id, *conditions)
    newest_first = chosen.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())
    for rubber_id in connection.scalars(newest_first).all():
        yield select_rubber(connection, pad.id, rubber_id)


def file_rubber(
    database: Database,
    pad: Pad,
    rubber_id: int,
    evening: date,
    note: str,
    write: Write | None = None,
) -> bool:
    """Set a rubber's date and note. Returns whether it left the table to a later rubber."""
    content = f"file rubber {rubber_id} {digest(evening, note)}"
    return bool(
        carry_out(database, pad, write, content, history.file_rubber, rubber_id, evening, note)
    )


def strike_rubber(database: Database, pad: Pad, rubber_id: int, write: Write | None = None) -> None:
    """Strike a rubber out. It stays in the history, but counts nowhere and leaves the table."""
    carry_out(database, pad, write, f"strike rubber {rubber_id}", history.strike_rubber, rubber_id)


def restore_rubber(
    database: Database, pad: Pad, rubber_id: int, write: Write | None = None
) -> None:
    """Make a struck rubber count again. One struck in mid-play may return to the table."""
    content = f"restore rubber {rubber_id}"
    carry_out(database, pad, write, content, history.restore_rubber, rubber_id)
