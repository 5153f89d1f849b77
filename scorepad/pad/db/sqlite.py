"""A SQLite file. It is checked before any write, kept private, and synced at every commit."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import cast
from urllib.parse import quote

from filelock import FileLock
from sqlalchemy import Connection, NullPool, create_engine

from scorepad.pad.db import disk, engines, schema
from scorepad.pad.db.faults import Unavailable, WhyUnavailable, fault_of_file, reported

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


def connected_once(path: Path, mode: str = "rw") -> Connection:
    """A connection that belongs to no pool, so that closing it lets go of the file."""
    opening = partial(connect, path, mode)
    return create_engine("sqlite://", creator=opening, poolclass=NullPool).connect()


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
        self._write_lock = threading.Lock()
        self.engine = self.reader = engines.new_engine("sqlite://", creator=self._connect)

    def prepare(self) -> str | None:
        """Return the version of its tables."""
        try:
            self._find_or_create()
            is_small = _size(self.path) <= _LARGEST_CHECKED_AT_START
            version = self._examine(["quick_check"] if is_small else [])
            if not version:
                self._refuse_new_start_beside_backups()
            self._keep_private()
            self._use_write_ahead_log()
            return version
        except OSError as error:
            raise Unavailable(fault_of_file(error)) from error

    def _refuse_new_start_beside_backups(self) -> None:
        """The pads have been lost, and a new start would in time push their backups out."""
        if disk.copies_in(self._as_named.parent):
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
        with self._only_writer():
            if self._is_suspect:
                self.check()
                self._is_suspect = False
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # SQLite would go on committing to a moved or deleted file, and lose those deals.
                opened = cast(_FileConnection, connection.connection.dbapi_connection)
                if opened.inode != _inode(self.path):
                    connection.invalidate()
                    raise self._gone()
                yield connection

    @contextmanager
    def migration(self) -> Iterator[Connection]:
        """A transaction that may change the tables. One process has it at a time."""
        with self._only_writer(), self.engine.connect() as connection:
            # SQLite alters a table by making it anew, so foreign keys are checked only at the end.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise reported(
                    WhyUnavailable.DAMAGED, self.place, "some rows refer to missing ones"
                )
            connection.commit()

    def clear_free_space(self) -> None:
        with self._only_writer(), closing(connect(self.path)) as connection:
            connection.execute("VACUUM")
            is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise reported(WhyUnavailable.LOCKED, self.place, "a reader holds its log")

    @cached_property
    def _file_lock(self) -> FileLock:
        """Making one takes as long as locking it."""
        return disk.lock_at(_lock_of(self.path))

    @contextmanager
    def _only_writer(self) -> Iterator[None]:
        """Keep Scorepad's other writers out, in this process and in any other.

        SQLite before 3.51.3 can corrupt a file if one connection writes while another checkpoints,
        which a commit does after SQLite's own lock is lifted. Threads queue before the file lock,
        since that is polled, and a long job would be passed over by quick ones.
        """
        seconds = engines.SECONDS_TO_WAIT_FOR_LOCK
        with ExitStack() as held:
            try:
                if not self._write_lock.acquire(timeout=seconds):
                    raise TimeoutError
                held.callback(self._write_lock.release)
                self.path.parent.stat()  # The lock would make anew a folder that has been moved.
                held.enter_context(self._file_lock.acquire(seconds, poll_interval=0.002))
            except TimeoutError:
                cause = "another write takes too long"
                raise reported(WhyUnavailable.LOCKED, self.place, cause) from None
            except FileNotFoundError:
                raise self._gone() from None
            except OSError as error:
                raise reported(fault_of_file(error), self.place, str(error)) from None
            yield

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
        self.engine.dispose()  # Its connections have the old file open.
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
        own = [*parts_of(self.path), _lock_of(self.path)]
        for path in own:
            disk.make_private(path)
        if all(path in own for path in self.path.parent.iterdir()):
            disk.make_private(self.path.parent)

    @contextmanager
    def _connection_for_checks(self) -> Iterator[Connection]:
        # A connection that can write folds a log into the file when it closes. One that
        # cannot makes a log where there was none, and leaves it behind.
        mode = "ro" if _size(parts_of(self.path)[1]) else "rw"
        try:
            with connected_once(self.path, mode) as connection:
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


def _lock_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-lock")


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
