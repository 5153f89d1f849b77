"""Past rubbers by evening, and each one deal by deal."""

from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField, TextAreaField, ValidationError

from scorepad.language import _
from scorepad.pad import limits
from scorepad.pad.errors import Stale
from scorepad.pad.history import note_and_date
from scorepad.pad.names import tidy
from scorepad.pad.records import Rubber, local_time
from scorepad.reports import history as report
from scorepad.reports import words
from scorepad.storage import clock
from scorepad.storage.history import file_rubber, restore_rubber, strike_rubber
from scorepad.storage.players import players_by_name
from scorepad.storage.reading import Selection
from scorepad.web.core.errors import status_for
from scorepad.web.core.forms import DayField, Form, is_not_before_first
from scorepad.web.core.link import PAD, current_pad, database, pad_rubber, viewable
from scorepad.web.core.sender import edited_meanwhile, sent_write

blueprint = Blueprint("history", __name__)

RUBBER = PAD + "/rubbers/<int:rubber_id>"
# Earlier years are slips: a date box takes "25" as the year 0025.
FIRST_YEAR = 1900


class FilterForm(Form):
    player = SelectField(validate_choice=False)
    first = DayField(name="from")
    last = DayField(name="to", validators=[is_not_before_first])

    def __init__(self) -> None:
        super().__init__(request.args)
        players = players_by_name(database(), current_pad())
        self.names = {str(player.id): player.name for player in players}
        self.player.choices = [("", _("Anyone")), *self.names.items()]

    def validate_player(self, field: SelectField) -> None:
        if field.data and field.data not in self.names:
            raise ValidationError(_("That player is no longer in this pad."))

    @property
    def selection(self) -> Selection:
        player_id = int(self.player.data) if self.player.data else None
        return Selection(self.first.data, self.last.data, player_id, struck=True)

    @property
    def query(self) -> dict[str, str]:
        return {field.name: str(field.data) for field in self if field.data}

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


class FilingForm(Form):
    note = TextAreaField()
    evening = DayField()

    def validate_note(self, field: TextAreaField) -> None:
        if len(tidy(field.data or "")) > limits.NOTE_LENGTH:
            most = limits.NOTE_LENGTH
            raise ValidationError(_("A note can have at most %(most)s letters.", most=most))

    def validate_evening(self, field: DayField) -> None:
        pad = current_pad()
        today = max(local_time(clock.now(), pad.time_zone).date(), pad.evening)
        if field.data is None or field.data == field.object_data:
            return
        if field.data > today:
            raise ValidationError(_("That day has not come yet."))
        if field.data < date(FIRST_YEAR, 1, 1):
            raise ValidationError(_("Write the year in full, such as 2025."))


@blueprint.get(PAD + "/history")
@viewable
def index() -> ResponseReturnValue:
    form, page = FilterForm(), report.HistoryPage([], None)
    after_id = request.args.get("after", type=int)
    if form.validate():
        after = pad_rubber(after_id) if after_id else None
        page = report.history_page(database(), current_pad(), form.selection, after)
    narrowed = bool(after_id or form.query)
    html = render_template(
        "records/history/index.html", report=report, form=form, page=page, narrowed=narrowed
    )
    return html, 400 if form.errors else 200


@blueprint.get(RUBBER)
@viewable
def rubber(rubber_id: int) -> str:
    shown = pad_rubber(rubber_id)
    return _rubber_page(shown, FilingForm(obj=shown))


@blueprint.post(RUBBER)
def file(rubber_id: int) -> ResponseReturnValue:
    shown = pad_rubber(rubber_id)
    form = FilingForm(obj=shown)
    if not form.validate():
        return _rubber_page(shown, form), 400
    evening, note = form.evening.data or shown.evening, tidy(form.note.data or "")
    try:
        has_left = file_rubber(database(), current_pad(), rubber_id, evening, note, sent_write())
    except Stale as stale:
        for name, value in stale.stored.items():
            form[name].errors = [edited_meanwhile(stale, value)]
        return _rubber_page(shown, form), status_for(stale)
    if has_left:
        return _back(rubber_id, _("Saved. The latest rubber is back on the table."))
    return _back(rubber_id, _("Saved."))


@blueprint.post(RUBBER + "/strike")
def strike(rubber_id: int) -> ResponseReturnValue:
    strike_rubber(database(), current_pad(), rubber_id, sent_write())
    return redirect(url_for(".rubber", rubber_id=rubber_id), 303)


@blueprint.post(RUBBER + "/restore")
def restore(rubber_id: int) -> ResponseReturnValue:
    restore_rubber(database(), current_pad(), rubber_id, sent_write())
    if pad_rubber(rubber_id).struck:
        return redirect(url_for(".rubber", rubber_id=rubber_id), 303)
    return _back(rubber_id, _("The rubber is restored, and counts again."))


def _rubber_page(shown: Rubber, form: FilingForm) -> str:
    corrections = list(report.corrections(shown, current_pad().time_zone))
    return render_template(
        "records/history/rubber.html",
        report=report,
        rubber=shown,
        corrections=corrections,
        form=form,
        shown=note_and_date(shown),
    )


def _back(rubber_id: int, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".rubber", rubber_id=rubber_id), 303)
