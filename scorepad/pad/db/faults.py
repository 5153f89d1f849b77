"""Why a database cannot be used: recognising the drivers' errors, and logging their cause."""

import errno
import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto


class WhyUnavailable(Enum):
    FULL = auto()
    LOCKED = auto()
    DAMAGED = auto()
    UNWRITABLE = auto()
    UNREACHABLE = auto()
    NEWER_RELEASE = auto()


class Unavailable(Exception):
    """The database cannot be used just now."""

    def __init__(self, fault: WhyUnavailable) -> None:
        super().__init__(fault)
        self.fault = fault


_log = logging.getLogger("scorepad.database")

# Every open page asks once a second, so one fault would otherwise fill the log.
_SECONDS_BETWEEN_REPEATS = 60
_logged_at: dict[str, float] = {}

# Looked up by SQLite's extended result code, and then by its primary code.
_SQLITE = {
    sqlite3.SQLITE_FULL: WhyUnavailable.FULL,
    # SQLite says FULL only for a full device. A quota or a limit on file size gives these.
    sqlite3.SQLITE_IOERR_WRITE: WhyUnavailable.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: WhyUnavailable.FULL,
    sqlite3.SQLITE_BUSY: WhyUnavailable.LOCKED,
    sqlite3.SQLITE_LOCKED: WhyUnavailable.LOCKED,
    sqlite3.SQLITE_PROTOCOL: WhyUnavailable.LOCKED,
    sqlite3.SQLITE_CORRUPT: WhyUnavailable.DAMAGED,
    sqlite3.SQLITE_NOTADB: WhyUnavailable.DAMAGED,
    sqlite3.SQLITE_IOERR_SHORT_READ: WhyUnavailable.DAMAGED,
    sqlite3.SQLITE_IOERR_CORRUPTFS: WhyUnavailable.DAMAGED,
    sqlite3.SQLITE_IOERR_READ: WhyUnavailable.UNREACHABLE,
    sqlite3.SQLITE_IOERR: WhyUnavailable.UNWRITABLE,
    sqlite3.SQLITE_READONLY: WhyUnavailable.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: WhyUnavailable.UNWRITABLE,
    sqlite3.SQLITE_PERM: WhyUnavailable.UNWRITABLE,
}
# Faults of the file for which SQLite has no code of their own.
_SQLITE_DAMAGE = (
    "Could not decode",
    "no such table",
    "no such column",
    "foreign key mismatch",
    "unsupported file format",
)

# Looked up by the whole SQLSTATE, and then by its class: the first two characters.
_POSTGRESQL = {
    "53100": WhyUnavailable.FULL,
    "55P03": WhyUnavailable.LOCKED,  # waited too long for a lock
    "40P01": WhyUnavailable.LOCKED,  # deadlock
    "57014": WhyUnavailable.LOCKED,  # the host's statement timeout
    "XX001": WhyUnavailable.DAMAGED,  # data
    "XX002": WhyUnavailable.DAMAGED,  # index
    "58P01": WhyUnavailable.DAMAGED,  # a missing file
    "42P01": WhyUnavailable.DAMAGED,  # a missing table
    "25006": WhyUnavailable.UNWRITABLE,  # a read-only server
    "42501": WhyUnavailable.UNWRITABLE,  # no privilege
    "3F000": WhyUnavailable.UNWRITABLE,  # no schema to create tables in
    "58": WhyUnavailable.UNWRITABLE,  # the server's disk
    "25P03": WhyUnavailable.UNREACHABLE,  # the host's idle timeout
    "08": WhyUnavailable.UNREACHABLE,  # connection
    "53": WhyUnavailable.UNREACHABLE,  # out of memory or connections
    "57": WhyUnavailable.UNREACHABLE,  # shutting down or starting up
}


def fault_of(error: BaseException) -> WhyUnavailable | None:
    """What a driver's error means. None if it is a mistake in Scorepad's own SQL."""
    if isinstance(error, sqlite3.Error):
        if str(error).startswith(_SQLITE_DAMAGE):
            return WhyUnavailable.DAMAGED
        code = getattr(error, "sqlite_errorcode", 0)
        return _SQLITE.get(code) or _SQLITE.get(code & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    # No SQLSTATE means that the server never answered. Match by name, as psycopg is optional.
    kinds = {kind.__name__ for kind in type(error).__mro__}
    return WhyUnavailable.UNREACHABLE if "OperationalError" in kinds else None


def cause_of(error: BaseException) -> str:
    """The driver's message, without the parts that may quote a row and so reveal a pad's key."""
    words = str(error).partition("\n")[0].partition(" with text ")[0]
    code = getattr(error, "sqlite_errorname", None)
    return f"{words} ({code})" if code else words


def fault_of_file(error: OSError) -> WhyUnavailable:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return WhyUnavailable.FULL if is_full else WhyUnavailable.UNWRITABLE


def reported(fault: WhyUnavailable, place: object, cause: str) -> Unavailable:
    """Log the cause for the host, and return the error that players are shown."""
    line, now = f"{place}: {cause}", time.monotonic()
    if now - _logged_at.get(line, -math.inf) > _SECONDS_BETWEEN_REPEATS:
        _logged_at[line] = now
        _log.error("%s", line)
    return Unavailable(fault)


@contextmanager
def bad_values_as_damage(place: object) -> Iterator[None]:
    """Raise `Unavailable` if the block reads a row that cannot be decoded."""
    try:
        yield
    except (ValueError, KeyError, TypeError):
        cause = "it holds a value that Scorepad cannot have written"
        raise reported(WhyUnavailable.DAMAGED, place, cause) from None


@contextmanager
def unlogged() -> Iterator[None]:
    """Turn the database's log off for a while, for a command that reports the cause itself."""
    was_disabled, _log.disabled = _log.disabled, True
    try:
        yield
    finally:
        _log.disabled = was_disabled
