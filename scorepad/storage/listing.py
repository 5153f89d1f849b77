"""Every pad on this server. Only the commands may ask: no page lists pads."""

from sqlalchemy import select

from scorepad.pad.records import Pad, Rubber
from scorepad.storage.at_table import select_rubber
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import pads


def latest_pads(database: Database, most: int | None = None) -> list[tuple[Pad, Rubber]]:
    """Pads with the rubber on their table, the latest played first."""
    with database.reading() as connection:
        found = connection.execute(select(pads).order_by(pads.c.played_at.desc()).limit(most))
        return [
            (pad, select_rubber(connection, pad.id, pad.current_rubber_id))
            for pad in map(rows.to_pad, found.all())
        ]
