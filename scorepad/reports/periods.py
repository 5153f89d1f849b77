"""The stretches of time that standings are drawn up for."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum, auto

from scorepad.language import _
from scorepad.pad.records import Pad
from scorepad.reports import words
from scorepad.storage.db.database import Database
from scorepad.storage.reading import Selection, read_rubbers


class Span(StrEnum):
    EVENING = auto()
    YEAR = auto()
    ALL = auto()


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    day: date
    """Any day in the period."""

    @property
    def selection(self) -> Selection:
        match self.span:
            case Span.EVENING:
                return Selection(self.day, self.day)
            case Span.YEAR:
                return Selection(date(self.day.year, 1, 1), date(self.day.year, 12, 31))
            case Span.ALL:
                return Selection()

    @property
    def title(self) -> str:
        return words.long_date(self.day) if self.span is Span.EVENING else self.label

    @property
    def label(self) -> str:
        if self.span is Span.EVENING:
            return words.short_date(self.day)
        return str(self.day.year) if self.span is Span.YEAR else _("All time")


def neighbours(database: Database, pad: Pad, period: Period) -> tuple[Period | None, Period | None]:
    """The nearest evening or year with a rubber, before this one and after it."""
    first, last, day = period.selection.first, period.selection.last, timedelta(days=1)

    def nearest(selection: Selection, *, newest_first: bool) -> Period | None:
        found = read_rubbers(database, pad, selection, newest_first=newest_first, batch=2)
        return next((Period(period.span, rubber.evening) for rubber in found), None)

    earlier = later = None
    if first and first > date.min:
        earlier = nearest(Selection(last=first - day), newest_first=True)
    if last and last < date.max:
        later = nearest(Selection(first=last + day), newest_first=False)
    return earlier, later
