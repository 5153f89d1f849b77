"""A backup: every pad as it stood at one moment, in a SQLite file with Scorepad's own tables.

So one format serves both databases, and the migrations bring an old backup up to date.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import ColumnElement, Connection, Table, func, insert, select, true

from scorepad.hosting.queries.checking import check
from scorepad.pad.db import disk, faults, sqlite
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.pad.db.tables import PAD_TABLES, pad_id_in, pads
from scorepad.pad.logic.records import Pad

_ROWS_AT_A_TIME = 2000


class BadBackup(Exception):
    """The file is damaged, no backup at all, or from a newer release."""

    def __init__(self, fault: WhyUnavailable) -> None:
        super().__init__(fault)
        self.fault = fault


def back_up(database: Database, path: Path, only: Pad | None = None) -> int:
    """Write a new file, and return the number of pads in it. Scoring goes on meanwhile."""
    if not only:
        check(database)
    with disk.new_file(path) as draft:
        with (
            closing(Database(draft)) as backup,
            backup.transaction() as copy,
            database.snapshot() as source,
        ):
            for table in PAD_TABLES:
                copy_rows(source, copy, table, pad_id_in(table) == only.id if only else true())
            saved = copy.execute(select(func.count()).select_from(pads)).scalar_one()
        sqlite.make_single_file(draft)
    return saved


def copy_rows(
    source: Connection, target: Connection, table: Table, *conditions: ColumnElement[bool]
) -> None:
    chosen = select(table).where(*conditions).execution_options(yield_per=_ROWS_AT_A_TIME)
    with source.execute(chosen) as found:
        for rows in found.partitions():
            target.execute(insert(table), [row._asdict() for row in rows])


@contextmanager
def opened_backup(path: Path) -> Iterator[Database]:
    """Open a checked and migrated temporary copy of a backup. The file itself is only read."""
    with ExitStack() as stack:
        copy = Path(stack.enter_context(TemporaryDirectory(prefix="scorepad-")), path.name)
        shutil.copyfile(path, copy)
        if not copy.stat().st_size:
            raise BadBackup(WhyUnavailable.DAMAGED)
        # In a data folder that was copied by hand, the latest deals are in the write-ahead log.
        if (log := sqlite.parts_of(path)[1]).exists():
            shutil.copyfile(log, sqlite.parts_of(copy)[1])
        try:
            with faults.unlogged():
                backup = stack.enter_context(closing(Database(copy)))
                check(backup)
        except Unavailable as error:
            if error.fault in (WhyUnavailable.DAMAGED, WhyUnavailable.NEWER_RELEASE):
                raise BadBackup(error.fault) from error
            raise
        yield backup


def is_sound(path: Path) -> bool:
    """Whether this release can restore the file."""
    try:
        with opened_backup(path):
            return True
    except (BadBackup, OSError):
        return False
