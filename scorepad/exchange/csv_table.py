"""Finding the table in a CSV: its separator, its headings and its rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from scorepad.exchange import limits
from scorepad.exchange.problems import BadFile, WhyBadFile, excerpt
from scorepad.exchange.vocabulary import HEADINGS, Column, fold
from scorepad.pad.names import tidy

Cells = dict[Column, str]
"""The cells of a row that are not empty."""

_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_TRICKS = {Column.NS_TRICKS, Column.EW_TRICKS}
_LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True)
class Table:
    text: str
    separator: str
    line: int
    """The number of the line that holds the headings."""
    headings: list[str]

    @property
    def columns(self) -> list[Column | None]:
        return [_column(heading) for heading in self.headings]

    @property
    def left_out(self) -> list[str]:
        unknown = (excerpt(heading) for heading in self.headings if not _column(heading))
        return [heading for heading in unknown if heading]

    def rows(self) -> Iterator[tuple[int, Cells]]:
        """Yield each row below the headings that has a value in a known column, with its line."""
        known = [(index, column) for index, column in enumerate(self.columns) if column]
        for line, row in _records(self.text, self.separator, strict=True):
            # A long sheet may repeat its headings.
            if line <= self.line or row == self.headings:
                continue
            if "".join(row[len(self.headings) :]).strip():
                raise BadFile(WhyBadFile.TOO_MANY_CELLS, line)
            texts = ((column, row[index]) for index, column in known if index < len(row))
            if cells := {column: cell for column, text in texts if (cell := _tidy(text))}:
                yield line, cells


def find_table(text: str) -> Table:
    if text.count("\n") > limits.CSV_LINES:
        raise BadFile(WhyBadFile.TOO_MUCH)
    table = _best_table(text) or _table_in_first_column(text)
    if table is None:
        raise BadFile(WhyBadFile.NO_HEADINGS, next(_records(text, "\t"), (1,))[0])
    columns = table.columns
    for column in Column:
        if columns.count(column) > 1:
            raise BadFile(WhyBadFile.COLUMN_TWICE, table.line, column=column)
    return table


def _best_table(text: str) -> Table | None:
    """Find the row and separator that give a column of tricks and the most known headings."""
    tables = (
        Table(text, separator, line, row)
        for separator in _SEPARATORS
        for line, row in _top_rows(text, separator)
    )
    possible = (table for table in tables if _TRICKS.intersection(table.columns))
    return max(
        possible, key=lambda t: (len(set(t.columns) - {None}), len(t.headings)), default=None
    )


def _table_in_first_column(text: str) -> Table | None:
    """Find a table whose every line is one quoted cell.

    A spreadsheet saves a file like that after opening it with the wrong separator.
    """
    wrapped = (row[0] for _, row in _top_rows(text, ";") if len(row) == 1)
    if not _best_table("\n".join(wrapped)):
        return None
    lines = (line.rstrip("\n") for line in _lines(text))
    unwrapped = (s[1:-1].replace('""', '"') if s[:1] == s[-1:] == '"' else s for s in lines)
    return _best_table("\n".join(unwrapped))


def _top_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that may hold the headings. An error in them is left for `Table.rows`."""
    top = text[: 4 * limits.CSV_LINE_LENGTH]
    try:
        yield from islice(_records(top, separator), limits.ROWS_ABOVE_HEADINGS + 1)
    except BadFile:
        return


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


def _column(heading: str) -> Column | None:
    return HEADINGS.get(fold(heading)) if len(heading) <= _LONGEST_HEADING else None


def _tidy(text: str) -> str:
    # Nearly every cell is empty, a number or one plain word.
    return text if not text or (text.isascii() and text.isalnum()) else tidy(text)
