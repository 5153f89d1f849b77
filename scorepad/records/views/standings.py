"""Standings for an evening, a season or all time."""

from dataclasses import dataclass
from datetime import date

from flask import Blueprint, Response, abort, render_template, request

from scorepad.pad import clock
from scorepad.pad.logic.records import Pad
from scorepad.pad.queries.results import count_results, read_evenings, read_results
from scorepad.pad.queries.rubbers import Selection
from scorepad.records.logic import columns
from scorepad.records.logic.chart import season_chart
from scorepad.records.logic.evening import is_over
from scorepad.records.logic.periods import Period, Span, by_season, latest, season_of
from scorepad.records.logic.ranking import RUBBERS_IN_AN_EVENING, LeagueTable, Sort, league_tables
from scorepad.records.logic.standings import game_of
from scorepad.records.logic.standings_csv import write_standings
from scorepad.web import language
from scorepad.web.download import asked_separator, csv_file
from scorepad.web.errors import TooManyResults
from scorepad.web.language import _
from scorepad.web.link import PAD, current_pad, current_rubber, database, viewable
from scorepad.web.long_jobs import begin_long_job
from scorepad.whist.rules import League

pages = Blueprint("standings", __name__)

MOST_RESULTS = 50_000
"""Ten years of weekly play at twenty tables, or four centuries at one."""
MANY_RESULTS = 5_000
"""Adding up more is a long job."""


@dataclass(frozen=True, slots=True)
class AskedStandings:
    """The standings that a request's query names."""

    period: Period
    league: League | None
    sort: Sort
    tables: list[LeagueTable]
    """One for each league that was played, the latest first, or only the league asked for."""
    is_over: bool
    """The period has ended, so that its leaders are its winners."""
    evenings: list[date]
    """Every evening of the pad that has a result, oldest first."""

    @property
    def query(self) -> dict[str, str]:
        """The arguments that ask for the same again."""
        return self.query_for(self.period)

    def query_for(self, period: Period) -> dict[str, str]:
        """The same league and order in any period, except that other evenings go by points."""
        league = {"league": self.league.value} if self.league else {}
        is_kept = period.span is not Span.EVENING or period is self.period
        sort = {"sort": self.sort.value} if is_kept and self.sort is not Sort.POINTS else {}
        return period.query | league | sort


def begin_adding_up(selection: Selection) -> None:
    """Refuse more results than a small server has room for. Many of them make a long job."""
    results = sum(count_results(database(), current_pad(), selection))
    if results > MOST_RESULTS:
        raise TooManyResults(MOST_RESULTS)
    if results > MANY_RESULTS:
        begin_long_job()


def asked_standings(*, whole_season: bool = False) -> AskedStandings:
    """Read `period` or `evening`, `league` and `sort`. A value that means nothing gives a 404.

    With no period, it is the evening at the table if that is the latest with a result, and
    otherwise the season of the latest result. `whole_season` makes it that season in any case.
    """
    pad = current_pad()
    evenings = read_evenings(database(), pad)
    try:
        period = named_period(pad) or _latest_period(pad, evenings, whole_season=whole_season)
        league = League(name) if (name := request.args.get("league")) else None
        sort = Sort(request.args.get("sort") or Sort.POINTS)
    except (ValueError, OverflowError):
        abort(404)
    begin_adding_up(selection := Selection(period.first, period.last))
    results = read_results(database(), pad, selection)
    language.game.set(game_of(results))
    tables = league_tables(pad, period, results, sort, league)
    return AskedStandings(period, league, sort, tables, _is_over(pad, period), evenings)


def today(pad: Pad) -> date:
    """The group's date. It stays the evening's own while play goes on past midnight."""
    return pad.evening_at(clock.now())


def named_period(pad: Pad) -> Period | None:
    evening, period = request.args.get("evening"), request.args.get("period")
    if evening:
        return Period(Span.EVENING, date.fromisoformat(evening))
    if period in ("tonight", "all"):
        return Period(Span.ALL if period == "all" else Span.EVENING, pad.evening)
    return season_of(pad, date(int(period), pad.season_month, 1)) if period else None


def _latest_period(pad: Pad, evenings: list[date], *, whole_season: bool) -> Period:
    day = latest(evenings, today(pad)) or pad.evening
    if day == pad.evening and not whole_season:
        return Period(Span.EVENING, day)
    return season_of(pad, day)


def _is_over(pad: Pad, period: Period) -> bool:
    if period.span is Span.EVENING:
        return is_over(pad, current_rubber(), period.day, clock.now())
    return period.last < today(pad)


@pages.get(PAD + "/standings")
@viewable
def index() -> str:
    pad, asked = current_pad(), asked_standings()
    return render_template(
        "records/standings/index.html",
        asked=asked,
        choices=_choices(pad, asked),
        seasons=[season for season, _days in by_season(pad, asked.evenings, lambda day: day)],
        columns=columns,
        chart_of=season_chart,
        RUBBERS_IN_AN_EVENING=RUBBERS_IN_AN_EVENING,
    )


@pages.get(PAD + "/standings.csv")
@viewable
def csv() -> Response:
    separator = asked_separator()
    asked = asked_standings()
    name = ["whist", "standings", *asked.period.query.values()]
    return csv_file(write_standings(asked.tables, separator), name)


def _choices(pad: Pad, asked: AskedStandings) -> list[tuple[str, Period]]:
    """The periods that have a button: the latest evening, the season in view, and all time."""
    shown, day = asked.period, latest(asked.evenings, today(pad)) or pad.evening
    is_tonight = day == today(pad)
    season = season_of(pad, day if shown.span is Span.ALL else shown.day)
    all_time = Period(Span.ALL, day)
    return [
        (_("Tonight") if is_tonight else _("Latest evening"), Period(Span.EVENING, day)),
        (season.label, season),
        (all_time.label, all_time),
    ]
