"""A season of drives as one ranking. Scores are in half tricks, and never meet rubber points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from scorepad.drives.logic.scores import DriveSummary
from scorepad.whist.places import shared_places

USUAL_NUMBER_AT_MOST = 10


class Order(StrEnum):
    TOTAL = auto()
    AVERAGE = auto()
    """For each drive attended."""
    HAND = auto()
    """The average for each hand, which is fair to short drives and to latecomers."""
    BEST = auto()
    """The sum of a player's best so many drives."""

    @property
    def is_average(self) -> bool:
        return self in (Order.AVERAGE, Order.HAND)


@dataclass(slots=True)
class Played:
    """What one player's drives came to."""

    player_id: int
    totals: list[int] = field(default_factory=list)
    """One for each drive."""
    hands: int = 0
    missed: int = 0
    """Hands of those drives for which the player has no score."""
    wins: int = 0
    """A first place that no cut has settled is a win for each."""

    @property
    def drives(self) -> int:
        return len(self.totals)

    @property
    def total(self) -> int:
        return sum(self.totals)

    def figure(self, order: Order, best: int = 0) -> Fraction:
        """What the player is ranked by. It is exact, so rounding neither makes nor breaks ties."""
        if order is Order.BEST:
            return Fraction(sum(sorted(self.totals, reverse=True)[:best]))
        shared_by = {Order.TOTAL: 1, Order.AVERAGE: self.drives, Order.HAND: self.hands}
        return Fraction(self.total, shared_by[order] or 1)


class SeasonRow(NamedTuple):
    place: int
    """0 for one who has been to too few drives."""
    figure: Fraction
    played: Played


@dataclass(frozen=True, slots=True)
class SeasonTable:
    order: Order
    number: int
    """How many of the best drives count, or how many drives an average takes for a place."""
    placed: list[SeasonRow]
    """The best is first. Those who are level share a place: 1, 2, 2, 4."""
    apart: list[SeasonRow]
    lengths: list[int]
    """The hands in each drive that counts."""

    @property
    def everyone(self) -> list[SeasonRow]:
        return self.placed + self.apart

    @property
    def leaders(self) -> list[SeasonRow]:
        """Those in first place, or nobody while everyone is level."""
        is_level = len({line.figure for line in self.everyone}) < 2
        return [] if is_level else [line for line in self.placed if line.place == 1]

    @property
    def lengths_differ(self) -> bool:
        return len(set(self.lengths)) > 1

    @property
    def has_missed_hands(self) -> bool:
        return any(line.played.missed for line in self.everyone)

    @property
    def is_least_reached(self) -> bool:
        return any(line.played.drives >= self.number for line in self.placed)


def counting(drives: Iterable[DriveSummary]) -> list[DriveSummary]:
    """The drives that count: those that are finished, and not struck out."""
    return [drive for drive in drives if drive.finals and not drive.struck]


def length_of(drive: DriveSummary) -> int:
    """The hands of a finished drive: as many as anyone has a score for."""
    return max(final.hands for final in drive.finals)


def usual_number(drives: int) -> int:
    """How many drives an average takes for a place, or how many best drives count.

    It is half of them, so that one lucky evening heads no season, but stays within reach.
    """
    return max(1, min((drives + 1) // 2, USUAL_NUMBER_AT_MOST))


def season_table(
    drives: Iterable[DriveSummary], order: Order = Order.TOTAL, number: int | None = None
) -> SeasonTable:
    """Rank the players. An average takes `number` drives for a place, if anyone has so many."""
    counted = counting(drives)
    number = number or usual_number(len(counted))
    lengths = list(map(length_of, counted))
    everyone = _by_player(counted, lengths)
    is_asked = order.is_average and any(each.drives >= number for each in everyone)
    least = number if is_asked else 0

    lines = [SeasonRow(0, each.figure(order, number), each) for each in everyone]
    lines.sort(key=lambda line: (-float(line.figure), line.played.player_id))
    enough = [line for line in lines if line.played.drives >= least]
    places = shared_places(line.figure for line in enough)
    placed = [line._replace(place=place) for line, place in zip(enough, places, strict=True)]
    apart = [line for line in lines if line.played.drives < least]
    return SeasonTable(order, number, placed, apart, lengths)


def _by_player(drives: Sequence[DriveSummary], lengths: Sequence[int]) -> list[Played]:
    """What each player's drives came to. A card without a name is left out."""
    found: dict[int, Played] = {}
    for drive, length in zip(drives, lengths, strict=True):
        for place, _card, player_id, total, hands in drive.finals:
            if player_id:
                own = found.get(player_id) or found.setdefault(player_id, Played(player_id))
                own.totals.append(total)
                own.hands += hands
                own.missed += length - hands
                own.wins += place == 1
    return list(found.values())
