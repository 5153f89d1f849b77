"""From the rows of a table to rubbers without deals, and what every such result shares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorepad.files.formats import csv_cells, layouts
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_table import Cells, Table
from scorepad.files.formats.dates import is_date
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.remarks import Remarks
from scorepad.files.formats.roster import Roster
from scorepad.files.formats.sums import Totals
from scorepad.files.formats.table_rows import (
    Dates,
    Faults,
    is_marked_as_totals,
    skip_empty,
    skip_totals,
)
from scorepad.files.formats.vocabulary import BETWEEN_PARTNERS, CANCELLED, Column, OtherColumn
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import PastResult, Player, rubber_scores
from scorepad.whist.rules import Rules

_NAMES = (*layouts.WINNERS, *layouts.LOSERS)


@dataclass(frozen=True, slots=True)
class ResultRow:
    date: str
    scores: tuple[tuple[Player, int], ...]
    rules: Rules | None
    note: str


def read_rubber_results(
    table: Table, answers: Answers, roster: Roster, remarks: Remarks
) -> list[PastResult]:
    """A rubber that leaves its date or rules empty has them from the row above."""
    dates, rows, day = Dates(table, answers, remarks), [], ""
    totals = Totals()
    with Faults() as faults:
        for line, cells, row in table.whole_rows():
            with faults.on(line):
                points = csv_cells.said(cells, OtherColumn.POINTS)
                named = sum(bool(csv_cells.said(cells, c)) for c in _NAMES)
                number = csv_cells.signed_number(points)
                is_sum = (
                    named < 2
                    and number is not None
                    and totals.are({0: number}, of_rows=1 + 2 * named)
                )
                if is_sum or is_marked_as_totals(cells, row):
                    totals.begin_again()
                    skip_totals(line, remarks)
                elif named < 2 and (not points or CANCELLED.search(points)):
                    # A date may stand on a row of its own, above its rubbers.
                    if Column.DATE not in cells or is_date(cells[Column.DATE]):
                        day = dates.note(cells, line) or day
                    skip_empty(line, remarks)
                # After a fault the sums are not known, so a row with no names may be their total.
                elif named or not faults.found:
                    scores = _rubber_scores(cells, roster)
                    totals.add({0: scores[0][1]})
                    day = dates.note(cells, line) or day
                    rows.append(with_rules_and_note(day, scores, cells))
    return list(results(rows, dates, answers, is_rubber=True))


def _rubber_scores(cells: Cells, roster: Roster) -> tuple[tuple[Player, int], ...]:
    winners, losers = (
        [roster.player(name) for name in _pair(cells, *columns)]
        for columns in (layouts.WINNERS, layouts.LOSERS)
    )
    if len({*winners, *losers}) < 4:
        raise Refused(WhyRefused.SEATED_TWICE)
    points = csv_cells.read_count(cells, OtherColumn.POINTS, limits.PAST_POINTS)
    if points is None:
        raise BadFile(WhyBadFile.EMPTY_CELL, column=OtherColumn.POINTS)
    return rubber_scores(winners, losers, points)


def _pair(cells: Cells, first: OtherColumn, second: OtherColumn, both: OtherColumn) -> list[str]:
    if together := csv_cells.free_text(cells, both):
        names = BETWEEN_PARTNERS.split(together)
        if len(names) != 2:
            raise BadFile(WhyBadFile.NOT_A_PAIR, column=both, value=excerpt(together))
        return names
    for column in (first, second):
        if not csv_cells.said(cells, column):
            raise BadFile(WhyBadFile.EMPTY_CELL, column=column, instead=both)
    return [csv_cells.free_text(cells, column) for column in (first, second)]


def with_rules_and_note(
    day: str, scores: tuple[tuple[Player, int], ...], cells: Cells
) -> ResultRow:
    note = csv_cells.free_text(cells, Column.RUBBER_NOTE)
    if len(note) > limits.NOTE_LENGTH:
        raise BadFile(WhyBadFile.NOTE_TOO_LONG)
    return ResultRow(day, scores, csv_cells.read_rules(cells), note)


def results(
    rows: Iterable[ResultRow], dates: Dates, answers: Answers, *, is_rubber: bool
) -> Iterator[PastResult]:
    days, rules = dates.read(), answers.rules
    for number, row in enumerate(rows, 1):
        rules = row.rules or rules
        evening = days.get(row.date, answers.evening)
        yield PastResult(number, evening, row.scores, is_rubber, rules, row.note)
