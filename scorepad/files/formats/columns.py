"""Which column is which. Only the headings tell, or else the user."""

import re
from collections.abc import Collection, Sequence
from enum import Enum
from itertools import islice

from scorepad.files.formats import vocabulary
from scorepad.files.formats.answers import Answers, Question, Topic
from scorepad.files.formats.notes import excerpt, placed
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.tables import Table
from scorepad.files.formats.vocabulary import LOSERS, SEAT_COLUMNS, TOTAL, WINNERS, Column, fold
from scorepad.files.words.file_words import column_names
from scorepad.pad.logic import limits
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.writes import digest
from scorepad.web.language import _

Columns = list[Column | None]
"""One for each heading. None is a column that is not read."""

_ROWS_LOOKED_AT = 200
_ANY_ROW = (Column.DATE, Column.YEAR, Column.RULES)


class Shape(Enum):
    """What one row of a table is, and the columns that it can have."""

    DEALS = frozenset({*_ANY_ROW, *vocabulary.DEALS_EXPORT, *vocabulary.NORDIC_COLUMNS})
    RUBBERS = frozenset(
        {*_ANY_ROW, *WINNERS, *LOSERS, *SEAT_COLUMNS}
        | {Column.POINTS, Column.RUBBER, Column.RUBBER_NOTE}
    )
    PLAYERS = frozenset({*_ANY_ROW, Column.NAME, Column.POINTS})
    """One player's points on one evening."""
    EVENINGS = frozenset({*_ANY_ROW, Column.PLAYER, Column.RUBBER_NOTE})


def shape_of(columns: Collection[Column | None]) -> Shape | None:
    has = set(columns)
    pairs = all(has.intersection(p) in ({p[0], p[1]}, {p[2]}) for p in (WINNERS, LOSERS))
    if has & {Column.NS_TRICKS, Column.EW_TRICKS}:
        return Shape.DEALS
    if Column.POINTS in has and (pairs or has >= {*SEAT_COLUMNS, Column.WINNERS}):
        return Shape.RUBBERS
    if has >= {Column.NAME, Column.POINTS}:
        return Shape.PLAYERS
    return Shape.EVENINGS if Column.PLAYER in has else None


def is_evenings_export(table: Table) -> bool:
    return table.headings[:3] == ["date", "rules", "note"]


def by_headings(table: Table) -> tuple[Columns, bool]:
    """What the headings say, and whether that is enough to read the table by."""
    if is_evenings_export(table):
        players = (Column.PLAYER if h and not TOTAL.fullmatch(h) else None for h in table.headings)
        return [Column.DATE, Column.RULES, Column.RUBBER_NOTE, *islice(players, 3, None)], True
    deals = _known(table.headings, vocabulary.DEAL_HEADINGS)
    results = _known(table.headings, vocabulary.RESULT_HEADINGS)
    for columns, shapes in ((deals, [Shape.DEALS]), (results, [Shape.RUBBERS, Shape.PLAYERS])):
        if shape_of(columns) in shapes:
            return columns, True
    # Beside the date, the rules, a note and a total, every heading must be a name.
    headings = [tidy(heading) for heading in table.headings]
    others = [
        index
        for index, heading in enumerate(headings)
        if heading and not TOTAL.fullmatch(heading)
        if vocabulary.meaning_of(heading, vocabulary.RESULT_HEADINGS) not in Shape.EVENINGS.value
    ]
    is_sure = bool(others) and all(_is_a_name(headings[index]) for index in others)
    for index in others:
        known = None if is_sure or len(headings[index]) == 1 else results[index] or deals[index]
        results[index] = known or (Column.PLAYER if _is_a_name(headings[index]) else None)
    return results, is_sure


def _known(headings: Sequence[str], known: dict[str, Column]) -> Columns:
    columns = [vocabulary.meaning_of(heading, known) for heading in headings]
    for index, column in enumerate(columns):
        # Many words can head a note. Of "Note" and "Remarks", the first is read.
        if column is Column.RUBBER_NOTE and column in columns[:index]:
            columns[index] = None
    for first, second, both in (WINNERS, LOSERS):
        if columns.count(both) == 2:  # One heading is merged across the two partners.
            columns[columns.index(both)] = first
            columns[columns.index(both)] = second
    return columns


def _is_a_name(heading: str) -> bool:
    """A word in the middle says little, as in "Jan de Vries"."""
    words = [fold(word) for word in re.findall(r"[^\W\d_]+", heading)]
    is_short = bool(words) and len(heading.lstrip("'")) <= limits.NAME_LENGTH
    return is_short and vocabulary.NOT_NAMES.isdisjoint(words[:1] + words[-1:])


def chosen_columns(table: Table, answers: Answers) -> tuple[Shape, Columns] | None:
    """None while the user has yet to say. Tables with the same headings share their answers."""
    columns, is_sure = by_headings(table)
    if not (is_sure or answers.can_ask):
        raise BadFile(WhyBadFile.NO_HEADINGS, table.line)
    examples, questions = table.examples(range(len(columns)), _ROWS_LOOKED_AT), []
    if {Column.DATE, Column.YEAR}.isdisjoint(columns):
        # The dates may be under a heading of the group's own.
        is_sure &= all(columns[index] or not cells for index, cells in examples.items())
    options, headings = column_names(), digest(table.headings)[:8]
    section = _("What is in each row?") if table.is_turned else _("What is in each column?")
    filled = (i for i, cells in examples.items() if cells or table.headings[i].strip())
    for index in islice(filled, limits.PLAYERS + len(Column)):
        question = Question(Topic.COLUMN, table.name_of(index), options, [columns[index] or ""])
        question.about, question.is_open = f"{headings}-{index}", not is_sure
        question.section = placed(section, [], table.place)
        question.hint = " · ".join(map(excerpt, examples[index]))
        columns[index] = Column(answer) if (answer := answers.ask(question)) else None
        questions.append(answers.asked[question.field])
    if answers.can_ask and any(question.is_open for question in questions):
        return None
    if not (shape := shape_of(columns)):
        raise BadFile(WhyBadFile.COLUMN_MISSING)
    columns = [column if column in shape.value else None for column in columns]
    for index, column in enumerate(columns):
        if column not in (None, Column.PLAYER) and (first := columns.index(column)) < index:
            both = {"column": table.name_of(first), "other": table.name_of(index)}
            raise BadFile(WhyBadFile.COLUMN_TWICE, table.line, **both)
    return shape, columns
