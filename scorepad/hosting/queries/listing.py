"""Every pad on this server. Only the commands and the host's own page may ask."""

from sqlalchemy import func, select

from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import pads
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.queries.pads import read_rubber


def latest_pads(database: Database, most: int | None = None) -> list[tuple[Pad, Rubber]]:
    """Pads with the rubber on their table, the latest played first."""
    with database.reading() as connection:
        latest = select(pads).order_by(pads.c.played_at.desc()).limit(most)
        found = list(map(rows.to_pad, connection.execute(latest)))
    return [(pad, read_rubber(database, pad, pad.current_rubber_id)) for pad in found]


def state_of_pads(database: Database) -> str:
    """A text that changes whenever any pad does. It is empty while there are no pads."""
    # Whole revisions could add up to more than the database's integers hold.
    totals = select(func.count(), func.sum(pads.c.revision % 1_000_000_007))
    with database.reading() as connection:
        count, revisions = connection.execute(totals).one()
    return f"{count} {revisions}" if count else ""
