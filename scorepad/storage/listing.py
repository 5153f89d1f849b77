"""Every pad on this server. Only the commands and the host's own page may ask."""

from scorepad.pad.records import Pad, Rubber
from scorepad.storage.at_table import SELECT_PAD, read_rubber
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database


def latest_pads(database: Database, most: int | None = None) -> list[tuple[Pad, Rubber]]:
    """Pads with the rubber on their table, the latest played first."""
    limit = "" if most is None else f"LIMIT {most:d}"
    found = map(rows.to_pad, database.ask(f"{SELECT_PAD} ORDER BY played_at DESC {limit}", {}))
    return [(pad, read_rubber(database, pad, pad.current_rubber_id)) for pad in found]


def state_of_pads(database: Database) -> str:
    """A text that changes whenever any pad does. It is empty while there are no pads."""
    # Whole revisions could add up to more than the database's integers hold.
    totals = "SELECT count(*) AS pads, sum(revision % 1000000007) AS revisions FROM pads"
    [(count, revisions)] = database.ask(totals, {})
    return f"{count} {revisions}" if count else ""
