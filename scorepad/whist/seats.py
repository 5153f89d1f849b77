"""Seats and sides, and who does what round the table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Side(StrEnum):
    NS = "ns"
    EW = "ew"

    @cached_property
    def other(self) -> Side:
        return Side.EW if self is Side.NS else Side.NS


class Seat(StrEnum):
    """The seats, clockwise."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @cached_property
    def left(self) -> Seat:
        return _SEATS[(_SEATS.index(self) + 1) % 4]

    @property
    def partner(self) -> Seat:
        return self.left.left

    @property
    def right(self) -> Seat:
        return self.partner.left

    @property
    def side(self) -> Side:
        return Side.NS if self in (Seat.NORTH, Seat.SOUTH) else Side.EW


_SEATS = tuple(Seat)


def shuffler(dealer: Seat) -> Seat:
    return dealer.left


def cutter(dealer: Seat) -> Seat:
    return dealer.right


def leader(dealer: Seat) -> Seat:
    """The player who leads to the first trick."""
    return dealer.left


def order_of_play(leader: Seat) -> tuple[Seat, ...]:
    return leader, leader.left, leader.partner, leader.right


@dataclass(frozen=True, slots=True)
class BySide(Generic[T]):
    """One value for each side, North–South first."""

    ns: T
    ew: T

    @classmethod
    def of(cls, side: Side, theirs: T, others: T) -> BySide[T]:
        return cls(theirs, others) if side is Side.NS else cls(others, theirs)

    def __getitem__(self, side: Side) -> T:
        value: T = getattr(self, side)
        return value

    def __iter__(self) -> Iterator[T]:
        return iter((self.ns, self.ew))

    def map(self, change: Callable[[T], U]) -> BySide[U]:
        return BySide(change(self.ns), change(self.ew))


@dataclass(frozen=True, slots=True)
class BySeat(Generic[T]):
    """One value for each seat, clockwise from North."""

    north: T
    east: T
    south: T
    west: T

    def __getitem__(self, seat: Seat) -> T:
        value: T = getattr(self, seat)
        return value

    def __iter__(self) -> Iterator[T]:
        return iter((self.north, self.east, self.south, self.west))

    def items(self) -> Iterator[tuple[Seat, T]]:
        return zip(_SEATS, self, strict=True)

    def seat_of(self, value: T) -> Seat | None:
        return next((seat for seat, own in self.items() if own == value), None)

    def map(self, change: Callable[[T], U]) -> BySeat[U]:
        return BySeat(*(change(value) for value in self))

    @property
    def partners(self) -> BySide[tuple[T, T]]:
        return BySide((self.north, self.south), (self.east, self.west))

    def has_pairs_of(self, other: BySeat[T]) -> bool:
        """Do the same two pairs play each other, wherever they sit?"""
        return set(map(frozenset, self.partners)) == set(map(frozenset, other.partners))

    def sides_unlike(self, other: BySeat[T]) -> list[Side]:
        """The sides on which another pair sits there."""
        return [side for side in Side if set(self.partners[side]) != set(other.partners[side])]

    def has_changed_sides_in(self, other: BySeat[T]) -> bool:
        """Do more of these players sit on the other side there than on the same side?"""
        moves = [new.side is not old.side for old, p in self.items() if (new := other.seat_of(p))]
        return moves.count(True) > moves.count(False)
