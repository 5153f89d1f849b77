"""The query string of a drive's sheets: which cards or tables to print, and how."""

from collections.abc import Collection

from flask import request
from wtforms import Field, StringField, ValidationError

from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web.language import _

MOST_SPARE = 24
ONLY_SPARE = "spare"
_USUAL_SPARE = 4


class CardsForm(PaperForm):
    card = StringField()
    spare = StringField()

    def __init__(self, cards: Collection[int]) -> None:
        """`cards` are the numbers that can be printed."""
        super().__init__(request.args)
        self.cards = cards

    def validate_card(self, field: Field) -> None:
        if field.data and field.data not in (ONLY_SPARE, *map(str, self.cards)):
            raise ValidationError(_("Nobody plays on that card in this drive."))

    def validate_spare(self, field: Field) -> None:
        if field.data and field.data not in map(str, range(MOST_SPARE + 1)):
            raise ValidationError(
                _("You can print from 0 to %(most)s spare cards.", most=MOST_SPARE)
            )

    @property
    def chosen_cards(self) -> list[int]:
        asked = self.query.get("card")
        return [card for card in self.cards if not asked or asked == str(card)]

    @property
    def chosen_spare(self) -> int:
        return int(self.query.get("spare") or 0) or (0 if self.chosen_cards else _USUAL_SPARE)


class TablesForm(PaperForm):
    table = StringField()
    flat = StringField()

    def __init__(self, tables: Collection[int]) -> None:
        super().__init__(request.args)
        self.tables = tables

    def validate_table(self, field: Field) -> None:
        if field.data and field.data not in map(str, self.tables):
            raise ValidationError(_("This drive has no such table."))

    @property
    def chosen_tables(self) -> list[int]:
        asked = self.query.get("table")
        return [table for table in self.tables if not asked or asked == str(table)]

    @property
    def stands(self) -> bool:
        return self.flat.data != "1"


class DoorForm(PaperForm):
    qr = StringField()

    @property
    def wants_code(self) -> bool:
        return self.qr.data == "1"
