"""One hand at one table in words: who plays, how it ended, and who goes where."""

from collections.abc import Iterator, Sequence

from scorepad.drives.logic.lines import Part
from scorepad.drives.logic.moves import Move
from scorepad.drives.logic.records import Outcome
from scorepad.drives.rules.movement import Seating
from scorepad.drives.words.view import DriveView
from scorepad.web.language import _, ngettext
from scorepad.web.words.words import compass_sides
from scorepad.whist.seats import BySide, Side


def sides(view: DriveView, seating: Seating, hand: int) -> BySide[str]:
    """Each side by its players, as far as they are known."""

    def named(side: Side) -> str:
        known = [view.seated(card, hand) for card in seating.cards.partners[side] if card]
        if len(known) == 1:
            return _("%(name)s & partner", name=known[0])
        return " & ".join(known) or compass_sides()[side]

    return BySide(named(Side.NS), named(Side.EW))


def result(outcome: Outcome, named: BySide[str]) -> str:
    if not outcome.tricks:
        return _("Not played out")
    return took(named[outcome.winners], outcome.tricks[outcome.winners])


def took(side: str, tricks: object) -> str:
    return _("%(side)s took %(tricks)s", side=side, tricks=tricks)


def moves(view: DriveView, every: Sequence[Move], table: int) -> Iterator[str]:
    """Where the four of that table go, and last who stays."""
    staying = [move.card for move in every if (move.part, move.table) == (Part.PLAYED, table)]
    for move in (each for each in every if each.card not in staying):
        said = {"name": view.name(move.card), "table": move.table}
        if move.part is Part.GONE_HOME:
            yield _("%(name)s leaves the drive.", **said)
        elif move.part is Part.SAT_OUT:
            yield _("%(name)s sits out.", **said)
        elif move.table:
            yield _("%(name)s goes to table %(table)s.", **said)
        else:
            yield _("%(name)s gets a seat when the other tables are in.", **said)
        if move.stand_in:
            name = view.name(move.stand_in)
            yield _("%(name)s takes that place, at table %(table)s.", name=name, table=move.table)
    if staying:
        names = view.names(staying)
        yield ngettext("%(names)s stays.", "%(names)s stay.", len(staying), names=names)
