"""The stretches of time that standings are drawn up for."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import MAXYEAR, MINYEAR, date, timedelta
from enum import StrEnum, auto
from typing import TypeVar

from scorepad.pad.logic.records import Pad
from scorepad.web.language import _
from scorepad.web.words import words

Dated = TypeVar("Dated")


class Span(StrEnum):
    EVENING = auto()
    YEAR = auto()
    """A season: twelve months, which need not start in January."""
    ALL = auto()


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    day: date
    """Any day in the period."""
    season_month: int = 1
    """The month in which a season starts."""

    @property
    def year(self) -> int:
        """The year in which the season of `day` starts."""
        return self.day.year - (self.day.month < self.season_month)

    @property
    def first(self) -> date:
        if self.span is Span.EVENING:
            return self.day
        if self.span is Span.ALL or self.year < MINYEAR:
            return date.min
        return date(self.year, self.season_month, 1)

    @property
    def last(self) -> date:
        if self.span is Span.EVENING:
            return self.day
        if self.span is Span.ALL or self.year == MAXYEAR:
            return date.max
        return date(self.year + 1, self.season_month, 1) - timedelta(days=1)

    @property
    def title(self) -> str:
        return words.long_date(self.day) if self.span is Span.EVENING else self.label

    @property
    def label(self) -> str:
        """Such as "3 Apr 2025", "2025", or "2024/25" for a season that is no calendar year."""
        if self.span is Span.EVENING:
            return words.short_date(self.day)
        if self.span is Span.ALL:
            return _("All time")
        if self.season_month == 1:
            return str(self.year)
        return f"{self.year}/{(self.year + 1) % 100:02}"

    @property
    def query(self) -> dict[str, str]:
        """The arguments that name this period in an address."""
        if self.span is Span.EVENING:
            return {"evening": self.day.isoformat()}
        return {"period": str(self.year) if self.span is Span.YEAR else "all"}


def season_of(pad: Pad, day: date) -> Period:
    return Period(Span.YEAR, day, pad.season_month)


def by_season(
    pad: Pad, dated: Sequence[Dated], day_of: Callable[[Dated], date]
) -> Iterator[tuple[Period, Sequence[Dated]]]:
    """Cut what is in order of date into its seasons, oldest first."""
    start = 0
    while start < len(dated):
        season = season_of(pad, day_of(dated[start]))
        end = bisect_right(dated, season.last, start, key=day_of)
        yield season, dated[start:end]
        start = end


def latest(evenings: Sequence[date], today: date) -> date | None:
    """The last of these evenings that has come. A date in the future is a slip of the pen."""
    come = bisect_right(evenings, today)
    return evenings[come - 1] if come else None


def beside(period: Period, evenings: Sequence[date]) -> tuple[Period | None, Period | None]:
    """The nearest evening or season with one of these evenings, before this one and after it."""
    before, after = bisect_left(evenings, period.first), bisect_right(evenings, period.last)
    return (
        replace(period, day=evenings[before - 1]) if before else None,
        replace(period, day=evenings[after]) if after < len(evenings) else None,
    )
