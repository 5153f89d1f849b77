"""Every pad and backup on this server. Only the commands and the host's own page may ask."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from scorepad.pad.records import Pad, Rubber
from scorepad.storage.at_table import SELECT_PAD, read_rubber
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database

DELETED = "deleted"
"""Names the folder, among the backups, that holds deleted pads, and begins each file's name."""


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


def backups_folder(location: Path) -> Path:
    return location.with_name("backups")


def saved_backups(location: Path) -> dict[Path, datetime]:
    """The backups and safety copies of this database with their local times, the latest first."""
    safety_copies = location.parent.glob("before-*.sqlite3")
    folder, times = backups_folder(location), {}
    for path in (*folder.glob("*.sqlite3"), *folder.glob(f"{DELETED}/*.sqlite3"), *safety_copies):
        with suppress(OSError):  # It has just been removed.
            times[path] = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return dict(sorted(times.items(), key=lambda backup: backup[1], reverse=True))
