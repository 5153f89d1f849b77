"""Choosing a game in a form, and the fields that turn it into house rules.

The field `rules` names the game, and takes any rules as text. A ticked `house` asks for the plain
fields, and `house-for` names the rules that they were filled in from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import Blueprint, g, render_template, request
from wtforms import Field, ValidationError

from scorepad.web import language
from scorepad.web.language import _
from scorepad.web.words import rules_words
from scorepad.whist.cards import Suit
from scorepad.whist.house import (
    LONGEST_ORDER,
    NEED_A_TARGET,
    NO_TRUMPS,
    NUMBERS,
    OPEN,
    TURNED,
    BadRules,
    Setting,
    Settings,
    read_rules,
    settings_for,
    settings_of,
    with_settings,
)
from scorepad.whist.rules import GAMES, SHORT, Rules

pages = Blueprint("house_rules", __name__)

_USUAL_DEALS, _USUAL_ORDER = "12", "hcdsn"


@pages.get("/house-rules")
def fields() -> str:
    """The fields alone, which the script puts into its form as the choices change."""
    return render_template("web/house_rules/fields.html", choice=RulesChoice(request.args, SHORT))


def offered_rules(chosen: str) -> list[tuple[Rules, str]]:
    """Every game with its name, after the pad's own rules and any others that are chosen."""
    ours = g.link.pad.our_rules if "link" in g else ""
    house = filter(None, map(rules_or_none, dict.fromkeys([ours, chosen])))
    listed = dict.fromkeys([*(rules for rules in house if rules.is_house), *GAMES.values()])
    return [(r, _("Our rules") if r.name == ours else rules_words.rules_name(r)) for r in listed]


def rules_or_none(text: str | None) -> Rules | None:
    try:
        return read_rules(text or "")
    except BadRules:
        return None


def names_rules(_form: object, text: Field) -> None:
    """A validator for a field that holds rules as text, or nothing."""
    try:
        read_rules(text.data or SHORT.name)
    except BadRules as bad:
        raise ValidationError(rules_words.rules_problem(bad)) from bad


@dataclass
class RulesChoice:
    """What a form's fields say about the rules. With none sent, it is the default."""

    sent: Mapping[str, str]
    default: Rules
    problem: str = field(init=False, default="")

    def __post_init__(self) -> None:
        self.game = self.rules = self.default
        self.is_house = "house" in self.sent
        self.values = _filled_in(self.default)
        try:
            self.game = self.rules = read_rules(self.sent.get("rules", self.default.name))
            self.values = _filled_in(self.game)
            if self.is_house:
                self.values |= self._edits()
                self.rules = with_settings(GAMES[self.game.base], self._settings())
        except BadRules as bad:
            self.problem = rules_words.rules_problem(bad)

    @property
    def is_settled(self) -> bool:
        """The rules can be played, and their sender has seen the fields of the chosen game."""
        has_seen = not self.is_house or self.sent.get("house-for") == self.game.name
        return has_seen and not self.problem

    def _edits(self) -> dict[str, str]:
        """The fields that differ from what they were filled in with."""
        shown = _filled_in(rules_or_none(self.sent.get("house-for")) or self.game)
        typed = {name: self.sent.get(f"house-{name}", shown[name]).strip() for name in shown}
        places = (self.sent.get(f"house-order-{n}") for n in range(LONGEST_ORDER))
        if letters := [letter for letter in places if letter is not None]:
            typed["order"] = "".join(letters)
        return {n: text for n, text in typed.items() if n in self.values and text != shown.get(n)}

    def _settings(self) -> Settings:
        """The settings that differ from the game's own, and that apply to the chosen length."""
        values, usual = dict(self.values), _filled_in(GAMES[self.game.base])
        if values.get(Setting.TRUMPS, TURNED) != TURNED:
            values[Setting.TRUMPS] = values["order"] or TURNED
        given = {n: values[n] for n in settings_for(self.game) if values[n] != usual[n]}
        if values["length"] == "target":
            return {name: text for name, text in given.items() if name is not Setting.DEALS}
        deals = OPEN if values["length"] == OPEN else values[Setting.DEALS]
        return {n: t for n, t in given.items() if n not in NEED_A_TARGET} | {Setting.DEALS: deals}

    @property
    def order(self) -> list[str]:
        """A letter for each list in which a trump is chosen. One more is offered, empty."""
        letters = list(self.values["order"])
        return [*letters, *[""] * max(len(_USUAL_ORDER) - len(letters), 1)][:LONGEST_ORDER]

    def label(self, name: str) -> str:
        return rules_words.setting_name(Setting(name))

    def choices(self, name: str) -> list[tuple[str, str]]:
        with language.speaking_of(SHORT):
            return _choices(name)


def _filled_in(rules: Rules) -> dict[str, str]:
    """The fields for these rules. Those that they have no use for get their game's values."""
    settings = settings_of(GAMES[rules.base]) | settings_of(rules)
    values = {name.value: settings.get(name, "0") for name in settings_for(rules)}
    values[Setting.DEALS] = str(rules.deals or _USUAL_DEALS)
    values["length"] = "target" if rules.has_target else "deals" if rules.deals else OPEN
    if rules.has_trumps:
        values["order"] = settings[Setting.TRUMPS] if rules.trumps else _USUAL_ORDER
        values[Setting.TRUMPS] = "order" if rules.trumps else TURNED
    return values


def _choices(name: str) -> list[tuple[str, str]]:
    suits = [(suit[0], rules_words.suit_name(suit)) for suit in Suit]
    named = {
        "length": [
            ("target", _("To a number of points")),
            ("deals", _("For a number of deals")),
            (OPEN, _("Until we stop")),
        ],
        Setting.HONOURS: [
            ("full", _("Full: 2 for three, 4 for four")),
            ("half", _("Half: 1 for three, 2 for four")),
            ("none", _("No honours")),
        ],
        Setting.GAMES: [
            ("1", _("1: each game stands alone")),
            ("2", _("2: best of three")),
            ("3", _("3: best of five")),
        ],
        Setting.TRUMPS: [
            (TURNED, _("The last card is turned up")),
            ("order", _("In a fixed order")),
        ],
        "order": [*suits, (NO_TRUMPS, _("No trumps")), ("", "–")],
        Setting.LOW_POINTS: [
            ("add", _("The side with fewer tricks gains")),
            ("subtract", _("The side with more tricks loses")),
        ],
    }
    return named.get(name) or [(str(number),) * 2 for number in NUMBERS[Setting(name)]]
