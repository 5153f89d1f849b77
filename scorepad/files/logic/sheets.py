"""A workbook's sheets as one history, in which what two of them have counts once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from scorepad.files.logic.comparing import Comparison, Evening, Keep, compare
from scorepad.files.logic.copies import Copy
from scorepad.files.logic.totals import totals_of
from scorepad.pad.logic.records import AnyRecord
from scorepad.pad.logic.versions import RecordKind, kind_of


@dataclass
class Overlap:
    """What a sheet has in common with those before it."""

    sheet: str
    repeats: int
    """How many of its records they have too."""
    evenings: list[Evening] = field(default_factory=list)


def join_sheets(
    sheets: Mapping[str, Sequence[AnyRecord]], kept: Mapping[str, Keep]
) -> tuple[list[AnyRecord], list[Overlap]]:
    """The sheets with more detail come first, and stand for the pad. No two ids may be equal.

    A sheet is compared only with its own years, so that two years never pass for the same play.
    `kept` has the user's choices, by the evenings' keys.
    """
    joined: dict[int, AnyRecord] = {}
    overlaps, detail = [], list(RecordKind)
    filled = [(name, records) for name, records in sheets.items() if records]
    for name, records in sorted(filled, key=lambda sheet: detail.index(kind_of(sheet[1][0]))):
        years = {record.evening.year for record in records} - {date.min.year}
        if ours := [each for each in joined.values() if each.evening.year in years]:
            found = _compare(ours, records)
            overlaps.append(Overlap(name, len(found.known), found.evenings))
            records = found.new
            for evening in found.evenings:
                added, replaced = evening.changes(kept.get(evening.key, evening.filled_in))
                records += [*added, *(replace(new, id=old.id) for old, new in replaced if new)]
                for old, _new in replaced:
                    del joined[old.id]
        joined |= {record.id: record for record in records}
    return [joined[key] for key in sorted(joined)], overlaps


def _compare(ours: Sequence[AnyRecord], theirs: Sequence[AnyRecord]) -> Comparison:
    """Sheets with no date in common are other play, unless one is the sums of the others."""
    one, other = ([Copy(record, {}, {}) for record in side] for side in (ours, theirs))
    shared = {record.evening for record in ours} & {record.evening for record in theirs}
    is_summary = kind_of(theirs[0]) is RecordKind.TOTALS and len(theirs) < len(ours)
    if (
        is_summary
        and any(each.evening not in shared for each in theirs)
        and totals_of(theirs) == totals_of(ours)
    ):
        return Comparison(evenings=[Evening(one, other)])
    return compare(one, other) if shared else Comparison(list(theirs))
