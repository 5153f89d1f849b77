"""Places and prizes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby
from math import inf

from scorepad.whist.places import shared_places


class Direction(StrEnum):
    """The way in which a player moves at the start. Halls call them the ladies and the gents."""

    UP = auto()
    DOWN = auto()


class Contest(StrEnum):
    HIGHEST = auto()
    FIRST_HALF = auto()
    SECOND_HALF = auto()
    LOWEST = auto()


class Among(StrEnum):
    NOBODY = auto()
    ALL = auto()
    EACH_KIND = auto()


@dataclass(frozen=True, slots=True)
class Prizes:
    highest: Among = Among.ALL
    places: int = 3
    """So many of the highest totals win a prize."""
    halves: Among = Among.ALL
    lowest: Among = Among.ALL

    def among(self, contest: Contest) -> Among:
        only = {Contest.HIGHEST: self.highest, Contest.LOWEST: self.lowest}
        return only.get(contest, self.halves)


@dataclass(frozen=True, slots=True)
class Score:
    """What a card comes to, in half tricks."""

    card: int
    total: int
    first_half: int | None = None
    """None if the drive has no two halves, or the card's total at the break is not known."""
    hands: int = 0
    """How many hands count on the card, played or credited."""
    to_the_end: bool = True
    """The player was there, or is credited, for every hand."""
    direction: Direction = Direction.UP
    partner: int = 0
    """A fixed partner's card."""

    def in_contest(self, contest: Contest) -> int | None:
        if contest is Contest.HIGHEST:
            return self.total
        if contest is Contest.LOWEST:
            return self.total if self.to_the_end else None
        if self.first_half is None or contest is Contest.FIRST_HALF:
            return self.first_half
        return self.total - self.first_half


def ranked(scores: Iterable[Score], cut: Mapping[int, int] = {}) -> list[tuple[int, Score]]:
    """The highest first, each with its place. `cut` has the prize of each card that won a cut."""

    def merit(score: Score) -> tuple[int, float]:
        return -score.total, cut.get(score.card, inf)

    in_order = sorted(scores, key=lambda score: (merit(score), score.card))
    return list(zip(shared_places(map(merit, in_order)), in_order, strict=True))


@dataclass(frozen=True, slots=True)
class Cut:
    """A player who won the cut for a prize. It holds for as long as the score is the same."""

    contest: Contest
    card: int
    score: int


@dataclass(frozen=True, slots=True)
class Prize:
    contest: Contest
    direction: Direction | None
    place: int
    score: int
    winners: tuple[tuple[int, ...], ...]
    """Several if they tie. Each is one card, or those of two fixed partners."""
    by_cut: bool = False


def award(scores: Sequence[Score], prizes: Prizes, cuts: Sequence[Cut] = ()) -> list[Prize]:
    """The prizes that these scores win, contest by contest. A tie shares one, until it is cut."""
    won: list[Prize] = []
    for contest in Contest:
        kinds = {Among.NOBODY: (), Among.ALL: (None,), Among.EACH_KIND: tuple(Direction)}
        for kind in kinds[prizes.among(contest)]:
            theirs = [score for score in scores if kind in (None, score.direction)]
            most = prizes.places if contest is Contest.HIGHEST else 1
            for prize in _in_order(contest, kind, theirs, cuts):
                if prize.place > most:
                    break
                won.append(prize)
    return won


def _in_order(
    contest: Contest, kind: Direction | None, scores: Sequence[Score], cuts: Sequence[Cut]
) -> Iterator[Prize]:
    """Every place in one contest, the best first."""
    counted = [(value, s) for s in scores if (value := s.in_contest(contest)) is not None]
    counted.sort(key=lambda each: each[0], reverse=contest is not Contest.LOWEST)
    place = 1
    for value, level in groupby(counted, lambda each: each[0]):
        partners = {score.card: score.partner for _value, score in level}
        tied = sorted({tuple(sorted({c, p} & partners.keys())) for c, p in partners.items()})
        for cut in cuts:
            winner = next((cards for cards in tied if cut.card in cards), None)
            if winner and len(tied) > 1 and (cut.contest, cut.score) == (contest, value):
                tied.remove(winner)
                yield Prize(contest, kind, place, value, (winner,), by_cut=True)
                place += 1
        yield Prize(contest, kind, place, value, tuple(tied))
        place += len(tied)
