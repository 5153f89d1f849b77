"""What every shape of table shares: its rows less the totals, and their dates."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta

from scorepad.files.formats import csv_cells, layouts
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_table import Cells, Table
from scorepad.files.formats.dates import has_short_year, is_date, read_dates
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.remarks import Remarks
from scorepad.files.formats.vocabulary import Column, says_totals
from scorepad.pad import clock
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import _
from scorepad.whist.seats import Seat

_FAULTS_NAMED = 5
_NAMES = {*map(Column, Seat), *layouts.WINNERS, *layouts.LOSERS}
_DAY_AND_MONTH = re.compile(r"(\d\d?([./])\d\d?)\.?|[^\d]*\d\d?[^\d]+|[^\d]+\d\d?")


def rows_to_read(table: Table, remarks: Remarks) -> Iterator[tuple[int, Cells, list[str]]]:
    """Yield each row's line, its cells by meaning, and all its cells in order."""
    for line, cells, row in table.whole_rows():
        if is_marked_as_totals(cells, row):
            skip_totals(line, remarks)
        else:
            yield line, cells, row


def is_marked_as_totals(cells: Cells, row: list[str]) -> bool:
    """Whether a cell says "Total" or the like, in a row that has no date and no players."""
    return (
        says_totals(row, cells.get(Column.RUBBER_NOTE))
        and not is_date(cells.get(Column.DATE, ""))
        and len(_NAMES.intersection(cells)) < 2
    )


def skip_totals(line: int, remarks: Remarks) -> None:
    remarks.add(_("A row of totals was skipped."), line)


def skip_empty(line: int, remarks: Remarks) -> None:
    remarks.add(_("A row with no result was skipped."), line)


class Faults:
    """Gathers the faults of the first few faulty rows, so that they can be corrected together."""

    def __init__(self) -> None:
        self.found: list[BadFile] = []

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self.found and (error is None or isinstance(error, BadFile)):
            first, *first.others = [*self.found, error] if error else self.found
            raise first from None

    @contextmanager
    def on(self, line: int) -> Iterator[None]:
        """Note a fault on this line and go on, unless there are enough to report."""
        try:
            with blaming(line):
                yield
        except BadFile as problem:
            if len(self.found) + 1 == _FAULTS_NAMED:
                raise
            self.found.append(problem)


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Say that whatever goes wrong inside is on this line."""
    try:
        yield
    except BadFile as problem:
        problem.at = line
        raise
    except Refused as refused:
        raise BadFile(refused, line) from refused


class Dates:
    """Collects the dates of a table's rows. They can be read only once all have been seen."""

    def __init__(self, table: Table, answers: Answers, remarks: Remarks) -> None:
        self._has_days = Column.DATE in table.columns
        self._answers, self._remarks = answers, remarks
        self._lines: dict[str, int] = {}
        self._year = ""

    def note(self, cells: Cells, line: int) -> str:
        """Return the text under which `read` will give this row's date, or "" if it has none."""
        return self.keep(self.text_in(cells), line)

    def text_in(self, cells: Cells) -> str:
        """This row's date, completed with the latest year, or whatever stands in its place."""
        text, year = csv_cells.said(cells, Column.DATE), csv_cells.read_year(cells)
        self._year = year or self._year
        if year and not self._has_days:
            text = f"{year}-01-01"
            self._remarks.add(_("The file gives only years, so each is dated 1 January."))
        elif self._year and (short := _DAY_AND_MONTH.fullmatch(text)):
            text = f"{short[1] or text}{short[2] or ' '}{self._year}"
        return text

    def keep(self, text: str, line: int) -> str:
        if text:
            self._lines.setdefault(text, line)
        return text

    def read(self) -> Mapping[str, date]:
        dates = read_dates(self._lines, self._answers.date_order)
        # Somewhere it is already tomorrow.
        this_year = (clock.now() + timedelta(days=1)).year
        doubtful = [text for text, day in dates.items() if day.year > this_year]
        doubtful = [text for text in doubtful if has_short_year(text)]
        if doubtful and self._answers.century is None:
            self._doubt(doubtful[0], dates[doubtful[0]])
        elif self._answers.century == 1900:
            dates |= {text: _century_before(dates[text]) for text in doubtful}
        return dates

    def _doubt(self, text: str, day: date) -> None:
        line, value = self._lines[text], excerpt(text)
        if self._answers.can_ask:
            both = {"past": _century_before(day), "future": day}
            raise BadFile(WhyBadFile.AMBIGUOUS_YEAR, line, value=value, **both)
        sentence = _(
            "The date %(value)s was taken to be in %(year)s, which has not come yet.",
            value=value,
            year=day.year,
        )
        self._remarks.add(sentence, line)


def _century_before(day: date) -> date:
    return day.replace(year=day.year - 100)
