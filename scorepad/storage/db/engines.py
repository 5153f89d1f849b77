"""The set-up that SQLite and PostgreSQL share: the connection pool, and cleaning of text."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from scorepad.storage.db.plain import storable

if TYPE_CHECKING:
    from sqlalchemy import URL, Engine

SECONDS_TO_WAIT_FOR_LOCK = 30
# Twice the server's threads, so that a steady load opens no new connections.
_CONNECTIONS_KEPT = 16


def new_engine(url: "URL | str", **options: Any) -> "Engine":
    """Create an engine whose pool grows on demand, so that no thread waits for a connection."""
    from sqlalchemy import Dialect, QueuePool, Text, create_engine

    class StorableText(Text):
        def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
            return storable

    engine = create_engine(
        url,
        poolclass=QueuePool,
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
        **options,
    )
    engine.dialect.colspecs = {**engine.dialect.colspecs, Text: StorableText}
    return engine
