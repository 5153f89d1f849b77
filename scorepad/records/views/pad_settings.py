"""Settings: the stake, seasons, name and time zone, and the way to all else."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField, StringField, ValidationError

from scorepad.pad import clock
from scorepad.pad.editing import editing
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.records import Pad, known_zone
from scorepad.pad.logic.writes import digest
from scorepad.pad.queries.rubbers import Selection
from scorepad.records.logic.settings import (
    Reach,
    Settings,
    change,
    has_had_stake,
    settings_of,
    settled_until,
)
from scorepad.records.queries.evenings import read_latest_evenings
from scorepad.records.views.time_zones import zone_choices, zone_name
from scorepad.web.errors import status_for
from scorepad.web.forms import Form, is_pad_name, one_of
from scorepad.web.language import _
from scorepad.web.link import PAD, current_link, current_pad, database, viewable
from scorepad.web.messages import message_for
from scorepad.web.sender import edited_meanwhile, now_shown, sent_write
from scorepad.web.words import words
from scorepad.web.words.figures import money

pages = Blueprint("pad_settings", __name__)

# Two decimals at most, so "1,000" is refused rather than guessed at.
_AMOUNT = re.compile(r"[0-9]{1,6}([.,][0-9]{0,2})?|[.,][0-9]{1,2}")
_MONTHS = range(1, 13)


class SettingsForm(Form):
    name = StringField(validators=[is_pad_name])
    stake = StringField(filters=[lambda typed: (typed or "").strip()])
    reach = one_of(Reach, Reach.UNSETTLED)
    season_month = SelectField(validate_choice=False)
    least_rubbers = StringField()
    time_zone = SelectField(validate_choice=False)

    def validate_stake(self, field: StringField) -> None:
        if field.data and not _AMOUNT.fullmatch(field.data):
            raise ValidationError(
                _("Write the stake as a number only, with at most two decimals, such as 0.50.")
            )

    def validate_season_month(self, field: SelectField) -> None:
        if field.data is not None and field.data not in map(str, _MONTHS):
            raise ValidationError(_("Choose a month from the list."))

    def validate_least_rubbers(self, field: StringField) -> None:
        typed, most = (field.data or "").strip() or "0", limits.LEAST_RUBBERS
        if not re.fullmatch("[0-9]{1,9}", typed) or int(typed) > most:
            raise ValidationError(_("Write a whole number from 0 to %(most)s.", most=most))

    def validate_time_zone(self, field: SelectField) -> None:
        if field.data and not known_zone(field.data):
            raise ValidationError(_("Choose a time zone from the list."))

    @property
    def amount(self) -> Decimal | None:
        return Decimal(self.stake.data.replace(",", ".")) if self.stake.data else None

    def number(self, name: str) -> int | None:
        """The field's whole number, or None if it was not sent at all."""
        return None if self[name].data is None else int(self[name].data.strip() or 0)


@pages.get(PAD + "/settings")
@viewable
def index() -> str:
    if not current_link().can_score:
        return render_template("records/pad_settings/index.html")
    pad = current_pad()
    stake = money(pad.stake) if pad.stake else ""
    as_typed = {"stake": stake, "least_rubbers": pad.least_rubbers or ""}
    return _page(SettingsForm(data=settings_of(pad) | as_typed))


@pages.post(PAD + "/settings")
def save() -> ResponseReturnValue:
    form = SettingsForm()
    if not form.validate():
        return _page(form), 400
    basic = tidy(form.name.data or ""), known_zone(form.time_zone.data), form.amount
    reach = Reach(form.reach.data or Reach.UNSETTLED)
    further = form.number("season_month"), form.number("least_rubbers"), reach
    chosen = Settings(*basic, *further)
    fingerprint = (
        f"change settings {digest(*basic, *(() if chosen == Settings(*basic) else further))}"
    )
    try:
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(sent_write(), fingerprint, change, chosen)
    except Stale as stale:
        if "latest" in stale.stored:
            now_shown(stale.stored)
            problem = _("Not saved: the latest evening is now another one. Choose again.")
            return _page(form, problem), status_for(stale)
        for field, value in stale.stored.items():
            form[field].errors = [edited_meanwhile(stale, _in_words(field, value))]
        return _page(form, "" if stale.stored else message_for(stale)), status_for(stale)
    flash(_("Saved."))
    return redirect(url_for(".index"), 303)


def _in_words(field: str, value: object) -> object:
    if field == "time_zone" and value:
        return zone_name(str(value))
    if field == "season_month":
        return words.month_name(int(str(value)))
    return money(value) if isinstance(value, Decimal) else value


def _stakes(pad: Pad) -> Iterator[tuple[str, str]]:
    """When each stake held, and what it was. The newest is first."""
    spans = [*pad.earlier_stakes, (date.max, pad.stake)]
    for index, (last, stake) in reversed(list(enumerate(spans))):
        after = words.short_date(spans[index - 1][0]) if index else ""
        if last == date.max:
            when = _("After %(date)s", date=after)
        elif index:
            when = _("After %(date)s, up to %(last)s", date=after, last=words.short_date(last))
        else:
            when = _("Up to %(last)s", last=words.short_date(last))
        yield when, money(stake) if stake else _("No stake")


def _page(form: SettingsForm, problem: str = "") -> str:
    pad, now = current_pad(), clock.now()
    form.time_zone.choices = [
        ("", _("As the computer that runs Scorepad")),
        *zone_choices(pad.time_zone),
    ]
    form.season_month.choices = [(month, words.month_name(month)) for month in _MONTHS]
    played = read_latest_evenings(database(), pad, Selection(last=pad.last_day(now)), 2)
    latest = played[0] if played else None
    return render_template(
        "records/pad_settings/index.html",
        form=form,
        problem=problem,
        shown=settings_of(pad) | {"latest": latest},
        is_first_stake=not has_had_stake(pad),
        latest=latest,
        settled=[day for day in played if day <= settled_until(pad, now, played[0])],
        stakes=list(_stakes(pad)) if pad.earlier_stakes else [],
        Reach=Reach,
    )
