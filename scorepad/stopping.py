"""Stopping long work when nobody waits for its result any more.

The web layer says how to tell that a reader has gone. Long loops in any layer then pass their
items through `while_wanted`. Outside a request nothing is ever stopped.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
reader_has_gone: ContextVar[Callable[[], bool]] = ContextVar("gone", default=lambda: False)


class Unwanted(Exception):
    """Whoever asked for this work has closed the connection."""


def while_wanted(items: Iterable[T]) -> Iterator[T]:
    has_gone = reader_has_gone.get()
    for item in items:
        if has_gone():
            raise Unwanted
        yield item
