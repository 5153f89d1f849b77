"""Opening the database, and lending out its connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError

from scorepad.pad import facts, journal
from scorepad.storage.db import faults, tables
from scorepad.storage.db.postgresql import PostgreSQL
from scorepad.storage.db.sqlite import SQLite
from scorepad.storage.errors import WhyUnavailable

_DRIVER_ERRORS = (DBAPIError, sqlite3.Error)


class Database:
    """A SQLite file or a PostgreSQL database, migrated and ready.

    Opening it, and every block below, raises `Unavailable` if it cannot be used.
    """

    def __init__(self, location: Path | str) -> None:
        self._store = SQLite(location) if isinstance(location, Path) else PostgreSQL(location)
        self.engine = self._store.engine
        try:
            with self._naming_faults():
                self._store.prepare()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees all that was committed before it, and waits for no writer."""
        try:
            with self._store.reader.connect() as connection:
                yield connection
        except _DRIVER_ERRORS as error:
            self._raise_named(error)

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator[Connection]:
        """On disk when the block ends, or not stored at all. `alone` makes all writers wait."""
        with self._naming_faults(), self.engine.begin() as connection:
            self._store.begin_writing(connection)
            if alone:
                self._store.lock_every_pad(connection)
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every statement sees the same moment, while others go on writing."""
        with self._naming_faults(), self.engine.connect() as connection:
            self._store.begin_snapshot(connection)
            yield connection

    def begin_writing(self, connection: Connection) -> None:
        """Take the write lock on a connection whose snapshot has ended."""
        self._store.begin_writing(connection)

    def check(self) -> None:
        """Look for damage in every page and row, however many there are."""
        with self.snapshot() as connection:
            self._store.check()
            try:
                _read_every_row(connection)
            except (ValueError, KeyError, TypeError):
                cause = "it holds a value that Scorepad cannot have written"
                raise faults.reported(WhyUnavailable.DAMAGED, self._store.place, cause) from None

    def secret_key(self) -> str:
        values = tables.server_values.c
        with self.reading() as connection:
            secret = connection.scalar(select(values.value).where(values.name == "secret_key"))
        # This is the last read of a server's start. Workers forked after it must share nothing.
        self.engine.dispose()
        if not secret:
            raise faults.reported(
                WhyUnavailable.DAMAGED, self._store.place, "its secret key is missing"
            )
        return str(secret)

    def close(self) -> None:
        self._store.close()

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except _DRIVER_ERRORS as error:
            self._raise_named(error)

    def _raise_named(self, error: Exception) -> NoReturn:
        original = getattr(error, "orig", error)
        fault = faults.fault_of(original)
        if fault is None:
            raise error
        if fault is WhyUnavailable.DAMAGED:
            self._store.note_damage()
        raise faults.reported(fault, self._store.place, faults.cause_of(original)) from None


def _read_every_row(connection: Connection) -> None:
    from scorepad.storage.db import drive_rows

    for table in tables.metadata.sorted_tables:
        with connection.execute(select(table).execution_options(yield_per=2000)) as found:
            for row in found:
                if table is tables.changes:
                    facts.decode(row.facts)
                elif table is tables.rubbers:
                    journal.decode(row.journal or "")
                elif table is tables.drives:
                    drive_rows.to_drive(row.facts)
                elif table is tables.drive_sittings:
                    drive_rows.to_sitting(row)
