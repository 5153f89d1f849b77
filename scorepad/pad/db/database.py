"""Opening the database, and lending out its connections."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, select

from scorepad.pad.db import copies, disk, faults, schema
from scorepad.pad.db.faults import WhyUnavailable
from scorepad.pad.db.postgresql import PostgreSQL, database_name
from scorepad.pad.db.sqlite import SQLite
from scorepad.pad.db.tables import server_values

_log = logging.getLogger("scorepad.database")


def folder_of(location: Path | str, named: Path | None = None) -> Path:
    """A database's data folder. Two that shared one would push each other's backups out."""
    if isinstance(location, Path):
        return location.parent
    return named or disk.users_folder() / f"postgresql-{quote(database_name(location), safe='')}"


class Database:
    """A SQLite file or a PostgreSQL database, migrated and ready, with its data folder.

    Opening it, and every block below, raises `Unavailable` if it cannot be used.
    """

    def __init__(self, location: Path | str, folder: Path | None = None) -> None:
        self.location, self.folder = location, folder_of(location, folder)
        self._store = SQLite(location) if isinstance(location, Path) else PostgreSQL(location)
        self.engine, self.place = self._store.engine, self._store.place
        try:
            with self._naming_faults():
                version = self._store.prepare()
                self._make_folder()
                if not schema.is_current(version):
                    self._upgrade()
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

    def clear_free_space(self) -> None:
        """Rewrite the tables, in whose unused parts deleted rows linger. Writers wait meanwhile."""
        with self._naming_faults():
            self._store.clear_free_space()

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

    def _make_folder(self) -> None:
        """Scoring on PostgreSQL can go on without it. Whatever needs a copy is then refused."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            _log.warning("Scorepad cannot make its data folder, and so no backups. %s", error)

    def _upgrade(self) -> None:
        copy = None
        try:
            with faults.bad_values_as_damage(self.place), self._store.migration() as connection:
                # Another process may have done it while this one waited.
                version = schema.stored_version(connection, self.place)
                if not schema.is_current(version):
                    copy = self._copy_before_upgrade(version) if version else None
                    schema.upgrade(connection)
        except Exception as error:
            # Nothing has changed, and a service that starts again and again must not fill the disk.
            # Only when the connection was lost may the commit have gone through.
            if copy and not getattr(error, "connection_invalidated", False):
                copy.unlink()
            raise

    def _copy_before_upgrade(self, version: str) -> Path:
        try:
            path = disk.dated_path(self.folder, "before-upgrade", ".sqlite3")
            with self.snapshot() as source:
                copies.copy_pads(source, version, path)
        except OSError as error:
            cause = f"it was not upgraded, since no copy could be made first. {error}"
            raise faults.reported(faults.fault_of_file(error), self.place, cause) from None
        return path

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
