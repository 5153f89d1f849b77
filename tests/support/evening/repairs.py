"""The corrections that a player may make. Nothing else is ever put right.

A repair names one part of one deal. None removes a deal or moves one, so a deal that the pad has
doubled or misplaced stays so, and the check finds it.
"""

from dataclasses import dataclass, replace

from scorepad.pad.logic.entries import gap_before
from scorepad.pad.logic.records import Action, Entry
from scorepad.table.logic.corrections import plan
from scorepad.whist.deal import Played
from tests.support.evening.truth import TrueDeal, part_of

ANYTHING = object()


@dataclass(frozen=True)
class Repair:
    why: str
    deal: TrueDeal
    part: str
    shows: object
    """It is made only if the pad shows this: the player's own slip, or None for what is missing."""


def entry_for(meant, rubber, true):
    """The entry for a true deal in a screen's rubber or the pad's, as the table would tell it."""
    entry = next((entry for entry in rubber.entries if meant[entry.id] is true), None)
    return true.rubber.as_played(entry, rubber.seat_ids)


def correction_for(meant, rubber, repair, new_id):
    """The change to send, or None if there is nothing that this repair may put right."""
    true, part = repair.deal, repair.part
    entry = entry_for(meant, rubber, true)
    shown = part_of(entry, part)
    if shown == true[part] or repair.shows not in (shown, ANYTHING):
        return None
    if entry:
        return plan(
            Action.CORRECT, true.rubber.as_seated(_put_right(entry, true, part), rubber.seat_ids)
        )
    if part != "tricks":
        return None
    later = (each.id for each in rubber.entries if meant[each.id].number > true.number)
    place, dealer = gap_before(rubber, next(later, None))
    deal = true.rubber.as_seated(true.deal, rubber.seat_ids)
    return plan(Action.INSERT, Entry(new_id, place, dealer, true.trump, deal))


def _put_right(entry, true, part):
    if part == "trump":
        return replace(entry, trump=true.trump)
    if not isinstance(true.deal, Played):
        return replace(entry, deal=true.deal)
    source = {"tricks": entry, "honours": entry} | {part: true}
    deal = replace(source["tricks"].deal, honours=part_of(source["honours"], "honours"))
    return replace(entry, deal=deal)
