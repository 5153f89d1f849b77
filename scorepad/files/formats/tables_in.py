"""From a table of any shape to what a pad holds. A CSV and a workbook's sheet both come here."""

import re
from collections.abc import Mapping
from dataclasses import replace

from scorepad.drives.words.as_csv import DRIVE_EXPORT
from scorepad.files.formats import layouts, weight
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_table import BadTable, Table, find_any_table
from scorepad.files.formats.deals_in import read_deals
from scorepad.files.formats.evenings_in import read_evening_results, read_player_results
from scorepad.files.formats.guesses import is_evenings_export, known_layout
from scorepad.files.formats.layouts import Shape
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.remarks import Remarks, Source
from scorepad.files.formats.results_in import read_rubber_results
from scorepad.files.formats.roster import Roster
from scorepad.files.formats.vocabulary import NORDIC_COLUMNS, RESULTS_EXPORT, Column
from scorepad.files.logic.contents import Contents
from scorepad.pad.logic.records import PastResult, Rubber
from scorepad.web.language import _


def read_tables(texts: Mapping[str | None, str], answers: Answers) -> Contents:
    """Read one table from each text. Its key is its sheet's name, or None for a CSV."""
    rubbers: list[Rubber] = []
    results: list[PastResult] = []
    left_out: list[str] = []
    roster, remarks, scales = None, Remarks(), weight.Scales()
    for sheet, text in texts.items():
        table = None
        try:
            table = _unless_a_ranking(find_any_table(text))
            table = replace(table, layout=_layout(table, answers))
            remarks.source = Source(sheet, table.is_turned)
            roster = roster or Roster(exported=_is_export(table))
            its_rubbers, its_results = _read(table, answers, roster, remarks, scales)
        except BadFile as problem:
            raise BadTable(problem, sheet, table) from problem
        rubbers += [replace(r, id=len(rubbers) + r.id) if rubbers else r for r in its_rubbers]
        results += [replace(r, id=len(results) + r.id) for r in its_results]
        left_out += [heading for heading in table.left_out if heading not in left_out]
    players, said = roster.players if roster else [], list(remarks.sentences())
    return Contents(rubbers, players, columns_left_out=left_out, past_results=results, remarks=said)


def _unless_a_ranking(table: Table) -> Table:
    """Refuse a drive's exported ranking, since its tricks would be taken for points.

    Its columns for the two halves tell it from a club's own ranking.
    """
    if set(DRIVE_EXPORT[1:6]) <= {heading.strip().lower() for heading in table.headings}:
        raise BadFile(WhyBadFile.RANKING_OF_A_DRIVE)
    return table


def _layout(table: Table, answers: Answers) -> layouts.Layout | None:
    chosen = answers.layout
    if chosen and chosen.fingerprint == layouts.fingerprint(table.headings):
        meanings = (*chosen.meanings, *[None] * len(table.headings))[: len(table.headings)]
        return replace(chosen, meanings=meanings)
    return known_layout(table)


def _is_export(table: Table) -> bool:
    exports = (list(Column), [*Column, *NORDIC_COLUMNS], RESULTS_EXPORT)
    return table.headings in exports or is_evenings_export(table)


def _read(
    table: Table, answers: Answers, roster: Roster, remarks: Remarks, scales: weight.Scales
) -> tuple[list[Rubber], list[PastResult]]:
    layout = table.layout
    if layout is None or answers.wants_columns:
        raise BadFile(WhyBadFile.NO_HEADINGS, table.line)
    table.check_no_column_is_doubled()
    if not layout.is_complete:
        raise BadFile(WhyBadFile.COLUMN_MISSING, shape=layout.shape)
    scales.add(_weight_of_rows(table, layout.shape))
    if layout.shape is Shape.DEALS:
        return read_deals(table, answers, roster, remarks, scales), []
    if layout.shape is Shape.RUBBERS:
        return [], read_rubber_results(table, answers, roster, remarks)
    if layout.shape is Shape.PLAYERS:
        return [], read_player_results(table, answers, roster, remarks)
    if table.is_turned:
        remarks.add(_("The dates run across the top, so the table was turned round."))
    else:
        _name_columns_without_headings(table, remarks)
    for index in layout.not_players:
        sentence = _(
            "“%(name)s” is not taken for a player, since the evenings add up to zero without it.",
            name=table.name_of(index),
        )
        remarks.add(sentence)
    return [], read_evening_results(table, answers, roster, remarks)


def _weight_of_rows(table: Table, shape: Shape) -> int:
    """The lines and cells that hold something are counted, which is much quicker than reading."""
    between = re.escape(table.separator)
    rows = _count(rf'[^{between}\s"].*', table.text) - 1
    if shape is Shape.DEALS:
        return rows * weight.DEAL
    if shape is Shape.EVENINGS:
        cells = _count(rf'[^{between}\s"][^{between}\n]*', table.text)
        return rows * weight.RESULT + cells * weight.SCORE
    return rows * (weight.RESULT + weight.SCORE * (4 if shape is Shape.RUBBERS else 1))


def _count(pattern: str, text: str) -> int:
    return sum(1 for _match in re.finditer(pattern, text))


def _name_columns_without_headings(table: Table, remarks: Remarks) -> None:
    """Such a column may hold the points of a player whose name was never written."""
    unnamed = [i for i, name in enumerate(table.headings) if not (name.strip() or table.columns[i])]
    filled = {index for row in table.first_rows() for index in unnamed if row[index]}
    for index in sorted(filled):
        remarks.add(_("Column %(number)s has no heading, and was not read.", number=index + 1))
