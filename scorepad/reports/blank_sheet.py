"""What the blank sheet says: lines to fill in by hand, and the rules of scoring beside them."""

from dataclasses import dataclass

from scorepad.language import _
from scorepad.reports import words
from scorepad.reports.lesson import lesson_for
from scorepad.reports.sheet import Column
from scorepad.whist.deal import BOOK, Honours
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat

DEALS = 20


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


def blank_sheet(rules: Rules) -> BlankSheet:
    margin = (_tricks(), _honours(rules), _game(rules), _rubber(rules), _revoke(rules), _deal())
    return BlankSheet(
        title=_("Whist score sheet"),
        rules_name=words.rules_name(rules),
        blanks=(_("Date"), *map(words.seat_name, Seat)),
        columns=tuple(c for c in Column if rules.honours or c is not Column.HONOURS),
        sides=words.compass_sides(),
        deals=tuple(str(number + 1) for number in range(DEALS)),
        sum_title=_("Rubber points"),
        sum_lines=_sum_lines(rules),
        margin=margin,
    )


def _sum_lines(rules: Rules) -> tuple[str, ...]:
    """Label the sum's lines: one for each game a rubber can have, or four if games stand alone."""
    most = rules.most_games if rules.rubber_bonus else 4
    games = [_("Game %(number)s", number=number + 1) for number in range(most)]
    bonus = [_("For the rubber")] if rules.rubber_bonus else []
    return (*games, *bonus, _("Total"))


def _tricks() -> Rule:
    return Rule(_("Tricks"), (_("One point for each trick over %(book)s.", book=BOOK),))


def _honours(rules: Rules) -> Rule:
    if not rules.honours:
        return Rule(_("Honours"), (_("No honours."),))
    lines = [
        _(
            "The ace, king, queen and jack of trumps. A side with all four scores %(four)s, "
            "and with any three, %(three)s.",
            four=Honours.NS4.points,
            three=Honours.NS3.points,
        ),
        _(
            "They count after tricks, and not for a side that began the deal at %(at)s.",
            at=rules.one_from_game,
        ),
    ]
    if rules.call_at is not None:
        call = _(
            "A side at %(at)s may call three or four honours before play, and wins the game.",
            at=rules.call_at,
        )
        lines.append(call)
    return Rule(_("Honours"), tuple(lines))


def _game(rules: Rules) -> Rule:
    won = _(
        "The first side to reach %(points)s wins. Points over that are not carried on.",
        points=rules.game_at,
    )
    if rules.games_to_win == 1:
        value = _("A game is worth %(points)s less the losers’ score.", points=rules.game_at)
        return Rule(_("Game"), (won, value))
    values = (
        _("Losers at %(score)s: %(worth)s.", score=losers, worth=worth)
        for losers, worth in lesson_for(rules).game_values
    )
    return Rule(_("Game"), (won, *values))


def _rubber(rules: Rules) -> Rule:
    if rules.games_to_win == 1:
        return Rule(_("Rubber"), (_("Each game stands alone."),))
    value = _(
        "The first side to win %(games)s games wins the rubber. It is worth their games, "
        "plus %(bonus)s, less the losers’ game.",
        games=rules.games_to_win,
        bonus=rules.rubber_bonus,
    )
    return Rule(_("Rubber"), (value,))


def _revoke(rules: Rules) -> Rule:
    claim = _("Failing to follow suit while able. For each, the other side claims one penalty:")
    penalties = [
        _("“%(penalty)s.”", penalty=words.penalty_name(penalty, rules))
        for penalty in rules.penalties
    ]
    stop = _(
        "The penalty counts first. The revokers cannot pass %(at)s in that deal.",
        at=rules.one_from_game,
    )
    return Rule(_("Revoke"), (claim, *penalties, stop))


def _deal() -> Rule:
    passes = _("The deal passes to the left. The last card dealt is turned up for trump.")
    return Rule(_("Dealing"), (passes,))
