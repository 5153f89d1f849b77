"""Plausible rubbers, the same in every run, and a file of them to import."""

from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from scorepad.whist.deal import Honours, Played
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT

DEALS_PER_RUBBER = 10
RUBBERS_PER_EVENING = 6
LAST_WEEK = datetime.now(UTC).date() - timedelta(weeks=1)
_DIFFERENT_RUBBERS = 100
_NAMES = ("Margaret", "Henry", "Ingrid", "Walter", "Dorothy", "Olav")
_NS_HONOUR_CARDS = {None: "", "ns4": 4, "ns3": 3, "ew3": 1, "ew4": 0}


@cache
def rubber_of_ten(seed: int, *, honours: bool = False) -> tuple[Played, ...]:
    """A rubber of short whist that is won on its tenth deal."""
    random = Random(seed)
    held = [None] * 8 + list(Honours) if honours else [None]
    while True:
        tricks = (min(13, max(0, round(random.gauss(6.5, 2)))) for _ in range(DEALS_PER_RUBBER))
        deals = tuple(Played(ns_tricks, random.choice(held)) for ns_tricks in tricks)
        score = score_rubber(deals, SHORT)
        if score.winner and len(score.results) == DEALS_PER_RUBBER:
            return deals


def weekly_evenings(deals: int) -> bytes:
    """A CSV file up to last week. Files of all sizes end with the same rubbers."""
    lines = ["rubber,date,north,east,south,west,ns_tricks,ns_honour_cards"]
    for number, ago in enumerate(reversed(range(deals // DEALS_PER_RUBBER)), 1):
        evening = LAST_WEEK - timedelta(weeks=ago // RUBBERS_PER_EVENING)
        seats = ",".join(Random(ago).sample(_NAMES, 4))
        for deal in rubber_of_ten(ago % _DIFFERENT_RUBBERS, honours=True):
            cards = _NS_HONOUR_CARDS[deal.honours]
            lines.append(f"{number},{evening},{seats},{deal.ns_tricks},{cards}")
    return "\n".join(lines).encode()
