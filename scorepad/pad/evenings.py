"""Which evening a deal belongs to."""

from datetime import date, datetime

from scorepad.pad.journal import Journal
from scorepad.pad.records import EVENING_ENDS_AFTER, EventKind, Pad, local_time

_PLAY = (EventKind.DEAL, EventKind.START)


def has_rested(pad: Pad, journal: Journal, moment: datetime) -> bool:
    """Was the rubber last played on an earlier evening than this moment's?"""
    done = map(journal.original, journal.done)
    times = [e.at for e in done if e.at and (e.kind in _PLAY or e.alters("evening"))]
    if times:
        return moment - max(times) > EVENING_ENDS_AFTER
    return bool(journal.rubber.entries) or pad.is_idle(moment)


def was_finished_since(journal: Journal, moment: datetime) -> bool:
    return any(e.alters("finished") and e.at and e.at > moment for e in journal.done)


def evening_of(pad: Pad, moment: datetime) -> date:
    """The evening of a tap. One that has waited for days keeps the day on which it was made."""
    return min(pad.evening, local_time(moment, pad.time_zone).date())
