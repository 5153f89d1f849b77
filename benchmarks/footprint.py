"""The time to start, and the memory held when idle."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import pads, servers
from benchmarks.client import Client, require
from benchmarks.report import Row, duration, ratio
from benchmarks.scorer import Scorer, revision_in
from benchmarks.sizes import Sizes

_MOST_TIME, _MOST_MEMORY = 2.5, 2


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    [link] = pads.store(folder, pads.history(sizes.deals + 5))
    rounds = [
        (*_start_and_tap(folder, link), *_start_baseline(folder))
        for _ in range(1 + 3 * sizes.repeats)
    ]
    # The first round compiles the bytecode and makes the baseline's database.
    medians = map(median, zip(*rounds[1:], strict=True))
    our_time, first_tap, our_memory, their_time, their_memory = medians
    yield Row(
        "Memory when idle, against the baseline's",
        f"{our_memory / their_memory:.2f}× ({our_memory:.0f} MB against {their_memory:.0f} MB)",
        f"at most {_MOST_MEMORY}×",
        our_memory / their_memory <= _MOST_MEMORY,
    )
    yield ratio(
        "Start-up to the first page, against the baseline's", our_time, their_time, _MOST_TIME
    )
    yield Row("The first tap after that", duration(first_tap))


def _start_and_tap(folder: Path, link: str) -> tuple[float, float, float]:
    """The tap notes a trump, and so leaves the rubber as long as it was.

    The history is opened too, since it loads SQLAlchemy, which a server soon holds in any case.
    """
    with servers.scorepad(folder, link) as server, Client(server.port) as phone:
        scorer = Scorer(phone.get(link).text)
        answer = phone.send(phone.request(link, scorer.another_trump(), fragment=True))
        require(revision_in(answer.text) > scorer.revision, "the tap to be stored")
        phone.get(f"{link}/history")
        time.sleep(0.2)
        return server.seconds_to_start, answer.seconds, server.megabytes()


def _start_baseline(folder: Path) -> tuple[float, float]:
    with servers.baseline(folder) as server:
        time.sleep(0.2)
        return server.seconds_to_start, server.megabytes()
