"""Finding the table in a CSV: its separator, its headings and its rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from scorepad.files.formats import limits
from scorepad.files.formats.dates import is_date
from scorepad.files.formats.layouts import TRICKS, Layout, Shape
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.remarks import Source
from scorepad.files.formats.vocabulary import AWAY, HEADINGS, RESULT_HEADINGS, Meaning, meaning_of
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.names import tidy
from scorepad.web.language import _

Cells = dict[Meaning, str]
"""The cells of a row that are not empty."""

_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_WRAPPED = re.compile(r'^"(.*)"$', re.MULTILINE)
_FIGURE = re.compile(r"[-+−–(]?\d+([.,]\d+)?\)?|\d+[-./]\d+[-./]\d+([ T][\d:.]+)?")
_NUMBER = re.compile(r"[-+−–]?\d{1,4}")

_Rank = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Table:
    text: str
    separator: str
    line: int
    """The number of the line that holds the headings."""
    headings: list[str]
    layout: Layout | None = None
    """Without one, the headings are taken to be those of deals."""
    is_turned: bool = False
    """The file has its dates across the top. Each line of `text` is then one of its columns."""

    @property
    def columns(self) -> list[Meaning | None]:
        if self.layout:
            return list(self.layout.meanings)
        return [meaning_of(heading, HEADINGS) for heading in self.headings]

    @property
    def left_out(self) -> list[str]:
        pairs = zip(self.headings, self.columns, strict=True)
        unknown = (excerpt(heading) for heading, column in pairs if not column)
        return [heading for heading in unknown if heading]

    def name_of(self, index: int) -> str:
        """What a message calls a column: its own heading, or else its number."""
        return excerpt(self.headings[index]) or _("Column %(number)s", number=index + 1)

    def check_no_column_is_doubled(self) -> None:
        columns = self.columns
        if doubled := Layout(Shape.DEALS, tuple(columns)).doubled:
            first, second = doubled
            both = {"column": columns[first], "other": self.name_of(second)}
            raise BadFile(WhyBadFile.COLUMN_TWICE, self.line, **both)

    def rows(self) -> Iterator[tuple[int, Cells]]:
        """Yield each row below the headings that has a value in a known column, with its line."""
        return ((line, cells) for line, cells, _row in self.whole_rows())

    def whole_rows(self) -> Iterator[tuple[int, Cells, list[str]]]:
        """As `rows`, and with the cell under every heading as well."""
        known = [(index, column) for index, column in enumerate(self.columns) if column]
        for line, row in self._below(_records(self.text, self.separator, strict=True)):
            if any(row[len(self.headings) :]):
                raise BadFile(WhyBadFile.TOO_MANY_CELLS, line)
            if cells := {column: row[index] for index, column in known if row[index]}:
                yield line, cells, row

    def first_rows(self) -> Iterator[list[str]]:
        """Yield rows to look at. A fault in them is left for `rows` to report."""
        with suppress(BadFile):
            for _line, row in self._below(_records(_top(self.text), self.separator)):
                yield row[: len(self.headings)]

    def _below(self, records: Iterable[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
        for line, row in records:
            # A long sheet may repeat its headings.
            if line > self.line and row != self.headings:
                yield line, [*map(_tidy, row), *[""] * (len(self.headings) - len(row))]


class BadTable(BadFile):
    """A fault in a CSV or a workbook's sheet, with what is known of where it is."""

    def __init__(self, problem: BadFile, sheet: str | None, table: Table | None) -> None:
        super().__init__(problem.cause, problem.at, **problem.details)
        self.others = problem.others
        self.sheet = sheet
        """The name of the sheet that `at` is a row of, if the file is a workbook."""
        self.table = table
        """None if the fault is that no table was found."""


def table_of(problem: BadFile) -> Table | None:
    return problem.table if isinstance(problem, BadTable) else None


def source_of(problem: BadFile) -> Source:
    sheet, table = problem.sheet if isinstance(problem, BadTable) else None, table_of(problem)
    return Source(sheet, bool(table and table.is_turned))


def find_any_table(text: str) -> Table:
    """Find the row and the separator that are likeliest to give the headings."""
    if text.count("\n") > limits.CSV_LINES:
        raise BadFile(WhyBadFile.TOO_MUCH)
    if turned := _turned_table(text):
        return turned
    ranked = [*_ranked_tables(text), *_ranked_tables_in_first_column(text)]
    if not ranked:
        raise BadFile(WhyBadFile.NO_HEADINGS, next(_records(text, "\t"), (1,))[0])
    return max(ranked, key=lambda each: each[0])[1]


def _turned_table(text: str) -> Table | None:
    """Find names down the side and dates across the top, and turn them into a row for each date."""
    for separator in _SEPARATORS:
        for index, ((line, row), (_line, below)) in enumerate(pairwise(_top_rows(text, separator))):
            names = _column_of_names(row, below, least_dates=2 if index else 1)
            if names is not None:
                return _turn(text, separator, line, names)
    return None


def _column_of_names(row: list[str], below: list[str], least_dates: int) -> int | None:
    """If a row has no figures but dates, and the next has a name before them and no date."""
    if any(_NUMBER.fullmatch(cell.strip()) for cell in row[1:]):
        return None
    dates = [index for index, cell in enumerate(row) if _has_digit(cell) and is_date(cell)]
    if len(dates) < least_dates or any(map(is_date, below)):
        return None
    under = [_tidy(below[index]) for index in dates if index < len(below)]
    has_points = any(map(_FIGURE.fullmatch, under))
    if not (has_points or (len(dates) > 1 and all(not c or AWAY.fullmatch(c) for c in under))):
        return None
    return next((i for i, cell in enumerate(below[: dates[0]]) if cell.strip()[:1].isalpha()), None)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _turn(text: str, separator: str, top: int, names: int) -> Table:
    records = (row for line, row in _records(text, separator, strict=True) if line >= top)
    rows: list[list[str]] = []
    for row in records:
        rows.append([*map(_tidy, row[names:])])
        cells = len(rows) * max(map(len, rows))
        if len(rows) > pad_limits.PLAYERS + 1 or cells > limits.TURNED_CELLS:
            raise BadFile(WhyBadFile.TOO_MUCH)
    rows[0][0] = _("Date")
    columns = [*zip_longest(*rows, fillvalue="")]
    turned = io.StringIO()
    csv.writer(turned, lineterminator="\n").writerows([*[()] * names, *columns])
    return Table(turned.getvalue(), ",", names + 1, list(columns[0]), is_turned=True)


def _ranked_tables(text: str) -> Iterator[tuple[_Rank, Table]]:
    for separator in _SEPARATORS:
        rows = list(_top_rows(text, separator))
        figures = [any(_FIGURE.fullmatch(cell.strip()) for cell in row) for _line, row in rows]
        for index, (line, row) in enumerate(rows[: limits.ROWS_ABOVE_HEADINGS + 1]):
            below = (rows[later][1] for later in range(index + 1, len(rows)) if figures[later])
            if rank := _rank(row, figures[index], next(below, None)):
                is_just_above = figures[index + 1 : index + 2] == [True]
                yield (*rank, is_just_above), Table(text, separator, line, row)


def _rank(row: list[str], has_figures: bool, figures_below: list[str] | None) -> _Rank | None:
    """Headings with a column of tricks come first. Others are words, above rows with figures."""
    of_deals = {meaning_of(heading, HEADINGS) for heading in row} - {None}
    if not TRICKS.isdisjoint(of_deals):
        return 1, len(of_deals), len(row)
    known = len({meaning_of(heading, RESULT_HEADINGS) for heading in row} - {None})
    spans = figures_below is not None and 2 * _filled(row) >= _filled(figures_below)
    if known > 1 or (known and not has_figures) or (spans and (known or not has_figures)):
        return 0, _filled(row) + 2 * known, 0
    return None


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _ranked_tables_in_first_column(text: str) -> Iterator[tuple[_Rank, Table]]:
    """Find tables whose every line is one quoted cell.

    A spreadsheet saves a file like that after opening it with the wrong separator.
    """
    wrapped = (line for line in _top(text).split("\n") if line[:1] == line[-1:] == '"')
    if any('"' not in line[1:-1].replace('""', "") for line in wrapped):
        # A table with more rows than this is too large in any case.
        unwrapped = _WRAPPED.sub(lambda line: line[1].replace('""', '"'), text, limits.WEIGHT)
        yield from _ranked_tables(unwrapped)


def _top(text: str) -> str:
    return text[: 4 * limits.CSV_LINE_LENGTH]


def _top_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that may hold the headings. An error in them is left for `Table.rows`."""
    with suppress(BadFile):
        yield from islice(_records(_top(text), separator), limits.ROWS_ABOVE_HEADINGS + 2)


def _records(text: str, separator: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it begins."""
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(WhyBadFile.BAD_QUOTES, line) from error


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > limits.CSV_LINE_LENGTH:
            raise BadFile(WhyBadFile.LINE_TOO_LONG, number)
        yield line[0]


def _tidy(text: str) -> str:
    # Nearly every cell is empty, a number or one plain word.
    return text if not text or (text.isascii() and text.isalnum()) else tidy(text)
