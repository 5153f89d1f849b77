"""From the rows of a table to results without deals: rubbers, or whole evenings' totals."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorepad.exchange import csv_cells, layouts
from scorepad.exchange.answers import Answers
from scorepad.exchange.csv_table import Cells, Table
from scorepad.exchange.dates import is_date
from scorepad.exchange.problems import BadFile, WhyBadFile, excerpt
from scorepad.exchange.remarks import Remarks
from scorepad.exchange.roster import Roster
from scorepad.exchange.table_rows import Dates, blaming, rows_to_read, skip_totals
from scorepad.exchange.vocabulary import BETWEEN_PARTNERS, Column, OtherColumn, unguard
from scorepad.language import _
from scorepad.pad import limits
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.names import tidy
from scorepad.pad.records import PastResult, Player, rubber_scores
from scorepad.whist.rules import Rules


@dataclass(frozen=True, slots=True)
class _Row:
    date: str
    scores: tuple[tuple[Player, int], ...]
    rules: Rules | None
    note: str


def read_rubber_results(
    table: Table, answers: Answers, roster: Roster, remarks: Remarks
) -> list[PastResult]:
    """A rubber that leaves its date or rules empty has them from the row above."""
    dates, rows, day = Dates(table, answers, remarks), [], ""
    totals = _Totals()
    for line, cells, _row in rows_to_read(table, remarks):
        with blaming(line):
            points = csv_cells.said(cells, OtherColumn.POINTS)
            if not any(csv_cells.said(cells, c) for c in (*layouts.WINNERS, *layouts.LOSERS)):
                if not points:
                    # A date may stand on a row of its own, above its rubbers.
                    if Column.DATE not in cells or is_date(cells[Column.DATE]):
                        day = dates.note(cells, line) or day
                    _skip_empty(line, remarks)
                    continue
                if totals.are({0: csv_cells.signed_number(points) or 0}):
                    skip_totals(line, remarks)
                    continue
            scores = _rubber_scores(cells, roster)
            totals.add({0: scores[0][1]})
            day = dates.note(cells, line) or day
            rows.append(_with_rules_and_note(day, scores, cells))
    return list(_results(rows, dates, answers, is_rubber=True))


def read_evening_results(
    table: Table, answers: Answers, roster: Roster, remarks: Remarks
) -> list[PastResult]:
    """An empty cell is a player who was away, and 0 is one who came and broke even."""
    names = {
        index: unguard(tidy(table.headings[index]))
        for index, meaning in enumerate(table.columns)
        if meaning is OtherColumn.PLAYER
    }
    _check_names(table, names, roster)
    dates, rows, totals = Dates(table, answers, remarks), [], _Totals()
    for line, cells, row in rows_to_read(table, remarks):
        with blaming(line):
            read = ((index, csv_cells.read_points(row[index], names[index])) for index in names)
            points = {index: number for index, number in read if number is not None}
            if not points:
                _skip_empty(line, remarks)
            elif day := dates.note(cells, line):
                if len(points) > limits.PLAYERS_PER_EVENING:
                    raise Refused(WhyRefused.TOO_MANY_AT_TABLE)
                totals.add(points)
                scores = tuple((roster.player(names[index]), points[index]) for index in points)
                rows.append(_with_rules_and_note(day, scores, cells))
            elif totals.are(points):
                skip_totals(line, remarks)
            else:
                raise BadFile(WhyBadFile.NO_DATE)
    return list(_results(rows, dates, answers, is_rubber=False))


class _Totals:
    """Knows a row of totals that has no label, by its sums: of all rows, or since the last such."""

    def __init__(self) -> None:
        self._all: Counter[int] = Counter()
        self._latest: Counter[int] = Counter()

    def add(self, points: dict[int, int]) -> None:
        self._all.update(points)
        self._latest.update(points)

    def are(self, points: dict[int, int]) -> bool:
        found = Counter(points) in (self._all, self._latest)
        if found:
            self._latest = Counter()
        return found


def _skip_empty(line: int, remarks: Remarks) -> None:
    remarks.add(_("A row with no result was skipped."), line)


def _check_names(table: Table, names: dict[int, str], roster: Roster) -> None:
    """A player joins the roster only with a result, so the headings are tried on a blank one."""
    trial, columns = Roster(exported=roster.exported), dict[Player, str]()
    with blaming(table.line):
        for name in names.values():
            player = trial.player(name)
            if player in columns:
                raise BadFile(WhyBadFile.COLUMN_TWICE, column=columns[player], other=name)
            columns[player] = name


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


def _with_rules_and_note(day: str, scores: tuple[tuple[Player, int], ...], cells: Cells) -> _Row:
    note = csv_cells.free_text(cells, Column.RUBBER_NOTE)
    if len(note) > limits.NOTE_LENGTH:
        raise BadFile(WhyBadFile.NOTE_TOO_LONG)
    return _Row(day, scores, csv_cells.read_rules(cells), note)


def _results(
    rows: Iterable[_Row], dates: Dates, answers: Answers, *, is_rubber: bool
) -> Iterator[PastResult]:
    days, rules = dates.read(), answers.rules
    for number, row in enumerate(rows, 1):
        rules = row.rules or rules
        evening = days.get(row.date, answers.evening)
        yield PastResult(number, evening, row.scores, is_rubber, rules, row.note)
