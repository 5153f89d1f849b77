"""Which of a pad's rubbers go on a sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from scorepad.pad import clock
from scorepad.pad.db.database import Database
from scorepad.pad.logic.records import Pad, PastResult, Rubber, local_time
from scorepad.pad.logic.tallies import number_among
from scorepad.pad.queries.pads import read_rubber
from scorepad.pad.queries.results import read_evenings, read_past_results, read_results
from scorepad.pad.queries.rubbers import Selection, read_rubbers
from scorepad.paper.logic.sheet import Numbered


@dataclass(frozen=True, slots=True)
class Scope:
    """Some evenings, or one rubber of one evening. A date that is missing sets no limit."""

    first: date | None = None
    last: date | None = None
    rubber: Rubber | None = None

    @property
    def evening(self) -> date | None:
        return self.first if self.first == self.last else None


def one_rubber(database: Database, pad: Pad, rubber_id: int) -> Scope:
    rubber = read_rubber(database, pad, rubber_id)
    return Scope(rubber.evening, rubber.evening, rubber)


def latest_evenings(database: Database, pad: Pad, most: int) -> list[date]:
    """The evenings that have deals or past results, newest first. None is in the future."""
    now = clock.now()
    today = max(local_time(now, pad.time_zone).date(), pad.evening_at(now))
    return [day for day in reversed(read_evenings(database, pad)) if day <= today][:most]


def latest_play(database: Database, pad: Pad) -> Scope:
    """The latest evening with any play or, before the first deal, the rubber on the table."""
    for day in latest_evenings(database, pad, 1):
        return Scope(day, day)
    return one_rubber(database, pad, pad.current_rubber_id)


def past_results_in(database: Database, pad: Pad, scope: Scope) -> list[PastResult]:
    if scope.rubber:
        return []
    return read_past_results(database, pad, Selection(scope.first, scope.last))


def _rubbers_between(
    database: Database, pad: Pad, first: date | None, last: date | None
) -> Iterator[Numbered]:
    rubbers = read_rubbers(database, pad, Selection(first, last))
    for _, of_one_evening in groupby(rubbers, lambda rubber: rubber.evening):
        yield from enumerate(of_one_evening, start=1)


def rubbers_in(database: Database, pad: Pad, scope: Scope) -> Iterable[Numbered]:
    """A rubber that is asked for by itself is given even if it is struck out or has no deal."""
    if scope.rubber is None:
        return _rubbers_between(database, pad, scope.first, scope.last)
    evening = read_results(database, pad, Selection(scope.first, scope.last))
    return [(number_among(evening, scope.rubber), scope.rubber)]
