"""What the blank sheet says: lines to fill in by hand, and the rules of scoring beside them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from scorepad.paper.logic.sheet_rows import Column
from scorepad.web.language import _, speaking_of
from scorepad.web.words import rules_words, words
from scorepad.web.words.lesson import lesson_for
from scorepad.web.words.rules_words import length_in_words, trump_name
from scorepad.whist.deal import BOOK, Honours
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat
from scorepad.whist.trumps import honour_points

DEALS = 20
MOST_DEALS = 24
"""So many lines fit on the page."""


@dataclass(frozen=True, slots=True)
class Rule:
    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BlankSheet:
    title: str
    rules_name: str
    blanks: tuple[str, ...]
    """The labels of the lines at the head: the date and the seats."""
    columns: tuple[Column, ...]
    sides: words.Sides
    deals: tuple[str, ...]
    sum_title: str
    sum_lines: tuple[str, ...]
    margin: tuple[Rule, ...]
    trumps: tuple[str, ...] = ()
    """The trump of each deal, where they follow an order."""

    @property
    def rows(self) -> Iterator[list[str]]:
        """What is printed in each deal's columns before anyone writes in them."""
        for number, trump in zip_longest(self.deals, self.trumps, fillvalue=""):
            printed = {Column.DEAL: number, Column.TRUMP: trump}
            yield [printed.get(column, "") for column in self.columns]


def blank_sheet(rules: Rules) -> BlankSheet:
    lacks = {
        Column.HONOURS: not rules.honours,
        Column.TRUMP: not rules.has_trumps,
        Column.CONTRACT: not rules.contracts,
    }
    deals = range(min(rules.deals or DEALS, MOST_DEALS))
    with speaking_of(rules):
        return BlankSheet(
            title=_("Whist score sheet"),
            rules_name=rules_words.rules_name(rules),
            blanks=(_("Date"), *map(words.seat_name, Seat)),
            columns=tuple(column for column in Column if not lacks.get(column)),
            sides=words.compass_sides(),
            deals=tuple(str(number + 1) for number in deals),
            sum_title=_("Rubber points"),
            sum_lines=_sum_lines(rules),
            margin=tuple(_margin(rules)),
            trumps=tuple(trump_name(rules.trump_of(n)) for n in deals if rules.trumps),
        )


def _margin(rules: Rules) -> Iterator[Rule]:
    if rules.contracts:
        yield Rule(_("Tricks"), tuple(words.contract_scores(rules)))
    else:
        yield from (_tricks(), _honours(rules))
    yield _game(rules)
    if rules.has_rubbers:
        yield _rubber(rules)
    yield from (_revoke(rules), _deal(rules))


def _sum_lines(rules: Rules) -> tuple[str, ...]:
    """Label the sum's lines: one for each game a rubber can have, or four if games stand alone."""
    if not rules.has_target:
        return _("Total"), _("Won by")
    numbers = range(1, (rules.most_games if rules.has_rubbers else 4) + 1)
    bonus = [_("For the rubber")] if rules.rubber_bonus else []
    return (*(_("Game %(number)s", number=n) for n in numbers), *bonus, _("Total"))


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
    if not rules.stops_at_game:
        worth = _("A game is worth the difference between the two scores.")
        reach = _("The first side to reach %(points)s wins.", points=rules.game_at)
        return Rule(heading, (reach, worth, _("Each game stands alone.")))
    won = _(
        "The first side to reach %(points)s wins. Points over that are not carried on.",
        points=rules.game_at,
    )
    alone = () if rules.has_rubbers else (_("Each game stands alone."),)
    if not rules.names_values:
        value = _("A game is worth %(points)s less the losers’ score.", points=rules.game_at)
        return Rule(heading, (won, value, *alone))
    values = (
        _("Losers at %(score)s: %(worth)s.", score=losers, worth=worth)
        for losers, worth in lesson_for(rules).game_values
    )
    return Rule(heading, (won, *values, *alone))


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
    order = _("A misdeal does not move the trumps on.")
    return Rule(
        _("Dealing"), (_("The deal passes to the left."), leads if rules.contracts else order)
    )
