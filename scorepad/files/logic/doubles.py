"""Signs that an import would leave the same play in a pad twice.

Each function takes the pad's records that count, and gives what the preview warns of.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from scorepad.files.logic.versions import AnyRecord, RecordKind, as_version, players_of
from scorepad.pad.logic.records import PastResult

Records = Sequence[AnyRecord]


def evenings_in_other_kinds(counted: Records, new: Records) -> list[date]:
    """The evenings on which a player would have both deals and a past result, or both kinds."""
    kinds: dict[tuple[date, int], set[RecordKind]] = defaultdict(set)
    for record in counted:
        kind = as_version(record).kind
        for player in players_of(record):
            kinds[record.evening, player.id].add(kind)
    evenings = {
        record.evening
        for record in new
        for player in players_of(record)
        if (found := kinds.get((record.evening, player.id)))
        and as_version(record).kind not in found
    }
    return sorted(evenings)


def evenings_totalled_twice(counted: Records, new: Records) -> list[date]:
    """The evenings on which a new record gives a player a second total."""

    def totalled(records: Records) -> Counter[tuple[date, int]]:
        totals = (each for each in records if isinstance(each, PastResult) and not each.is_rubber)
        return Counter((each.evening, player.id) for each in totals for player in each.players)

    before = totalled(counted)
    return sorted({key[0] for key, times in totalled(new).items() if before[key] + times > 1})


def with_dates_turned(counted: Records, new: Records) -> int:
    """The new records that the pad has already, but for a day and a month that change places."""

    def likeness(record: AnyRecord, *dated: int) -> tuple[object, ...]:
        version = as_version(record).read_as({})
        return record.evening.year, dated, version.names, version.facts

    turned = {likeness(each, each.evening.day, each.evening.month) for each in counted}
    unlike = (each for each in new if each.evening.day != each.evening.month)
    return sum(likeness(each, each.evening.month, each.evening.day) in turned for each in unlike)


def left_behind(counted: Records, matched: Records, asked_about: Records) -> int:
    """Imported records that the file lacks, though it has others of their evenings."""
    evenings = {record.evening for record in matched}
    seen = {(type(record), record.id) for record in (*matched, *asked_about)}
    return sum(
        bool(record.source) and record.evening in evenings and (type(record), record.id) not in seen
        for record in counted
    )
