"""A rubber as the pages at the table show it."""

from dataclasses import dataclass
from functools import cached_property

from scorepad.pad.logic.records import Line, Rubber
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.short_names import short_names
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Kind, parts
from scorepad.whist.seats import BySeat


def sign(suit: Suit | None) -> str:
    """The variation selector keeps phones from drawing the sign as an emoji."""
    return f"{suit.sign}\ufe0e" if suit else ""


def in_list(line: Line, sides: words.Sides) -> str:
    """What happened in a deal, with the reasons wherever the score alone would puzzle."""
    deal = line.entry.deal
    if parts(deal).kind is Kind.CALL or any(parts(deal).revokes) or not line.result:
        return " ".join(words.explain_line(line, sides))
    return words.describe(deal, sides)


@dataclass
class RubberView:
    """A rubber with its players' names as a phone has room for them."""

    rubber: Rubber

    @cached_property
    def full_names(self) -> BySeat[str]:
        return self.rubber.seats.map(lambda player: player.name)

    @cached_property
    def names(self) -> BySeat[str]:
        return BySeat(*short_names(tuple(self.full_names)))

    @cached_property
    def sides(self) -> words.Sides:
        return words.partnerships(self.names)

    def row(self, line: Line) -> tuple[str, str]:
        """A line in the list of deals: what happened, and who dealt."""
        dealt = _("%(name)s dealt", name=self.names[line.entry.dealer]) if line.number else ""
        return in_list(line, self.sides), f"{dealt} {sign(line.trump)}".strip()
