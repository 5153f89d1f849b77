"""A SQLite file. It is checked before any write, kept private, and synced at every commit."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.pool import ConnectionPoolEntry

from scorepad.storage.db import disk, engines, schema
from scorepad.storage.db.faults import fault_of_file, reported
from scorepad.storage.errors import Unavailable, WhyUnavailable

# Checking every page of a larger file would hold up the start. Its damage is found when met.
_LARGEST_CHECKED_AT_START = 16_000_000
_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",  # Without it a Mac leaves a commit in the drive's cache.
    "foreign_keys = ON",
    "journal_size_limit = 8000000",
)


def parts_of(path: Path) -> list[Path]:
    """The file, its log of the latest commits, and the log's index."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Open the file but never create it, so that a missing one is not taken for an empty one."""
    return sqlite3.connect(
        f"file:{quote(os.fsencode(path), safe='')}?mode={mode}",
        uri=True,
        timeout=engines.SECONDS_TO_WAIT_FOR_LOCK,
        check_same_thread=False,
    )


def make_single_file(path: Path) -> None:
    """Fold the log into the file, so that a copy of the file alone is whole."""
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


class SQLite:
    def __init__(self, path: Path) -> None:
        self.place = self.path = Path(os.path.realpath(path))
        self._claim: disk.FolderClaim | None = None
        self._is_suspect = False
        self.engine = self.reader = engines.new_engine(
            "sqlite://", creator=lambda: connect(self.path)
        )
        event.listen(self.engine, "connect", self._set_up)

    def prepare(self) -> None:
        try:
            self._find_or_create()
            is_small = _size(self.path) <= _LARGEST_CHECKED_AT_START
            version = self._examine(["quick_check"] if is_small else [])
            self._keep_private()
            self._use_write_ahead_log()
            if not schema.is_current(version):
                self._migrate()
        except OSError as error:
            raise Unavailable(fault_of_file(error)) from error

    def check(self) -> None:
        self._examine(["integrity_check", "foreign_key_check"])

    def _examine(self, checks: list[str]) -> str | None:
        """Run the checks and return the schema's version, or raise `Unavailable`. It only reads."""
        if _size(parts_of(self.path)[1]) and not _size(self.path):
            raise reported(WhyUnavailable.DAMAGED, self.place, "it is empty, but its log is not")
        with self._connection_for_checks() as connection:
            connection.exec_driver_sql("BEGIN")
            version = schema.stored_version(connection, self.place)
            for check in checks:
                if connection.exec_driver_sql(f"PRAGMA {check}").scalar() not in ("ok", None):
                    raise reported(WhyUnavailable.DAMAGED, self.place, f"it fails SQLite's {check}")
            return version

    def begin_writing(self, connection: Connection) -> None:
        if self._is_suspect:
            self.check()
            self._is_suspect = False
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        # SQLite would go on committing to a moved or deleted file, and those deals would be lost.
        if connection.info["file"] != _inode(self.path):
            self.engine.dispose()
            raise reported(
                WhyUnavailable.UNREACHABLE, self.place, "it was moved or deleted while in use"
            )

    def begin_snapshot(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def lock_every_pad(self, connection: Connection) -> None:
        """Do nothing, since every writing transaction in SQLite locks the whole file."""

    def note_damage(self) -> None:
        """Refuse writes until the file passes its check, since a restore would lose them."""
        self._is_suspect = True

    def close(self) -> None:
        self.engine.dispose()
        if self._claim:
            self._claim.close()

    def _set_up(self, connection: sqlite3.Connection, record: ConnectionPoolEntry) -> None:
        record.info["file"] = _inode(self.path)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    def _find_or_create(self) -> None:
        folder = self.path.parent
        folder.mkdir(0o700, parents=True, exist_ok=True)
        self._claim = disk.FolderClaim(folder)
        if not self.path.exists():
            self.path.touch(0o600)
        if not (os.access(folder, os.W_OK) and os.access(self.path, os.R_OK | os.W_OK)):
            raise Unavailable(WhyUnavailable.UNWRITABLE)

    def _keep_private(self) -> None:
        """Make the database's files private, and their folder too if it holds nothing else."""
        own = parts_of(self.path)
        for path in own:
            disk.make_private(path)
        if all(path in own for path in self.path.parent.iterdir()):
            disk.make_private(self.path.parent)

    @contextmanager
    def _connection_for_checks(self) -> Iterator[Connection]:
        # A connection that can write folds a log into the file when it closes. One that
        # cannot makes a log where there was none, and leaves it behind.
        mode = "ro" if _size(parts_of(self.path)[1]) else "rw"
        engine = create_engine(
            "sqlite://", creator=lambda: connect(self.path, mode), poolclass=NullPool
        )
        try:
            with engine.connect() as connection:
                yield connection
        except UnicodeDecodeError:  # SQLite's message quotes the damage, which is not text.
            raise reported(
                WhyUnavailable.DAMAGED, self.place, "its list of tables is damaged"
            ) from None

    def _use_write_ahead_log(self) -> None:
        """Switch to WAL mode. If two processes do so at once SQLite fails one, so try again."""
        deadline = time.monotonic() + engines.SECONDS_TO_WAIT_FOR_LOCK
        with closing(connect(self.path)) as connection:
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                    if not is_busy or time.monotonic() > deadline:
                        raise
                time.sleep(0.02)

    def _migrate(self) -> None:
        with self.engine.connect() as connection:
            # SQLite alters a table by making it anew, so foreign keys are checked only at the end.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            version = schema.stored_version(connection, self.place)
            if schema.is_current(version):
                return
            if version:
                self._save_copy(disk.dated_path(self.path.parent, "before-upgrade", ".sqlite3"))
            schema.upgrade(connection)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise reported(
                    WhyUnavailable.DAMAGED, self.place, "some rows refer to missing ones"
                )
            connection.commit()

    def _save_copy(self, path: Path) -> None:
        with disk.new_file(path) as draft:
            with closing(connect(self.path)) as source, closing(connect(draft)) as copy:
                source.backup(copy)
            make_single_file(draft)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
