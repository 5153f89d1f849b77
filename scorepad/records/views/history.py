"""The evenings by month, one evening with its rubbers, and one rubber by itself."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField, ValidationError

from scorepad.pad import clock
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.records import OnTable, Rubber
from scorepad.pad.logic.writes import digest
from scorepad.pad.queries.rubbers import Selection
from scorepad.records.logic import history as report
from scorepad.records.logic.evening import Evening, as_text
from scorepad.records.logic.filing import file_rubber, note_and_date, restore_rubber, strike_rubber
from scorepad.records.logic.standings import game_of
from scorepad.records.queries.evening_list import (
    EveningsPage,
    evenings_page,
    read_days,
    read_in_full,
)
from scorepad.records.views.filing_form import FilingForm
from scorepad.records.views.standings import begin_adding_up
from scorepad.web import language
from scorepad.web.errors import status_for
from scorepad.web.forms import DayField, Form, is_not_before_first
from scorepad.web.language import _
from scorepad.web.link import (
    PAD,
    RUBBER,
    current_pad,
    current_table,
    database,
    pad_rubber,
    players_by_name,
    viewable,
)
from scorepad.web.sender import edited_meanwhile, sent_write
from scorepad.web.words import words

pages = Blueprint("history", __name__)
pages.add_app_template_filter(game_of)
pages.add_app_template_global(report.headline)
pages.add_app_template_global(report.worth)
pages.add_app_template_global(report.totals, "totals_in")

EVENINGS_AT_FIRST = 8
"""The first page is opened every week, so it is kept short."""
EVENINGS_PER_PAGE = 130
RESULTS_PER_PAGE = 20
"""A file without dates puts years of rubbers into one evening, which then takes many pages."""


class FilterForm(Form):
    player = SelectField(validate_choice=False)
    first = DayField(name="from")
    last = DayField(name="to", validators=[is_not_before_first])
    before = DayField()

    def __init__(self) -> None:
        super().__init__(request.args)
        players = players_by_name()
        self.names = {str(player.id): player.name for player in players}
        self.player.choices = [("", _("Anyone")), *self.names.items()]

    def validate_player(self, field: SelectField) -> None:
        if field.data and field.data not in self.names:
            raise ValidationError(_("That player is no longer in this pad."))

    def validate_before(self, field: DayField) -> None:
        if field.data == date.min:
            raise ValidationError(_("Write the year in full, such as 2025."))

    @property
    def selection(self) -> Selection:
        player_id, last = int(self.player.data) if self.player.data else None, self.last.data
        if self.before.data:
            last = min(last or date.max, self.before.data - timedelta(days=1))
        return Selection(self.first.data, last, player_id, struck=True)

    @property
    def query(self) -> dict[str, str]:
        fields = self.player, self.first, self.last
        return {field.name: str(field.data) for field in fields if field.data}

    @property
    def summary(self) -> list[str]:
        """What the list is narrowed to."""
        first, last = self.first.data, self.last.data
        said = (
            self.names.get(self.player.data),
            first and _("From %(date)s", date=words.short_date(first)),
            last and _("To %(date)s", date=words.short_date(last)),
        )
        return [part for part in said if part]


@pages.get(PAD + "/history")
@viewable
def index() -> ResponseReturnValue:
    form, page = FilterForm(), EveningsPage()
    after_id = request.args.get("after", type=int)
    narrowed = bool(after_id or form.query or form.before.data)
    if form.validate():
        chosen = form.selection
        if after_id:
            until = _last_day_after(pad_rubber(after_id))
            chosen = replace(chosen, last=min(chosen.last or until, until))
        most = EVENINGS_PER_PAGE if narrowed else EVENINGS_AT_FIRST
        page = evenings_page(database(), current_table(), chosen, clock.now(), most)
    html = render_template(
        "records/history/index.html",
        form=form,
        page=page,
        narrowed=narrowed,
        by_month=_by_month,
        whole_year=_whole_year,
    )
    return html, 400 if form.errors else 200


def _last_day_after(rubber: Rubber) -> date:
    """The list is newest first, so what comes after a rubber was played before it."""
    [its] = read_days(database(), current_table(), [rubber.evening], clock.now())
    has_earlier = any(each.is_past or each.id < rubber.id for each in its.results)
    return rubber.evening if has_earlier else rubber.evening - timedelta(days=1)


def _whole_year(year: int) -> dict[str, str]:
    return {"from": f"{year:04}-01-01", "to": f"{year:04}-12-31"}


def _by_month(evenings: Iterable[Evening]) -> Iterable[tuple[date, Iterable[Evening]]]:
    return groupby(evenings, lambda each: each.day.replace(day=1))


@pages.get(PAD + "/evenings/<day>")
@viewable
def evening(day: str) -> str:
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        abort(404)
    begin_adding_up(Selection(asked, asked))
    table, start = current_table(), max(request.args.get("start", 0, type=int), 0)
    [shown] = read_days(database(), table, [asked], clock.now())
    end = start + RESULTS_PER_PAGE
    played = read_in_full(database(), table.pad, shown.results[start:end])
    language.game.set(game_of(shown.results))
    return _render(
        "evening",
        table,
        evening=shown,
        played=played,
        text=as_text(table.pad, shown, played if len(played) == len(shown.results) else ()),
        next_start=end if end < len(shown.results) else None,
    )


@pages.get(RUBBER)
@viewable
def rubber(rubber_id: int) -> str:
    shown = pad_rubber(rubber_id)
    return _rubber_page(shown, FilingForm(obj=shown))


@pages.post(RUBBER)
def file(rubber_id: int) -> ResponseReturnValue:
    shown = pad_rubber(rubber_id)
    form = FilingForm(obj=shown)
    if not form.validate():
        return _rubber_page(shown, form), 400
    evening, note = form.evening.data or shown.evening, tidy(form.note.data or "")
    fingerprint = f"file rubber {rubber_id} {digest(evening, note)}"
    try:
        with editing(database(), current_pad()) as draft:
            has_left = draft.apply_unless_duplicate(
                sent_write(), fingerprint, file_rubber, rubber_id, evening, note
            )
    except Stale as stale:
        for name, value in stale.stored.items():
            form[name].errors = [edited_meanwhile(stale, value)]
        return _rubber_page(shown, form), status_for(stale)
    if has_left:
        return _back(rubber_id, _("Saved. The latest rubber is back on the table."))
    return _back(rubber_id, _("Saved."))


@pages.post(RUBBER + "/strike")
def strike(rubber_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad()) as draft:
        draft.apply_unless_duplicate(
            sent_write(), f"strike rubber {rubber_id}", strike_rubber, rubber_id
        )
    return _back(rubber_id)


@pages.post(RUBBER + "/restore")
def restore(rubber_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad()) as draft:
        draft.apply_unless_duplicate(
            sent_write(), f"restore rubber {rubber_id}", restore_rubber, rubber_id
        )
    if pad_rubber(rubber_id).struck:
        return _back(rubber_id)
    return _back(rubber_id, _("The rubber is restored, and counts again."))


def _rubber_page(shown: Rubber, form: FilingForm) -> str:
    table = current_table()
    [its_evening] = read_days(database(), table, [shown.evening], clock.now())
    return _render("rubber", table, evening=its_evening, rubber=shown, form=form)


def _render(page: str, table: OnTable, **shown: object) -> str:
    """Either page draws its rubbers with `rubber_section.html`."""
    return render_template(
        f"records/history/{page}.html",
        on_table=table.rubber,
        corrections_of=report.corrections,
        note_and_date=note_and_date,
        FilingForm=FilingForm,
        **shown,
    )


def _back(rubber_id: int, message: str = "") -> ResponseReturnValue:
    if message:
        flash(message)
    return redirect(url_for(".rubber", rubber_id=rubber_id), 303)
