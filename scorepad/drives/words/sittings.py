"""One hand at one table in words: who plays, how it ended, and who goes where."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from scorepad.drives.logic.moves import Move, Next
from scorepad.drives.logic.records import Outcome
from scorepad.drives.rules.movement import Seating
from scorepad.drives.words.view import DriveView
from scorepad.web.language import _, ngettext
from scorepad.web.words.words import compass_sides
from scorepad.whist.seats import BySide, Side


def sides(view: DriveView, seating: Seating) -> BySide[str]:
    """Each side by its players, as far as they are known."""

    def named(side: Side) -> str:
        known = [view.name(card) for card in seating.cards.partners[side] if card]
        if len(known) == 1:
            return _("%(name)s & partner", name=known[0])
        return " & ".join(known) or compass_sides()[side]

    return BySide(named(Side.NS), named(Side.EW))


def result(outcome: Outcome, named: BySide[str]) -> str:
    if not outcome.tricks:
        return _("Not played")
    return took(named[outcome.winners], outcome.tricks[outcome.winners])


def took(side: str, tricks: object) -> str:
    return _("%(side)s took %(tricks)s", side=side, tricks=tricks)


def moves(view: DriveView, every: Iterable[Move]) -> Iterator[str]:
    staying = []
    for move in every:
        said = {"name": view.name(move.card), "table": move.table}
        match move.next:
            case Next.MOVES:
                yield _("%(name)s goes to table %(table)s.", **said)
            case Next.SITS_OUT:
                yield _("%(name)s sits out.", **said)
            case Next.LEAVES:
                yield _("%(name)s leaves the drive.", **said)
            case Next.WAITS:
                yield _("%(name)s gets a seat when the other tables are in.", **said)
            case Next.STAYS:
                staying.append(move.card)
            case _:
                assert_never(move.next)
        if move.stand_in:
            name = view.name(move.stand_in)
            yield _("%(name)s takes that place, at table %(table)s.", name=name, table=move.table)
    if staying:
        names = view.names(staying)
        yield ngettext("%(names)s stays.", "%(names)s stay.", len(staying), names=names)
