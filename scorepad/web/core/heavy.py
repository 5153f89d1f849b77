"""Heavy work takes turns, so that it leaves threads, time and memory for the taps."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])
_HEAVY: set[Callable[..., Any]] = set()


def heavy(view: View) -> View:
    """Mark a view whose time or memory grows with the size of a pad, a drive or a file."""
    _HEAVY.add(view)
    return view
