"""Copying pads to a SQLite file with Scorepad's own tables, whichever database they are in.

Backups, deleted pads and the copies from before a restore or an upgrade are all such files.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, MetaData, Table, func, insert, select, true
from sqlalchemy.exc import DBAPIError

from scorepad.pad.db import disk, schema, sqlite
from scorepad.pad.db.faults import WhyUnavailable, fault_of

_ROWS_AT_A_TIME = 2000


def copy_pads(source: Connection, version: str, path: Path, only: int | None = None) -> int:
    """Write a new file, and return the number of pads in it. `only` is the id of a single pad.

    The file gets the source's version of the tables, so the release that wrote them can read it.
    """
    with (
        _blaming_a_full_disk_on(path),
        disk.new_file(path) as draft,
        sqlite.connected_once(draft) as copy,
    ):
        # A draft that fails is thrown away, and one that is finished is synced as a whole.
        copy.exec_driver_sql("PRAGMA journal_mode = OFF")
        copy.exec_driver_sql("PRAGMA synchronous = OFF")
        schema.migrate(copy, version)
        found = MetaData()
        found.reflect(copy)
        pads = found.tables["pads"]
        for table in found.sorted_tables:
            if (pad_id := pads.c.id if table is pads else table.c.get("pad_id")) is not None:
                copy_rows(source, copy, table, true() if only is None else pad_id == only)
        copy.commit()
        return copy.execute(select(func.count()).select_from(pads)).scalar_one()


@contextmanager
def _blaming_a_full_disk_on(path: Path) -> Iterator[None]:
    """The copy may be on another disk than the database, which would otherwise be named."""
    try:
        yield
    except DBAPIError as error:
        if fault_of(error.orig or error) is WhyUnavailable.FULL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path)) from None
        raise


def copy_rows(
    source: Connection, target: Connection, table: Table, condition: ColumnElement[bool]
) -> None:
    chosen = select(table).where(condition).execution_options(yield_per=_ROWS_AT_A_TIME)
    with source.execute(chosen) as found:
        names = found.keys()
        for rows in found.partitions():
            target.execute(insert(table), [dict(zip(names, row, strict=True)) for row in rows])
