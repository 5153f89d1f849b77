"""The connection pool, which is the same for SQLite and PostgreSQL."""

from typing import Any

from sqlalchemy import URL, Engine, QueuePool, create_engine

SECONDS_TO_WAIT_FOR_LOCK = 30
# About the server's threads, so that a steady load opens no new connections.
_CONNECTIONS_KEPT = 16


def new_engine(url: URL | str, **options: Any) -> Engine:
    """Create an engine whose pool grows on demand, so that no thread waits for a connection."""
    return create_engine(
        url,
        poolclass=QueuePool,
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
        **options,
    )
