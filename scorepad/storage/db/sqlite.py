"""A SQLite file. It is checked before any write, kept private, and synced at every commit."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import quote

from scorepad.storage.db import disk, engines, plain, schema
from scorepad.storage.db.faults import fault_of_file, reported
from scorepad.storage.db.folders import copies_beside
from scorepad.storage.errors import Unavailable, WhyUnavailable

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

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
        self._idle: list[_FileConnection] = []
        """For plain SQL. The one used last is lent first, since its cache is still good."""

    @cached_property
    def engine(self) -> "Engine":
        """It is made when first needed, since play at the table needs no SQLAlchemy."""
        from sqlalchemy import event

        engine = engines.new_engine("sqlite://", creator=self._connect)
        # A program that disposes of the engine expects every connection to be closed.
        event.listen(engine, "engine_disposed", lambda _engine: self._close_idle())
        return engine

    @property
    def reader(self) -> "Engine":
        return self.engine

    def ask(self, sql: str, values: plain.Values) -> list[Any]:
        connection = self._borrow()
        try:
            return plain.ask_sqlite(connection, sql, values)
        finally:
            self._idle.append(connection)

    @contextmanager
    def plain_transaction(self) -> Iterator[sqlite3.Connection]:
        connection = self._borrow()
        try:
            with connection:
                self.begin_writing(connection)
                yield connection
        except BaseException:
            if connection.in_transaction or connection.inode != _inode(self.path):
                connection.close()
            else:
                self._idle.append(connection)
            raise
        self._idle.append(connection)

    def _borrow(self) -> _FileConnection:
        try:
            return self._idle.pop()
        except IndexError:
            return self._connect()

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
            connection.execute("BEGIN")
            version = schema.version_in_file(partial(plain.ask_sqlite, connection), self.place)
            for check in checks:
                if connection.execute(f"PRAGMA {check}").fetchone() not in (("ok",), None):
                    raise reported(WhyUnavailable.DAMAGED, self.place, f"it fails SQLite's {check}")
            return version

    def begin_writing(self, connection: plain.AnyConnection) -> None:
        if self._is_suspect:
            self.check()
            self._is_suspect = False
        driver = cast(_FileConnection, plain.sqlite_under(connection))
        driver.execute("BEGIN IMMEDIATE")
        # SQLite would go on committing to a moved or deleted file, and those deals would be lost.
        if driver.inode != _inode(self.path):
            self.disconnect()
            raise self._gone()

    def begin_snapshot(self, connection: "Connection") -> None:
        connection.exec_driver_sql("BEGIN")

    def lock_every_pad(self, connection: "Connection") -> None:
        """Do nothing, since every writing transaction in SQLite locks the whole file."""

    def note_damage(self) -> None:
        """Refuse writes until the file passes its check, since a restore would lose them."""
        self._is_suspect = True

    def disconnect(self) -> None:
        self._close_idle()
        if "engine" in vars(self):
            self.engine.dispose()

    def close(self) -> None:
        self.disconnect()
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

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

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
    def _connection_for_checks(self) -> Iterator[sqlite3.Connection]:
        # A connection that can write folds a log into the file when it closes. One that
        # cannot makes a log where there was none, and leaves it behind.
        mode = "ro" if _size(parts_of(self.path)[1]) else "rw"
        try:
            with closing(connect(self.path, mode)) as connection:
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
