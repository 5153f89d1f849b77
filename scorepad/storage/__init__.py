"""The operations on a pad. Each locks it, asks `pad` what to do, and saves that."""

from importlib import import_module

from scorepad.moved import MOVED


def __getattr__(name: str) -> object:
    """A module that has moved is still an attribute here, as it was once anything had loaded it."""
    if f"{__name__}.{name}" not in MOVED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
