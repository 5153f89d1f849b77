"""Standings for an evening, a year or all time. An evening's page also says who pays whom."""

from datetime import date

from flask import Blueprint, abort, render_template, request

from scorepad.language import _
from scorepad.pad.records import Pad
from scorepad.reports import words
from scorepad.reports.chart import charts
from scorepad.reports.evening import ending, money
from scorepad.reports.periods import Period, Span, neighbours
from scorepad.reports.standings import Standings, signed, standings
from scorepad.storage import clock
from scorepad.storage.reading import read_rubbers
from scorepad.web.core.link import PAD, current_pad, database, viewable

blueprint = Blueprint("standings", __name__)
blueprint.add_app_template_filter(signed)
blueprint.add_app_template_filter(money)


@blueprint.get(PAD + "/standings")
@viewable
def index() -> str:
    pad = current_pad()
    period = _asked_period(pad)
    rubbers = read_rubbers(database(), pad, period.selection)
    # Only an evening's rubbers are kept in memory. Longer periods are added up as they are read.
    evening = list(rubbers) if period.span is Span.EVENING else []
    table = standings(evening or rubbers)
    earlier, later = neighbours(database(), pad, period)
    return render_template(
        "records/standings/index.html",
        period=period,
        choices=_choices(pad, period),
        table=table,
        charts=charts(table),
        ending=ending(pad, evening, table) if evening else None,
        winners=_winners(table, is_over=_is_over(pad, period.day)) if evening else "",
        earlier=earlier,
        later=later,
        query_for=_query_for,
    )


def _is_over(pad: Pad, evening: date) -> bool:
    return pad.finished or not evening == pad.evening == pad.evening_at(clock.now())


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


def _asked_period(pad: Pad) -> Period:
    evening, period = request.args.get("evening"), request.args.get("period") or "tonight"
    try:
        if evening:
            return Period(Span.EVENING, date.fromisoformat(evening))
        if period in ("tonight", "all"):
            return Period(Span.ALL if period == "all" else Span.EVENING, pad.evening)
        return Period(Span.YEAR, date(int(period), 1, 1))
    except (ValueError, OverflowError):
        abort(404)


def _query_for(period: Period) -> dict[str, str]:
    if period.span is Span.EVENING:
        return {"evening": period.day.isoformat()}
    return {"period": str(period.day.year) if period.span is Span.YEAR else "all"}


def _choices(pad: Pad, shown: Period) -> list[tuple[str, str, bool]]:
    """Each button's words, its `period`, and whether that is the one shown."""
    is_over = pad.evening_at(clock.now()) != pad.evening
    tonight = _("Latest evening") if is_over else _("Tonight")
    return [
        (tonight, "tonight", shown == Period(Span.EVENING, pad.evening)),
        (str(shown.day.year), str(shown.day.year), shown.span is Span.YEAR),
        (_("All time"), "all", shown.span is Span.ALL),
    ]
