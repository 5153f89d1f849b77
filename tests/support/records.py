"""Rubbers that are stored nowhere, for the reports that only fold them."""

from scorepad.pad.logic.records import Action, Change, Entry, Player, Rubber
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat
from tests.support import memory
from tests.support.play import NAMES, deals

THURSDAY = memory.THURSDAY.date()


def rubber(words, names=None, *, rules=SHORT, evening=THURSDAY, struck=False):
    """These deals, played by four names clockwise from North. A name is always the same player."""
    seated = (Player(int.from_bytes(n.encode()), n) for n in (names.split() if names else NAMES))
    entries = (Entry(str(n), n, Seat.NORTH, None, deal) for n, deal in enumerate(deals(words)))
    changes = tuple(Change(entry.id, Action.RECORD, entry) for entry in entries)
    return Rubber(
        1, BySeat(*seated), Seat.NORTH, rules, evening, Seat.NORTH, struck=struck, changes=changes
    )
