"""Fields that several screens share."""

from collections.abc import Iterable

from flask_wtf import FlaskForm
from wtforms import DateField, Field, StringField, ValidationError
from wtforms.validators import AnyOf

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key, player_name, tidy
from scorepad.web.language import _
from scorepad.web.messages import message_for


class Form(FlaskForm):  # type: ignore[misc]
    """The base of every form. CSRF is checked for the whole app before any view."""

    class Meta:
        csrf = False


class DayField(DateField):
    """An optional date, whose error message is in the reader's language."""

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            super().process_formdata([value.strip() for value in valuelist if value.strip()])
        except ValueError as error:
            raise ValueError(_("Give the date as year-month-day, such as 2025-04-03.")) from error


def is_not_before_first(form: Form, last: Field) -> None:
    if form.first.data and last.data and last.data < form.first.data:
        raise ValidationError(_("The last date is before the first."))


def one_of(values: Iterable[str], default: str = "") -> StringField:
    """A field for radio buttons or a list. Its template labels them, in the reader's language."""
    return StringField(validators=[AnyOf(list(values))], default=default)


def is_player_name(_form: Form, field: Field) -> None:
    try:
        player_name(field.data or "")
    except Refused as refused:
        raise ValidationError(message_for(refused)) from refused


def is_pad_name(_form: Form, field: Field) -> None:
    if len(tidy(field.data or "")) > limits.PAD_NAME_LENGTH:
        raise ValidationError(
            _("A name can have at most %(most)s letters.", most=limits.PAD_NAME_LENGTH)
        )


def names_differ(fields: Iterable[StringField]) -> bool:
    """Whether all the names differ. A field that repeats an earlier name is given an error."""
    first: dict[str, StringField] = {}
    differ = True
    for field in fields:
        key = name_key(field.data or "")
        if key and first.setdefault(key, field) is not field:
            taken = Refused(WhyRefused.NAME_TAKEN, name=tidy(first[key].data or ""))
            field.errors = [*field.errors, message_for(taken)]
            differ = False
    return differ
