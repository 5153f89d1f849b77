"""The date and the note, which a rubber and a past result both have."""

from datetime import date
from typing import Any

from wtforms import TextAreaField, ValidationError

from scorepad.pad import clock
from scorepad.pad.logic import limits
from scorepad.pad.logic.names import tidy
from scorepad.web.forms import DayField, Form
from scorepad.web.language import _
from scorepad.web.link import current_pad

# Earlier years are slips: a date box takes "25" as the year 0025.
FIRST_YEAR = 1900


class FilingForm(Form):
    note = TextAreaField()
    evening = DayField()

    def __init__(self, *args: Any, suffix: str = "", **options: Any) -> None:
        """A page with several of these forms tells their fields' ids apart by `suffix`."""
        super().__init__(*args, **options)
        self.note.id += suffix
        self.evening.id += suffix

    def validate_note(self, field: TextAreaField) -> None:
        if len(tidy(field.data or "")) > limits.NOTE_LENGTH:
            most = limits.NOTE_LENGTH
            raise ValidationError(_("A note can have at most %(most)s letters.", most=most))

    def validate_evening(self, field: DayField) -> None:
        if field.data is None or field.data == field.object_data:
            return
        if field.data > current_pad().last_day(clock.now()):
            raise ValidationError(_("That day has not come yet."))
        if field.data < date(FIRST_YEAR, 1, 1):
            raise ValidationError(_("Write the year in full, such as 2025."))
