"""The ledger: a rubber as it is shown under the keys, in the history and on paper.

Each pair has a column, which says what that pair took and scored in each deal. The template
`web/ledger.html` and the PDF only draw these values.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, assert_never

from scorepad.pad.logic.records import Line, Rubber
from scorepad.web import language
from scorepad.web.language import _, ngettext, pgettext, speaking_of
from scorepad.web.words import words
from scorepad.web.words.figures import signed
from scorepad.web.words.rules_words import contract_words
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, ahead, deals_in, parts
from scorepad.whist.game import Game
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySide, Side


class Mark(NamedTuple):
    """One thing that a pair did in a deal, such as "8 tricks", and its worth, such as "+2"."""

    what: str
    worth: str = ""
    counts: bool = True
    """If not, it is struck through, and `worth` says why."""


class Cell(NamedTuple):
    marks: tuple[Mark, ...]
    score: str
    """The pair's points in the game, after the deal."""
    has_changed: bool
    wins_game: bool


class Ruling(NamedTuple):
    """The line that rules off a game or ends the rubber."""

    said: str
    worth: str = ""
    sum: str = ""


class Row(NamedTuple):
    """`static/table/ledger.js` reads the fields of this, and of its parts, by their order."""

    id: str
    number: str
    """Empty for a score that was taken from paper, like the dealer."""
    dealer: str
    trump: str
    cells: tuple[Cell, ...]
    """North–South's and East–West's. A row that scores nothing by itself has a remark instead."""
    remark: str
    games: tuple[Ruling, ...]


class Ledger(NamedTuple):
    title: str
    sides: words.Sides
    rows: tuple[Row, ...]
    ending: Ruling | None
    """None while the rubber is unfinished."""


def ledger_of(rubber: Rubber, number: int | None = None) -> Ledger:
    """`number` says which of its evening's rubbers it is."""
    sides = words.sides_of(rubber)
    with speaking_of(rubber.rules):
        title = _("Rubber %(number)s", number=number) if number else _("Deal")
        rows = tuple(_row(line, rubber, sides) for line in rubber.lines)
        return Ledger(title, sides, rows, _ending(rubber, sides))


def sign(suit: Suit | None) -> str:
    """The variation selector keeps phones from drawing the sign as an emoji."""
    return f"{suit.sign}\ufe0e" if suit else ""


def no_trumps_sign() -> str:
    return pgettext("no trumps, in a narrow column", "NT")


def _row(line: Line, rubber: Rubber, sides: words.Sides) -> Row:
    deal, result, rules = line.entry.deal, line.result, rubber.rules
    cells: tuple[Cell, ...] = ()
    remark = ""
    if result is None:
        remark = " ".join(words.explain_line(line, sides))
    elif line.number and deals_in(deal):
        winner = line.games[-1].winner if line.games else None
        cells = _cells(deal, result, winner, rules, language.current.get())
    else:
        remark = words.describe(deal, sides)
    return Row(
        line.entry.id,
        str(line.number or ""),
        rubber.seats[line.entry.dealer].name if line.number else "",
        no_trumps_sign() if line.no_trumps else sign(line.trump),
        cells,
        remark,
        # A game that stands alone is ruled off by the ending.
        tuple(_ruling(game, rules, sides) for game in line.games if rules.has_rubbers),
    )


# Years of play repeat a few hundred positions, so most deals are put into words only once.
@lru_cache(maxsize=2048)
def _cells(
    deal: Deal, result: DealResult, winner: Side | None, _rules: Rules, _language: str
) -> tuple[Cell, ...]:
    """The words also depend on the page's game and language, so the cache is told those."""
    marks = marks_in(deal, result)
    return tuple(
        Cell(marks[side], words.number(after), after != result.before[side], side is winner)
        for side, after in zip(Side, result.after, strict=True)
    )


def marks_in(deal: Deal, result: DealResult) -> BySide[tuple[Mark, ...]]:
    """What each pair took and scored, in the order of counting."""
    tricks = parts(deal).tricks
    found: list[tuple[Side, Mark]] = []
    have_moved = any(step.why in (Why.REVOKE_TAKE, Why.REVOKE_RECEIVE) for step in result.reasons)
    if tricks and have_moved:
        found.append((ahead(tricks), Mark(_tricks(max(tricks)))))
    for step in result.reasons:
        if step.side:
            found += _marks_for(step, step.side, result, have_moved=have_moved)
    return BySide(
        tuple(mark for whose, mark in found if whose is Side.NS),
        tuple(mark for whose, mark in found if whose is Side.EW),
    )


def _tricks(count: int) -> str:
    return ngettext("%(num)s trick", "%(num)s tricks", count)


def _marks_for(
    step: Reason, side: Side, result: DealResult, *, have_moved: bool
) -> Iterator[tuple[Side, Mark]]:
    worth = signed(step.worth)
    tricks = _("%(n)s after the revoke", n=step.count) if have_moved else _tricks(step.count)
    began = _("at %(points)s", points=result.before[side])
    honours = _("%(n)s honours", n=step.count)
    match step.why:
        case Why.TRICKS:
            yield side, Mark(tricks, worth)
        case Why.HIGH_MADE | Why.HIGH_LOST:
            bidders = side if step.why is Why.HIGH_MADE else side.other
            yield bidders, Mark(_("Bid %(high)s", high=contract_words()[0]))
            yield side, Mark(tricks, worth)
        case Why.LOW_WON | Why.LOW_LOST:
            yield side, Mark(contract_words()[1].capitalize())
            yield side, Mark(tricks, worth)
        case Why.TRICKS_TOO_LATE:
            yield side, Mark(tricks, _("too late"), counts=False)
        case Why.HONOURS:
            yield side, Mark(honours, worth)
        case Why.HONOURS_TOO_LATE:
            yield side, Mark(honours, _("too late"), counts=False)
        case Why.HONOURS_BARRED:
            yield side, Mark(honours, began, counts=False)
        case Why.HONOURS_NOT_PLAYED:
            yield side, Mark(honours, _("not scored"), counts=False)
        case Why.HONOURS_WITHOUT_TRUMPS:
            yield side, Mark(honours, _("no trumps"), counts=False)
        case Why.CALL:
            yield side, Mark(_("Called %(n)s honours", n=step.count), signed(step.scored))
        case Why.CALL_NOT_DUE:
            yield side, Mark(_("Called %(n)s honours", n=step.count), began, counts=False)
        case Why.REVOKE_TAKE:
            yield side, Mark(_("Revoke"), f"−{_tricks(step.count)}")
        case Why.REVOKE_RECEIVE:
            yield side, Mark(_("Revoke"), f"+{_tricks(step.count)}")
        case Why.REVOKE_DEDUCT:
            yield side, Mark(_("Revoke"), signed(-step.scored))
        case Why.REVOKE_ADD:
            yield side, Mark(_("Revoke"))
            yield side.other, Mark(_("Penalty"), worth)
        case Why.REVOKERS_STOP:
            yield side, Mark(_("Revokers stop at %(points)s", points=result.after[side]))
        case Why.MISDEAL_PASSES | Why.MISDEAL_DEALT_AGAIN | Why.FROM_PAPER:
            pass
        case _:
            assert_never(step.why)


def _ruling(game: Game, rules: Rules, sides: words.Sides) -> Ruling:
    side = sides[game.winner or Side.NS]
    return Ruling(game_to(game.number, side), game_worth(game.value or 0, rules))


def _ending(rubber: Rubber, sides: words.Sides) -> Ruling | None:
    score, rules = rubber.score, rubber.rules
    if score.value is None:
        return None
    counted = words.pair(sorted(score.games_won if rules.has_rubbers else score.points)[::-1])
    if not score.winner:
        return Ruling(words.drawn(counted), "0")
    if rules.has_rubbers:
        won = " + ".join(str(game.value) for game in score.games if game.winner is score.winner)
        lost = (f" − {game.value}" for game in score.games if game.winner is not score.winner)
        added = games_added(won + "".join(lost), rules)
    else:
        added = game_worth(score.value, rules) if rules.names_values else ""
    return Ruling(winners(sides[score.winner], counted, rules), signed(score.value), added)


# The table's script gets these sentences too, with places to fill, for the deals that wait.


def game_to(number: object, side: str) -> str:
    return _("Game %(number)s to %(side)s", number=number, side=side)


def game_worth(value: int, rules: Rules) -> str:
    if not rules.names_values:
        return words.points(value)
    return (_("a single, 1"), _("a double, 2"), _("a treble, 3"))[value - 1]


def winners(side: str, score: str, rules: Rules) -> str:
    if rules.has_rubbers:
        return _("%(side)s win, %(score)s in games", side=side, score=score)
    if rules.is_open:
        return _("As it stands, %(side)s win, %(score)s", side=side, score=score)
    return _("%(side)s win, %(score)s", side=side, score=score)


def games_added(values: str, rules: Rules) -> str:
    if not rules.rubber_bonus:
        return _("Games %(values)s", values=values)
    return _(
        "Games %(values)s, and %(bonus)s for the rubber", values=values, bonus=rules.rubber_bonus
    )
