"""A folder of dated backups that looks after itself.

A backup is added only when a pad has changed, so idle days push out none. Each day keeps its first,
from before any slip that evening, and its latest. A ledger names the files that were made here,
and no other file beside them is ever removed, whatever it is called.
"""

import errno
import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from scorepad.hosting.queries.backup import back_up
from scorepad.hosting.queries.listing import state_of_pads
from scorepad.pad import clock
from scorepad.pad.db import disk
from scorepad.pad.db.database import Database
from scorepad.pad.db.disk import backups_folder, copies_in

_LABEL = "daily"
_LEDGER = ".scorepad-daily.json"
# A backup must not take the room that tonight's deals need.
_SPARE_BYTES = 50_000_000
_BYTES_IN_USE = """
    SELECT (page_count - freelist_count) * page_size AS bytes
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


@dataclass(frozen=True)
class _Made:
    name: str
    day: str
    state: str
    """The pads' state just before the backup."""
    stamp: str
    """It ends with the file's time, which tells it from another that has been put in its place."""


def is_daily(path: Path) -> bool:
    return path.name.startswith(f"{_LABEL}-")


def is_due(database: Database, folder: Path) -> bool:
    """Whether there are pads, and the folder's latest backup does not have them as they stand."""
    state, made = state_of_pads(database), _read_ledger(folder)
    return bool(state) and not (made and made[-1].state == state)


def add_backup(database: Database, folder: Path, days: int) -> tuple[Path, int]:
    """Make a backup, then remove those that are no longer kept. Returns it and its pads' number."""
    folder.mkdir(0o700, exist_ok=True)
    disk.clear_old_drafts(folder)
    made = _read_ledger(folder)
    _require_room(database, folder, made)
    state, path = state_of_pads(database), disk.dated_path(folder, _LABEL, ".sqlite3")
    day = clock.now().astimezone().date().isoformat()
    saved = back_up(database, path)
    made.append(_Made(path.name, day, state, _stamp(path)))
    _write_ledger(folder, made)
    kept = set(_kept(made, days))
    for old in _read_ledger(folder):
        if old not in kept:
            # Windows will not remove a file that is open. It goes next time.
            with suppress(OSError):
                (folder / old.name).unlink()
    return path, saved


def own_backups(folder: Path) -> list[Path]:
    """The backups that were made here and that nobody has replaced, in the order of making."""
    return [folder / backup.name for backup in _read_ledger(folder)]


def saved_backups(data_folder: Path) -> dict[Path, datetime]:
    """Every copy with its local time: the daily backups, then the others, each the latest first.

    A clock may have been wrong. So the daily ones go by the order of making, and of the others a
    date in the future comes last.
    """
    daily = own_backups(backups_folder(data_folder))
    order = {path: place for place, path in enumerate(daily, 1)}
    now, times = clock.now(), {}
    for path in copies_in(data_folder):
        with suppress(OSError):  # It has just been removed.
            times[path] = datetime.fromtimestamp(path.stat().st_mtime).astimezone()

    def lateness(path: Path) -> tuple[int, bool, datetime]:
        return order.get(path, 0), times[path] <= now, times[path]

    return {path: times[path] for path in sorted(times, key=lateness, reverse=True)}


def _kept(made: list[_Made], days: int) -> Iterator[_Made]:
    """Go by the order of making and not by the date, since a computer's clock may be wrong."""
    latest_days = list(dict.fromkeys(backup.day for backup in reversed(made)))[:days]
    for day in latest_days:
        its = [backup for backup in made if backup.day == day]
        yield from (its[0], its[-1])


def _require_room(database: Database, folder: Path, made: list[_Made]) -> None:
    if database.engine.name == "sqlite":
        with database.reading() as connection:
            expected = connection.exec_driver_sql(_BYTES_IN_USE).scalar_one()
    else:
        expected = (folder / made[-1].name).stat().st_size if made else 0
    if shutil.disk_usage(folder).free < expected + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "The disk is nearly full")


def _stamp(path: Path) -> str:
    """Not the size, which changes when a pad is erased from the file."""
    return str(path.lstat().st_mtime_ns)


def _read_ledger(folder: Path) -> list[_Made]:
    """The backups made here that are still as they were made, the oldest first."""
    try:
        made = [_Made(**fields) for fields in json.loads((folder / _LEDGER).read_bytes())]
        stamps = {path.name: _stamp(path) for path in folder.iterdir() if is_daily(path)}
        return [each for each in made if stamps.get(each.name) == each.stamp.rpartition(" ")[2]]
    except (OSError, ValueError, TypeError, AttributeError):
        return []


def _write_ledger(folder: Path, made: list[_Made]) -> None:
    disk.replace_text(folder / _LEDGER, json.dumps([asdict(backup) for backup in made]))
