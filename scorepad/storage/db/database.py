"""Opening the database, and lending out its connections."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from scorepad.storage.db import faults, plain
from scorepad.storage.db.sqlite import SQLite
from scorepad.storage.errors import WhyUnavailable
from scorepad.storage.last_tapped import LastTapped

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

    from scorepad.storage.db.postgresql import PostgreSQL


def _store_at(location: Path | str) -> "SQLite | PostgreSQL":
    if isinstance(location, Path):
        return SQLite(location)
    from scorepad.storage.db.postgresql import PostgreSQL

    return PostgreSQL(location)


class Database:
    """A SQLite file or a PostgreSQL database, migrated and ready.

    Opening it, and every block below, raises `Unavailable` if it cannot be used.
    """

    def __init__(self, location: Path | str) -> None:
        self._store = _store_at(location)
        try:
            with self._naming_faults():
                self._store.prepare()
        except BaseException:
            self.close()
            raise

    @cached_property
    def last_tapped(self) -> LastTapped:
        return LastTapped()

    @property
    def engine(self) -> "Engine":
        return self._store.engine

    def ask(self, sql: str, values: plain.Values) -> list[Any]:
        """The rows of one query in plain SQL. It sees what `reading` does."""
        try:
            return self._store.ask(sql, values)
        except Exception as error:
            self._raise_named(error)

    @contextmanager
    def reading(self) -> Iterator["Connection"]:
        """Each statement sees all that was committed before it, and waits for no writer."""
        with self._naming_faults(), self._store.reader.connect() as connection:
            yield connection

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator["Connection"]:
        """On disk when the block ends, or not stored at all. `alone` makes all writers wait."""
        with self._naming_faults(), self.engine.begin() as connection:
            self._store.begin_writing(connection)
            if alone:
                self._store.lock_every_pad(connection)
            yield connection

    @contextmanager
    def plain_transaction(self) -> Iterator[plain.AnyConnection]:
        """As `transaction`, for plain SQL alone. With SQLite it needs no SQLAlchemy."""
        store = self._store
        begun = store.plain_transaction() if isinstance(store, SQLite) else self.transaction()
        with self._naming_faults(), begun as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator["Connection"]:
        """Every statement sees the same moment, while others go on writing."""
        with self._naming_faults(), self.engine.connect() as connection:
            self._store.begin_snapshot(connection)
            yield connection

    def begin_writing(self, connection: "Connection") -> None:
        """Take the write lock on a connection whose snapshot has ended."""
        self._store.begin_writing(connection)

    def check(self) -> None:
        """Look for damage in every page and row, however many there are."""
        from scorepad.storage.db.checking import read_every_row

        with self.snapshot() as connection:
            self._store.check()
            try:
                read_every_row(connection)
            except (ValueError, KeyError, TypeError):
                cause = "it holds a value that Scorepad cannot have written"
                raise faults.reported(WhyUnavailable.DAMAGED, self._store.place, cause) from None

    def secret_key(self) -> str:
        found = self.ask("SELECT value FROM server_values WHERE name = 'secret_key'", {})
        # This is the last read of a server's start. Workers forked after it must share nothing.
        self._store.disconnect()
        if not (found and found[0].value):
            raise faults.reported(
                WhyUnavailable.DAMAGED, self._store.place, "its secret key is missing"
            )
        return str(found[0].value)

    def close(self) -> None:
        self._store.close()

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._raise_named(error)

    def _raise_named(self, error: Exception) -> NoReturn:
        """Raise a driver's error as `Unavailable`, and any other as it is."""
        original = getattr(error, "orig", error)
        fault = faults.fault_of(original)
        if fault is None:
            raise error
        if fault is WhyUnavailable.DAMAGED:
            self._store.note_damage()
        raise faults.reported(fault, self._store.place, faults.cause_of(original)) from None
