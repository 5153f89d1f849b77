"""Which version of the tables a database holds, and bringing it up to this release's."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scorepad.storage.db import plain
from scorepad.storage.db.faults import reported
from scorepad.storage.errors import WhyUnavailable

if TYPE_CHECKING:
    from sqlalchemy import Connection

MIGRATIONS = Path(__file__).with_name("migrations")
# Every migration, oldest first, and every table. They are named here so that a start need load
# neither Alembic nor SQLAlchemy.
VERSIONS = ("0001", "0002", "0003", "0004", "0005", "0006")
TABLES = {
    *("pads", "players", "rubbers", "changes", "past_results", "imports", "writes"),
    *("drives", "drive_sittings", "drive_tables", "pad_starts", "server_values"),
}
_TABLES_IN_FILE = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"


def stored_version(connection: "Connection", place: object) -> str | None:
    """None if the database is empty. One that this release must leave alone is refused."""
    from sqlalchemy import inspect

    ask = partial(plain.ask, connection)
    if connection.dialect.name == "sqlite":
        return version_in_file(ask, place)
    # A PostgreSQL database may be shared with other tables. A file is one program's own.
    names = set(inspect(connection).get_table_names())
    return _version(ask, names & {*TABLES, "alembic_version"}, place)


def version_in_file(ask: plain.Ask, place: object) -> str | None:
    return _version(ask, {name for (name,) in ask(_TABLES_IN_FILE, {})}, place)


def _version(ask: plain.Ask, names: set[str], place: object) -> str | None:
    if not names:
        return None
    if names >= {"alembic_version", "server_values"}:
        found = ask("SELECT version_num FROM alembic_version", {})
        stored = found[0].version_num if found else None
        if stored and stored not in VERSIONS:
            cause = f"its tables are version {stored}, and this release knows {VERSIONS[-1]}"
            raise reported(WhyUnavailable.NEWER_RELEASE, place, cause)
        if stored in VERSIONS[:-1] or (stored and names >= TABLES):
            return str(stored)
    raise reported(
        WhyUnavailable.DAMAGED, place, "its tables are not Scorepad's, or some are missing"
    )


def is_current(version: str | None) -> bool:
    return version == VERSIONS[-1]


def upgrade(connection: "Connection") -> None:
    """Run the migrations that are due, inside the caller's transaction."""
    from scorepad.storage.db.upgrading import run_migrations

    run_migrations(connection, MIGRATIONS)
