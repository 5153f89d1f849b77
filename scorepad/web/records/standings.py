"""Standings for an evening, a year or all time. An evening's page also says who pays whom."""

from dataclasses import dataclass
from datetime import date

from flask import Blueprint, abort, render_template, request

from scorepad.language import _
from scorepad.pad.records import Pad, local_time
from scorepad.reports import words
from scorepad.reports.chart import charts
from scorepad.reports.evening import ending, money
from scorepad.reports.periods import Period, Span, beside, latest, season_of
from scorepad.reports.ranking import LeagueTable, Sort, league_tables
from scorepad.reports.standings import Standings, signed, standings
from scorepad.storage import clock
from scorepad.storage.reading import read_rubbers
from scorepad.storage.results import read_evenings, read_results
from scorepad.web.core.link import PAD, current_pad, database, viewable
from scorepad.whist.rules import League

blueprint = Blueprint("standings", __name__)
blueprint.add_app_template_filter(signed)
blueprint.add_app_template_filter(money)


@dataclass(frozen=True, slots=True)
class Asked:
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
        league = {"league": self.league.value} if self.league else {}
        sort = {} if self.sort is Sort.POINTS else {"sort": self.sort.value}
        return self.period.query | league | sort


def asked_standings(*, whole_season: bool = False) -> Asked:
    """Read `period` or `evening`, `league` and `sort`. A value that means nothing gives a 404.

    With no period, it is the evening at the table if that is the latest with a result, and
    otherwise the season of the latest result. `whole_season` makes it that season in any case.
    """
    pad = current_pad()
    evenings = read_evenings(database(), pad)
    try:
        period = _named_period(pad) or _latest_period(pad, evenings, whole_season=whole_season)
        league = League(name) if (name := request.args.get("league")) else None
        sort = Sort(request.args.get("sort") or Sort.POINTS)
    except (ValueError, OverflowError):
        abort(404)
    results = read_results(database(), pad, period.selection)
    tables = league_tables(pad, period, results, sort, league)
    return Asked(period, league, sort, tables, _is_over(pad, period), evenings)


def today(pad: Pad) -> date:
    return local_time(clock.now(), pad.time_zone).date()


def _named_period(pad: Pad) -> Period | None:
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


@blueprint.get(PAD + "/standings")
@viewable
def index() -> str:
    pad, asked = current_pad(), asked_standings()
    period = asked.period
    table = asked.tables[0].standings if asked.tables else standings([])
    evening = []
    if period.span is Span.EVENING:
        evening = list(read_rubbers(database(), pad, period.selection))
    earlier, later = beside(period, asked.evenings)
    return render_template(
        "records/standings/index.html",
        period=period,
        choices=_choices(pad, period),
        table=table,
        charts=charts(table),
        ending=ending(pad, evening, table) if evening else None,
        winners=_winners(table, is_over=asked.is_over) if evening else "",
        earlier=earlier,
        later=later,
        query_for=lambda period: period.query,
    )


def _is_over(pad: Pad, period: Period) -> bool:
    tonight = pad.evening_at(clock.now())
    if period.span is Span.EVENING:
        return pad.finished or not period.day == pad.evening == tonight
    return period.last < tonight


def _winners(table: Standings, *, is_over: bool) -> str:
    """Who has won an evening, or is winning it. Nobody has until a rubber is won."""
    best = [record for record in table.players if record.rank == 1]
    if not table.outcomes:
        return ""
    if len(best) == len(table.players):
        return _("The evening ends level.") if is_over else _("So far, everyone is level.")
    *others, last = (record.name for record in best)
    names = _("%(others)s and %(last)s", others=", ".join(others), last=last) if others else last
    says = {"names": names, "points": words.rubber_points(best[0].net)}
    if is_over and len(best) == 1:
        return _("%(names)s wins the evening, with %(points)s.", **says)
    if is_over:
        return _("%(names)s win the evening together, with %(points)s each.", **says)
    if len(best) == 1:
        return _("%(names)s is winning the evening, with %(points)s.", **says)
    return _("%(names)s are winning the evening, with %(points)s each.", **says)


def _choices(pad: Pad, shown: Period) -> list[tuple[str, str, bool]]:
    """Each button's words, its `period`, and whether that is the one shown."""
    is_over = pad.evening_at(clock.now()) != pad.evening
    tonight = _("Latest evening") if is_over else _("Tonight")
    return [
        (tonight, "tonight", shown == Period(Span.EVENING, pad.evening)),
        (str(shown.day.year), str(shown.day.year), shown.span is Span.YEAR),
        (_("All time"), "all", shown.span is Span.ALL),
    ]
