"""A record in the pad, with what has changed in its file since the two were last alike.

Only what differs between the file's old version and its new one is taken. So a correction that
was made in the pad stands, unless the file has changed that very thing.
"""

from collections import defaultdict
from dataclasses import replace
from typing import Any, TypeVar

from scorepad.files.logic.matching import Match
from scorepad.files.logic.versions import AnyRecord, Version, align, deal_marks, name_mark
from scorepad.pad.logic.entries import (
    checked,
    gap_before,
    with_change_in_turn,
    with_room,
    with_rules,
)
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.journal import NOTED
from scorepad.pad.logic.records import Action, Change, Entry, PastResult, Rubber, rubber_scores
from scorepad.pad.logic.writes import new_id
from scorepad.whist.deal import Impossible, next_dealer
from scorepad.whist.seats import BySeat

R = TypeVar("R", Rubber, PastResult)


def is_shorter(match: Match, new: Version) -> bool:
    """An older file, with fewer deals, changes nothing."""
    has_deals = isinstance(match.held.record, Rubber) and not match.is_recut
    return has_deals and len(new.facts) < len(match.base.facts)


def updated(match: Match, theirs: AnyRecord, new: Version) -> AnyRecord:
    """`theirs` is the file's record, with the pad's players in it, and `new` is its version."""
    ours = match.held.record
    if ours.struck or is_shorter(match, new):
        return ours
    if isinstance(ours, Rubber) and isinstance(theirs, Rubber):
        try:
            return checked(_rubber(_with_details(ours, theirs, match, new), theirs, match, new))
        except (Impossible, Refused):
            # It is full, or it keeps rules under which the file's deals cannot be played.
            return ours
    assert isinstance(ours, PastResult) and isinstance(theirs, PastResult)
    return _result(_with_details(ours, theirs, match, new), theirs, match.base, new)


def _with_details(ours: R, theirs: R, match: Match, new: Version) -> R:
    """With no source, another date or note is taken to be the pad's own correction."""
    base, has_source = match.base, match.held.source is not None
    if new.rules != base.rules:
        ours = replace(ours, rules=theirs.rules)
    if new.evening != base.evening and (has_source or match.is_recut):
        ours = replace(ours, evening=theirs.evening)
    is_from_source = base == match.held.source
    if theirs.note and new.note != base.note and (is_from_source or not ours.note):
        ours = replace(ours, note=theirs.note)
    return ours


def _rubber(ours: Rubber, theirs: Rubber, match: Match, new: Version) -> Rubber:
    if new.rules != match.base.rules:
        ours = with_rules(ours, theirs.rules)
    if new.names != match.base.names and match.held.source:
        each_seat = zip(ours.seats, theirs.seats, match.base.names, new.names, strict=True)
        seated = [own if was == now else other for own, other, was, now in each_seat]
        are_four = len({player.id for player in seated}) == len(seated)
        ours = replace(ours, seats=BySeat(*seated) if are_four else theirs.seats)
    if match.is_recut:
        return _with_their_deals(ours, theirs)
    try:
        return checked(_with_changed_deals(ours, theirs, match.base.facts, new.facts))
    except (Impossible, Refused):
        # The two sets of corrections do not fit together, or not under the file's rules.
        return _with_their_deals(ours, theirs)


def _with_changed_deals(
    rubber: Rubber, theirs: Rubber, old: tuple[str, ...], new: tuple[str, ...]
) -> Rubber:
    if old == new:
        return rubber
    entries = rubber.entries
    own = deal_marks(entries)
    in_file, in_pad = align(old, new), align(old, own)
    for before, after in in_file.items():
        if old[before] != new[after] and before in in_pad and own[in_pad[before]] != new[after]:
            entry, other = rubber.entries[in_pad[before]], theirs.entries[after]
            corrected = replace(entry, deal=other.deal, trump=other.trump or entry.trump)
            rubber = _with(rubber, Action.CORRECT, corrected)
    added_here = _added(in_pad, len(own))
    for gap, added in _added(in_file, len(new)).items():
        # Deals that were added at the same place in the pad are these, or stand instead of them.
        here = [own[index] for index in added_here.get(gap, ())]
        if here == [new[index] for index in added[: len(here)]]:
            following = (in_pad[index] for index in range(gap, len(old)) if index in in_pad)
            next_id = next((entries[index].id for index in following), None)
            for index in added[len(here) :]:
                rubber = _with_added(rubber, theirs.entries[index], next_id)
    return rubber


def _added(places: dict[int, int], length: int) -> dict[int, list[int]]:
    """The deals that no old one is aligned with, by the number of old deals before them."""
    old_at, gap = {after: before for before, after in places.items()}, 0
    added = defaultdict(list)
    for index in range(length):
        if index in old_at:
            gap = old_at[index] + 1
        else:
            added[gap].append(index)
    return added


def _with(rubber: Rubber, action: Action, entry: Entry) -> Rubber:
    write_id = new_id() if action is Action.CORRECT else entry.id
    return with_change_in_turn(rubber, Change(write_id, action, entry))


def _with_added(rubber: Rubber, entry: Entry, next_id: str | None) -> Rubber:
    place, dealer = gap_before(rubber, next_id)
    added = replace(entry, id=new_id(), place=place, dealer=dealer)
    if next_id:
        return _with(with_room(rubber), Action.INSERT, added)
    # What was noted for the deal in hand was for this one.
    return _with_nothing_noted(_with(with_room(rubber), Action.RECORD, added))


def _with_nothing_noted(rubber: Rubber) -> Rubber:
    nothing: dict[str, Any] = dict.fromkeys(NOTED)
    return replace(rubber, **nothing)


def _with_their_deals(rubber: Rubber, theirs: Rubber) -> Rubber:
    pairs = enumerate(zip(rubber.entries, theirs.entries, strict=False))
    shared = min(len(rubber.entries), len(theirs.entries))
    kept = next((index for index, (own, other) in pairs if own.deal != other.deal), shared)
    changes = [Change(new_id(), Action.REMOVE, entry, True) for entry in rubber.entries[kept:]]
    for offset, entry in enumerate(theirs.entries[kept:]):
        added = replace(entry, id=new_id(), place=rubber.next_place + offset)
        changes.append(Change(added.id, Action.RECORD, added))
    rubber = replace(with_rules(rubber, theirs.rules), changes=(*rubber.changes, *changes))
    first, last = rubber.entries[0], rubber.entries[-1]
    dealer = next_dealer(last.dealer, last.deal)
    return _with_nothing_noted(replace(rubber, first_dealer=first.dealer, dealer=dealer))


def _result(ours: PastResult, theirs: PastResult, base: Version, new: Version) -> PastResult:
    if ours.is_rubber:
        players = (ours if new.names == base.names else theirs).players
        points = (ours if new.facts == base.facts else theirs).scores[0][1]
        return replace(ours, scores=rubber_scores(players[:2], players[2:], points))
    was = dict(zip(base.names, base.facts, strict=True))
    gone = was.keys() - set(new.names)
    totals = {who.id: (who, won) for who, won in ours.scores if name_mark(who.name) not in gone}
    for who, won in theirs.scores:
        if was.get(name_mark(who.name)) != str(won):
            totals[who.id] = who, won
    return replace(ours, scores=tuple(totals.values()) or theirs.scores)
