"""Keeping the history straight: a rubber's note and date, and striking it out."""

from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection, select

from scorepad.pad.records import Pad, Rubber
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import rubbers
from scorepad.storage.reading import ALL_THAT_COUNT, Selection, select_rubber
from scorepad.storage.writing import OpenPad, writing


def select_newest_first(
    connection: Connection, pad: Pad, *selections: Selection
) -> Iterator[Rubber]:
    """The rubbers in all these selections, even empty ones, each read only when asked for."""
    statement = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id)
    for selection in selections:
        statement = statement.where(*selection.conditions())
    newest_first = statement.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())
    for rubber_id in connection.scalars(newest_first).all():
        yield select_rubber(connection, pad.id, rubber_id)


def _latest_played(opened: OpenPad) -> Rubber | None:
    counted = select_newest_first(opened.connection, opened.pad, ALL_THAT_COUNT)
    return next((rubber for rubber in counted if rubber.entries), None)


def file_rubber(database: Database, pad: Pad, rubber_id: int, evening: date, note: str) -> bool:
    """Set a rubber's date and note. Returns whether it left the table to a later rubber."""
    with writing(database, pad, f"file rubber {rubber_id} under {evening}") as opened:
        rubber = opened.rubber(rubber_id)
        opened.update(rubber, evening=evening, note=note)
        if rubber.id != opened.pad.current_rubber_id or evening == rubber.evening:
            return False
        latest = _latest_played(opened)
        if latest is None or latest.evening <= evening:
            return False
        opened.update_pad(current_rubber_id=latest.id)
        return True


def strike_rubber(database: Database, pad: Pad, rubber_id: int) -> None:
    """A struck rubber stays in the history, but counts nowhere and leaves the table."""
    with writing(database, pad, f"strike rubber {rubber_id}") as opened:
        rubber = opened.update(opened.rubber(rubber_id), struck=True)
        if rubber.id == opened.pad.current_rubber_id:
            fresh = opened.add_rubber(rubber.seats, rubber.dealer, rubber.rules, opened.pad.evening)
            opened.update_pad(current_rubber_id=fresh.id)


def restore_rubber(database: Database, pad: Pad, rubber_id: int) -> None:
    """One struck by mistake in mid-play returns to the table, unless play there has gone on."""
    with writing(database, pad, f"restore rubber {rubber_id}") as opened:
        struck, on_table = opened.rubber(rubber_id), opened.rubber()
        rubber = opened.update(struck, struck=False)
        untouched = not on_table.changes and on_table.seats == rubber.seats
        in_play = struck.struck and not rubber.score.winner
        if in_play and untouched and _latest_played(opened) == rubber:
            opened.update_pad(current_rubber_id=rubber.id)
