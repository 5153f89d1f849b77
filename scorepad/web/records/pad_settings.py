"""The group's name, stake and time zone."""

import re
from decimal import Decimal

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField, StringField, ValidationError

from scorepad.language import _
from scorepad.pad.errors import Stale
from scorepad.pad.history import settings_of
from scorepad.pad.names import tidy
from scorepad.reports.evening import money
from scorepad.storage.pad_settings import change_settings
from scorepad.storage.pads import known_zone
from scorepad.web.core.errors import status_for
from scorepad.web.core.forms import Form, is_pad_name
from scorepad.web.core.link import PAD, current_pad, database
from scorepad.web.core.sender import edited_meanwhile, sent_write
from scorepad.web.records.time_zones import zone_choices, zone_name

blueprint = Blueprint("pad_settings", __name__)

# Two decimals at most, so "1,000" is refused rather than guessed at.
_AMOUNT = re.compile(r"[0-9]{1,6}([.,][0-9]{0,2})?|[.,][0-9]{1,2}")


class SettingsForm(Form):
    name = StringField(validators=[is_pad_name])
    stake = StringField(filters=[lambda typed: (typed or "").strip()])
    time_zone = SelectField(validate_choice=False)

    def validate_stake(self, field: StringField) -> None:
        if field.data and not _AMOUNT.fullmatch(field.data):
            raise ValidationError(
                _("Write the stake as a number only, with at most two decimals, such as 0.50.")
            )

    def validate_time_zone(self, field: SelectField) -> None:
        if field.data and not known_zone(field.data):
            raise ValidationError(_("Choose a time zone from the list."))

    @property
    def amount(self) -> Decimal | None:
        return Decimal(self.stake.data.replace(",", ".")) if self.stake.data else None


@blueprint.get(PAD + "/settings")
def index() -> str:
    pad = current_pad()
    stake = money(pad.stake) if pad.stake else ""
    return _page(SettingsForm(name=pad.name, stake=stake, time_zone=pad.time_zone))


@blueprint.post(PAD + "/settings")
def save() -> ResponseReturnValue:
    form = SettingsForm()
    if not form.validate():
        return _page(form), 400
    name, time_zone = tidy(form.name.data or ""), known_zone(form.time_zone.data)
    try:
        change_settings(
            database(),
            current_pad(),
            name=name,
            time_zone=time_zone,
            stake=form.amount,
            write=sent_write(),
        )
    except Stale as stale:
        for field, value in stale.stored.items():
            shown = money(value) if isinstance(value, Decimal) else value
            if field == "time_zone" and value:
                shown = zone_name(str(value))
            form[field].errors = [edited_meanwhile(stale, shown)]
        return _page(form), status_for(stale)
    flash(_("Saved."))
    return redirect(url_for(".index"), 303)


def _page(form: SettingsForm) -> str:
    form.time_zone.choices = [
        ("", _("As the computer that runs Scorepad")),
        *zone_choices(current_pad().time_zone),
    ]
    return render_template(
        "records/pad_settings/index.html", form=form, shown=settings_of(current_pad())
    )
