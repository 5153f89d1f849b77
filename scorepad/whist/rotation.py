"""Between rubbers: who goes out, who plays with whom, and the cut."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from typing import Generic, TypeVar

from scorepad.whist.cards import Card, Rank, Suit
from scorepad.whist.seats import BySeat, Seat

P = TypeVar("P")
TABLE_HOLDS = 6


@dataclass(frozen=True)
class Rotation(Generic[P]):
    seats: BySeat[P]
    going_out: tuple[P, ...]


def rotate(
    tonight: Sequence[BySeat[P]], waiting: Sequence[P], chance: Random, leaving: Collection[P] = ()
) -> Rotation[P]:
    """Those who are leaving give up their seats, and then those who have played longest in a row.

    `tonight` is newest first.
    """
    seats = tonight[0]

    def run(player: P) -> int:
        if player in leaving:
            return len(tonight) + 1
        return len(list(takewhile(lambda earlier: player in earlier, tonight)))

    longest_first = sorted(chance.sample(list(seats), len(Seat)), key=run, reverse=True)
    out = longest_first[: len(waiting)]
    coming_in = dict(zip(out, waiting, strict=True))
    return Rotation(seats.map(lambda player: coming_in.get(player, player)), tuple(out))


def pairings(seats: BySeat[P]) -> list[BySeat[P]]:
    """The three ways to pair four players: as they sit, and two where only two change places."""
    north, east, south, west = seats
    return [seats, BySeat(north, south, east, west), BySeat(north, east, west, south)]


def times_partnered(seats: BySeat[P], rubbers: Sequence[BySeat[P]]) -> int:
    pairs = [set(pair) for pair in seats.partners]
    return sum(set(pair) in pairs for earlier in rubbers for pair in earlier.partners)


@dataclass(frozen=True)
class Cut(Generic[P]):
    seats: BySeat[P]
    """The lowest card sits North, and deals."""
    cards: Mapping[P, Card]
    """Each player's card, lowest first."""


def cut_for_partners(players: Sequence[P], chance: Random) -> Cut[P]:
    """Cut for partners and seats: the two lowest cards play together, and the ace is low.

    Of five or six, the highest sit out. At a table, equal cards cut again. Here the ranks are
    simply drawn to be different.
    """
    ranks = sorted(chance.sample(list(Rank), len(players)), key=lambda r: 1 if r is Rank.ACE else r)
    drawn = zip(chance.sample(players, len(players)), ranks, strict=True)
    cards = {player: Card(chance.choice(list(Suit)), rank) for player, rank in drawn}
    lowest, second, third, fourth, *_sitting_out = cards
    return Cut(BySeat(lowest, third, second, fourth), cards)
