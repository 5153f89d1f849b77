"""Which of the drivers' errors mean that the database cannot be used, and telling the host."""

import errno
import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from scorepad.storage.errors import Fault, Unavailable

_log = logging.getLogger("scorepad.storage")

# Every open page asks once a second, so one fault would otherwise fill the log.
_SECONDS_BETWEEN_REPEATS = 60
_logged_at: dict[str, float] = {}

# By extended result code, else by primary.
_SQLITE = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    # SQLite says FULL only for a full device. A quota or a limit on file size gives these.
    sqlite3.SQLITE_IOERR_WRITE: Fault.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: Fault.FULL,
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_PROTOCOL: Fault.LOCKED,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_IOERR_SHORT_READ: Fault.DAMAGED,
    sqlite3.SQLITE_IOERR_CORRUPTFS: Fault.DAMAGED,
    sqlite3.SQLITE_IOERR_READ: Fault.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Fault.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Fault.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: Fault.UNWRITABLE,
    sqlite3.SQLITE_PERM: Fault.UNWRITABLE,
}
# Faults of the file for which SQLite has no code of their own.
_SQLITE_DAMAGE = (
    "Could not decode",
    "no such table",
    "no such column",
    "foreign key mismatch",
    "unsupported file format",
)

# By SQLSTATE, else by its class.
_POSTGRESQL = {
    "53100": Fault.FULL,
    "55P03": Fault.LOCKED,  # waited too long for a lock
    "40P01": Fault.LOCKED,  # deadlock
    "57014": Fault.LOCKED,  # the host's statement timeout
    "XX001": Fault.DAMAGED,  # data
    "XX002": Fault.DAMAGED,  # index
    "58P01": Fault.DAMAGED,  # a missing file
    "42P01": Fault.DAMAGED,  # a missing table
    "25006": Fault.UNWRITABLE,  # a read-only server
    "42501": Fault.UNWRITABLE,  # no privilege
    "3F000": Fault.UNWRITABLE,  # no schema to create tables in
    "58": Fault.UNWRITABLE,  # the server's disk
    "25P03": Fault.UNREACHABLE,  # the host's idle timeout
    "08": Fault.UNREACHABLE,  # connection
    "53": Fault.UNREACHABLE,  # out of memory or connections
    "57": Fault.UNREACHABLE,  # shutting down or starting up
}


def fault_of(error: BaseException) -> Fault | None:
    """What a driver's error means. None if it is a mistake in Scorepad's own SQL."""
    if isinstance(error, sqlite3.Error):
        if str(error).startswith(_SQLITE_DAMAGE):
            return Fault.DAMAGED
        code = getattr(error, "sqlite_errorcode", 0)
        return _SQLITE.get(code) or _SQLITE.get(code & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    # With no SQLSTATE the server never answered. By name, since psycopg is optional.
    kinds = {kind.__name__ for kind in type(error).__mro__}
    return Fault.UNREACHABLE if "OperationalError" in kinds else None


def cause_of(error: BaseException) -> str:
    """The driver's own words, without the parts that may quote a row, and so a key."""
    words = str(error).partition("\n")[0].partition(" with text ")[0]
    code = getattr(error, "sqlite_errorname", None)
    return f"{words} ({code})" if code else words


def fault_of_file(error: OSError) -> Fault:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return Fault.FULL if is_full else Fault.UNWRITABLE


def reported(fault: Fault, place: object, cause: str) -> Unavailable:
    """Log the cause for the host, and return the error that players are shown."""
    line, now = f"{place}: {cause}", time.monotonic()
    if now - _logged_at.get(line, -math.inf) > _SECONDS_BETWEEN_REPEATS:
        _logged_at[line] = now
        _log.error("%s", line)
    return Unavailable(fault)


@contextmanager
def unlogged() -> Iterator[None]:
    """For a command that says the cause itself."""
    was_disabled, _log.disabled = _log.disabled, True
    try:
        yield
    finally:
        _log.disabled = was_disabled
