"""Opening the database, and lending out its connections."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine, event, select

from scorepad.storage import tables


class Database:
    """A SQLite file or a PostgreSQL database, migrated and ready."""

    def __init__(self, location: Path | str) -> None:
        if isinstance(location, Path):
            location.parent.mkdir(parents=True, exist_ok=True)
            self.engine = create_engine(f"sqlite:///{location}", connect_args={"timeout": 30})
            event.listen(self.engine, "connect", _make_durable)
        else:
            self.engine = create_engine(location)
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            yield connection

    def secret_key(self) -> str:
        values = tables.server_values.c
        with self.reading() as connection:
            return str(connection.scalar(select(values.value).where(values.name == "secret_key")))

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        from alembic import command, config

        settings = config.Config()
        settings.set_main_option("script_location", "scorepad.storage:migrations")
        with self.transaction() as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")


def _make_durable(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
