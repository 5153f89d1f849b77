"""Rules to try everything under. A new game joins by itself, and so do its settings."""

from hypothesis import strategies as st

from scorepad.whist.house import (
    NUMBERS,
    WORDS,
    BadRules,
    Setting,
    read_rules,
    settings_for,
    with_settings,
)
from scorepad.whist.rules import GAMES

HOUSE_RULES = (
    "short game=7 honours=half",
    "short deals=4 trumps=hcdsn",
    "short deals=open",
    "long game=6 games=3 bonus=0 trumps=hn",
    "minnesota deals=3 lost=2",
)
SAMPLES = [*GAMES.values(), *map(read_rules, HOUSE_RULES)]


def _values(setting):
    if setting is Setting.TRUMPS:
        return st.text("shdcn", min_size=1, max_size=5)
    numbers = NUMBERS.get(setting, ())
    return st.sampled_from([*map(str, [*numbers[:8], *numbers[-1:]]), *WORDS.get(setting, ())])


def _if_possible(game, settings):
    try:
        return with_settings(game, settings)
    except BadRules:
        return game


def any_settings(game):
    """A strategy for this game, as it is or with any house rules."""
    settings = st.fixed_dictionaries({}, optional={s: _values(s) for s in settings_for(game)})
    return settings.map(lambda chosen: _if_possible(game, chosen))


WITH_TRUMPS = {name: rules for name, rules in GAMES.items() if rules.has_trumps}
