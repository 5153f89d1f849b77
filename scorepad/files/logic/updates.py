"""A file's record as the pad stores it: beside the pad's own, or in the place of one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from scorepad.files.logic.people import PlayerMap
from scorepad.pad.logic.entries import checked, with_rules
from scorepad.pad.logic.journal import NOTED
from scorepad.pad.logic.records import Action, AnyRecord, Change, Entry, Rubber
from scorepad.pad.logic.versions import Source, version_of
from scorepad.pad.logic.writes import new_id
from scorepad.whist.deal import next_dealer


def fresh_ids() -> Iterator[str]:
    """For the entries of one import. A random one for each would be slow."""
    start = new_id()[:11]
    return (f"{start}{number:05x}" for number in count())


def with_pads_ids(
    record: AnyRecord, player_map: PlayerMap, record_id: int, source: str, ids: Iterator[str]
) -> AnyRecord:
    """With the pad's players and ids. As at the table, an entry has the id of its first write."""
    if not isinstance(record, Rubber):
        scores = tuple((player_map[player.id], points) for player, points in record.scores)
        return replace(record, id=record_id, scores=scores, source=source)
    entry_ids: dict[str, str] = {}
    changes = []
    for change, write_id in zip(record.changes, ids, strict=False):
        was, entry_id = change.entry, entry_ids.setdefault(change.entry.id, write_id)
        entry = Entry(entry_id, was.place, was.dealer, was.trump, was.deal)
        changes.append(Change(write_id, change.action, entry, change.removed, change.at))
    seats = record.seats.map(lambda player: player_map[player.id])
    return replace(record, id=record_id, seats=seats, changes=tuple(changes), source=source)


def source_for(theirs: AnyRecord, file: str, ours: AnyRecord | None = None) -> str:
    """How this file has the record, and all that it and the pad's are known to have been."""
    source = Source(version_of(theirs), file)
    for was in (Source.read(each.source) for each in (ours, theirs) if each and each.source):
        source = source.remembering(*was.earlier, was.filed)
    return (source.remembering(version_of(ours)) if ours else source).text


def struck_out(ours: AnyRecord) -> AnyRecord:
    was = Source.read(ours.source)
    source = Source(earlier=was.earlier, is_replaced=True).remembering(was.filed)
    return replace(ours, struck=True, source=source.text)


def overwritten(ours: AnyRecord, theirs: AnyRecord) -> AnyRecord:
    """`theirs` has the pad's ids. A rubber's old deals stay among its changes, as removed."""
    note = theirs.note or ours.note
    if not (isinstance(ours, Rubber) and isinstance(theirs, Rubber)):
        return replace(theirs, note=note)
    pairs = list(zip(ours.entries, theirs.entries, strict=False))
    kept = next((n for n, (own, other) in enumerate(pairs) if own.deal != other.deal), len(pairs))
    changes = [Change(new_id(), Action.REMOVE, entry, True) for entry in ours.entries[kept:]]
    for place, entry in enumerate(theirs.entries[kept:]):
        added = replace(entry, place=ours.next_place + place)
        changes.append(Change(added.id, Action.RECORD, added))
    rubber = replace(
        with_rules(ours, theirs.rules),
        seats=theirs.seats,
        evening=theirs.evening,
        note=note,
        source=theirs.source,
        changes=(*ours.changes, *changes),
    )
    if not changes:
        return checked(rubber)
    first, last = rubber.entries[0], rubber.entries[-1]
    # What was noted for the deal in hand was for one that the file now gives.
    in_hand: dict[str, Any] = dict.fromkeys(NOTED) | {"dealer": next_dealer(last.dealer, last.deal)}
    return checked(replace(rubber, first_dealer=first.dealer, **in_hand))
