"""From a table to whole evenings' totals: with a row for each evening, or for each player."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, pairwise

from scorepad.files.formats import cells as read
from scorepad.files.formats import limits
from scorepad.files.formats.columns import is_evenings_export
from scorepad.files.formats.dates import is_day, year_in
from scorepad.files.formats.notes import excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.results_in import dated
from scorepad.files.formats.roster import Roster
from scorepad.files.formats.rows import Reading, Row, Sums
from scorepad.files.formats.vocabulary import AWAY, CANCELLED, FORWARD, TOTAL, Column
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.records import PastResult, Player
from scorepad.web.language import _
from scorepad.web.words.csv_text import unguard

_LEAST_SUMMED = 3
"""A dated row that equals the sum of fewer rows than this may well be an evening."""


def read_evening_results(reading: Reading) -> list[PastResult]:
    """An empty cell is a player who was away, and 0 is one who came and broke even."""
    names, results, written = _names(reading), [], []
    has_dates = not {Column.DATE, Column.YEAR}.isdisjoint(reading.columns)
    rows = reading.rows(limits.RESULT, lambda row: _has_points(row, names), dates_carry=False)
    for row in _less_totals(reading, rows, names, has_dates):
        reading.file_weight.add(limits.SCORE * sum(bool(row.texts[index]) for index in names))
        with reading.on(row.line):
            cells = ((name, row.texts[index]) for index, name in names.items() if row.texts[index])
            points = [(name, _points(reading, cell, name)) for name, cell in cells]
            # After a fault the sums are not known, so a row with no date may be their total.
            if has_dates and not is_day(row.date) and not (reading.faults and _is_label(row.date)):
                raise _for_a_date(row.date)
            came = [(reading.roster.player(name), won) for name, won in points if won is not None]
            results.append(_totals(came, row, read.note(row.cells)))
            written.append((row.line, row.date if is_day(row.date) else ""))
    results = dated(reading, results, written)
    _remark_on_sums(reading, {line: r for (line, _date), r in zip(written, results, strict=True)})
    return results


def _names(reading: Reading) -> dict[int, str]:
    """A player joins the roster only with a result, so the headings are tried on a blank one."""
    headings = zip(reading.table.headings, reading.columns, strict=True)
    names = {
        i: unguard(tidy(h)) for i, (h, column) in enumerate(headings) if column is Column.PLAYER
    }
    trial, seen = Roster(exported=reading.roster.exported), dict[Player, str]()
    with reading.on(reading.table.line):
        for name in names.values():
            if (player := trial.player(name)) in seen:
                raise BadFile(WhyBadFile.COLUMN_TWICE, column=seen[player], other=name)
            seen[player] = name
    reading.stop_at_faults()
    return names


def _has_points(row: Row, names: Iterable[int]) -> bool:
    """A row without may say why. Several different words could be the names over a new table."""
    said = {cell for index in names if (cell := row.texts[index]) and not AWAY.fullmatch(cell)}
    if not all(cell.lstrip("(*-–— ")[:1].isalpha() for cell in said):
        return True
    return len(said) > 1 and not any(map(CANCELLED.search, row.texts))


def _less_totals(
    reading: Reading, rows: Iterable[Row], names: Iterable[int], has_dates: bool
) -> Iterator[Row]:
    """Leave out the sums, whatever their label, and rows such as "Evenings played" under them."""

    def figures(row: Row | None) -> dict[int, int]:
        cells = ((index, row.texts[index]) for index in names if row and row.texts[index])
        return {index: n for index, cell in cells if (n := read.signed_number(cell)) is not None}

    sums, is_under_totals = Sums(), False
    for row, following in pairwise(chain(rows, [None])):
        assert row
        points = figures(row)
        if row.is_totals or (has_dates and not is_day(row.date)):
            is_labelled = row.is_totals or (is_under_totals and row.date and _is_label(row.date))
            is_under_totals = bool(is_labelled) or sums.are(points)
        else:
            is_last = not following or following.is_totals
            ends_year = is_last or (following and year_in(following.date) != year_in(row.date))
            is_sum = ends_year and _could_not_be_chance(reading, points, sums) and sums.are(points)
            # It is an evening after all if the totals under it have counted it.
            below, twice = (
                figures(following if is_sum else None),
                {i: 2 * n for i, n in points.items()},
            )
            is_under_totals = bool(is_sum) and (below != twice or sums.are(below))
        if not is_under_totals:
            sums.add(points)
            yield row
            continue
        sums.begin_again()
        if not row.is_totals:
            reading.leave_out(row.line, row.texts)


def _could_not_be_chance(reading: Reading, points: Mapping[int, int], sums: Sums) -> bool:
    """Fixed partners have one figure between them, which may well equal a sum."""
    sizes = {abs(won) for won in points.values()}
    return sums.rows >= _LEAST_SUMMED and len(sizes) > 1 and not is_evenings_export(reading.table)


def _is_label(text: str) -> bool:
    return not (any(map(str.isdigit, text)) or FORWARD.search(text))


def _for_a_date(text: str) -> BadFile:
    is_words = _is_label(text) or FORWARD.search(text)
    cause = WhyBadFile.LABEL_FOR_DATE if is_words else WhyBadFile.BAD_DATE
    return BadFile(cause if text else WhyBadFile.NO_DATE, value=excerpt(text))


def _points(reading: Reading, cell: str, heading: str) -> int | None:
    if AWAY.fullmatch(cell):
        value = excerpt(cell).lower()
        reading.remark(_("“%(value)s” is read as a player who was away.", value=value))
        return None
    return read.points(cell, heading)


def _totals(scores: Iterable[tuple[Player, int]], row: Row, note: str = "") -> PastResult:
    result = PastResult(0, date.min, tuple(scores), False, row.rules, note)
    if len(result.scores) > pad_limits.PLAYERS_PER_EVENING:
        raise Refused(WhyRefused.TOO_MANY_TOTALS)
    return result


def _remark_on_sums(reading: Reading, evenings: Mapping[int, PastResult]) -> None:
    sums = {line: sum(won for _player, won in result.scores) for line, result in evenings.items()}
    uneven = [line for line in sums if sums[line]]
    for line in uneven if 2 * len(uneven) < len(sums) else ():
        reading.remark(_("The points do not add up to zero, as most evenings’ do."), line)
    makes_the_sum = Counter(
        player for line in uneven for player, won in evenings[line].scores if won == sums[line]
    )
    for player, times in makes_the_sum.items():
        if times > 1 and 3 * times > 2 * len(sums):
            sentence = _(
                "The evenings add up to zero without “%(name)s”. If that is no player, change how "
                "the file is read.",
                name=player.name,
            )
            reading.remark(sentence)


def read_player_results(reading: Reading) -> list[PastResult]:
    """The rows of one date make an evening. A row with no date has that of the row above."""
    results, written = [], []
    day: str | None = ""
    undated = 0
    for row in reading.rows(limits.RESULT + limits.SCORE, _is_a_players):
        if row.is_totals:
            day = None if day else day  # The rows under it may be the season's standings.
            continue
        with reading.on(row.line):
            name, day = read.text(row.cells, Column.NAME), row.date or day
            if day is None:
                raise BadFile(WhyBadFile.NO_DATE)
            if not name:
                raise BadFile(WhyBadFile.EMPTY_CELL, column=Column.NAME)
            if (won := _points(reading, row.cells[Column.POINTS], excerpt(name))) is not None:
                results.append(_totals([(reading.roster.player(name), won)], row))
                written.append((row.line, day))
                undated = 0 if row.date else undated + 1
    if len({day for _line, day in written}) > 1 and 0 < (rows := _standings(results)) <= undated:
        with reading.on(written[-rows][0]):
            raise BadFile(WhyBadFile.NO_DATE)
    evenings: dict[object, tuple[int, PastResult, Counter[Player]]] = {}
    for (line, _day), result in zip(written, dated(reading, results, written), strict=True):
        key, [(player, won)] = (result.evening, result.rules), result.scores
        points = evenings.setdefault(key, (line, result, Counter()))[2]
        if player in points:
            reading.remark(_("A player’s rows for one evening were added together."), line)
        points[player] += won
        with reading.on(line):
            read.points(str(points[player]), player.name)
            if len(points) > pad_limits.PLAYERS_PER_EVENING:
                raise Refused(WhyRefused.TOO_MANY_TOTALS)
        reading.stop_at_faults()
    whole = {n: replace(one, scores=tuple(its.items())) for n, one, its in evenings.values()}
    _remark_on_sums(reading, whole)
    return list(whole.values())


def _standings(results: Sequence[PastResult]) -> int:
    """How many rows at the end give every player's total of the rows above."""
    scores = [(player.id, won) for result in results for player, won in result.scores]
    rows, sums = len(dict(scores)), Sums()
    for player, won in scores[:-rows]:
        sums.add({player: won})
    return rows if sums.are(dict(scores[-rows:])) else 0


def _is_a_players(row: Row) -> bool:
    name, points = row.cells[Column.NAME], row.cells[Column.POINTS]
    return bool(points) and not (
        TOTAL.fullmatch(name) or CANCELLED.search(points) or name == points
    )
