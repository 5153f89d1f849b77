"""What is the same for both databases: the pool, and the text that they can hold."""

import re
from collections.abc import Callable
from typing import Any

from sqlalchemy import URL, Dialect, Engine, QueuePool, Text, create_engine

SECONDS_TO_WAIT_FOR_LOCK = 30
# Twice the server's threads, so that a steady load opens no new ones.
_CONNECTIONS_KEPT = 16
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _storable(text: Any) -> Any:
    return _UNSTORABLE.sub("\ufffd", text) if isinstance(text, str) else text


class _StorableText(Text):
    """PostgreSQL holds no NUL and neither database a lone surrogate, so both get U+FFFD."""

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        return _storable


def new_engine(url: URL | str, **options: Any) -> Engine:
    """Connections are made as threads need them, so no thread ever waits for one."""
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
