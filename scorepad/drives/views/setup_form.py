"""The forms that start a drive and change its settings."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from wtforms import BooleanField, Field, StringField, TextAreaField, ValidationError

from scorepad.drives.logic.organising import UNDATED, setup_of, values_of
from scorepad.drives.logic.records import CREDITS, Scoring, Setup
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Among
from scorepad.pad.logic import limits
from scorepad.pad.logic.names import tidy
from scorepad.records.views.filing_form import FIRST_YEAR
from scorepad.web.forms import DayField, Form, is_pad_name, one_of
from scorepad.web.language import _
from scorepad.whist.house import LONGEST_ORDER, is_order_of_trumps

USUAL = Setup(UNDATED)
USUAL_ORDERS = ("hcds", "hcdsn", "shdc", "shdcn", "hsdc", "cdhs", "cdhsn")
_TOO_LATE_A_YEAR = 2200
_AMONG = ("highest", "halves", "lowest")


def is_whole_number(
    least: int, most: int, *, optional: bool = False
) -> Callable[[Form, Field], None]:
    def check(_form: Form, field: Field) -> None:
        text = field.data = str(field.data or "").strip()
        is_whole = text.isascii() and text.isdecimal() and len(text) < 5
        if not (least <= int(text) <= most if is_whole else optional and not text):
            message = _("Write a whole number from %(least)s to %(most)s.", least=least, most=most)
            raise ValidationError(message)

    return check


class SetupForm(Form):
    evening = DayField()
    name = StringField(validators=[is_pad_name])
    hands = StringField(validators=[is_whole_number(1, limits.DRIVE_HANDS)])
    break_after = StringField(validators=[is_whole_number(0, limits.DRIVE_HANDS, optional=True)])
    trumps = StringField()
    own_trumps = StringField()
    movement = one_of(Movement)
    entry = one_of(Scoring)
    credit = one_of(map(str, CREDITS))
    highest = one_of(Among)
    places = StringField(validators=[is_whole_number(1, limits.PRIZE_PLACES)])
    halves = one_of(Among)
    lowest = one_of(Among)

    @staticmethod
    def shown(setup: Setup, *, has_begun: bool = False) -> dict[str, Any]:
        """The form's values. Until play begins, a break halfway is blank, and follows the hands."""
        values: dict[str, Any] = {name: str(value) for name, value in values_of(setup).items()}
        if setup.break_after == setup.hands // 2 and not has_begun:
            values["break_after"] = ""
        evening = None if setup.evening == UNDATED else setup.evening
        return values | {"entry": setup.scoring.value, "evening": evening}

    def validate_evening(self, field: DayField) -> None:
        if field.data and not FIRST_YEAR <= field.data.year < _TOO_LATE_A_YEAR:
            raise ValidationError(_("Write the year in full, such as 2025."))

    def validate_break_after(self, field: StringField) -> None:
        are_numbers = not (field.errors or self.hands.errors)
        if are_numbers and int(field.data or 0) >= int(self.data["hands"]):
            raise ValidationError(_("The break must come before the last hand."))

    def validate_own_trumps(self, _field: StringField) -> None:
        if not is_order_of_trumps(self._order()):
            raise ValidationError(
                _(
                    "Write up to %(most)s letters: S for spades, H for hearts, D for diamonds, "
                    "C for clubs and N for no trumps.",
                    most=LONGEST_ORDER,
                )
            )

    def _order(self) -> str:
        return re.sub(r"[\s,]", "", self.own_trumps.data or "").lower() or self.trumps.data or ""

    def setup(self, evening: date = UNDATED) -> Setup:
        """`evening` stands if the form has no date."""
        sent = self.data
        read = {
            "evening": sent["evening"] or evening,
            "name": tidy(sent["name"] or ""),
            "break_after": int(sent["break_after"] or int(sent["hands"]) // 2),
            "trumps": self._order(),
            "movement": Movement(sent["movement"]),
            "scoring": Scoring(sent["entry"]),
        }
        numbers = {name: int(sent[name]) for name in ("hands", "credit", "places")}
        return setup_of(read | numbers | {name: Among(sent[name]) for name in _AMONG})


class StartForm(SetupForm):
    players = TextAreaField()
    as_typed = BooleanField()
    unnamed = StringField(validators=[is_whole_number(0, limits.DRIVE_PLAYERS, optional=True)])
    draw = BooleanField()
    time_zone = StringField()
    code = StringField()
