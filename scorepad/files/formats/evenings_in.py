"""From a table to whole evenings' totals: with a row for each evening, or for each player."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from scorepad.files.formats import csv_cells
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_table import Cells, Table
from scorepad.files.formats.dates import is_date, year_in
from scorepad.files.formats.guesses import is_evenings_export
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.remarks import Remarks
from scorepad.files.formats.results_in import ResultRow, results, with_rules_and_note
from scorepad.files.formats.roster import Roster
from scorepad.files.formats.sums import Points, Totals
from scorepad.files.formats.table_rows import (
    Dates,
    Faults,
    blaming,
    is_marked_as_totals,
    rows_to_read,
    skip_empty,
    skip_totals,
)
from scorepad.files.formats.vocabulary import AWAY, CANCELLED, FORWARD, TOTAL, OtherColumn
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.records import PastResult, Player
from scorepad.web.language import _
from scorepad.web.words.csv_text import unguard

_LEAST_SUMMED = 3
"""A dated row that equals the sum of fewer rows than this may well be an evening."""


@dataclass(frozen=True, slots=True)
class _Line:
    """A row, before it is known whether it is an evening."""

    number: int
    cells: Cells
    row: list[str]
    label: str
    """Its date, or whatever stands in the date's place."""
    year: int | None
    points: Points
    """The cells that are whole numbers."""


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
    dates, rows = Dates(table, answers, remarks), dict[int, ResultRow]()
    with Faults() as faults:
        lines = _lines(table, names, dates, faults)
        for line in _less_totals(lines, remarks, trusts_dates=is_evenings_export(table)):
            with faults.on(line.number):
                if _has_no_result(line, names):
                    skip_empty(line.number, remarks)
                    continue
                points = {i: _points(line.row[i], names[i], remarks) for i in names}
                # After a fault the sums are not known, so a row with no date may be their total.
                if not (faults.found and _may_be_totals(line.label)):
                    _check_date(line.label)
                    came = [(names[i], won) for i, won in points.items() if won is not None]
                    scores = _checked([(roster.player(name), won) for name, won in came])
                    day = dates.keep(line.label, line.number)
                    rows[line.number] = with_rules_and_note(day, scores, line.cells)
    _remark_on_sums(rows, remarks)
    return list(results(rows.values(), dates, answers, is_rubber=False))


def _lines(table: Table, names: Mapping[int, str], dates: Dates, faults: Faults) -> Iterator[_Line]:
    for number, cells, row in table.whole_rows():
        with faults.on(number):
            label = "" if is_marked_as_totals(cells, row) else dates.text_in(cells)
            read = ((index, csv_cells.signed_number(row[index])) for index in names if row[index])
            points = {index: won for index, won in read if won is not None}
            yield _Line(number, cells, row, label, year_in(label), points)


def _less_totals(
    lines: Iterator[_Line], remarks: Remarks, *, trusts_dates: bool
) -> Iterator[_Line]:
    """Leave out the rows of totals, and rows such as "Evenings played" just under them."""
    totals, last_totals = Totals(), None
    for line, following in pairwise(chain(lines, [None])):
        assert line
        ends_block = _ends_block(line, following)
        if line.year:
            is_sum = ends_block and not trusts_dates and _is_dated_sum(line, following, totals)
        else:
            is_sum = bool(line.points) and (totals.are(line.points) or line.points == last_totals)
        if is_sum or is_marked_as_totals(line.cells, line.row):
            skip_totals(line.number, remarks)
            totals.begin_again()
            last_totals = line.points
        elif (
            last_totals is not None
            and line.points
            and _is_words(line.label)
            and not FORWARD.search(line.label)
        ):
            remarks.add(_("A row under the totals was skipped."), line.number)
        else:
            if line.year:
                totals.add(line.points)
                last_totals = None
            if ends_block:
                totals.begin_block()
            yield line


def _ends_block(line: _Line, following: _Line | None) -> bool:
    """A block ends with the table or the year, or before a gap or a row that is no evening."""
    if following is None or following.number > line.number + 1:
        return True
    return following.year != line.year or not following.points


def _is_dated_sum(line: _Line, following: _Line | None, totals: Totals) -> bool:
    """It is an evening after all if the totals under it have counted it."""
    if not (any(line.points.values()) and totals.are(line.points, of_rows=_LEAST_SUMMED)):
        return False
    if following is None or following.year or totals.are(following.points):
        return True
    return Counter(following.points) != Counter({i: 2 * won for i, won in line.points.items()})


def _may_be_totals(label: str) -> bool:
    return not (any(map(str.isdigit, label)) or FORWARD.search(label))


def _is_words(label: str) -> bool:
    return bool(label) and not any(map(str.isdigit, label))


def _has_no_result(line: _Line, names: Mapping[int, str]) -> bool:
    """Such a row may say why. Several different words could be the names over a new table."""
    cells = (line.row[index] for index in names)
    said = {cell for cell in cells if cell not in csv_cells.BLANKS and not AWAY.fullmatch(cell)}
    if not all(cell.lstrip("(*-–— ")[:1].isalpha() for cell in said):
        return False
    return len(said) < 2 or any(map(CANCELLED.search, line.row))


def _points(cell: str, heading: str, remarks: Remarks) -> int | None:
    if cell not in csv_cells.BLANKS and AWAY.fullmatch(cell):
        remarks.add(_("“%(value)s” is read as a player who was away.", value=excerpt(cell).lower()))
        return None
    return csv_cells.read_points(cell, heading)


def _check_date(label: str) -> None:
    if not label:
        raise BadFile(WhyBadFile.NO_DATE)
    if not is_date(label):
        is_label = _is_words(label) or FORWARD.search(label)
        cause = WhyBadFile.LABEL_FOR_DATE if is_label else WhyBadFile.BAD_DATE
        raise BadFile(cause, value=excerpt(label))


def _checked(scores: Sequence[tuple[Player, int]]) -> tuple[tuple[Player, int], ...]:
    if len(scores) > limits.PLAYERS_PER_EVENING:
        raise Refused(WhyRefused.TOO_MANY_AT_TABLE)
    return tuple(scores)


def _remark_on_sums(rows: Mapping[int, ResultRow], remarks: Remarks) -> None:
    uneven = [line for line, row in rows.items() if sum(won for _player, won in row.scores)]
    if 2 * len(uneven) < len(rows):
        for line in uneven:
            remarks.add(_("The points do not add up to zero, as most evenings’ do."), line)


def _check_names(table: Table, names: dict[int, str], roster: Roster) -> None:
    """A player joins the roster only with a result, so the headings are tried on a blank one."""
    trial, columns = Roster(exported=roster.exported), dict[Player, str]()
    with blaming(table.line):
        for name in names.values():
            player = trial.player(name)
            if player in columns:
                raise BadFile(WhyBadFile.COLUMN_TWICE, column=columns[player], other=name)
            columns[player] = name


def read_player_results(
    table: Table, answers: Answers, roster: Roster, remarks: Remarks
) -> list[PastResult]:
    """The rows of one date make an evening. A row with no date has that of the row above."""
    dates, day, rules = Dates(table, answers, remarks), "", None
    rows: dict[int, ResultRow] = {}
    with Faults() as faults:
        for line, cells, _row in rows_to_read(table, remarks):
            with faults.on(line):
                name = csv_cells.free_text(cells, OtherColumn.NAME)
                cell = csv_cells.said(cells, OtherColumn.POINTS)
                if not _is_words(label := dates.text_in(cells)) or cell:
                    day = label or day
                rules = csv_cells.read_rules(cells) or rules
                if TOTAL.fullmatch(name):
                    skip_totals(line, remarks)
                elif not cell or CANCELLED.search(cell):
                    skip_empty(line, remarks)
                elif not name:
                    raise BadFile(WhyBadFile.EMPTY_CELL, column=OtherColumn.NAME)
                elif (won := _points(cell, excerpt(name), remarks)) is not None:
                    _check_date(day)
                    rows[line] = ResultRow(
                        dates.keep(day, line), ((roster.player(name), won),), rules, ""
                    )
    evenings = _gathered(rows, dates, remarks)
    _remark_on_sums(evenings, remarks)
    return list(results(evenings.values(), dates, answers, is_rubber=False))


def _gathered(
    rows: Mapping[int, ResultRow], dates: Dates, remarks: Remarks
) -> dict[int, ResultRow]:
    """One row for each day and its rules, under the number of its first line."""
    days = dates.read()
    firsts: dict[object, int] = {}
    points: dict[int, Counter[Player]] = {}
    for line, row in rows.items():
        first = firsts.setdefault((days[row.date], row.rules), line)
        evening, [(player, won)] = points.setdefault(first, Counter()), row.scores
        if player in evening:
            remarks.add(_("A player’s rows for one evening were added together."), line)
        evening[player] += won
        with blaming(line):
            csv_cells.read_points(str(evening[player]), player.name)
            _checked([*evening.items()])
    return {line: replace(rows[line], scores=tuple(its.items())) for line, its in points.items()}
