"""Each season's ranking, from which the champions and a player's places are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.tallies import Result
from scorepad.records.logic.periods import Period, by_season
from scorepad.records.logic.ranking import Ranking, rank
from scorepad.records.logic.standings import player_records


@dataclass(frozen=True, slots=True)
class Season:
    period: Period
    ranking: Ranking
    """By points."""
    is_over: bool
    """Its leaders are its champions."""


def seasons(pad: Pad, results: Sequence[Result], tonight: date) -> list[Season]:
    """The seasons of one league's results that have begun, the latest first."""
    return [
        Season(period, rank(player_records(played), least=pad.least_rubbers), period.last < tonight)
        for period, played in by_season(pad, results, attrgetter("evening"))
        if period.first <= tonight
    ][::-1]
