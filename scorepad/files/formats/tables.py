"""Finding the table in a CSV or a sheet: its separator, its headings and its rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from scorepad.files.formats import limits
from scorepad.files.formats.dates import is_date, is_day
from scorepad.files.formats.notes import Place, excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.vocabulary import (
    AWAY,
    DEAL_HEADINGS,
    RESULT_HEADINGS,
    SEAT_COLUMNS,
    Column,
    meaning_of,
)
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.names import tidy
from scorepad.web.language import _

_SEPARATORS = ",;\t|"
_LINE = re.compile(r".+\n?|\n")
_WRAPPED = re.compile(r'^"(.*)"$', re.MULTILINE)
_FIGURE = re.compile(r"[-+−–(]?\d+([.,]\d+)?\)?|\d+[-./]\d+[-./]\d+([ T][\d:.]+)?")
_NUMBER = re.compile(r"[-+−–]?\d{1,4}")

_EXAMPLES = 3
_SAY_LITTLE = {None, Column.YEAR, Column.RUBBER, *SEAT_COLUMNS}
_DASHES = ("-", "–", "—", "−")

_Rank = tuple[int, ...]


class Sheet(NamedTuple):
    """A CSV, or a workbook's sheet as one."""

    text: str
    name: str | None = None
    is_hidden: bool = False
    is_1904: bool = False
    """Its workbook counts days from 1904, as Excel on a Macintosh once did."""


@dataclass(frozen=True, slots=True)
class Table:
    sheet: Sheet
    separator: str
    line: int
    """The number of the line that holds the headings."""
    headings: list[str]
    is_turned: bool = False
    """The file has its dates across the top. Each line of the text is then one of its columns."""
    titles: Sequence[tuple[int, list[str]]] = ()
    """The rows above the headings, with their lines."""

    @property
    def place(self) -> Place:
        return Place(self.sheet.name, self.is_turned)

    def name_of(self, index: int) -> str:
        """What a message calls a column: its own heading, or else its number."""
        return excerpt(self.headings[index]) or _("Column %(number)s", number=index + 1)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row below the headings, with its line and a cell for every heading."""
        width = len(self.headings)
        for line, row in _records(self.sheet.text, self.separator, after=self.line):
            # A long sheet may repeat its headings.
            if row != self.headings:
                cells = list(map(_tidy, row))
                if len(cells) != width:
                    if any(cells[width:]):
                        raise BadFile(WhyBadFile.TOO_MANY_CELLS, line)
                    cells = cells[:width] + [""] * (width - len(cells))
                yield line, cells

    def examples(self, indices: Sequence[int], rows: int | None = None) -> dict[int, list[str]]:
        """The first few different cells in these columns. A fault is left for `rows` to report."""
        found, short = {index: list[str]() for index in indices}, list(indices)
        with suppress(BadFile):
            for _line, cells in islice(self.rows(), rows):
                if not short:
                    break
                for index in (i for i in short if cells[i] and cells[i] not in found[i]):
                    found[index].append(cells[index])
                short = [index for index in short if len(found[index]) < _EXAMPLES]
        return found


def find_table(sheet: Sheet) -> Table:
    """Find the row and the separator that are likeliest to give the headings."""
    if sheet.text.count("\n") > limits.CSV_LINES:
        raise BadFile(WhyBadFile.TOO_MUCH)
    if turned := _turned_table(sheet):
        return turned
    ranked = [*_ranked_tables(sheet), *_ranked_tables_in_first_column(sheet)]
    if not ranked:
        raise BadFile(WhyBadFile.NO_HEADINGS, next(_top_rows(sheet.text, "\t"), (1,))[0])
    return max(ranked, key=lambda each: each[0])[1]


def _turned_table(sheet: Sheet) -> Table | None:
    """Find names down the side and dates across the top, and turn them into a row for each date."""
    for separator in _SEPARATORS:
        rows = list(_top_rows(sheet.text, separator))
        for index, ((line, row), (_line, below)) in enumerate(pairwise(rows)):
            if _is_an_evenings(row):
                break
            names = _column_of_names(row, below, least_dates=2 if index else 1)
            if names is not None:
                return replace(_turn(sheet, separator, line, names), titles=rows[:index])
    return None


def _is_an_evenings(row: list[str]) -> bool:
    """Under such a row, 6.3 is an average and no date."""
    numbers = [cell for cell in row if _NUMBER.fullmatch(cell.strip())]
    return len(numbers) > 1 and any(map(is_day, row))


def _column_of_names(row: list[str], below: list[str], least_dates: int) -> int | None:
    """If a row has no figures but dates, and the next has a name before them and no date."""
    if any(_NUMBER.fullmatch(cell.strip()) for cell in row[1:]):
        return None
    dates = [
        index for index, cell in enumerate(row) if any(map(str.isdigit, cell)) and is_day(cell)
    ]
    if len(dates) < least_dates or any(map(is_date, below)):
        return None
    under = [_tidy(below[index]) for index in dates if index < len(below)]
    has_points = any(map(_FIGURE.fullmatch, under))
    if not (has_points or (len(dates) > 1 and all(not c or AWAY.fullmatch(c) for c in under))):
        return None
    return next((i for i, cell in enumerate(below[: dates[0]]) if cell.strip()[:1].isalpha()), None)


def _turn(sheet: Sheet, separator: str, top: int, names: int) -> Table:
    """Any columns before the names, such as the players' numbers, are not read."""
    rows: list[list[str]] = []
    for _line, row in _records(sheet.text, separator, after=top - 1):
        rows.append([*map(_tidy, row[names:])])
        cells = len(rows) * max(map(len, rows))
        if len(rows) > pad_limits.PLAYERS + 1 or cells > limits.TURNED_CELLS:
            raise BadFile(WhyBadFile.TOO_MUCH)
    rows[0][0] = _("Date")
    columns = [*zip_longest(*rows, fillvalue="")]
    turned = io.StringIO()
    csv.writer(turned, lineterminator="\n").writerows([*[()] * names, *columns])
    sheet = sheet._replace(text=turned.getvalue())
    return Table(sheet, ",", names + 1, list(columns[0]), is_turned=True)


def _ranked_tables(sheet: Sheet) -> Iterator[tuple[_Rank, Table]]:
    for separator in _SEPARATORS:
        rows = list(_top_rows(sheet.text, separator))
        figures = [any(_FIGURE.fullmatch(cell.strip()) for cell in row) for _line, row in rows]
        for index, (line, row) in enumerate(rows[: limits.ROWS_ABOVE_HEADINGS + 1]):
            below = (rows[later][1] for later in range(index + 1, len(rows)) if figures[later])
            if rank := _rank(row, figures[index], next(below, None)):
                is_just_above = figures[index + 1 : index + 2] == [True]
                yield (
                    (*rank, is_just_above),
                    Table(sheet, separator, line, row, titles=rows[:index]),
                )


def _rank(row: list[str], has_figures: bool, figures_below: list[str] | None) -> _Rank | None:
    """Headings with a column of tricks come first. Others are words, above rows with figures."""
    of_deals = {meaning_of(heading, DEAL_HEADINGS) for heading in row} - {None}
    if of_deals & {Column.NS_TRICKS, Column.EW_TRICKS}:
        return 1, len(of_deals), len(row)
    # An initial may be a player's, and a title may begin with "Year" or "Rubber".
    known = len({meaning_of(heading, RESULT_HEADINGS) for heading in row} - _SAY_LITTLE)
    spans = figures_below is not None and 2 * _filled(set(row)) >= _filled(figures_below)
    if known > 1 or (known and not has_figures) or (spans and (known or not has_figures)):
        return 0, _filled(set(row)) + 2 * known, 0
    return None


def _filled(row: Iterable[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _ranked_tables_in_first_column(sheet: Sheet) -> Iterator[tuple[_Rank, Table]]:
    """Find tables whose every line is one quoted cell.

    A spreadsheet saves a file like that after opening it with the wrong separator.
    """
    wrapped = (line for line in _top(sheet.text).split("\n") if line[:1] == line[-1:] == '"')
    if any('"' not in line[1:-1].replace('""', "") for line in wrapped):
        # A table with more rows than this is too large in any case.
        unwrapped = _WRAPPED.sub(lambda line: line[1].replace('""', '"'), sheet.text, limits.WEIGHT)
        yield from _ranked_tables(sheet._replace(text=unwrapped))


def _top(text: str) -> str:
    return text[: 4 * limits.CSV_LINE_LENGTH]


def _top_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that may hold the headings. An error in them is left for `Table.rows`."""
    with suppress(BadFile):
        yield from islice(_records(_top(text), separator), limits.ROWS_ABOVE_HEADINGS + 2)


def _records(
    text: str, separator: str, after: int | None = None
) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its line. Those `after` a line are read strictly."""
    is_strict = after is not None
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=is_strict)
    line = 1
    try:
        for row in reader:
            if line > (after or 0) and "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(WhyBadFile.BAD_QUOTES, line) from error


def _lines(text: str) -> Iterator[str]:
    for number, found in enumerate(_LINE.finditer(text), 1):
        if len(line := found[0]) > limits.CSV_LINE_LENGTH:
            raise BadFile(WhyBadFile.LINE_TOO_LONG, number, most=limits.CSV_LINE_LENGTH)
        yield line


@lru_cache(maxsize=256)
def _tidy(text: str) -> str:
    """A lone dash is an empty cell."""
    return "" if (tidied := tidy(text)) in _DASHES else tidied
