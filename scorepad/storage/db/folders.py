"""Where a SQLite database's backups and safety copies lie."""

from pathlib import Path

DELETED = "deleted"
"""Names the folder, among the backups, that holds deleted pads, and begins each file's name."""


def backups_folder(location: Path) -> Path:
    return location.with_name("backups")


def copies_beside(location: Path) -> list[Path]:
    """Every backup, deleted pad and safety copy in the data folder, whoever put it there."""
    folder = backups_folder(location)
    return [
        *folder.glob("*.sqlite3"),
        *folder.glob(f"{DELETED}/*.sqlite3"),
        *location.parent.glob("before-*.sqlite3"),
    ]
