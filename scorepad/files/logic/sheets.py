"""A workbook's sheets as one history, in which what two of them have counts once."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
    if kind_of(theirs[0]) is RecordKind.TOTALS and len(theirs) < len(ours):
        for periods in _periods(one, other):
            if 2 * sum(map(_adds_up, periods)) >= len(periods):
                new = [each.theirs[0].record for each in periods if not each.ours]
                return Comparison(new, evenings=[each for each in periods if each.ours])
    shared = {record.evening for record in ours} & {record.evening for record in theirs}
    return compare(one, other) if shared else Comparison(list(theirs))


def _periods(ours: Sequence[Copy], rows: Sequence[Copy]) -> Iterator[list[Evening]]:
    """Each row with the play since the row before, and then with the play until the next."""
    rows = sorted(rows, key=lambda row: row.version.evening)
    days = [row.version.evening for row in rows]
    for place, offset in ((bisect_left, 0), (bisect_right, 1)):
        play = defaultdict[int, list[Copy]](list)
        for copy in ours:
            play[place(days, copy.version.evening)].append(copy)
        yield [Evening(play[index], [row]) for index, row in enumerate(rows, offset)]


def _adds_up(period: Evening) -> bool:
    """For most of its players, since a total that was added by hand may be out."""
    if len(period.dates) == 1:
        return False
    [(league, said)] = totals_of([period.theirs[0].record]).items()
    found = totals_of(copy.record for copy in period.ours)[league]
    return 2 * len(said.items() & found.items()) > len(said)
