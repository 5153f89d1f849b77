"""Deleting a pad, and its own copy from which the host can put it back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from scorepad.hosting.queries.backup import BadBackup, back_up, opened_backup
from scorepad.hosting.queries.daily_backups import saved_backups
from scorepad.hosting.queries.links import read_links
from scorepad.hosting.queries.listing import latest_pads
from scorepad.pad.db import disk
from scorepad.pad.db.database import Database
from scorepad.pad.db.disk import DELETED, backups_folder
from scorepad.pad.db.faults import Unavailable
from scorepad.pad.db.tables import PAD_TABLES, pad_id_in, server_values
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.queries.pads import pad_exists


@dataclass(frozen=True)
class DeletedPad:
    pad: Pad
    rubber: Rubber
    path: Path
    deleted_at: datetime


@dataclass(frozen=True)
class Deletion:
    """What the database notes of a deleted pad, so that a restore knows what a copy lacks."""

    revision: int
    replacements: set[str]
    """The ids of the writes that replaced its links."""


def delete_pad(database: Database, pad: Pad) -> None:
    """Remove the pad's rows from every table, those that refer to others first.

    It is refused if the pad has changed since it was read, as its copy may lack that change.
    """
    with editing(database, pad) as draft:
        if draft.pad.revision != pad.revision:
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        note_deletion(draft.connection, draft.pad)
        for table in reversed(PAD_TABLES):
            draft.connection.execute(delete(table).where(pad_id_in(table) == pad.id))


def keep_before_deleting(database: Database, pad: Pad) -> None:
    """The latest backup lacks the pad's last deals, so copy it alone, as it stands."""
    folder = backups_folder(database.folder) / DELETED
    folder.parent.mkdir(0o700, exist_ok=True)
    folder.mkdir(exist_ok=True)
    # With the id in it, two pads that are deleted in the same second do not want the same name.
    path = disk.dated_path(folder, DELETED, f"-pad{pad.id}.sqlite3")
    if not back_up(database, path, only=pad):
        path.unlink()  # An earlier tap has just deleted the pad.


def deleted_pads(database: Database) -> list[DeletedPad]:
    """The last copy of each pad that has been deleted and not put back, the latest first."""
    found = []
    for path, made in saved_backups(database.folder).items():
        if path.parent.name == DELETED:
            with suppress(OSError, Unavailable):  # It cannot be read just now.
                found += [DeletedPad(*held, path, made) for held in _pads_in(path, made)]
    last = {each.pad.id: each for each in sorted(found, key=lambda each: each.pad.revision)}
    return [e for e in found if e is last[e.pad.id] and not pad_exists(database, e.pad.id)]


def find_deleted_pad(database: Database, name: str) -> DeletedPad | None:
    """By its copy's file name. One that has been put back meanwhile is not found."""
    return next((each for each in deleted_pads(database) if each.path.name == name), None)


@lru_cache(maxsize=256)
def _pads_in(path: Path, _made: datetime) -> list[tuple[Pad, Rubber]]:
    """The host's page asks every few seconds, and a copy is checked whole when it is opened."""
    try:
        with opened_backup(path) as copy:
            return latest_pads(copy)
    except BadBackup:
        return []


def note_deletion(connection: Connection, pad: Pad) -> None:
    forget_deletion(connection, pad.id)
    value = " ".join([str(pad.revision), *read_links(connection, pad.id).replacements])
    connection.execute(insert(server_values).values(name=_note(pad.id), value=value))


def forget_deletion(connection: Connection, pad_id: int) -> Deletion | None:
    """Remove the note of a pad's deletion, and return what it said."""
    its_note = server_values.c.name == _note(pad_id)
    words = (connection.scalar(select(server_values.c.value).where(its_note)) or "").split()
    connection.execute(delete(server_values).where(its_note))
    return Deletion(int(words[0]), set(words[1:])) if words else None


def _note(pad_id: int) -> str:
    return f"deleted pad {pad_id}"
