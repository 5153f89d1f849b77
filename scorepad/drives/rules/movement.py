"""Who moves after a hand, and where they sit down. The tables form a ring."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from scorepad.whist.seats import BySeat, BySide, Seat, Side

NOT_KNOWN = 0
"""Stands in a seat whose player depends on a result that is not in."""
_UP_AT_THE_START = BySide(Seat.NORTH, Seat.EAST)


class Movement(StrEnum):
    WINNERS = auto()
    LOSERS = auto()
    PAIRS = auto()
    COMPASS = auto()

    @property
    def keeps_partners(self) -> bool:
        return self in (Movement.PAIRS, Movement.COMPASS)

    def moving_side(self, winners: Side) -> Side:
        if self is Movement.COMPASS:
            return Side.EW
        return winners.other if self is Movement.LOSERS else winners


@dataclass(frozen=True, slots=True)
class Seating:
    cards: BySeat[int]
    ups: BySide[Seat] = _UP_AT_THE_START
    """On each side, the seat of the player who moves up. The partner moves down."""

    @property
    def is_whole(self) -> bool:
        return NOT_KNOWN not in self.cards

    def renamed(self, others: Mapping[int, int]) -> "Seating":
        """With other players in some seats. The direction stays with the seat."""
        if not others:
            return self
        return Seating(BySeat(*map(others.get, self.cards, self.cards)), self.ups)


NOBODY = Seating(BySeat(NOT_KNOWN, NOT_KNOWN, NOT_KNOWN, NOT_KNOWN))


class Movers(NamedTuple):
    """The seats of the two who leave a table. Where partners are kept, both go up."""

    up: Seat
    down: Seat


class Finished(NamedTuple):
    """A table that has played its hand."""

    seating: Seating
    movers: Movers


def above(table: int, tables: int) -> int:
    return table % tables + 1


def below(table: int, tables: int) -> int:
    return (table - 2) % tables + 1


def choose_movers(
    movement: Movement, seating: Seating, winners: Side, staying: Container[int] = ()
) -> Movers:
    """The two who leave the table after a hand.

    For a player who stays at one table, the opponent with the same direction moves.
    """
    side = movement.moving_side(winners)
    due, other = (Movers(seating.ups[s], seating.ups[s].partner) for s in (side, side.other))
    options = [due, other]
    if not movement.keeps_partners:
        options[1:1] = [Movers(other.up, due.down), Movers(due.up, other.down)]
        options += [Movers(other.down, due.down), Movers(due.up, other.up)]
    return min(options, key=lambda movers: sum(seating.cards[seat] in staying for seat in movers))


def destination(movement: Movement, movers: Movers, seat: Seat, table: int, tables: int) -> int:
    """The table at which the player in this seat plays next."""
    if seat not in movers:
        return table
    goes_up = seat is movers.up or movement.keeps_partners
    return above(table, tables) if goes_up else below(table, tables)


def after_moving(
    movement: Movement, here: Finished | None, lower: Finished | None, higher: Finished | None
) -> Seating:
    """A table's next four, as far as they are known from it and the tables on either side."""
    if here is None:
        return NOBODY
    cards, ups = here.seating.cards, here.seating.ups
    second = lower if movement.keeps_partners else higher
    up = lower.seating.cards[lower.movers.up] if lower else NOT_KNOWN
    down = second.seating.cards[second.movers.down] if second else NOT_KNOWN
    if movement.keeps_partners:
        seats = dict(cards.items()) | {here.movers.up: up, here.movers.down: down}
        return Seating(BySeat(*map(seats.__getitem__, Seat)), ups)
    stayers = (seat for seat in Seat if seat not in here.movers)
    keeps, shifts = sorted(stayers, key=lambda seat: seat not in ups)
    seats = {keeps: cards[keeps], keeps.right: cards[shifts], keeps.partner: down, keeps.left: up}
    return Seating(BySeat(*map(seats.__getitem__, Seat)), BySide.of(keeps.side, keeps, keeps.left))
