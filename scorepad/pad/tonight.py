"""What the table screen says of the evening: its totals, and the group's choice of partners."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from scorepad.pad.records import Player, Rubber
from scorepad.whist.rotation import times_partnered
from scorepad.whist.seats import BySeat

Seated = tuple[date, BySeat[int]]


@dataclass(frozen=True)
class Tonight:
    """All that the screen needs besides the rubber on the table."""

    players: Mapping[int, Player]
    rubbers: Sequence[Rubber]
    """The others that count, from the pad's evening and from that rubber's. The newest is first."""
    recent: Sequence[Seated]
    """The dates and seats of the latest others that count, from any evening, newest first."""


def totals(rubbers: Iterable[Rubber]) -> list[tuple[int, int]]:
    """The id and the rubber points of each who has finished a rubber, the best first."""
    points: Counter[int] = Counter()
    for rubber in rubbers:
        if (value := rubber.score.value) is not None:
            for seat, player in rubber.seats.items():
                points[player.id] += value if seat.side is rubber.score.winner else -value
    return sorted(points.items(), key=lambda total: (-total[1], total[0]))


def kept_partners(newest_first: Iterable[Seated]) -> bool:
    """Did the partners stay the same, the last time that one rubber followed another?"""
    for (evening, seats), (earlier_evening, earlier_seats) in pairwise(newest_first):
        if evening == earlier_evening:
            return times_partnered(seats, [earlier_seats]) == 2
    return False
