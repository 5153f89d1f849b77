"""A SQLite file. It is checked before any write, kept private, and synced at every commit."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import cast
from urllib.parse import quote
from weakref import WeakValueDictionary

from sqlalchemy import Connection, NullPool, create_engine

from scorepad.pad.db import disk, engines, schema
from scorepad.pad.db.disk import copies_beside
from scorepad.pad.db.faults import Unavailable, WhyUnavailable, fault_of_file, reported

# Checking every page of a larger file would hold up the start. Its damage is found when met.
_LARGEST_CHECKED_AT_START = 16_000_000
_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",  # Without it a Mac leaves a commit in the drive's cache.
    "foreign_keys = ON",
    "journal_size_limit = 8000000",
)


# SQLite before 3.51.3 can corrupt a file when two connections write and checkpoint at once. So
# a process commits one write to a file at a time. That also spares writers SQLite's own waiting,
# in which a long job can be passed over by quick ones.
_WRITE_LOCKS: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()


def parts_of(path: Path) -> list[Path]:
    """The file, its log of the latest commits, and the log's index."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


class _FileConnection(sqlite3.Connection):
    inode: int | None = None
    """Of the file that it has open, which may not be the one at that path any more."""


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Open the file but never create it, so that a missing one is not taken for an empty one."""
    return sqlite3.connect(
        f"file:{quote(os.fsencode(path), safe='')}?mode={mode}",
        uri=True,
        timeout=engines.SECONDS_TO_WAIT_FOR_LOCK,
        check_same_thread=False,
        factory=_FileConnection,
    )


def make_single_file(path: Path) -> None:
    """Fold the log into the file, so that a copy of the file alone is whole."""
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


class SQLite:
    def __init__(self, path: Path) -> None:
        self.place = self.path = Path(os.path.realpath(path))
        self._as_named = path
        self._claim: disk.FolderClaim | None = None
        self._is_suspect = False
        self._write_lock = _WRITE_LOCKS.setdefault(self.path, threading.Lock())
        self.engine = self.reader = engines.new_engine("sqlite://", creator=self._connect)

    def prepare(self) -> None:
        try:
            self._find_or_create()
            is_small = _size(self.path) <= _LARGEST_CHECKED_AT_START
            version = self._examine(["quick_check"] if is_small else [])
            if not version:
                self._refuse_new_start_beside_backups()
            self._keep_private()
            self._use_write_ahead_log()
            if not schema.is_current(version):
                self._migrate()
        except OSError as error:
            raise Unavailable(fault_of_file(error)) from error

    def _refuse_new_start_beside_backups(self) -> None:
        """The pads have been lost, and a new start would in time push their backups out."""
        if copies_beside(self._as_named):
            cause = (
                "it is empty, but there are backups beside it. "
                "To start afresh instead, move its whole folder away"
            )
            raise reported(WhyUnavailable.DAMAGED, self.place, cause)

    def check(self) -> None:
        self._examine(["integrity_check", "foreign_key_check"])

    def _examine(self, checks: list[str]) -> str | None:
        """Run the checks and return the schema's version, or raise `Unavailable`. It only reads."""
        if _size(parts_of(self.path)[1]) and not _size(self.path):
            raise reported(WhyUnavailable.DAMAGED, self.place, "it is empty, but its log is not")
        with self._connection_for_checks() as connection:
            self.begin_snapshot(connection)
            version = schema.stored_version(connection, self.place)
            for check in checks:
                if connection.exec_driver_sql(f"PRAGMA {check}").scalar() not in ("ok", None):
                    raise reported(WhyUnavailable.DAMAGED, self.place, f"it fails SQLite's {check}")
            return version

    @contextmanager
    def transaction(self, *, alone: bool) -> Iterator[Connection]:
        """It locks the whole file, and so is `alone` in any case."""
        if not self._write_lock.acquire(timeout=engines.SECONDS_TO_WAIT_FOR_LOCK):
            raise reported(WhyUnavailable.LOCKED, self.place, "another write takes too long")
        try:
            if self._is_suspect:
                self.check()
                self._is_suspect = False
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # SQLite would go on committing to a moved or deleted file, and lose those deals.
                opened = cast(_FileConnection, connection.connection.dbapi_connection)
                if opened.inode != _inode(self.path):
                    self.engine.dispose()
                    connection.invalidate()
                    raise self._gone()
                yield connection
        finally:
            self._write_lock.release()

    def begin_snapshot(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def note_damage(self) -> None:
        """Refuse writes until the file passes its check, since a restore would lose them."""
        self._is_suspect = True

    def close(self) -> None:
        self.engine.dispose()
        if self._claim:
            self._claim.close()

    def _connect(self) -> _FileConnection:
        if (inode := _inode(self.path)) is None:
            raise self._gone()
        connection = cast(_FileConnection, connect(self.path))
        connection.inode = inode
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _gone(self) -> Unavailable:
        cause = "it was moved or deleted while in use"
        return reported(WhyUnavailable.UNREACHABLE, self.place, cause)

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
        opening = partial(connect, self.path, mode)
        try:
            with create_engine(
                "sqlite://", creator=opening, poolclass=NullPool
            ).connect() as connection:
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
