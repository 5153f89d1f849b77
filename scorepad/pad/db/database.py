"""Opening the database, and lending out its connections."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, select

from scorepad.pad.db import faults
from scorepad.pad.db.faults import WhyUnavailable
from scorepad.pad.db.postgresql import PostgreSQL
from scorepad.pad.db.sqlite import SQLite
from scorepad.pad.db.tables import server_values


class Database:
    """A SQLite file or a PostgreSQL database, migrated and ready.

    Opening it, and every block below, raises `Unavailable` if it cannot be used.
    """

    def __init__(self, location: Path | str) -> None:
        self._store = SQLite(location) if isinstance(location, Path) else PostgreSQL(location)
        self.engine, self.place = self._store.engine, self._store.place
        try:
            with self._naming_faults():
                self._store.prepare()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees all that was committed before it, and waits for no writer."""
        with self._naming_faults(), self._store.reader.connect() as connection:
            yield connection

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator[Connection]:
        """On disk when the block ends, or not stored at all. `alone` makes all writers wait."""
        with self._naming_faults(), self._store.transaction(alone=alone) as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every statement sees the same moment, while others go on writing."""
        with self._naming_faults(), self.engine.connect() as connection:
            self._store.begin_snapshot(connection)
            yield connection

    def check_file(self) -> None:
        """Run the database's own checks of every page."""
        with self._naming_faults():
            self._store.check()

    def secret_key(self) -> str:
        with self.reading() as connection:
            key = connection.scalar(select(server_values.c.value).filter_by(name="secret_key"))
        # This is the last read of a server's start. Workers forked after it must share nothing.
        self.engine.dispose()
        if not key:
            raise faults.reported(WhyUnavailable.DAMAGED, self.place, "its secret key is missing")
        return str(key)

    def close(self) -> None:
        self._store.close()

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        """Raise a driver's error as `Unavailable`, and any other as it is."""
        try:
            yield
        except Exception as error:
            original = getattr(error, "orig", error)
            fault = faults.fault_of(original)
            if fault is None:
                raise
            if fault is WhyUnavailable.DAMAGED:
                self._store.note_damage()
            raise faults.reported(fault, self.place, faults.cause_of(original)) from None
