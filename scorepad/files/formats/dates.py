"""Dates as people and spreadsheets spell them, in English and Norwegian."""

import re
import unicodedata
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache

from scorepad.files.formats import limits


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


_MONTHS = (
    "january february march april may june july august september october november december",
    "januar februar mars april mai juni juli august september oktober november desember",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "mandag tirsdag onsdag torsdag fredag lørdag søndag"
)
_MONTH_NUMBERS = {
    name[:length]: number
    for names in _MONTHS
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_FILLERS = {name[:length] for name in _WEEKDAYS.split() for length in (2, 3, 4, 5, None)}
_FILLERS |= {"st", "nd", "rd", "th", "of", "the", "den"}

_LONGEST_DATE = 60
_TIME = re.compile(
    r"(?<=\d)(t|,? (kl\.? |at )?)(?P<hour>\d\d?)[:.]\d\d([:.]\d\d([.,]\d+)?)?"
    r" ?(?P<zone>[ap]m|z|utc|[+-][\d:]+)?$"
)
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_SERIALS = range(20_000, 80_000)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)")
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)")
# 25-04-17 is left out: it could as well begin with its year.
_AMBIGUOUS_ORDER = re.compile(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)|(\d\d?)[- ](\d\d?)[- ](\d{4})")

_DAY_AND_MONTH = re.compile(r"(\D*\d\d?([./]) ?\d\d?)\.?")
LEAP_YEAR = "2000"
"""It has every day and month that any year has."""

Readings = dict[DateOrder, date]


def is_date(cell: str) -> bool:
    return bool(readings(cell))


def with_year(cell: str, year: str) -> str:
    """The cell with this year, if that makes a date of a day and a month. Otherwise as it is."""
    if not (cell and year) or is_date(cell):
        return cell
    figures = _DAY_AND_MONTH.fullmatch(cell)
    whole = f"{figures[1]}{figures[2]}{year}" if figures else f"{cell} {year}"
    return whole if is_date(whole) else cell


def is_day(cell: str) -> bool:
    """Whether it is a date, with or without its year."""
    return is_date(cell) or is_date(with_year(cell, LEAP_YEAR))


def mentions_a_day(text: str) -> bool:
    """Whether some part of a text looks like a date, such as "13/3 at Kari's"."""
    names_a_month = not _MONTH_NUMBERS.keys().isdisjoint(re.findall(r"[^\W\d]+", text.lower()))
    return bool(re.search(r"\d" if names_a_month else r"\d[./]\d|\d-\d\d?-\d", text))


def is_serial(cell: str) -> bool:
    """Whether a date is given as a spreadsheet's count of days."""
    return bool(_SERIAL.fullmatch(cell))


def year_in(cell: str) -> int | None:
    """The year, if the cell is a date."""
    return next((day.year for day in readings(cell).values()), None)


def has_short_year(cell: str) -> bool:
    """Whether a date leaves out its century."""
    return not re.search(r"\d{4}", _without_time(cell))


def hour_in(cell: str) -> int | None:
    """The hour, from 0 to 23, if the cell gives a time after its date."""
    found = _TIME.search(_plain(cell))
    if not found:
        return None
    hour = int(found["hour"])
    return hour % 12 + 12 * (found["zone"] == "pm") if found["zone"] in ("am", "pm") else hour


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def _without_time(cell: str) -> str:
    return _TIME.sub("", _plain(cell))


@lru_cache(maxsize=8192)
def readings(cell: str) -> Readings:
    """The cell's date if the day comes first, and if the month does, where each is valid."""
    if len(cell) > _LONGEST_DATE:
        return {}
    text = re.sub(r"[^\W\d]+[.,]*", _without_filler, _without_time(cell)).strip(" .,'")
    if either := _AMBIGUOUS_ORDER.fullmatch(text):
        first, second, year = filter(None, either.groups())
        days = (day_in(year, second, first), day_in(year, first, second))
    else:
        days = (_plain_date(text),) * 2
    return {order: day for order, day in zip(DateOrder, days, strict=True) if day}


def _without_filler(word: re.Match[str]) -> str:
    return "" if word[0].rstrip(".,") in _FILLERS else word[0]


def _plain_date(text: str) -> date | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return day_in(*filter(None, found.groups()))
    if found := _DOTTED.fullmatch(text):
        return day_in(found[3], found[2], found[1])
    if (found := _SERIAL.fullmatch(text)) and int(found[1]) in _SERIALS:
        return _SERIAL_ZERO + timedelta(days=int(found[1]))
    match re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text):
        case [month], [first, last] if month in _MONTH_NUMBERS:
            year, day = (first, last) if len(first) == 4 else (last, first)
            return day_in(year, str(_MONTH_NUMBERS[month]), day)
    return None


def day_in(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900
    try:
        found = date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if found.year in limits.YEARS else None
