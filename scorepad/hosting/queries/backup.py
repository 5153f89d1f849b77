"""Making a backup, which has every pad as it stood at one moment, and opening one."""

import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from scorepad.hosting.queries.checking import check
from scorepad.pad.db import faults, schema, sqlite
from scorepad.pad.db.copies import copy_pads
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.pad.logic.records import Pad


class WhyBadBackup(Enum):
    DAMAGED = auto()
    """Or it is no backup at all."""
    NEWER_RELEASE = auto()
    JSON = auto()
    """A pad's export, which is easily taken for a backup."""


@dataclass
class BadBackup(Exception):
    why: WhyBadBackup


def back_up(database: Database, path: Path, only: Pad | None = None) -> int:
    """Write a new file, and return the number of pads in it. Scoring goes on meanwhile."""
    if not only:
        check(database)
    with database.snapshot() as source, faults.bad_values_as_damage(database.place):
        return copy_pads(source, schema.VERSIONS[-1], path, only.id if only else None)


@contextmanager
def opened_backup(path: Path) -> Iterator[Database]:
    """Open a checked and migrated temporary copy of a backup. The file itself is only read."""
    with ExitStack() as stack:
        copy = Path(stack.enter_context(TemporaryDirectory(prefix="scorepad-")), path.name)
        shutil.copyfile(path, copy)
        with copy.open("rb") as file:
            start = file.read(64)
        if not start:
            raise BadBackup(WhyBadBackup.DAMAGED)
        if start.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
            raise BadBackup(WhyBadBackup.JSON)
        # In a data folder that was copied by hand, the latest deals are in the write-ahead log.
        if (log := sqlite.parts_of(path)[1]).exists():
            shutil.copyfile(log, sqlite.parts_of(copy)[1])
        try:
            with faults.unlogged():
                backup = stack.enter_context(closing(Database(copy)))
                check(backup)
        except Unavailable as error:
            if error.fault is WhyUnavailable.DAMAGED:
                raise BadBackup(WhyBadBackup.DAMAGED) from error
            if error.fault is WhyUnavailable.NEWER_RELEASE:
                raise BadBackup(WhyBadBackup.NEWER_RELEASE) from error
            raise
        yield backup


def is_sound(path: Path) -> bool:
    """Whether this release can restore the file."""
    try:
        with opened_backup(path):
            return True
    except (BadBackup, OSError):
        return False
