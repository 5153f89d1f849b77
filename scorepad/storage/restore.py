"""Putting a backup's pads back: all or nothing, and never silently over newer scores."""

from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

from sqlalchemy import Column, Connection, Table, bindparam, delete, insert, select

from scorepad.storage import clock, disk, rows, sqlite
from scorepad.storage.backup import PAD_TABLES, back_up, opened_backup
from scorepad.storage.database import Database
from scorepad.storage.errors import Fault, Unavailable
from scorepad.storage.reading import select_rubber
from scorepad.storage.records import Pad, Rubber
from scorepad.storage.tables import pads, writes
from scorepad.storage.writing import revision_at

Contents = dict[Table, list[dict[str, Any]]]


class IfNewer(Enum):
    """What to do about a pad that has changed since the backup."""

    STOP = auto()
    KEEP = auto()
    OVERWRITE = auto()


@dataclass
class NewerPads(Exception):
    pads: list[tuple[Pad, Rubber]]


class DamagedFileInUse(Exception):
    """A server that has the file open would go on using it after it was set aside."""


@dataclass
class Outcome:
    restored: list[Pad] = field(default_factory=list)
    same: list[Pad] = field(default_factory=list)
    newer: list[tuple[Pad, Rubber]] = field(default_factory=list)
    """As they stood before the restore, each with the rubber on its table."""
    others: int = 0
    """The pads that the backup lacks, which are kept."""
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
            if error.fault is not Fault.DAMAGED or not isinstance(location, Path):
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
            _put(target, pad.id, _contents(source, pad.id), max(revision_at(clock.now()), last + 1))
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
        here, there = _contents(target, pad.id), _contents(source, pad.id)
        if here == there:
            outcome.same.append(pad)
        elif _write_ids(here) < _write_ids(there):
            outcome.restored.append(pad)
        else:
            newer = stored[pad.id]
            outcome.newer.append((newer, select_rubber(target, pad.id, newer.current_rubber_id)))
    return outcome


def _pads_of(connection: Connection) -> dict[int, Pad]:
    found = connection.execute(select(pads).order_by(pads.c.played_at.desc(), pads.c.id))
    return {row.id: rows.to_pad(row) for row in found}


def _owner(table: Table) -> Column[Any]:
    return pads.c.id if table is pads else table.c.pad_id


# The revision is left out: it says when a pad was last touched, not what it holds.
_ROWS_OF_PAD = {
    table: select(*(column for column in table.c if column is not pads.c.revision)).where(
        _owner(table) == bindparam("pad")
    )
    for table in PAD_TABLES
}


def _contents(connection: Connection, pad_id: int) -> Contents:
    """Sorted here, since the two databases order text differently."""
    return {
        table: sorted(
            (row._asdict() for row in connection.execute(statement, {"pad": pad_id})),
            key=lambda row: [row[column.name] for column in table.primary_key],
        )
        for table, statement in _ROWS_OF_PAD.items()
    }


def _write_ids(contents: Contents) -> set[str]:
    return {write["id"] for write in contents[writes]}


def _put(target: Connection, pad_id: int, contents: Contents, revision: int) -> None:
    contents[pads][0]["revision"] = revision
    for table in reversed(PAD_TABLES):
        target.execute(delete(table).where(_owner(table) == pad_id))
    for table, its_rows in contents.items():
        if its_rows:
            target.execute(insert(table), its_rows)


def _replace_damaged(location: Path, backup: Database) -> Outcome:
    """The new file is whole before the damaged one is moved."""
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
