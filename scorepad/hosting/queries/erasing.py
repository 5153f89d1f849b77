"""Erasing a deleted pad for good, from every copy that Scorepad has made of it."""

import mmap
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from scorepad.hosting.queries.daily_backups import own_backups
from scorepad.hosting.queries.deleted_pads import forget_deletion
from scorepad.hosting.queries.safety_copies import safety_copies
from scorepad.pad.db import disk, sqlite
from scorepad.pad.db.database import Database
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.db.faults import Unavailable

# An older release's copy has other tables, and must stay readable by that release.
_TABLES_WITH_PADS = """
    SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND columns.name = 'pad_id'
"""


def erase_pad(database: Database, pad_id: int) -> list[Path | str]:
    """Returns the places that may still hold it: the host's own files, and any that resisted."""
    with database.transaction() as connection:
        forget_deletion(connection, pad_id)
    for path in (*own_backups(backups_folder(database.folder)), *safety_copies(database.folder)):
        with suppress(OSError, sqlite3.Error):  # The search below then names the file.
            if _may_hold(path, pad_id):
                _take_out(path, pad_id)
    left = sorted(path for path in _other_files(database) if _may_hold(path, pad_id))
    try:
        database.clear_free_space()
    except Unavailable:
        return [database.place, *left]
    return [*left]


def _take_out(path: Path, pad_id: int) -> None:
    """Replace the file by one of the same date without the pad, or remove it if it has no other."""
    with disk.draft_in(path.parent) as draft:
        shutil.copyfile(path, draft)
        with closing(sqlite.connect(draft)) as copy:
            for (table,) in copy.execute(_TABLES_WITH_PADS).fetchall():
                copy.execute(f'DELETE FROM "{table}" WHERE pad_id = ?', [pad_id])
            copy.execute("DELETE FROM pads WHERE id = ?", [pad_id])
            copy.commit()
            copy.execute("VACUUM")
            has_others = copy.execute("SELECT 1 FROM pads").fetchone()
        if has_others:
            shutil.copystat(path, draft)
            draft.replace(path)
        else:
            path.unlink()


def _other_files(database: Database) -> Iterator[Path]:
    """All but the database itself: closing that as a plain file would lift SQLite's locks."""
    for place in ("*.sqlite3", "backups/**/*", "damaged-*/*", f"{disk.DRAFTS}*/*"):
        for path in database.folder.glob(place):
            if path.is_file() and path.resolve() != database.place:
                yield path


def _may_hold(path: Path, pad_id: int) -> bool:
    """Each of a pad's rows has its id in these bytes, so even a damaged file can be searched."""
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return data.find(pad_id.to_bytes(8).lstrip(b"\0")) >= 0
    except (FileNotFoundError, ValueError):  # It is gone, or empty.
        return False
    except OSError:
        return True
