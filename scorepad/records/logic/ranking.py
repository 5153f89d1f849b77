"""Who has which place: by points, average or share won, among those who have played enough."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import groupby
from operator import attrgetter

from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.tallies import Result
from scorepad.records.logic.periods import Period, Span
from scorepad.records.logic.standings import Record, Standings, standings
from scorepad.web.words import words
from scorepad.whist.places import shared_places
from scorepad.whist.rules import League

RUBBERS_IN_AN_EVENING = 4
"""What an evening's totals count as towards the least number of rubbers, and nowhere else."""


class Sort(StrEnum):
    POINTS = auto()
    AVERAGE = auto()
    SHARE = auto()


@dataclass(frozen=True, slots=True)
class Ranking:
    placed: list[Record]
    """Best first, each with its `rank`. Those who are level share it."""
    apart: list[Record]
    """Those who have played too little for a place, in the same order. Their `rank` is 0."""
    sort: Sort
    least: int
    """The rubbers that a place took. It is 0 until somebody has played the number asked for."""
    per_evening: bool
    """Averages are by the evening, since some points come from an unknown number of rubbers."""

    @property
    def everyone(self) -> list[Record]:
        return self.placed + self.apart

    @property
    def leaders(self) -> list[Record]:
        """Those in first place, or nobody while everyone is level."""
        first = [record for record in self.placed if record.rank == 1]
        is_level = len({_figure(r, self.sort, self.per_evening) for r in self.everyone}) < 2
        return [] if is_level else first

    def average(self, record: Record) -> float | None:
        return average(record, per_evening=self.per_evening)


def average(record: Record, *, per_evening: bool) -> float | None:
    """The points for each evening attended, or for each finished rubber."""
    played = len(record.evenings) if per_evening else record.rubbers
    return record.net / played if played else None


def share_won(record: Record) -> float | None:
    """The part of the finished rubbers that was won, from 0 to 1."""
    return record.rubbers_won / record.rubbers if record.rubbers else None


def rank(records: Sequence[Record], sort: Sort = Sort.POINTS, least: int = 0) -> Ranking:
    """Give places to those who have played `least` rubbers, or to all while nobody has.

    The records are in order of merit, which those who are level keep.
    """
    per_evening = any(record.totalled for record in records)
    if not any(_played(record) >= least for record in records):
        least = 0
    if sort is Sort.SHARE and not any(record.rubbers for record in records):
        sort = Sort.POINTS

    def figure(record: Record) -> float:
        known = _figure(record, sort, per_evening)
        return float("-inf") if known is None else known

    in_order = sorted(records, key=figure, reverse=True)
    enough = [record for record in in_order if _played(record) >= least]
    places = shared_places(map(figure, enough))
    placed = [replace(record, rank=place) for record, place in zip(enough, places, strict=True)]
    apart = [replace(record, rank=0) for record in in_order if _played(record) < least]
    return Ranking(placed, apart, sort, least, per_evening)


def _played(record: Record) -> int:
    return record.rubbers + RUBBERS_IN_AN_EVENING * len(record.totalled)


def _figure(record: Record, sort: Sort, per_evening: bool) -> float | None:
    if sort is Sort.POINTS:
        return record.net
    return share_won(record) if sort is Sort.SHARE else average(record, per_evening=per_evening)


@dataclass(frozen=True, slots=True)
class LeagueTable:
    """All that one league's results in one period came to."""

    league: League
    name: str
    """Empty unless the period has more than one league."""
    standings: Standings
    ranking: Ranking

    @property
    def leaders(self) -> list[Record]:
        """Those who are first on points, in whatever order the table is shown."""
        if self.ranking.sort is Sort.POINTS:
            return self.ranking.leaders
        return rank(self.standings.players, least=self.ranking.least).leaders


def named_leagues(results: Iterable[Result]) -> list[tuple[League, str, list[Result]]]:
    """The results whose points may be added together, the league that was played last first.

    A league that is alone needs no name.
    """
    leagues: dict[League, list[Result]] = {}
    for league, played in groupby(results, attrgetter("rules.league")):
        leagues[league] = leagues.pop(league, [])
        leagues[league] += played
    return [
        (league, words.league_name(league) if len(leagues) > 1 else "", leagues[league])
        for league in reversed(leagues)
    ]


def league_tables(
    pad: Pad,
    period: Period,
    results: Iterable[Result],
    sort: Sort = Sort.POINTS,
    only: League | None = None,
) -> list[LeagueTable]:
    """A table for each league in a period's results. Everyone has a place in a single evening."""
    least = 0 if period.span is Span.EVENING else pad.least_rubbers
    tables = []
    for league, name, played in named_leagues(results):
        if only in (None, league):
            table = standings(played)
            tables.append(LeagueTable(league, name, table, rank(table.players, sort, least)))
    return tables
