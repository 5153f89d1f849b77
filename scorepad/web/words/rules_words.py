"""A game and its settings in words, and what is wrong with rules that cannot be played."""

from collections.abc import Iterator
from typing import assert_never

from scorepad.pad.logic.names import tidy
from scorepad.web import language
from scorepad.web.language import _, ngettext, pgettext
from scorepad.whist.cards import Suit
from scorepad.whist.house import (
    LONGEST_ORDER,
    NUMBERS,
    WORDS,
    BadRules,
    Setting,
    WhyBadRules,
)
from scorepad.whist.rules import GAMES, SHORT, Rules


def suit_name(suit: Suit) -> str:
    names = (_("Spades"), _("Hearts"), _("Diamonds"), _("Clubs"))
    return dict(zip(Suit, names, strict=True))[suit]


def trump_name(trump: Suit | None) -> str:
    """The suit's name, or "No trumps" where the order of trumps gives none."""
    return suit_name(trump) if trump else _("No trumps")


def contract_words(rules: Rules | None = None) -> tuple[str, str]:
    """What a game calls high and low. By default it is the game that the page is about."""
    return {
        "norwegian": (
            pgettext("Norwegian whist", "grand"),
            pgettext("Norwegian whist", "nullo"),
        ),
        "swedish": (pgettext("Swedish whist", "spel"), pgettext("Swedish whist", "pass")),
    }.get((rules or language.game.get()).base) or (
        pgettext("a bid", "high"),
        pgettext("a bid", "low"),
    )


def rules_name(rules: Rules) -> str:
    name = {
        "short": _("Short whist"),
        "short-no-honours": _("Short whist without honours"),
        "long": _("Long whist"),
        "american": _("American whist"),
        "norwegian": _("Norwegian whist"),
        "swedish": _("Swedish whist"),
        "minnesota": _("Minnesota whist"),
    }.get(rules.base, rules.base)
    return _("%(game)s with house rules", game=name) if rules.is_house else name


def rules_summary(rules: Rules) -> str:
    """What the rules come to, in a few short sentences."""
    with language.speaking_of(rules):
        counting = _contracts(rules) if rules.contracts else _honours(rules)
        return " ".join(
            [length_in_words(rules), counting, *_winning(rules), *order_of_trumps(rules)]
        )


def length_in_words(rules: Rules) -> str:
    if rules.deals:
        return ngettext("Play %(num)s deal.", "Play %(num)s deals.", rules.deals)
    if rules.is_open:
        return _("Play until the table stops.")
    return _("Game at %(points)s.", points=rules.game_at)


def _honours(rules: Rules) -> str:
    if rules.half_honours:
        return _("Honours count half: 1 for three and 2 for four.")
    return _("Honours count.") if rules.honours else _("No honours.")


def _contracts(rules: Rules) -> str:
    (high, low), factors = contract_words(rules), rules.factors
    says = {"high": high, "low": low, "made": factors.high, "lost": factors.lost, "n": factors.low}
    bid = _(
        "A trick over six in %(high)s scores %(made)s, or %(lost)s if the bidders fail.", **says
    )
    if factors.low_subtracts:
        return f"{bid} " + _("In %(low)s it costs its side %(n)s.", **says)
    return f"{bid} " + _("In %(low)s it gives the other side %(n)s.", **says)


def _winning(rules: Rules) -> Iterator[str]:
    if not rules.has_target:
        yield _("The higher total wins by the difference.")
    elif not rules.has_rubbers:
        yield _("Each game stands alone.")
    else:
        yield _("Best of three.") if rules.games_to_win == 2 else _("Best of five.")
        if rules.is_house:
            yield _("The bonus for the rubber is %(bonus)s.", bonus=rules.rubber_bonus)


def order_of_trumps(rules: Rules) -> Iterator[str]:
    if set(rules.trumps) == {None}:
        yield _("There are no trumps.")
    elif rules.trumps:
        order = ", ".join(trump_name(trump).lower() for trump in rules.trumps)
        yield _("Trumps go in turn: %(order)s.", order=order)


def setting_name(setting: Setting) -> str:
    with language.speaking_of(SHORT):
        return {
            Setting.GAME: _("Points for game"),
            Setting.DEALS: _("Number of deals"),
            Setting.HONOURS: _("Honours"),
            Setting.GAMES: _("Games to win"),
            Setting.BONUS: _("Bonus for the rubber"),
            Setting.TRUMPS: _("Trumps"),
            Setting.HIGH: _("Points for the bidders"),
            Setting.LOST: _("Points when the bidders fail"),
            Setting.LOW: _("Points when nobody bids"),
            Setting.LOW_POINTS: _("Who scores when nobody bids"),
        }[setting]


def rules_problem(bad: BadRules) -> str:
    """Say what is wrong with the rules, naming the setting at fault as the form does."""
    says = {"said": tidy(bad.said[:40]), "name": setting_name(bad.setting) if bad.setting else ""}
    match bad.why:
        case WhyBadRules.UNKNOWN_GAME:
            listed = ", ".join(GAMES)
            return _("“%(said)s” is not a game. The games are: %(listed)s.", listed=listed, **says)
        case WhyBadRules.UNKNOWN_SETTING:
            listed = ", ".join(Setting)
            return _(
                "“%(said)s” is not a setting. The settings are: %(listed)s.", listed=listed, **says
            )
        case WhyBadRules.SETTING_TWICE:
            return _("“%(name)s” (%(key)s) is given twice.", key=bad.setting, **says)
        case WhyBadRules.NOT_IN_THIS_GAME:
            game = rules_name(GAMES[bad.said])
            return _(
                "%(game)s has no setting “%(name)s” (%(key)s).", game=game, key=bad.setting, **says
            )
        case WhyBadRules.BAD_VALUE:
            return _bad_value(bad.setting or Setting.GAME, says)
        case WhyBadRules.NEEDS_A_TARGET:
            return _(
                "“%(name)s” (%(key)s) does not go with a number of deals (deals), "
                "where the points simply run on.",
                key=bad.setting,
                **says,
            )
        case WhyBadRules.BONUS_WITHOUT_RUBBER:
            with language.speaking_of(SHORT):
                return _(
                    "With one game to win there is no rubber, and so no bonus. "
                    "Set the bonus to 0, or play more games."
                )
        case WhyBadRules.HONOURS_WITHOUT_TRUMPS:
            return _(
                "Honours need trumps. Choose no honours, or put a suit in the order of trumps."
            )
    assert_never(bad.why)


def _bad_value(setting: Setting, says: dict[str, str]) -> str:
    fault = _("“%(name)s” (%(key)s) cannot be “%(said)s”.", key=setting, **says)
    if numbers := NUMBERS.get(setting):
        wanted = _(
            "Give a whole number from %(least)s to %(most)s.", least=numbers[0], most=numbers[-1]
        )
    elif setting is Setting.TRUMPS:
        wanted = _(
            "Write “turned”, or up to %(most)s of the letters s, h, d and c for the suits and n "
            "for no trumps.",
            most=LONGEST_ORDER,
        )
    else:
        wanted = _("Write one of: %(listed)s.", listed=", ".join(WORDS[setting]))
    return f"{fault} {wanted}"
