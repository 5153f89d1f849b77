"""Undo as the first release meant it: remove what lies at the end of the rubber.

Taps that the first release left waiting on a phone still ask for it.
"""

from dataclasses import replace
from enum import StrEnum, auto

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.records import Action, EventKind, Rubber
from scorepad.pad.logic.writes import require_last_deal_seen
from scorepad.whist.deal import with_honours


class TakeBack(StrEnum):
    """What to remove from the end of a rubber, for a sender that names no event."""

    NOTED_HONOURS = auto()
    HONOURS = auto()
    DEAL = auto()


def next_to_take_back(rubber: Rubber) -> TakeBack | None:
    """What lies at the end of a rubber: honours noted ahead, the last deal's honours, the deal."""
    if rubber.honours:
        return TakeBack.NOTED_HONOURS
    if not rubber.entries:
        return None
    deal = rubber.entries[-1].deal
    return TakeBack.HONOURS if with_honours(deal, None) != deal else TakeBack.DEAL


def remove_last(draft: Draft, what: TakeBack) -> None:
    """Remove what lies at the end of the rubber on the table, if it is what the sender saw."""
    rubber = draft.rubber()
    require_last_deal_seen(draft.write, rubber)
    if next_to_take_back(rubber) is not what:
        raise Stale({})
    if what is TakeBack.NOTED_HONOURS:
        with draft.recording(EventKind.NOTED_HONOURS):
            draft.update(rubber, honours=None)
        return
    entry, latest = rubber.entries[-1], rubber.changes[-1]
    was_just_corrected = latest.action is Action.CORRECT and latest.entry == entry
    if was_just_corrected and latest.phone != draft.write.phone:
        raise Stale({})
    # The journal works out from the change itself which event this takes back.
    if what is TakeBack.HONOURS:
        draft.append(rubber, Action.UNDO, replace(entry, deal=with_honours(entry.deal, None)))
    else:
        draft.append(rubber, Action.UNDO, entry, removed=True)
        draft.update(rubber, dealer=entry.dealer, trump=entry.trump)
