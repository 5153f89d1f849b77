"""Rules as text: a game's name and then any settings, such as "short game=7 honours=half"."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from threading import Lock
from typing import assert_never
from weakref import WeakValueDictionary

from scorepad.whist.cards import Suit
from scorepad.whist.rules import (
    GAMES,
    SHORT,
    SHORT_NO_HONOURS,
    Factors,
    Family,
    League,
    Rules,
    Worth,
)


class Setting(StrEnum):
    """In the order in which they are written."""

    GAME = auto()
    DEALS = auto()
    HONOURS = auto()
    GAMES = auto()
    BONUS = auto()
    TRUMPS = auto()
    HIGH = auto()
    LOST = auto()
    LOW = auto()
    LOW_POINTS = auto()


Settings = dict[Setting, str]

OPEN, TURNED, NO_TRUMPS = "open", "turned", "n"
LONGEST_ORDER = 26
_FACTORS = (Setting.HIGH, Setting.LOST, Setting.LOW)
NUMBERS = {
    Setting.GAME: range(3, 101),
    Setting.DEALS: range(1, 101),
    Setting.GAMES: range(1, 4),
    Setting.BONUS: range(11),
    **dict.fromkeys(_FACTORS, range(1, 9)),
}
WORDS = {
    Setting.DEALS: (OPEN,),
    Setting.HONOURS: ("full", "half", "none"),
    Setting.TRUMPS: (TURNED,),
    Setting.LOW_POINTS: ("add", "subtract"),
}
NEED_A_TARGET = (Setting.GAME, Setting.GAMES, Setting.BONUS)
_SUITS = {suit[0]: suit for suit in Suit} | {NO_TRUMPS: None}


class WhyBadRules(Enum):
    UNKNOWN_GAME = auto()
    UNKNOWN_SETTING = auto()
    SETTING_TWICE = auto()
    NOT_IN_THIS_GAME = auto()
    BAD_VALUE = auto()
    NEEDS_A_TARGET = auto()
    BONUS_WITHOUT_RUBBER = auto()
    HONOURS_WITHOUT_TRUMPS = auto()


class BadRules(ValueError):
    def __init__(self, why: WhyBadRules, said: str = "", setting: Setting | None = None) -> None:
        super().__init__(why, said)
        self.why = why
        self.said = said
        """The text that is at fault."""
        self.setting = setting


def trumps_in_order(letters: str) -> tuple[Suit | None, ...]:
    """The suits that an order such as "hcdsn" names, with None for no trumps."""
    return tuple(_SUITS[letter] for letter in letters)


def is_order_of_trumps(letters: str) -> bool:
    return 0 < len(letters) <= LONGEST_ORDER and set(letters) <= _SUITS.keys()


def settings_for(game: Rules) -> tuple[Setting, ...]:
    """The settings that this game has."""
    length = (Setting.GAME, Setting.DEALS)
    match game.family:
        case Family.TRUMPS:
            return (*length, Setting.HONOURS, Setting.GAMES, Setting.BONUS, Setting.TRUMPS)
        case Family.NORDIC:
            return (*length, *_FACTORS, Setting.LOW_POINTS)
    assert_never(game.family)


def settings_of(rules: Rules) -> Settings:
    """Each setting that applies to these rules, with its value."""
    order = "".join(suit[0] if suit else NO_TRUMPS for suit in rules.trumps)
    values = {
        Setting.GAME: rules.game_at,
        Setting.DEALS: rules.deals or OPEN,
        Setting.HONOURS: "half" if rules.half_honours else "full" if rules.honours else "none",
        Setting.GAMES: rules.games_to_win,
        Setting.BONUS: rules.rubber_bonus,
        Setting.TRUMPS: order or TURNED,
        Setting.HIGH: rules.factors.high,
        Setting.LOST: rules.factors.lost,
        Setting.LOW: rules.factors.low,
        Setting.LOW_POINTS: "subtract" if rules.factors.low_subtracts else "add",
    }
    left_out = {Setting.DEALS} if rules.has_target else set(NEED_A_TARGET)
    left_out |= set() if rules.has_rubbers else {Setting.BONUS}
    return {name: str(values[name]) for name in settings_for(rules) if name not in left_out}


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    """The rules that a text names, or `BadRules`. Texts that mean the same give one object."""
    name, *written = text.lower().split() or [""]
    if name not in GAMES:
        raise BadRules(WhyBadRules.UNKNOWN_GAME, name)
    settings: Settings = {}
    for each in written:
        key, _, value = each.partition("=")
        if key not in list(Setting):
            raise BadRules(WhyBadRules.UNKNOWN_SETTING, each)
        if key in settings:
            raise BadRules(WhyBadRules.SETTING_TWICE, each, Setting(key))
        settings[Setting(key)] = value
    return with_settings(GAMES[name], settings)


_in_use: WeakValueDictionary[str, Rules] = WeakValueDictionary(GAMES)
_naming = Lock()


def with_settings(game: Rules, settings: Mapping[Setting, str]) -> Rules:
    """One of `GAMES` with these settings, or `BadRules`."""
    given = {name: _checked_value(game, name, value) for name, value in settings.items()}
    if game is SHORT_NO_HONOURS:
        game, given = SHORT, {Setting.HONOURS: "none"} | given
    rules = _applied(game, settings_of(game) | given)
    _check_together(rules, given)
    usual = settings_of(game)
    changed = [
        f"{key}={text}" for key, text in settings_of(rules).items() if usual.get(key) != text
    ]
    name = " ".join([game.name, *changed])
    name = SHORT_NO_HONOURS.name if name == f"{SHORT.name} honours=none" else name
    with _naming:
        return _in_use.setdefault(name, replace(rules, name=name))


def _checked_value(game: Rules, name: Setting, value: str) -> str:
    if name not in settings_for(game):
        raise BadRules(WhyBadRules.NOT_IN_THIS_GAME, game.name, name)
    if value.isdecimal() and len(value) < 5 and int(value) in NUMBERS.get(name, ()):
        return str(int(value))
    is_order = is_order_of_trumps(value)
    if value in WORDS.get(name, ()) or (name is Setting.TRUMPS and is_order):
        return value
    raise BadRules(WhyBadRules.BAD_VALUE, value, name)


def _check_together(rules: Rules, given: Settings) -> None:
    for name in NEED_A_TARGET:
        if name in given and not rules.has_target:
            raise BadRules(WhyBadRules.NEEDS_A_TARGET, given[name], name)
    if int(given.get(Setting.BONUS, 0)) and not rules.has_rubbers:
        raise BadRules(WhyBadRules.BONUS_WITHOUT_RUBBER, given[Setting.BONUS], Setting.BONUS)
    if given.get(Setting.HONOURS, "none") != "none" and set(rules.trumps) == {None}:
        raise BadRules(WhyBadRules.HONOURS_WITHOUT_TRUMPS, given[Setting.HONOURS], Setting.HONOURS)


def _applied(game: Rules, settings: Settings) -> Rules:
    length = settings.get(Setting.DEALS)
    target = 0 if length else int(settings[Setting.GAME])
    rules = replace(game, game_at=target, deals=int(length) if length and length != OPEN else 0)
    match game.family:
        case Family.TRUMPS:
            return _with_trumps(rules, settings)
        case Family.NORDIC:
            high, lost, low = (int(settings[name]) for name in _FACTORS)
            subtracts = settings[Setting.LOW_POINTS] == "subtract"
            return replace(rules, factors=Factors(high, lost, low, subtracts))
    assert_never(game.family)


def _with_trumps(rules: Rules, settings: Settings) -> Rules:
    order = "" if settings[Setting.TRUMPS] == TURNED else settings[Setting.TRUMPS]
    trumps = trumps_in_order(order)
    honours = "none" if set(trumps) == {None} else settings[Setting.HONOURS]
    target = rules.game_at
    games = int(settings[Setting.GAMES]) if target else 1
    return replace(
        rules,
        trumps=trumps,
        honours=honours != "none",
        half_honours=honours == "half",
        games_to_win=games,
        rubber_bonus=int(settings.get(Setting.BONUS, 0)) if games > 1 else 0,
        game_values=tuple(_game_value(rules.worth, losers, target) for losers in range(target)),
        call_at=target - 2 if rules.call_at and target and honours == "full" else None,
        worth=rules.worth if target else Worth.DIFFERENCE,
        league=League.RUBBER if target else League.DEALS,
    )


def _game_value(worth: Worth, losers: int, target: int) -> int:
    match worth:
        case Worth.UP_TO_TREBLE if not losers:
            return 3
        case Worth.UP_TO_TREBLE | Worth.UP_TO_DOUBLE:
            return 2 if 2 * losers < target else 1
        case Worth.DIFFERENCE:
            return target - losers
    assert_never(worth)
