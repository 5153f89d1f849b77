"""Plain SQL, run straight on SQLite's driver. It reads the same in PostgreSQL.

SQLAlchemy takes as long to import as Flask, and longer to run a small statement than SQLite does.
So the table screen, the live check and every draft use this. Other queries use SQLAlchemy.
Both store a value in the same form.
"""

import re
import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import cache
from typing import TYPE_CHECKING, Any, Union, cast

if TYPE_CHECKING:
    from sqlalchemy import Connection

AnyConnection = Union["Connection", sqlite3.Connection]
Values = Mapping[str, Any]
Ask = Callable[[str, Values], list[Any]]
"""Runs a query whose parameters are written `:name`. Its rows are named tuples."""

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: Any) -> Any:
    """U+FFFD takes the place of a NUL, which PostgreSQL refuses, and of a lone surrogate."""
    return _UNSTORABLE.sub("\ufffd", text) if isinstance(text, str) else text


def _to_date(stored: str | date) -> date:
    return stored if isinstance(stored, date) else date.fromisoformat(stored)


def _to_time(stored: str | datetime) -> datetime:
    if isinstance(stored, str):
        return datetime.fromisoformat(stored + "Z")
    return stored.replace(tzinfo=UTC)


def _from_time(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


_WRITERS: dict[type, Callable[[Any], Any]] = {
    str: storable,
    date: date.isoformat,
    datetime: _from_time,
}
# By a column's name. SQLite has only text and numbers.
_READERS: dict[str, Callable[[Any], Any]] = {
    "evening": _to_date,
    **dict.fromkeys(("at", "played_at"), _to_time),
    **dict.fromkeys(("finished", "is_rubber", "removed", "retired", "leaving"), bool),
    **dict.fromkeys(("struck", "taken_back", "waiting"), bool),
}


def _written(values: Values) -> Values:
    return {
        name: encode(value) if (encode := _WRITERS.get(type(value))) else value
        for name, value in values.items()
    }


@cache
def _row_maker(columns: tuple[str, ...]) -> Callable[[Sequence[Any]], Any]:
    make: Callable[[Sequence[Any]], Any]
    make = namedtuple("Row", columns)._make  # type: ignore[attr-defined]
    readers = [(index, _READERS[name]) for index, name in enumerate(columns) if name in _READERS]

    def to_row(stored: Sequence[Any]) -> Any:
        values = list(stored)
        for index, read in readers:
            if values[index] is not None:
                values[index] = read(values[index])
        return make(values)

    return to_row if readers else make


def ask_sqlite(connection: sqlite3.Connection, sql: str, values: Values) -> list[Any]:
    cursor = connection.execute(sql, _written(values))
    try:
        found = cursor.fetchall()
    except BaseException:
        cursor.close()  # A half-read query would keep this connection from writing.
        raise
    if not found:
        return []
    return list(map(_row_maker(tuple([column[0] for column in cursor.description])), found))


def ask(connection: AnyConnection, sql: str, values: Values) -> list[Any]:
    """Run a query in the transaction that the connection has open."""
    if driver := sqlite_under(connection):
        return ask_sqlite(driver, sql, values)
    found = _through_sqlalchemy(connection, sql, [values])
    return list(map(_row_maker(tuple(found.keys())), found))


def listed(numbers: Iterable[int]) -> tuple[str, dict[str, int]]:
    """What follows IN, and the values of its parameters. An empty list matches nothing."""
    values = {f"n{index}": number for index, number in enumerate(numbers)}
    return f"({', '.join(f':{name}' for name in values) or 'NULL'})", values


def insert(connection: AnyConnection, table: str, rows: Sequence[Values]) -> None:
    """The rows have the same columns."""
    if rows:
        columns, names = ", ".join(rows[0]), ", :".join(rows[0])
        write(connection, f"INSERT INTO {table} ({columns}) VALUES (:{names})", rows)


def update(connection: AnyConnection, table: str, keys: Values, changed: Values) -> None:
    if changed:
        columns = ", ".join(f"{name} = :{name}" for name in changed)
        row = _matching(keys)
        write(connection, f"UPDATE {table} SET {columns} WHERE {row}", [{**changed, **keys}])


def delete(connection: AnyConnection, table: str, rows: Sequence[Values]) -> None:
    """Each of the rows is named by the same columns."""
    if rows:
        write(connection, f"DELETE FROM {table} WHERE {_matching(rows[0])}", rows)


def _matching(keys: Values) -> str:
    return " AND ".join(f"{name} = :{name}" for name in keys)


def write(connection: AnyConnection, sql: str, rows: Sequence[Values]) -> None:
    """Run a statement once for each of the rows."""
    if driver := sqlite_under(connection):
        driver.executemany(sql, [_written(row) for row in rows])
    else:
        _through_sqlalchemy(connection, sql, rows)


def sqlite_under(connection: AnyConnection) -> sqlite3.Connection | None:
    """The driver's own connection, or None for PostgreSQL."""
    if isinstance(connection, sqlite3.Connection):
        return connection
    if connection.dialect.name != "sqlite":
        return None
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def _through_sqlalchemy(connection: AnyConnection, sql: str, rows: Sequence[Values]) -> Any:
    """For PostgreSQL, where a round trip costs more, and SQLAlchemy notices a lost server."""
    from sqlalchemy import text

    return cast("Connection", connection).execute(text(sql), [_written(row) for row in rows])
