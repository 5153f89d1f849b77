"""From tables of any shape to what a pad holds. A CSV and a workbook's sheets both come here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from scorepad.drives.words.as_csv import DRIVE_EXPORT
from scorepad.files.formats import vocabulary
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.columns import Shape, chosen_columns, is_evenings_export
from scorepad.files.formats.deals_in import read_deals
from scorepad.files.formats.evenings_in import read_evening_results, read_player_results
from scorepad.files.formats.notes import Notes, Place, placed, quoted
from scorepad.files.formats.problems import BadFile, FileWeight, WhyBadFile
from scorepad.files.formats.results_in import read_rubber_results
from scorepad.files.formats.roster import Roster
from scorepad.files.formats.rows import Reading
from scorepad.files.formats.tables import Sheet, Table, find_table
from scorepad.files.formats.vocabulary import DEALS_EXPORT, Column
from scorepad.files.logic.comparing import choices_in
from scorepad.files.logic.contents import Contents
from scorepad.files.logic.sheets import join_sheets
from scorepad.pad.logic.records import AnyRecord, PastResult, Rubber
from scorepad.web.language import _

_READERS: dict[Shape, Callable[[Reading], Sequence[AnyRecord]]] = {
    Shape.DEALS: read_deals,
    Shape.RUBBERS: read_rubber_results,
    Shape.EVENINGS: read_evening_results,
    Shape.PLAYERS: read_player_results,
}
_EXPORTS = ([*DEALS_EXPORT], [*DEALS_EXPORT, *vocabulary.NORDIC_COLUMNS], vocabulary.RESULTS_EXPORT)


def read_tables(sheets: Sequence[Sheet], answers: Answers, notes: Notes) -> Contents:
    found: dict[str, list[AnyRecord]] = {}
    roster, file_weight, ids = None, FileWeight(), count(1)
    for sheet in sheets:
        place = Place(sheet.name)
        try:
            table = _unless_a_ranking(find_table(sheet))
            place = table.place
            roster = roster or Roster(
                exported=table.headings in _EXPORTS or is_evenings_export(table)
            )
            if chosen := chosen_columns(table, answers):
                reading = Reading(table, chosen[1], answers, roster, notes, file_weight)
                records = _read(reading, chosen[0])
                found[sheet.name or ""] = [_numbered(record, next(ids)) for record in records]
        except BadFile as problem:
            problem.place = place
            raise
    answers.stop_if_open()
    records, overlaps = join_sheets(found, choices_in(answers.given))
    playing = {player.id for record in records for player in record.players}
    return Contents(
        [record for record in records if isinstance(record, Rubber)],
        [player for player in (roster.players if roster else ()) if player.id in playing],
        [record for record in records if isinstance(record, PastResult)],
        overlaps=overlaps,
        remarks=notes.remarks,
        left_out=notes.left_out,
    )


def _numbered(record: AnyRecord, number: int) -> AnyRecord:
    """A rubber that has its number already keeps the score that has been worked out for it."""
    return record if record.id == number else replace(record, id=number)


def _unless_a_ranking(table: Table) -> Table:
    """Refuse a drive's exported ranking, since its tricks would be taken for points.

    Its columns for the two halves tell it from a club's own ranking.
    """
    if set(DRIVE_EXPORT[1:6]) <= {heading.strip().lower() for heading in table.headings}:
        raise BadFile(WhyBadFile.RANKING_OF_A_DRIVE)
    return table


def _read(reading: Reading, shape: Shape) -> Sequence[AnyRecord]:
    table, columns = reading.table, reading.columns
    for line, cells in table.titles:
        reading.notes.left_out.append(placed(quoted(cells), [line], Place(table.sheet.name)))
    if table.is_turned:
        reading.remark(_("The dates run across the top, so the table was turned round."))
    try:
        records = _READERS[shape](reading)
    except BadFile as problem:
        for fault in (problem, *problem.others):
            # A message calls a column by the file's own heading.
            meant = (fault.details.get(key) for key in ("column", "instead"))
            if own := [columns.index(c) for c in meant if isinstance(c, Column) and c in columns]:
                fault.details["column"] = table.name_of(own[0])
        raise
    for index, cells in table.examples([i for i, c in enumerate(columns) if not c]).items():
        if cells or table.headings[index].strip():
            says = {"name": table.name_of(index), "cells": quoted([*cells, "…"])}
            said = _("Under “%(name)s”: %(cells)s", **says)
            if table.is_turned:
                said = _("Beside “%(name)s”: %(cells)s", **says)
            reading.notes.left_out.append(placed(said, [], table.place))
    return records
