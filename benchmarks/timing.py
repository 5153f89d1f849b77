"""Comparing times on a machine whose speed drifts."""

from collections.abc import Callable
from statistics import median

_IN_A_TURN = 20


def medians(*sides: Callable[[], float], samples: int) -> list[float]:
    """Each side returns its own time. They take short turns, after a tenth as many to warm up.

    Turns of one request would find the processor's caches cold, which slows the lighter side most.
    """
    turn = min(_IN_A_TURN, max(1, samples // 10))
    times: list[list[float]] = [[] for _ in sides]
    while len(times[0]) < samples + samples // 10:
        for side, taken in zip(sides, times, strict=True):
            taken.extend(side() for _ in range(turn))
    return [median(taken[-samples:]) for taken in times]
