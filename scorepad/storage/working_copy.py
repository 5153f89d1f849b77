"""Long operations on a pad, done so that they do not hold up other pads' taps.

SQLite has one write lock for all pads. So the pad's rows are copied into temporary tables, which
have the real ones' names and so hide them from that connection. The operation runs there as it
would anywhere. Only then is the lock taken, for the few statements that store the difference.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Table

from scorepad.pad.draft import Draft
from scorepad.pad.errors import Stale
from scorepad.pad.records import Pad
from scorepad.pad.writes import Write
from scorepad.storage.db import plain
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import PAD_TABLES, pad_id_in, pads
from scorepad.storage.writing import carry_out

T = TypeVar("T")
P = ParamSpec("P")
NEW_PAD = -1
"""Stands for the id of a pad that the operation itself starts."""
_ATTEMPTS = 3
# Work on so few rows takes a moment, so it may as well hold the lock.
FEW_ROWS = 5000


def on_working_copy(database: Database, pad_id: int, operation: Callable[[Database], T]) -> T:
    """Store all that the operation does to this pad, or nothing. It may be run more than once.

    Raises `Stale`, naming no value, if a large pad is written to during every attempt.
    """
    if database.engine.name != "sqlite":
        return operation(database)  # PostgreSQL locks only the one pad.
    for _attempt in range(_ATTEMPTS):
        with database.snapshot() as connection:
            # The connection must never serve a tap, which would be stored in the copy.
            connection.detach()
            copy = _Copy(connection, pad_id)
            result = operation(copy)
            if copy.store_in(database):
                return result
            is_small = copy.count_rows() <= FEW_ROWS
        if is_small:
            return operation(database)
    raise Stale({})


def carry_out_on_copy(
    database: Database,
    pad: Pad,
    write: Write | None,
    content: str,
    action: Callable[Concatenate[Draft, P], T],
    *arguments: P.args,
    **options: P.kwargs,
) -> T | None:
    """As `carry_out`, for an action that reads or changes much of a pad."""
    return on_working_copy(
        database,
        pad.id,
        lambda copy: carry_out(copy, pad, write, content, action, *arguments, **options),
    )


class _Copy(Database):
    """A database that holds one pad, and takes no lock."""

    def __init__(self, connection: Connection, pad_id: int) -> None:
        self._connection, self._pad_id = connection, pad_id
        self._run = connection.exec_driver_sql
        definitions = self._run("SELECT name, sql FROM main.sqlite_master WHERE type = 'table'")
        created: dict[str, str] = dict(definitions.all())
        for table in PAD_TABLES:
            self._run(created[table.name].replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
            self._run(f"INSERT INTO temp.{table} SELECT * FROM {self._original(table)}")
        self._pad_then = self._stored_pad()

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator[Connection]:
        yield self._connection

    plain_transaction = reading = snapshot = transaction

    def ask(self, sql: str, values: plain.Values) -> list[Any]:
        return plain.ask(self._connection, sql, values)

    def _original(self, table: Table) -> str:
        """What follows FROM, to select the pad's rows in the real table."""
        return f"main.{table} WHERE {pad_id_in(table).name} = {self._pad_id:d}"

    def _stored_pad(self) -> object:
        """The pad's real row, which has the revision and so changes with every write."""
        return self._run(f"SELECT * FROM {self._original(pads)}").first()

    def count_rows(self) -> int:
        counts = (self._run(f"SELECT count(*) FROM temp.{table}") for table in PAD_TABLES)
        return sum(int(count.scalar_one()) for count in counts)

    def store_in(self, database: Database) -> bool:
        """Returns False, with nothing stored, if the pad has changed since it was copied."""
        for table in PAD_TABLES:
            self._find_differences(table)
        self._connection.commit()
        # The copy has checked them, and checking again would hold the lock a third longer.
        self._run("PRAGMA foreign_keys = OFF")
        database.begin_writing(self._connection)
        if self._stored_pad() != self._pad_then:
            self._connection.rollback()
            return False
        for table in PAD_TABLES:
            others = (f'"{c.name}" = excluded."{c.name}"' for c in table.c if not c.primary_key)
            self._run(
                f"INSERT INTO main.{table} SELECT * FROM new_{table} WHERE true "
                f"ON CONFLICT ({_keys(table)}) DO UPDATE SET {', '.join(others)}"
            )
            self._run(f"DELETE FROM main.{table} WHERE ({_keys(table)}) IN gone_{table}")
        self._connection.commit()
        return True

    def _find_differences(self, table: Table) -> None:
        """`new_` gets the rows that are added or changed, and `gone_` the keys of those removed."""
        keys, original = _keys(table), self._original(table)
        self._run(
            f"CREATE TEMP TABLE new_{table} AS "
            f"SELECT * FROM temp.{table} EXCEPT SELECT * FROM {original}"
        )
        self._run(
            f"CREATE TEMP TABLE gone_{table} AS "
            f"SELECT {keys} FROM {original} EXCEPT SELECT {keys} FROM temp.{table}"
        )


def _keys(table: Table) -> str:
    return ", ".join(column.name for column in table.primary_key)
