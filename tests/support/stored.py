"""Looking at a database from outside, and doing it harm."""

import os
import re
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import select

from scorepad.pad.db.faults import Unavailable
from scorepad.pad.db.tables import PAD_TABLES
from scorepad.web.messages import message_for
from tests.support.driver import Rejected

SET_BY_RESTORE = ("revision", "id_floor")


def every_row(database):
    """All that the pads hold, but for the revisions and the floor that a restore sets."""
    with database.snapshot() as connection:
        return {
            table.name: set(
                connection.execute(select(*(c for c in table.c if c.name not in SET_BY_RESTORE)))
            )
            for table in PAD_TABLES
        }


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@contextmanager
def outside(location):
    """Another program's connection. It commits each statement, unless it sends BEGIN."""
    if isinstance(location, Path):
        connection = sqlite3.connect(location, isolation_level=None)
    else:
        import psycopg

        connection = psycopg.connect(location, autocommit=True)
    with closing(connection):
        yield connection


@contextmanager
def locked(location):
    with outside(location) as connection:
        connection.execute("BEGIN")
        connection.execute("UPDATE pads SET name = name")
        yield


def first_page_of(location, table):
    """Where the table begins in the file. Everything in the log is moved to the file first."""
    with outside(location) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        find = "SELECT rootpage - 1, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(find, [table]).fetchone()
    return page * size


def scribble(location, offset):
    with location.open("rb+") as file:
        file.seek(offset)
        file.write(b"not a page " * 300)


@contextmanager
def unavailable(fault):
    with pytest.raises(Unavailable) as raised:
        yield raised
    assert raised.value.fault is fault


def told_unavailable(fault):
    """Expect the driver's form to be answered with the page that names this fault."""
    return pytest.raises(Rejected, match=f"^503: .*{re.escape(message_for(Unavailable(fault)))}")


only_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")
