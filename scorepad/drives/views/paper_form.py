"""The query string of a drive's sheets: which cards or tables to print, and how."""

from collections.abc import Collection

from flask import request
from wtforms import Field, StringField, ValidationError

from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web.language import _

MOST_SPARE = 24
ONLY_SPARE = "spare"
_USUAL_SPARE = 4


class _NumberedForm(PaperForm):
    def __init__(self, numbers: Collection[int]) -> None:
        """`numbers` are those of the cards or tables that can be printed."""
        super().__init__(request.args)
        self.numbers = numbers

    def chosen(self, field: str) -> list[int]:
        asked = self.query.get(field)
        return [number for number in self.numbers if not asked or asked == str(number)]


class CardsForm(_NumberedForm):
    card = StringField()
    spare = StringField()

    def validate_spare(self, field: Field) -> None:
        if field.data and field.data not in map(str, range(MOST_SPARE + 1)):
            message = _("You can print from 0 to %(most)s spare cards.", most=MOST_SPARE)
            raise ValidationError(message)

    def validate_card(self, field: Field) -> None:
        if field.data and field.data not in (ONLY_SPARE, *map(str, self.numbers)):
            raise ValidationError(_("Nobody plays on that card in this drive."))

    @property
    def chosen_spare(self) -> int:
        return int(self.query.get("spare") or 0) or (0 if self.chosen("card") else _USUAL_SPARE)


class TablesForm(_NumberedForm):
    table = StringField()
    flat = StringField()

    def validate_table(self, field: Field) -> None:
        if field.data and field.data not in map(str, self.numbers):
            raise ValidationError(_("This drive has no such table."))

    @property
    def stands(self) -> bool:
        return self.flat.data != "1"


class DoorForm(PaperForm):
    qr = StringField()

    @property
    def wants_code(self) -> bool:
        return self.qr.data == "1"
