"""Storing the taps at the table. `pad/taps.py` decides what each one does."""

from collections.abc import Sequence
from typing import NamedTuple

from scorepad.pad.records import OnTable, Pad
from scorepad.pad.tap_kinds import Tap
from scorepad.pad.taps import Refusals, receive
from scorepad.pad.tonight import awaits_honours
from scorepad.storage.db.database import Database
from scorepad.storage.writing import editing


class Sent(NamedTuple):
    table: OnTable
    refusals: Refusals
    leaves_honours_open: bool
    """The last of the deals went into a rubber off the table, where nobody is asked about it."""


def send_taps(database: Database, pad: Pad, taps: Sequence[Tap]) -> Sent:
    """Store one phone's taps, except those that are refused."""
    with editing(database, pad) as draft:
        refusals = receive(draft, taps)
        rubber = draft.rubber()
    ids, changed = {tap.id for tap in taps}, draft.changed_rubbers.values()
    is_open = any(
        each.id != rubber.id and each.last_entry_id in ids and awaits_honours(each)
        for each in changed
    )
    return Sent(OnTable(draft.pad, rubber), refusals, is_open)
