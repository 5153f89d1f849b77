"""Which evening a tap belongs to."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import EVENING_ENDS_AFTER, Event, EventKind, Pad, Rubber, local_time
from scorepad.pad.logic.writes import Write


def evening_of(pad: Pad, write: Write, own: Rubber | None, now: datetime) -> date:
    """The evening of a tap that was made for the rubber `own`. It is never in the future.

    A tap that is part of the pad's latest play belongs to that evening. Any other keeps the evening
    that its screen showed, or else goes on from its rubber's, or else begins one.
    """
    moment, last_day, said = write.at or now, pad.last_day(now), write.screen.evening
    said = said if said and said <= last_day else None
    day = _day(pad, moment)
    if pad.evening <= last_day and is_part_of(said or day, moment, pad, [pad.played_at]):
        return pad.evening
    if not said and own and moment < pad.played_at and not _has_rested(own, moment):
        return min(own.evening, day)
    return said or day


def is_part_of(evening: date, moment: datetime, pad: Pad, others: Iterable[datetime]) -> bool:
    """Is a tap of this evening and moment part of the same evening as play at these other times?

    Two phones that began on either side of midnight name two dates for one evening.
    """
    return any(
        abs(moment - other) <= EVENING_ENDS_AFTER
        and abs(evening - _day(pad, other)) <= timedelta(days=1)
        for other in others
    )


def takes_date(rubber: Rubber, evening: date, moment: datetime, last_day: date) -> bool:
    """Does a deal of this evening and moment give the rubber its date?

    It does if the rubber has rested, or has a date that is yet to come. A late deal does not take
    a later evening's deals back with it.
    """
    if rubber.evening > last_day:
        return True
    is_played_later = rubber.evening > evening and rubber.entries
    return rubber.evening != evening and not is_played_later and _has_rested(rubber, moment)


def _has_rested(rubber: Rubber, moment: datetime) -> bool:
    """Was the rubber neither played nor dated by hand within six hours of this moment?"""
    journal = Journal(rubber)
    done = map(journal.original, journal.done)
    times = [event.at for event in done if event.at and _gives_date(event, rubber)]
    return all(abs(moment - at) > EVENING_ENDS_AFTER for at in times)


def _gives_date(event: Event, rubber: Rubber) -> bool:
    """A deal or a new date does, and so does this rubber's start, but not the next one's."""
    if event.kind is EventKind.START:
        came_from, _went_to = (event.altered or {}).get("table", ("", ""))
        return came_from != str(rubber.id)
    return event.kind is EventKind.DEAL or event.alters("evening")


def _day(pad: Pad, moment: datetime) -> date:
    return local_time(moment, pad.time_zone).date()
