"""A deal's row on the score sheet.

To add a column, give `Column` a member and a heading, and `DealRow` a field of the same name, and
fill it in `row_of`. The page and the PDF then show it in each rubber that has a use for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from scorepad.pad.logic.records import Line, Rubber
from scorepad.web.language import _, pgettext
from scorepad.web.words import rules_words, words
from scorepad.whist.cards import Suit
from scorepad.whist.deal import parts
from scorepad.whist.reasons import Why
from scorepad.whist.rules import Contract
from scorepad.whist.seats import BySide, Side

_PLAIN_FROM_THE_COLUMNS = {
    Why.TRICKS,
    Why.HONOURS,
    Why.HIGH_MADE,
    Why.HIGH_LOST,
    Why.LOW_WON,
    Why.LOW_LOST,
}


class Column(StrEnum):
    """The columns that describe a deal. The two sides' scores are printed after them."""

    DEAL = auto()
    DEALER = auto()
    TRUMP = auto()
    CONTRACT = auto()
    TRICKS = auto()
    HONOURS = auto()

    @property
    def heading(self) -> str:
        headings = (_("Deal"), _("Dealer"), _("Trump"), _("Contract"), _("Tricks"), _("Honours"))
        return dict(zip(Column, headings, strict=True))[self]

    @property
    def speaks_for_itself(self) -> bool:
        """Its heading is left out where room is short."""
        return self in (Column.DEAL, Column.TRUMP)


@dataclass(frozen=True, slots=True)
class DealRow:
    """One deal. Tricks and honours are North–South's first, like the scores."""

    deal: str
    dealer: str
    trump: Suit | None
    tricks: str
    honours: str
    score: BySide[str]
    scored: BySide[bool]
    """Whose score this deal changed."""
    remark: str
    """Why the score is not simply what the tricks and honours come to."""
    games: tuple[str, ...]
    """A sentence for each game that this row ends."""
    game_to: Side | None = None
    """Who won a game with this deal. On paper their score is ringed."""
    contract: str = ""
    no_trumps: bool = False

    def cell(self, column: Column) -> str:
        if column is Column.TRUMP and self.no_trumps:
            return pgettext("no trumps, in a narrow column", "NT")
        said: str | Suit | None = getattr(self, column)
        return said.sign if isinstance(said, Suit) else said or ""


def columns_for(rows: Sequence[DealRow]) -> tuple[Column, ...]:
    """The columns that have anything in them."""
    always = (Column.DEAL, Column.DEALER, Column.TRICKS)
    return tuple(c for c in Column if c in always or any(row.cell(c) for row in rows))


def row_of(line: Line, rubber: Rubber, sides: words.Sides) -> DealRow:
    told, result = parts(line.entry.deal), line.result
    # An opening score is not a deal, so it gets no number, dealer or score. Its remark says it.
    is_deal = line.number > 0
    counted = result if is_deal else None
    return DealRow(
        deal=str(line.number) if is_deal else "",
        dealer=rubber.seats[line.entry.dealer].name if is_deal else "",
        trump=line.trump,
        tricks=words.pair(told.tricks) if told.tricks else "",
        honours=words.pair(told.honours.held) if told.honours else "",
        score=counted.after.map(words.number) if counted else BySide("", ""),
        scored=BySide(*(bool(counted and counted.after[s] != counted.before[s]) for s in Side)),
        remark=_remark(line, sides),
        games=tuple(words.game_won(game, rubber.rules, sides) for game in line.games),
        game_to=line.games[-1].winner if is_deal and line.games else None,
        contract=_contract(told.contract, rubber) if told.contract else "",
        no_trumps=line.no_trumps,
    )


def _contract(contract: Contract, rubber: Rubber) -> str:
    """Such as "grand A&C": the bidders by their initials, or by their seats if those are alike."""
    high, low = rules_words.contract_words(rubber.rules)
    initials = rubber.seats.map(lambda player: player.name[:1]).partners.map("&".join)
    if initials.ns == initials.ew:
        initials = words.compass_sides()
    return f"{high} {initials[contract.bidder]}" if contract.bidder else low


def _remark(line: Line, sides: words.Sides) -> str:
    deal, sentences = line.entry.deal, words.explain_line(line, sides)
    if line.number == 0:
        return words.describe(deal, sides)
    if line.result is None or any(parts(deal).revokes):
        return " ".join(sentences)
    steps = zip(line.result.reasons, sentences, strict=True)
    return " ".join(said for step, said in steps if step.why not in _PLAIN_FROM_THE_COLUMNS)
