"""Putting a backup's pads back: all or nothing, and never silently over newer scores.

A restore takes back what was scored. It brings back no link that has been replaced, and no id that
has been given out is given again.
"""

import secrets
from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select, update

from scorepad.hosting.queries.backup import back_up, opened_backup
from scorepad.hosting.queries.checking import check
from scorepad.hosting.queries.deleted_pads import forget_deletion
from scorepad.hosting.queries.links import REPLACES_A_LINK, links_to_keep, read_links, write_links
from scorepad.pad import clock
from scorepad.pad.clock import revision_at
from scorepad.pad.db import disk, rows, sqlite
from scorepad.pad.db.copies import copy_rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.pad.db.tables import (
    PAD_TABLES,
    drive_tables,
    imports,
    pad_id_in,
    pads,
    past_results,
    players,
    rubbers,
    writes,
)
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.queries.pads import select_rubber

# More than the largest import adds. Thousands of such jumps still fit the database's integers.
_LEAST_JUMP = 200_000
# A restore sets these itself, so they say nothing of whether a pad is as in its backup.
_NOT_COMPARED = {pads.c.revision, pads.c.id_floor, pads.c.scoring_key, pads.c.viewing_key}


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
    unsure: list[Pad] = field(default_factory=list)
    """The restored pads that have the backup's links, though those may have been replaced since."""
    relinked: list[Pad] = field(default_factory=list)
    """The restored pads that have a link, or a table's link, that they did not have just before."""


def restore_pads(
    location: Path | str, path: Path, if_newer: IfNewer = IfNewer.STOP, folder: Path | None = None
) -> Outcome:
    """It opens the database itself, since a file that is too damaged to open is replaced."""
    with opened_backup(path) as backup:
        try:
            with closing(Database(location, folder)) as database:
                check(database)
                return _merge(database, backup, if_newer)
        except Unavailable as error:
            if error.fault is not WhyUnavailable.DAMAGED or not isinstance(location, Path):
                raise
        return _replace_damaged(location.resolve(), backup)


def _merge(database: Database, backup: Database, if_newer: IfNewer) -> Outcome:
    with database.transaction(alone=True) as target, backup.snapshot() as source:
        stored, saved = _pads_of(target), _pads_of(source)
        outcome = _compare(target, source, stored, saved)
        if outcome.newer and if_newer is IfNewer.STOP:
            raise NewerPads(outcome.newer)
        if outcome.newer and if_newer is IfNewer.OVERWRITE:
            outcome.safety_copy = disk.dated_path(database.folder, "before-restore", ".sqlite3")
            back_up(database, outcome.safety_copy)
            outcome.restored += [saved[pad.id] for pad, _ in outcome.newer]
        for pad in outcome.restored:
            if pad.id in stored:
                _replace_pad(target, source, pad, stored[pad.id], outcome)
            else:
                _bring_back_pad(target, source, pad, outcome)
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
            saved_links, stored_links = read_links(source, pad.id), read_links(target, pad.id)
            has_later_links = saved_links.has_replaced_more_than(stored_links)
            (outcome.restored if has_later_links else outcome.same).append(pad)
        else:
            newer = stored[pad.id]
            outcome.newer.append((newer, select_rubber(target, pad.id, newer.current_rubber_id)))
    return outcome


def _pads_of(connection: Connection) -> dict[int, Pad]:
    found = connection.execute(select(pads).order_by(pads.c.played_at.desc(), pads.c.id))
    return {row.id: rows.to_pad(row) for row in found}


def _of_pad(table: Table, pad_id: int) -> ColumnElement[bool]:
    return pad_id_in(table) == pad_id


def _scores_in(table: Table, pad_id: int) -> ColumnElement[bool]:
    """A pad's rows, but for those that only say that a link was replaced."""
    return _of_pad(table, pad_id) & ~REPLACES_A_LINK if table is writes else _of_pad(table, pad_id)


def _write_ids(connection: Connection, pad_id: int) -> set[str]:
    return set(connection.scalars(select(writes.c.id).where(_scores_in(writes, pad_id))))


def _have_same_rows(target: Connection, source: Connection, pad_id: int) -> bool:
    for table in (each for each in PAD_TABLES if each is not drive_tables):
        columns = (column for column in table.c if column not in _NOT_COMPARED)
        its_rows = select(*columns).where(_scores_in(table, pad_id))
        if set(target.execute(its_rows)) != set(source.execute(its_rows)):
            return False
    return True


def _replace_pad(
    target: Connection, source: Connection, saved: Pad, stored: Pad, outcome: Outcome
) -> None:
    """The database has the pad, and so knows its links and every id that it has given out."""
    stored_links, saved_links = read_links(target, saved.id), read_links(source, saved.id)
    links = links_to_keep(saved.id, stored_links, saved_links)
    floor = max(_highest_id(target, stored), saved.id_floor)
    for table in reversed(PAD_TABLES):
        target.execute(delete(table).where(_of_pad(table, saved.id)))
    _copy_pad(target, source, saved.id, max(saved.revision, stored.revision), floor)
    write_links(target, saved.id, links)
    known_tables = saved_links.table_keys | stored_links.table_keys
    if (
        links.has_replaced_more_than(stored_links)
        or links.table_keys.items() - known_tables.items()
    ):
        outcome.relinked.append(saved)


def _bring_back_pad(target: Connection, source: Connection, saved: Pad, outcome: Outcome) -> None:
    """Only the note of its deletion, if there is one, tells what came after the backup."""
    deletion, floor = forget_deletion(target, saved.id), saved.id_floor
    if not deletion or deletion.revision != saved.revision:
        # At random, so that a second restore of the same backup does not repeat the first one's.
        floor = _highest_id(source, saved) + _LEAST_JUMP + secrets.randbelow(_LEAST_JUMP)
    _copy_pad(target, source, saved.id, saved.revision, floor)
    links = read_links(source, saved.id)
    if not deletion:
        outcome.unsure.append(saved)
    elif deletion.replacements - links.replacements.keys():
        write_links(target, saved.id, links.renewed(saved.id))
        outcome.relinked.append(saved)


def _highest_id(connection: Connection, pad: Pad) -> int:
    """Of the players, rubbers, results, drives and imports that the pad has or has had."""
    numbered = (players, rubbers, past_results, imports)
    highest = (select(func.max(table.c.id)).where(_of_pad(table, pad.id)) for table in numbered)
    removed = pad.last_removed_player_id, pad.last_removed_rubber_id, pad.last_removed_result_id
    stored = (connection.scalar(each) or 0 for each in highest)
    return max(pad.id_floor, pad.last_drive_id, *removed, *stored)


def _copy_pad(
    target: Connection, source: Connection, pad_id: int, last_revision: int, id_floor: int
) -> None:
    for table in PAD_TABLES:
        copy_rows(source, target, table, _of_pad(table, pad_id))
    revision = max(revision_at(clock.now()), last_revision + 1)
    target.execute(update(pads).filter_by(id=pad_id).values(revision=revision, id_floor=id_floor))
    target.execute(update(drive_tables).filter_by(pad_id=pad_id).values(revision=revision))


def _replace_damaged(location: Path, backup: Database) -> Outcome:
    """Restore into a new file. Only when that is complete is the damaged one moved aside."""
    try:
        claim = disk.FolderClaim(location.parent, alone=True)
    except BlockingIOError as error:
        raise DamagedFileInUse from error
    with closing(claim), disk.draft_in(location.parent) as draft:
        with closing(Database(draft)) as database:
            outcome = _merge(database, backup, IfNewer.STOP)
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
