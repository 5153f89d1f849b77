"""The rules of scoring, as the blank sheet gives them at its foot."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorepad.web.language import _
from scorepad.web.words import rules_words, words
from scorepad.web.words.lesson import lesson_for
from scorepad.web.words.rules_words import length_in_words
from scorepad.whist.deal import BOOK, Honours
from scorepad.whist.rules import Rules
from scorepad.whist.trumps import honour_points


@dataclass(frozen=True, slots=True)
class Rule:
    heading: str
    lines: tuple[str, ...]


def rules_in_brief(rules: Rules) -> Iterator[Rule]:
    if rules.contracts:
        yield Rule(_("Tricks"), tuple(words.contract_scores(rules)))
    else:
        yield from (_tricks(), _honours(rules))
    yield _game(rules)
    if rules.has_rubbers:
        yield _rubber(rules)
    yield from (_revoke(rules), _deal(rules))


def _tricks() -> Rule:
    return Rule(_("Tricks"), (_("One point for each trick over %(book)s.", book=BOOK),))


def _honours(rules: Rules) -> Rule:
    if not rules.honours:
        return Rule(_("Honours"), (_("No honours."),))
    lines = [
        _(
            "The ace, king, queen and jack of trumps. A side with all four scores %(four)s, "
            "and with any three, %(three)s.",
            four=honour_points(Honours.NS4, rules),
            three=honour_points(Honours.NS3, rules),
        ),
    ]
    if rules.has_target:
        barred = _(
            "They count after tricks, and not for a side that began the deal at %(at)s.",
            at=rules.one_from_game,
        )
        lines.append(barred)
    if None in rules.trumps:
        lines.append(_("A deal without trumps has no honours."))
    if rules.call_at is not None:
        call = _(
            "A side at %(at)s may call three or four honours before play, and wins the game.",
            at=rules.call_at,
        )
        lines.append(call)
    return Rule(_("Honours"), tuple(lines))


def _game(rules: Rules) -> Rule:
    heading = _("Game")
    if not rules.has_target:
        worth = _("The higher total wins by the difference.")
        return Rule(heading, (length_in_words(rules), worth))
    rule_off = _("Rule off each game.")
    if not rules.stops_at_game:
        worth = _("A game is worth the difference between the two scores.")
        reach = _("The first side to reach %(points)s wins.", points=rules.game_at)
        return Rule(heading, (reach, worth, _("Each game stands alone."), rule_off))
    won = _(
        "The first side to reach %(points)s wins. Points over that are not carried on.",
        points=rules.game_at,
    )
    alone = () if rules.has_rubbers else (_("Each game stands alone."),)
    if not rules.names_values:
        value = _("A game is worth %(points)s less the losers’ score.", points=rules.game_at)
        return Rule(heading, (won, value, *alone, rule_off))
    values = (
        _("Losers at %(score)s: %(worth)s.", score=losers, worth=worth)
        for losers, worth in lesson_for(rules).game_values
    )
    return Rule(heading, (won, *values, *alone, rule_off))


def _rubber(rules: Rules) -> Rule:
    value = _(
        "The first side to win %(games)s games wins the rubber. It is worth their games, "
        "plus %(bonus)s, less the losers’ game.",
        games=rules.games_to_win,
        bonus=rules.rubber_bonus,
    )
    return Rule(_("Rubber"), (value,))


def _revoke(rules: Rules) -> Rule:
    if rules.contracts:
        return Rule(_("Revoke"), (words.contract_revoke(rules),))
    claim = _("Failing to follow suit while able. For each, the other side claims one penalty:")
    penalties = [
        _("“%(penalty)s.”", penalty=words.penalty_name(penalty, rules))
        for penalty in rules.penalties
    ]
    stop = _(
        "The penalty counts first. The revokers cannot pass %(at)s in that deal.",
        at=rules.one_from_game,
    )
    return Rule(_("Revoke"), (claim, *penalties, *([stop] if rules.has_target else [])))


def _deal(rules: Rules) -> Rule:
    if rules.turns_trumps:
        passes = _("The deal passes to the left. The last card dealt is turned up for trump.")
        return Rule(_("Dealing"), (passes,))
    high, low = rules_words.contract_words(rules)
    leads = _(
        "In %(high)s the player on the bidder’s right leads, and in %(low)s the one on the "
        "dealer’s left. Some tables differ.",
        high=high,
        low=low,
    )
    order = (*rules_words.order_of_trumps(rules), _("A misdeal does not move the trumps on."))
    return Rule(
        _("Dealing"), (_("The deal passes to the left."), *([leads] if rules.contracts else order))
    )
