"""The set-up that SQLite and PostgreSQL share: the connection pool, and cleaning of text."""

import re
from collections.abc import Callable
from typing import Any

from sqlalchemy import URL, Dialect, Engine, QueuePool, Text, create_engine

SECONDS_TO_WAIT_FOR_LOCK = 30
# Twice the server's threads, so that a steady load opens no new connections.
_CONNECTIONS_KEPT = 16
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _storable(text: Any) -> Any:
    return _UNSTORABLE.sub("\ufffd", text) if isinstance(text, str) else text


class _StorableText(Text):
    """Text that stores U+FFFD for a NUL, which PostgreSQL refuses, or for a lone surrogate."""

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        return _storable


def new_engine(url: URL | str, **options: Any) -> Engine:
    """Create an engine whose pool grows on demand, so that no thread waits for a connection."""
    engine = create_engine(
        url,
        poolclass=QueuePool,
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
        **options,
    )
    engine.dialect.colspecs = {**engine.dialect.colspecs, Text: _StorableText}
    return engine
