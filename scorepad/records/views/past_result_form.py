"""The form for a past result: one rubber, or an evening's totals."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest
from typing import Any, cast

from flask import request
from wtforms import SelectField, StringField, ValidationError

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import player_name, tidy
from scorepad.pad.logic.records import PastResult, Player
from scorepad.records.logic.past_results import (
    PLACES,
    Entered,
    Totals,
    WonRubber,
    total_field,
    values_of,
)
from scorepad.records.views.filing_form import FilingForm
from scorepad.web.forms import DayField
from scorepad.web.language import _
from scorepad.web.link import current_rubber, players_by_name
from scorepad.web.messages import message_for
from scorepad.web.rules_choice import offered_rules
from scorepad.web.words import rules_words

_POINTS = re.compile(r"[+-]?[0-9]{1,9}")
_TOTAL_FIELD = re.compile(r"points-([0-9]{1,9})")
_AS_MINUS = str.maketrans("\u2212\u2013", "--", " ")
_SPARE_ROWS = 2


@dataclass
class PlayerRow:
    """One line of an evening's totals, as it was typed. One without a player asks for the name."""

    player: Player | None
    name: str = ""
    points: str = ""
    error: str = ""


def _points(typed: str | None, least: int) -> int:
    text = (typed or "").translate(_AS_MINUS)
    if not (_POINTS.fullmatch(text) and least <= int(text) <= limits.PAST_POINTS):
        bounds = {"least": least, "most": limits.PAST_POINTS}
        raise ValidationError(
            _("Write the points as a whole number from %(least)s to %(most)s.", **bounds)
        )
    return int(text)


def _check_name(typed: str) -> None:
    try:
        player_name(typed)
    except Refused as refused:
        raise ValidationError(message_for(refused)) from refused


class ResultForm(FilingForm):
    """The fields that both kinds of result have. `result` is the one being corrected, if any."""

    rules = SelectField(validate_choice=False)
    is_rubber: bool

    def __init__(self, result: PastResult | None = None, **options: Any) -> None:
        on_table = current_rubber().rules
        offered = (
            on_table,
            *(rules for rules, _name in offered_rules("")),
            *([result.rules] if result else ()),
        )
        self.offered = {rules.name: rules for rules in offered}
        self.result, self.players = result, players_by_name()
        self.stored = values_of(result) if result else {}
        super().__init__(**{"rules": on_table.name} | options | self.stored)
        self.rules.choices = [
            (key, rules_words.rules_name(rules)) for key, rules in self.offered.items()
        ]

    def validate_evening(self, field: DayField) -> None:
        if field.data is None:
            raise ValidationError(_("Give the date on which it was played."))
        super().validate_evening(field)

    def validate_rules(self, field: SelectField) -> None:
        if field.data not in self.offered:
            raise ValidationError(_("Choose the game from the list."))

    @property
    def shown(self) -> dict[str, Any]:
        return self.stored

    @property
    @abstractmethod
    def scores(self) -> WonRubber | Totals:
        """Who won and lost what, once the form is found valid."""

    @property
    def entered(self) -> Entered:
        evening, note = cast(date, self.evening.data), tidy(self.note.data or "")
        return Entered(evening, self.scores, self.offered[self.rules.data], note)

    def tell(self, field: str, message: str) -> None:
        self[field].errors = [message]


def _is_name(_form: ResultForm, field: StringField) -> None:
    if not field.data or field.data != field.object_data:
        _check_name(field.data or "")


class RubberForm(ResultForm):
    is_rubber = True
    winner_1 = StringField(validators=[_is_name])
    winner_2 = StringField(validators=[_is_name])
    loser_1 = StringField(validators=[_is_name])
    loser_2 = StringField(validators=[_is_name])
    points = StringField(filters=[lambda value: "" if value is None else str(value)])

    def validate_points(self, field: StringField) -> None:
        _points(field.data, least=0)

    @property
    def scores(self) -> WonRubber:
        names = [tidy(self[place].data) for place in PLACES]
        return WonRubber(names, _points(self.points.data, least=0))


class TotalsForm(ResultForm):
    is_rubber = False

    def __init__(self, result: PastResult | None = None, **options: Any) -> None:
        super().__init__(result, **options)
        sent = request.form
        self.rows = []
        for player in self.players:
            field = total_field(player.id)
            self.rows.append(
                PlayerRow(player, points=sent.get(field, str(self.stored.get(field, ""))))
            )
        typed = list(zip_longest(sent.getlist("guest"), sent.getlist("guest_points"), fillvalue=""))
        spare = [("", "")] * _SPARE_ROWS if "more" in sent or not typed else []
        self.guests = [PlayerRow(None, name, points) for name, points in (*typed, *spare)]
        self._take_in_lost_players()

    def _take_in_lost_players(self) -> None:
        """Keep the points typed for one who has been merged or removed, and ask for a name."""
        known = {total_field(player.id) for player in self.players}
        for field, points in request.form.items():
            is_edited = points != request.form.get(f"saw-{field}", "")
            if _TOTAL_FIELD.fullmatch(field) and field not in known and points and is_edited:
                gone = _("That player is no longer in this pad.")
                self.guests.insert(0, PlayerRow(None, "", points, gone))

    def validate(self) -> bool:
        is_valid = super().validate()
        for row in (*self.rows, *self.guests):
            try:
                if row.name.strip() or row.points.strip():
                    if not row.player:
                        _check_name(row.name)
                    _points(row.points, least=-limits.PAST_POINTS)
            except ValidationError as error:
                row.error, is_valid = row.error or str(error), False
        return bool(is_valid)

    @property
    def shown(self) -> dict[str, Any]:
        blanks = dict.fromkeys(total_field(player.id) for player in self.players)
        return blanks | self.stored if self.result else {}

    @property
    def scores(self) -> Totals:
        def points(row: PlayerRow) -> int:
            return _points(row.points, least=-limits.PAST_POINTS)

        return Totals(
            {
                row.player.id: points(row) if row.points.strip() else None
                for row in self.rows
                if row.player and total_field(row.player.id) in request.form
            },
            [(tidy(row.name), points(row)) for row in self.guests if row.points.strip()],
        )

    def tell(self, field: str, message: str) -> None:
        if field in self:
            super().tell(field, message)
        for row in self.rows:
            if row.player and total_field(row.player.id) == field:
                row.error = message
