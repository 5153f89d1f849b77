"""The evening of each row. A table's dates are read together, since one may settle the others."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise

from scorepad.files.formats import dates, limits
from scorepad.files.formats.answers import UNDATED, Question, Topic
from scorepad.files.formats.dates import DateOrder
from scorepad.files.formats.notes import excerpt, placed
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.rows import Reading
from scorepad.pad import clock
from scorepad.pad.logic.writes import digest
from scorepad.web.language import _
from scorepad.web.words import words

_HALF_A_YEAR = timedelta(days=183)
_FROM_1900_TO_1904 = timedelta(days=1462)


def evenings_of(reading: Reading, written: Sequence[tuple[int, str]]) -> list[date | None]:
    """`written` has each row's line and its date's text. The faults so far are raised first."""
    lines = {text: line for line, text in reversed(written) if text}
    lines = dict(sorted(lines.items(), key=lambda each: each[1]))
    year = "" if any(map(dates.is_date, lines)) else dates.LEAP_YEAR
    possible = {text: dates.readings(dates.with_year(text, year)) for text in lines}
    for text in (text for text in lines if not possible[text]):
        with reading.on(lines[text]):
            raise BadFile(WhyBadFile.BAD_DATE, value=excerpt(text))
    reading.stop_at_faults()
    days = _in_one_order(reading, lines, possible)
    if days and year:
        return _in_their_years(reading, written, days)
    if reading.table.sheet.is_1904:
        days |= {text: days[text] + _FROM_1900_TO_1904 for text in days if dates.is_serial(text)}
    days = _in_their_century(reading, lines, days)
    return [days.get(text) for _line, text in written]


def _ask(reading: Reading, question: Question, line: int, refusal: BadFile | None = None) -> str:
    question.text = placed(question.text, [line], reading.table.place)
    return reading.answers.ask(question, refusal)


def _about(reading: Reading) -> str:
    """Sets a question for one sheet apart from the same for another."""
    return "" if (name := reading.table.sheet.name) is None else digest(name)[:8]


def _in_one_order(
    reading: Reading, lines: Mapping[str, int], possible: Mapping[str, dates.Readings]
) -> dict[str, date]:
    order = next((next(iter(only)) for only in possible.values() if len(only) == 1), None)
    doubtful = next((text for text in lines if len(set(possible[text].values())) > 1), None)
    if doubtful and (not order or Topic.DATES in reading.answers.given):
        both, value, line = possible[doubtful], excerpt(doubtful), lines[doubtful]
        pattern = _("d MMMM y") if dates.is_date(doubtful) else _("d MMMM")
        text = _("Which day is %(value)s? The other dates will be read the same way.", value=value)
        options = {str(key): words.format_date(day, pattern) for key, day in both.items()}
        either = {key.name.lower(): words.short_date(day) for key, day in both.items()}
        refusal = BadFile(WhyBadFile.AMBIGUOUS_DATE, line, value=value, **either)
        answer = _ask(reading, Question(Topic.DATES, text, options), line, refusal)
        order = DateOrder(answer) if answer else order
    order = order or DateOrder.DAY_FIRST
    for text in (text for text in lines if order not in possible[text]):
        raise BadFile(WhyBadFile.DATE_OUT_OF_ORDER, lines[text], value=excerpt(text))
    return {text: possible[text][order] for text in lines}


def _in_their_century(
    reading: Reading, lines: Mapping[str, int], days: dict[str, date]
) -> dict[str, date]:
    # Somewhere it is already tomorrow.
    this_year = (clock.now() + timedelta(days=1)).year
    ahead = [text for text, day in days.items() if day.year > this_year]
    if not (doubtful := list(filter(dates.has_short_year, ahead))):
        return days
    value, line, year = excerpt(doubtful[0]), lines[doubtful[0]], days[doubtful[0]].year
    text = _("Which year is %(value)s in? Other such dates will be read the same way.", value=value)
    options = {"1900": str(year - 100), "2000": str(year)}
    century = _ask(reading, Question(Topic.CENTURY, text, options), line)
    if century == "1900":
        days |= {text: days[text].replace(year=days[text].year - 100) for text in doubtful}
    elif not century:
        says = {"value": value, "year": year}
        sentence = _(
            "The date %(value)s was taken to be in %(year)s, which has not come yet.", **says
        )
        reading.remark(sentence, line)
    return days


def _in_their_years(
    reading: Reading, written: Sequence[tuple[int, str]], days: Mapping[str, date]
) -> list[date | None]:
    """The user gives the first date's year. A season goes on from December into January."""
    line, first = next(each for each in written if each[1])
    named = re.findall(r"(?<!\d)[12]\d{3}(?!\d)", reading.table.sheet.name or "")[:1]
    text = _("The dates have no year. Which year is %(value)s in?", value=excerpt(first))
    question = Question(Topic.YEAR, text, answer=named, about=_about(reading))
    refusal = None if named else BadFile(WhyBadFile.NO_YEAR, line, value=excerpt(first))
    answer = _ask(reading, question, line, refusal).strip()
    if not (re.fullmatch("[0-9]{4}", answer) and int(answer) in limits.FIRST_YEARS):
        reading.answers.reject(question, _("Write the year with four figures, such as 2025."))
        answer = dates.LEAP_YEAR
    backwards = steps_back([days[text] for _line, text in written if text]) > 1
    year, before, found = int(answer), days[first], list[date | None]()
    reading.remark(_("The dates have no year, and are read from %(year)s on.", year=year))
    for line, text in written:
        day = days.get(text, before)
        if (day - before if backwards else before - day) > _HALF_A_YEAR:
            year += -1 if backwards else 1
            reading.remark(_("The year changes here."), line)
        before = day
        found.append(dates.day_in(str(year), str(day.month), str(day.day)) if text else None)
        if text and not found[-1]:
            raise BadFile(WhyBadFile.BAD_DATE, line, value=f"{excerpt(text)} {year}")
    return found


def asked_evening(reading: Reading) -> date:
    """For rows with no date."""
    text = placed(_("When was it played?"), [], reading.table.place)
    hint = _(
        "For the rows that have no date in the file. Each can be changed later, in the history."
    )
    question = Question(Topic.EVENING, text, about=_about(reading), hint=hint)
    days = set(dates.readings(reading.answers.ask(question)).values())
    if len(days) != 1:
        reading.answers.reject(question, _("Give the date as year-month-day, such as 2025-04-03."))
    return days.pop() if len(days) == 1 else UNDATED


def steps_back(days: Sequence[date | None]) -> int:
    """How often the dates fall, from the top of the table, unless they often rise too."""
    falls = [above > below for above, below in pairwise(filter(None, days)) if above != below]
    return sum(falls) if 3 * sum(falls) >= 2 * len(falls) else 0


def is_read_upwards(reading: Reading, is_likely: bool) -> bool:
    """A table with its newest evening first may have each evening's play in either order."""
    options = {
        "up": _("The last played is at the top"),
        "down": _("The first played is at the top"),
    }
    text = _("The newest evening is at the top. In which order is each evening’s play?")
    question = Question(Topic.ORDER, placed(text, [], reading.table.place), options, is_open=False)
    question.about, question.answer = _about(reading), ["up" if is_likely else "down"]
    if is_up := reading.answers.ask(question) == "up":
        reading.remark(
            _("The newest evening is at the top, so the rows are read from the bottom up.")
        )
    else:
        reading.remark(_("The newest evening is at the top. Each is read from its top row down."))
    return is_up
