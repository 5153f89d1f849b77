"""What the address asks to have printed, and on which paper."""

from datetime import date

from flask import request
from wtforms import Field, StringField, ValidationError

from scorepad.language import _
from scorepad.reports.sheet import Paper
from scorepad.reports.sheet_scope import Scope, latest_play, one_rubber
from scorepad.storage.errors import Refusal, Refused
from scorepad.web.forms import Form
from scorepad.web.link import current_pad, database
from scorepad.whist.rules import RULE_SETS, SHORT, Rules

_LETTER_REGIONS = {"US", "CA"}


def _date_in(field: Field) -> date | None:
    return date.fromisoformat(field.data) if field.data else None


def _is_date(_form: Form, field: Field) -> None:
    try:
        _date_in(field)
    except ValueError as error:
        message = _(
            "“%(typed)s” is not a date. Write the year, month and day, like 2025-04-03.",
            typed=field.data,
        )
        raise ValidationError(message) from error


def _paper_of_region() -> Paper:
    """The region of the browser's first language, such as the US of "en-US"."""
    _language, *subtags = (request.accept_languages.best or "").upper().split("-")
    return Paper.LETTER if _LETTER_REGIONS.intersection(subtags) else Paper.A4


class PaperForm(Form):
    paper = StringField(filters=[lambda typed: (typed or "").lower()])

    def validate_paper(self, field: Field) -> None:
        if field.data not in ("", *Paper):
            raise ValidationError(_("The paper can be A4 or Letter."))

    @property
    def chosen_paper(self) -> Paper:
        return Paper(self.paper.data) if self.paper.data in list(Paper) else _paper_of_region()

    @property
    def problem(self) -> str:
        return next((str(field.errors[0]) for field in self if field.errors), "")


class BlankSheetForm(PaperForm):
    rules = StringField()

    def validate_rules(self, field: Field) -> None:
        if field.data and field.data not in RULE_SETS:
            raise ValidationError(_("Scorepad has no such rules. Choose from the list."))

    @property
    def chosen_rules(self) -> Rules:
        return RULE_SETS.get(self.rules.data or "", SHORT)


class SheetForm(PaperForm):
    rubber = StringField()
    evening = StringField(validators=[_is_date])
    first = StringField(name="from", validators=[_is_date])
    last = StringField(name="to", validators=[_is_date])
    qr = StringField()

    def validate_last(self, field: Field) -> None:
        if self.first.errors or field.errors:
            return
        first, last = _date_in(self.first), _date_in(field)
        if first and last and first > last:
            raise ValidationError(_("The last date is before the first."))

    @property
    def wants_code(self) -> bool:
        return self.qr.data == "1"

    def scope(self) -> Scope:
        """The narrowest that a valid form names: a rubber, an evening, or a range of dates."""
        if self.rubber.data:
            try:
                rubber_id = int(self.rubber.data)
            except ValueError as error:
                raise Refused(Refusal.NO_SUCH_RUBBER) from error
            return one_rubber(database(), current_pad(), rubber_id)
        if evening := _date_in(self.evening):
            return Scope(evening, evening)
        if self.first.raw_data or self.last.raw_data:
            return Scope(_date_in(self.first), _date_in(self.last))
        return latest_play(database(), current_pad())
