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


def stop_if_unwanted() -> None:
    if reader_has_gone.get()():
        raise Unwanted


def while_wanted(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        stop_if_unwanted()
        yield item
