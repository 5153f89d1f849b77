"""The time to start, and the memory held when idle."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import pads, servers
from benchmarks.report import Row, ratio
from benchmarks.sizes import Sizes

_MOST = 2.5


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    [link] = pads.store(folder, pads.history(sizes.deals + 5))
    rounds = [
        (*_start(servers.scorepad(folder, link)), *_start(servers.baseline(folder)))
        for _ in range(1 + 3 * sizes.repeats)
    ]
    # The first round compiles the bytecode and makes the baseline's database.
    our_time, our_memory, their_time, their_memory = map(median, zip(*rounds[1:], strict=True))
    yield Row(
        "Memory when idle, against the baseline's",
        f"{our_memory / their_memory:.2f}× ({our_memory:.0f} MB against {their_memory:.0f} MB)",
        f"at most {_MOST}×",
        our_memory / their_memory <= _MOST,
    )
    yield ratio("Start-up to the first page, against the baseline's", our_time, their_time, _MOST)


def _start(server: servers.Server) -> tuple[float, float]:
    with server:
        time.sleep(0.2)
        return server.seconds_to_start, server.megabytes()
