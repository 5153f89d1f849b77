"""What the table screen says of the evening: its totals, and the group's choice of partners."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from scorepad.pad import honours
from scorepad.pad.journal import Journal
from scorepad.pad.records import Player, Rubber
from scorepad.pad.tallies import Result
from scorepad.whist.rotation import times_partnered
from scorepad.whist.seats import BySeat

Seated = tuple[date, BySeat[int]]


@dataclass(frozen=True)
class Tonight:
    """All that the screen needs besides the rubber on the table."""

    players: Mapping[int, Player]
    rubbers: Sequence[Result]
    """The others that count, from the pad's evening and from that rubber's. The newest is first."""
    recent: Sequence[Seated]
    """The dates and seats of the latest others that count, from any evening, newest first."""


def awaits_honours(rubber: Rubber) -> bool:
    """Could the last deal's honours, which nobody has answered for, still change the score?

    Until they are answered, neither the rubber nor the evening is shown as over.
    """
    last = rubber.lines[-1] if rubber.lines else None
    if not (last and honours.could_count(rubber, last)):
        return False
    return last.entry.id in honours.unanswered(Journal(rubber))


def seats_of(result: Result) -> BySeat[int]:
    north, south, east, west = (player.id for player in result.players)
    return BySeat(north, east, south, west)


def totals(results: Iterable[Result]) -> list[tuple[int, int]]:
    """The id and the points of each who has finished a rubber, the best first."""
    points: Counter[int] = Counter()
    for result in results:
        if result.tally and result.tally.value is not None:
            for player, won in zip(result.players, result.points, strict=True):
                points[player.id] += won
    return sorted(points.items(), key=lambda total: (-total[1], total[0]))


def kept_partners(newest_first: Iterable[Seated]) -> bool:
    """Did the partners stay the same, the last time that one rubber followed another?"""
    for (evening, seats), (earlier_evening, earlier_seats) in pairwise(newest_first):
        if evening == earlier_evening:
            return times_partnered(seats, [earlier_seats]) == 2
    return False
