"""The club's season of drives: its table, and the list of its drives."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorepad.drives.logic.scores import DriveSummary
from scorepad.drives.queries.drives import read_drive_dates, read_summaries
from scorepad.drives.views.setup_form import is_whole_number
from scorepad.drives.words import season_words
from scorepad.drives.words.listed import newest_first
from scorepad.drives.words.season import Order, SeasonTable, season_table
from scorepad.pad.logic.records import Player
from scorepad.pad.queries.pads import read_players
from scorepad.pad.queries.rubbers import ALL_THAT_COUNT
from scorepad.records.logic.periods import Period, Span, by_season, latest, season_of
from scorepad.records.views.standings import named_period, today
from scorepad.web.download import asked_separator, csv_file
from scorepad.web.forms import Form
from scorepad.web.link import PAD, current_pad, database, viewable

pages = Blueprint("drive_season", __name__)

MOST_DRIVES = 999
LISTED_OF_ALL_TIME = 20
"""A season lists all its drives. For all time, the history has the rest."""


class NumberForm(Form):
    number = StringField(validators=[is_whole_number(1, MOST_DRIVES, optional=True)])

    @property
    def chosen(self) -> int | None:
        return int(self.number.data) if self.number.data and not self.errors else None


@dataclass(frozen=True, slots=True)
class SeasonInView:
    """The table that a request's `period`, `sort` and `number` name."""

    period: Period
    number: int | None
    table: SeasonTable
    drives: list[DriveSummary]
    players: dict[int, Player]
    seasons: list[Period]
    """Each that has a drive, and the one in view. The latest is first."""

    def query_for(self, period: Period) -> dict[str, str]:
        """The same order in any period."""
        order = self.table.order
        sort = {} if order is Order.TOTAL else {"sort": order.value}
        return period.query | sort | ({"number": str(self.number)} if self.number else {})


def _in_view(number: int | None) -> SeasonInView:
    """A period or an order that means nothing gives a 404, as in the standings."""
    pad = current_pad()
    days = list(read_drive_dates(database(), pad, ALL_THAT_COUNT).values())
    usual = season_of(pad, latest(days, today(pad)) or min(days, default=today(pad)))
    try:
        period = named_period(pad) or usual
        order = Order(request.args.get("sort") or Order.TOTAL)
    except (ValueError, OverflowError):
        abort(404)
    drives = read_summaries(database(), pad, period.first, period.last)
    in_view = period if period.span is Span.YEAR else usual
    seasons = [s for s, _days in by_season(pad, sorted([*days, in_view.day]), lambda day: day)]
    table, players = season_table(drives, order, number), read_players(database(), pad)
    return SeasonInView(period, number, table, drives, players, seasons[::-1])


@pages.get(PAD + "/drives")
@viewable
def index() -> ResponseReturnValue:
    form = NumberForm(request.args)
    status = 200 if form.validate() else 400
    asked = _in_view(form.chosen)
    page = render_template(
        "drives/lists/season.html",
        asked=asked,
        form=form,
        all_time=Period(Span.ALL, asked.period.day),
        is_over=asked.period.last < today(current_pad()),
        drives=newest_first(asked.drives, asked.players),
        said=season_words,
        LISTED_OF_ALL_TIME=LISTED_OF_ALL_TIME,
    )
    return page, status


@pages.get(PAD + "/drives/season.csv")
@viewable
def csv() -> ResponseReturnValue:
    form = NumberForm(request.args)
    if not form.validate():
        return index()
    separator, asked = asked_separator(), _in_view(form.chosen)
    name = ["whist", "drives", *asked.period.query.values()]
    return csv_file(season_words.write_season(asked.table, asked.players, separator), name)
