"""Plausible rubbers, the same in every run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from scorepad.whist.deal import Honours, Played
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySide

DEALS_PER_RUBBER = 10
DEALS_ON_TABLE = DEALS_PER_RUBBER // 2
"""In the rubber that is being played when a screen is measured."""
_DIFFERENT_RUBBERS = 100


def rubber_of_ten(number: int, *, honours: bool = False) -> tuple[Played, ...]:
    """A rubber of short whist that is won on its tenth deal."""
    return _rubber(number % _DIFFERENT_RUBBERS, honours)


def on_the_board(deals: Sequence[Played]) -> BySide[int]:
    """The points shown after these deals. A won game stays until the next deal."""
    score = score_rubber(deals, SHORT)
    return score.results[-1].after if deals else score.points


def asks_for_honours(deals: Sequence[Played]) -> bool:
    """Whether any honours in the last of these deals would change the score."""
    *earlier, last = deals
    held = (replace(last, honours=honours) for honours in Honours)
    return any(on_the_board([*earlier, each]) != on_the_board(deals) for each in held)


@cache
def _rubber(seed: int, honours: bool) -> tuple[Played, ...]:
    random = Random(seed)
    held = [None] * 8 + list(Honours) if honours else [None]
    while True:
        tricks = (min(13, max(0, round(random.gauss(6.5, 2)))) for _ in range(DEALS_PER_RUBBER))
        deals = tuple(Played(ns_tricks, random.choice(held)) for ns_tricks in tricks)
        score = score_rubber(deals, SHORT)
        if score.winner and len(score.results) == DEALS_PER_RUBBER:
            return deals
