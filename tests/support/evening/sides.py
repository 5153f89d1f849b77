"""Telling a deal with other seats. The pad may have a rubber's pairs on the other sides."""

from dataclasses import replace

from scorepad.pad.logic.records import Entry
from scorepad.whist.deal import Honours, Played
from scorepad.whist.rules import Contract
from scorepad.whist.seats import BySeat, BySide, Seat

_OTHER_SIDE = {"ns": "ew", "ew": "ns"}


def turned(seats):
    """The same table, with each seat called by the name of the next."""
    return BySeat(seats.west, seats.north, seats.east, seats.south)


def are_same_pairs(one, other):
    return {one.north, one.south} in ({other.north, other.south}, {other.east, other.west})


def retold(value, old, new):
    """A value that was told with the seats `old`, as it is told with `new`.

    With other pairs it cannot be told, and keeps its place.
    """
    if not are_same_pairs(old, new):
        return value
    match value:
        case Seat():
            return new.seat_of(old[value])
        case Entry(dealer=dealer, deal=deal):
            return replace(value, dealer=retold(dealer, old, new), deal=retold(deal, old, new))
        case _ if old.north in (new.north, new.south):
            return value
        case Honours() | Contract():
            return type(value)(_OTHER_SIDE.get(value[:2], value[:2]) + value[2:])
        case Played(tricks, honours, revokes, contract):
            honours, contract = retold(honours, old, new), retold(contract, old, new)
            return Played(13 - tricks, honours, BySide(revokes.ew, revokes.ns), contract)
    return value
