"""From a table with a row for each rubber to past results."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from scorepad.files.formats import cells as read
from scorepad.files.formats import dating, limits, vocabulary
from scorepad.files.formats.notes import excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.rows import Reading, Row, Sums
from scorepad.files.formats.vocabulary import LOSERS, SEAT_COLUMNS, WINNERS, Column, fold
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import PastResult, check_no_player_twice, rubber_scores
from scorepad.whist.seats import BySeat, Side


def read_rubber_results(reading: Reading) -> list[PastResult]:
    """A rubber that leaves its date, its rules or a seat empty has it from the row above."""
    results, written, numbers, sums = [], [], [], Sums()
    seats = BySeat("", "", "", "")
    by_seats = {*LOSERS}.isdisjoint(reading.columns)
    for row in reading.rows(limits.RESULT + 4 * limits.SCORE, _has_result):
        if row.is_totals:
            sums.begin_again()
            continue
        number = read.signed_number(row.cells[Column.POINTS])
        has_players = _names_in(row) >= (1 if by_seats else 2)
        if not has_players and number is not None and sums.are({0: number}):
            reading.leave_out(row.line, row.texts)
            sums.begin_again()
            continue
        sums.add({0: number or 0})
        with reading.on(row.line):
            points = read.count(row.cells, Column.POINTS, pad_limits.PAST_POINTS)
            if by_seats:
                given = (read.text(row.cells, column) for column in SEAT_COLUMNS)
                seats = BySeat(*(new or old for new, old in zip(given, seats, strict=True)))
                names = _winners_first(row.cells, seats, is_draw=points == 0)
            else:
                names = [*_pair(row.cells, *WINNERS), *_pair(row.cells, *LOSERS)]
            if points is None:
                raise BadFile(WhyBadFile.EMPTY_CELL, column=Column.POINTS)
            four = [reading.roster.player(name) for name in names]
            scores = rubber_scores(four[:2], four[2:], points)
            results.append(PastResult(0, date.min, scores, True, row.rules, read.note(row.cells)))
            check_no_player_twice(results[-1])
            written.append((row.line, row.date))
            numbers.append(read.whole_number(row.cells[Column.RUBBER]))
    results = dated(reading, results, written)
    days = [result.evening for result in results]
    if (back := dating.steps_back(days)) > 0 and len(set(days)) < len(days):
        # A sort moves whole rows. A date that stands once was written above its rubbers.
        is_likely = back > 1 and all(text for _line, text in written)
        if dating.is_read_upwards(reading, _fall(days, numbers) if any(numbers) else is_likely):
            results.reverse()
    return results


def _fall(days: Sequence[date], numbers: Sequence[int | None]) -> bool:
    """Whether the rubbers' numbers mostly fall within an evening."""
    steps = pairwise(zip(days, numbers, strict=True))
    return sum((a > b) - (a < b) for (day, a), (same, b) in steps if day == same and a and b) > 0


def dated(
    reading: Reading, results: Sequence[PastResult], written: Sequence[tuple[int, str]]
) -> list[PastResult]:
    """A row with no date has that of the row above."""
    evening, found = None, []
    for result, day in zip(results, dating.evenings_of(reading, written), strict=True):
        evening = day or evening or dating.asked_evening(reading)
        found.append(replace(result, evening=evening))
    return found


def _names_in(row: Row) -> int:
    filled = {row.cells[column] for column in vocabulary.NAME_COLUMNS} - {""}
    return len(filled) + any(map(vocabulary.BETWEEN_PARTNERS.search, filled))


def _has_result(row: Row) -> bool:
    points = row.cells[Column.POINTS]
    if points and read.signed_number(points) is not None:
        return True
    is_one_text = len(set(row.texts) - {"", row.cells[Column.DATE]}) < 2
    is_cancelled = any(map(vocabulary.CANCELLED.search, row.texts))
    return not (is_one_text or (_names_in(row) < 2 and (is_cancelled or not points)))


def _pair(cells: read.Cells, first: Column, second: Column, both: Column) -> list[str]:
    if together := read.text(cells, both):
        return _partners(together, both)
    for column in (first, second):
        if not cells[column]:
            raise BadFile(WhyBadFile.EMPTY_CELL, column=column, instead=both)
    return [read.text(cells, column) for column in (first, second)]


def _partners(together: str, column: Column) -> list[str]:
    """In "Mr & Mrs Lee", the two share their surname."""
    names = vocabulary.BETWEEN_PARTNERS.split(together)
    title, _space, surname = names[-1].partition(" ")
    if len(names) == 2 and {fold(names[0]), fold(title)} <= vocabulary.TITLES:
        names[0] = f"{names[0]} {surname}".strip()
    if len(names) != 2 or any(fold(name) in vocabulary.TITLES for name in names):
        raise BadFile(WhyBadFile.NOT_A_PAIR, column=column, value=excerpt(together))
    return names


def _winners_first(cells: read.Cells, seats: BySeat[str], *, is_draw: bool) -> list[str]:
    """The winners are given as their side, or by their names. A draw needs none."""
    cell = read.text(cells, Column.WINNERS)
    for column, name in zip(SEAT_COLUMNS, seats, strict=True):
        if not name or not (cell or is_draw):
            raise BadFile(WhyBadFile.EMPTY_CELL, column=Column.WINNERS if name else column)
    named = set(map(name_key, vocabulary.BETWEEN_PARTNERS.split(cell)))
    side = next((side for side in Side if named <= set(map(name_key, seats.partners[side]))), None)
    if not side and is_draw and fold(cell) not in vocabulary.SIDES:
        side = Side.NS
    side = side or read.word(cell, Column.WINNERS, vocabulary.SIDES, Side)
    return [*seats.partners[side], *seats.partners[side.other]]
