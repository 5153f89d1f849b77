"""Putting a backup's pads back: all or nothing, and never silently over newer scores."""

from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, delete, select, update

from scorepad.pad.records import Pad, Rubber
from scorepad.storage import clock
from scorepad.storage.at_table import select_rubber
from scorepad.storage.clock import revision_at
from scorepad.storage.db import disk, rows, sqlite
from scorepad.storage.db.backup import back_up, copy_rows, opened_backup
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import PAD_TABLES, pad_id_in, pads, writes
from scorepad.storage.errors import Unavailable, WhyUnavailable


class IfNewer(Enum):
    """What to do about a pad that has changed since the backup."""

    STOP = auto()
    KEEP = auto()
    OVERWRITE = auto()


@dataclass
class NewerPads(Exception):
    pads: list[tuple[Pad, Rubber]]


class DamagedFileInUse(Exception):
    """The damaged file cannot be moved aside: a server has it open, and would go on using it."""


@dataclass
class Outcome:
    restored: list[Pad] = field(default_factory=list)
    same: list[Pad] = field(default_factory=list)
    newer: list[tuple[Pad, Rubber]] = field(default_factory=list)
    """The pads changed since the backup, as they were before the restore, with their rubbers."""
    others: int = 0
    """How many pads the backup lacks. They are kept."""
    safety_copy: Path | None = None
    set_aside: Path | None = None


def restore_pads(location: Path | str, path: Path, if_newer: IfNewer = IfNewer.STOP) -> Outcome:
    copies = location.parent if isinstance(location, Path) else path.parent
    with opened_backup(path) as backup:
        try:
            with closing(Database(location)) as database:
                database.check()
                return _merge(database, backup, if_newer, copies)
        except Unavailable as error:
            if error.fault is not WhyUnavailable.DAMAGED or not isinstance(location, Path):
                raise
        return _replace_damaged(location.resolve(), backup)


def _merge(database: Database, backup: Database, if_newer: IfNewer, copies: Path) -> Outcome:
    with database.transaction(alone=True) as target, backup.snapshot() as source:
        stored, saved = _pads_of(target), _pads_of(source)
        outcome = _compare(target, source, stored, saved)
        if outcome.newer and if_newer is IfNewer.STOP:
            raise NewerPads(outcome.newer)
        if outcome.newer and if_newer is IfNewer.OVERWRITE:
            outcome.safety_copy = disk.dated_path(copies, "before-restore", ".sqlite3")
            back_up(database, outcome.safety_copy)
            outcome.restored += [saved[pad.id] for pad, _ in outcome.newer]
        for pad in outcome.restored:
            last = max(pad.revision, stored.get(pad.id, pad).revision)
            _replace_pad(target, source, pad.id, max(revision_at(clock.now()), last + 1))
    return outcome


def _compare(
    target: Connection, source: Connection, stored: dict[int, Pad], saved: dict[int, Pad]
) -> Outcome:
    outcome = Outcome(others=len(stored.keys() - saved.keys()))
    for pad in saved.values():
        if pad.id not in stored:
            outcome.restored.append(pad)
            continue
        if stored[pad.id].revision == pad.revision:  # Untouched, so its rows need not be read.
            outcome.same.append(pad)
            continue
        here, there = _write_ids(target, pad.id), _write_ids(source, pad.id)
        if here < there:
            outcome.restored.append(pad)
        # Compare the rows too, since a write sent again with other content may have changed them.
        elif here == there and _have_same_rows(target, source, pad.id):
            outcome.same.append(pad)
        else:
            newer = stored[pad.id]
            outcome.newer.append((newer, select_rubber(target, pad.id, newer.current_rubber_id)))
    return outcome


def _pads_of(connection: Connection) -> dict[int, Pad]:
    found = connection.execute(select(pads).order_by(pads.c.played_at.desc(), pads.c.id))
    return {row.id: rows.to_pad(row) for row in found}


def _of_pad(table: Table, pad_id: int) -> ColumnElement[bool]:
    return pad_id_in(table) == pad_id


def _write_ids(connection: Connection, pad_id: int) -> set[str]:
    return set(connection.scalars(select(writes.c.id).where(_of_pad(writes, pad_id))))


def _have_same_rows(target: Connection, source: Connection, pad_id: int) -> bool:
    """Compare a pad's rows, except for the revision, which says only when it was last touched."""
    for table in PAD_TABLES:
        columns = (column for column in table.c if column is not pads.c.revision)
        its_rows = select(*columns).where(_of_pad(table, pad_id))
        if set(target.execute(its_rows)) != set(source.execute(its_rows)):
            return False
    return True


def _replace_pad(target: Connection, source: Connection, pad_id: int, revision: int) -> None:
    for table in reversed(PAD_TABLES):
        target.execute(delete(table).where(_of_pad(table, pad_id)))
    for table in PAD_TABLES:
        copy_rows(source, target, table, _of_pad(table, pad_id))
    target.execute(update(pads).where(_of_pad(pads, pad_id)).values(revision=revision))


def _replace_damaged(location: Path, backup: Database) -> Outcome:
    """Restore into a new file. Only when that is complete is the damaged one moved aside."""
    try:
        claim = disk.FolderClaim(location.parent, alone=True)
    except BlockingIOError as error:
        raise DamagedFileInUse from error
    with closing(claim), disk.draft_in(location.parent) as draft:
        with closing(Database(draft)) as database:
            outcome = _merge(database, backup, IfNewer.STOP, location.parent)
        sqlite.make_single_file(draft)
        outcome.set_aside = _set_aside(location)
        disk.publish(draft, location)
    return outcome


def _set_aside(location: Path) -> Path:
    folder = disk.dated_path(location.parent, "damaged")
    folder.mkdir(0o700)
    for part in filter(Path.exists, sqlite.parts_of(location)):
        try:
            part.rename(folder / part.name)
        except PermissionError as error:  # This is how Windows says that a file is open.
            if part != location:
                raise
            folder.rmdir()
            raise DamagedFileInUse from error
    return folder
