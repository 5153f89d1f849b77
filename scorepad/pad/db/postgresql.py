"""A PostgreSQL database, through psycopg."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, ProgrammingError

from scorepad.pad.db import engines, schema
from scorepad.pad.db.faults import WhyUnavailable, cause_of, reported
from scorepad.pad.db.tables import PAD_TABLES

_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
_MIGRATION_LOCK = int.from_bytes(b"scorepad")
# A server that has vanished must give an error, not hold a thread. The URL can override each.
_DEFAULTS = {
    "application_name": "scorepad",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "30",
    "keepalives_interval": "5",
    "tcp_user_timeout": "30000",
}


class PostgreSQL:
    def __init__(self, address: str) -> None:
        url = _parse(address)
        self.place = f"PostgreSQL database {database_name(address)}".strip()
        if find_spec("psycopg") is None:
            cause = "the driver is missing. Install Scorepad with its extra, as scorepad[postgres]"
            raise reported(WhyUnavailable.UNREACHABLE, self.place, cause)
        self.engine = engines.new_engine(url, isolation_level="READ COMMITTED")
        event.listen(self.engine, "connect", _set_lock_timeout)
        # The reader shares the pool. It sends no BEGIN or ROLLBACK, so a read is one round trip.
        self.reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    def prepare(self) -> str | None:
        """Return the version of its tables."""
        try:
            self.engine.connect().close()
        except ProgrammingError as error:  # The address has an option that the driver lacks.
            raise reported(
                WhyUnavailable.UNREACHABLE, self.place, cause_of(error.orig or error)
            ) from None
        with self.engine.begin() as connection:
            return schema.stored_version(connection, self.place)

    @contextmanager
    def migration(self) -> Iterator[Connection]:
        """A transaction that may change the tables. One process has it at a time."""
        with self.engine.begin() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding not in ("UTF8", "SQL_ASCII"):
                cause = f"{encoding} cannot hold every name. Create it with the encoding UTF8"
                raise reported(WhyUnavailable.UNREACHABLE, self.place, cause)
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield connection

    def check(self) -> None:
        """Do nothing, since the server checks its own files."""

    @contextmanager
    def transaction(self, *, alone: bool) -> Iterator[Connection]:
        """A pad is locked when it is read for editing. `alone` locks them all."""
        with self.engine.begin() as connection:
            if alone:
                connection.exec_driver_sql("LOCK TABLE pads IN EXCLUSIVE MODE")
            yield connection

    def begin_snapshot(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def clear_free_space(self) -> None:
        with self.reader.connect() as connection:
            connection.exec_driver_sql(f"VACUUM FULL {', '.join(each.name for each in PAD_TABLES)}")

    def note_damage(self) -> None:
        """Do nothing, since the server decides what it can still write."""

    def close(self) -> None:
        self.engine.dispose()


def database_name(address: str) -> str:
    url = _parse(address)
    return url.database or url.username or ""


def _parse(address: str) -> URL:
    """Parse the database's URL. An error never quotes it, since it holds a password."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in _SCHEMES or "@" in f"{url.host}{url.database}":
        cause = "write it as postgresql://USER:PASSWORD@HOST/NAME, with %40 for @ in a password"
        raise reported(WhyUnavailable.UNREACHABLE, "The database's address", cause)
    return url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query})


def _set_lock_timeout(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{engines.SECONDS_TO_WAIT_FOR_LOCK}s'")
    connection.commit()
