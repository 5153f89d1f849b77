"""How many tables one core can serve."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, inf
from pathlib import Path

from benchmarks import pads, servers
from benchmarks.load import Load, play_at
from benchmarks.play import DEALS_PER_RUBBER
from benchmarks.report import Row, duration
from benchmarks.sizes import Sizes
from scorepad.cli.listening import prepare_waitress

_AIM = 400
_SLOWEST = 0.25


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    prepare_waitress()  # The phones need as many open files as the server does.
    most, passed, failed = 0, "", None
    for tables in sizes.tables:
        load = _run(folder / str(tables), tables, sizes.seconds_of_load)
        if load.errors or _p99(load.waits) >= _SLOWEST:
            failed = Row(f"The step that failed: {tables} tables", _describe(load))
            break
        most, passed = tables, f" ({_describe(load)})"
    yield Row(
        f"Tables of four live phones on one core, with p99 under {duration(_SLOWEST)} and no error",
        f"{most}{passed}" if failed else f"at least {most}{passed}",
        f"at least {_AIM}",
        most >= _AIM,
    )
    if failed:
        yield failed


def _run(folder: Path, tables: int, seconds: int) -> Load:
    # The tables are at every stage of a rubber.
    links = pads.store(folder, *(pads.history(n % DEALS_PER_RUBBER) for n in range(tables)))
    cores = os.sched_getaffinity(0)
    with _pinned(max(cores)), servers.scorepad(folder) as server, _pinned(min(cores)):
        return asyncio.run(play_at(server.port, links, seconds))


@contextmanager
def _pinned(core: int) -> Iterator[None]:
    """A process that is started meanwhile stays on that core, with all its threads."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def _p99(waits: list[float]) -> float:
    return sorted(waits)[ceil(0.99 * len(waits)) - 1] if waits else inf


def _describe(load: Load) -> str:
    errors = f"; {len(load.errors)} errors, such as {load.errors[0]}" if load.errors else ""
    return (
        f"p99 {duration(_p99(load.waits))} of {len(load.waits):,} requests, "
        f"{duration(_p99(load.deal_waits))} of deals alone; "
        f"load generator {load.generator_busy:.0%} busy{errors}"
    )
