"""Putting a change into a rubber: the entry's place, and whose deal each later one becomes."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Action, Change, Line, Rubber
from scorepad.whist.deal import check_deal, next_dealer
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat

# Far above the point at which a float can no longer be halved.
_SMALLEST_GAP = 2**-20


def find_line(rubber: Rubber, entry_id: str) -> Line:
    line = rubber.line(entry_id)
    if line is None:
        raise Refused(WhyRefused.NO_SUCH_DEAL)
    return line


def checked(rubber: Rubber) -> Rubber:
    """The rubber, or `Refused` or `Impossible` if it cannot hold its entries under its rules."""
    if len(rubber.entries) > limits.DEALS_PER_RUBBER:
        raise Refused(WhyRefused.TOO_MANY_DEALS)
    if rubber.version > limits.CHANGES_WITH_UNDO:
        raise Refused(WhyRefused.TOO_MANY_CHANGES)
    for index, entry in enumerate(rubber.entries):
        check_deal(entry.deal, rubber.rules, first=index == 0)
    return rubber


def with_rules(rubber: Rubber, rules: Rules) -> Rubber:
    """The rubber under other rules, without whatever is noted in hand that they do not have."""
    return replace(
        rubber,
        rules=rules,
        trump=rubber.trump if rules.turns_trumps else None,
        honours=rubber.honours if rules.has_trumps else None,
        bid=rubber.bid if rules.contracts else None,
    )


def with_change(rubber: Rubber, change: Change) -> Rubber:
    """The rubber with one more change and nothing else altered, or `Refused` or `Impossible`."""
    changed = replace(rubber, changes=(*rubber.changes, change))
    # Honours noted ahead are shown beside the last deal, so they cannot stay without one.
    return checked(changed if changed.entries else replace(changed, honours=None))


def with_change_in_turn(rubber: Rubber, change: Change) -> Rubber:
    """As `with_change`, but the later dealers follow, up to the first who was set by hand.

    A dealer was set by hand if it was not that player's turn.
    """
    entry, changed = change.entry, with_change(rubber, change)
    old = next((each for each in rubber.entries if each.id == entry.id), None)
    was = next_dealer(old.dealer, old.deal) if old else dealer_in_turn(rubber, entry.place)
    becomes = entry.dealer if change.removed else next_dealer(entry.dealer, entry.deal)
    if change.action is Action.INSERT and changed.last_entry_id == entry.id:
        # The deal that was forgotten may be the one whose trump is still noted.
        changed = replace(changed, trump=None) if entry.trump is changed.trump else changed
    dealers = {}
    for later in (each for each in changed.entries if each.place > entry.place):
        if later.dealer is not was:
            break
        dealers[later.id] = becomes
        was, becomes = next_dealer(was, later.deal), next_dealer(becomes, later.deal)
    else:
        if changed.dealer is was and becomes is not was:
            changed = replace(changed, dealer=becomes)
    return with_room(with_dealers(changed, dealers))


def with_dealers(rubber: Rubber, dealers: dict[str, Seat]) -> Rubber:
    """The rubber with other dealers for these entries. Their changes are rewritten in place."""
    moved = {(e.id, e.dealer) for e in rubber.entries if dealers.get(e.id, e.dealer) != e.dealer}
    if moved:
        changes = (
            _with_entry(change, dealer=dealers[change.entry.id])
            if (change.entry.id, change.entry.dealer) in moved
            else change
            for change in rubber.changes
        )
        rubber = replace(rubber, changes=tuple(changes))
    first = rubber.entries[0].dealer if rubber.entries else rubber.dealer
    return rubber if first is rubber.first_dealer else replace(rubber, first_dealer=first)


def with_room(rubber: Rubber) -> Rubber:
    """The rubber with its places numbered afresh, if two have come too close to insert between."""
    places = sorted({change.entry.place for change in rubber.changes})
    if all(later - earlier > _SMALLEST_GAP for earlier, later in pairwise(places)):
        return rubber
    fresh = {place: number for number, place in enumerate(places, 1)}
    changes = (_with_entry(change, place=fresh[change.entry.place]) for change in rubber.changes)
    return replace(rubber, changes=tuple(changes))


def _with_entry(change: Change, **fields: Any) -> Change:
    return replace(change, entry=replace(change.entry, **fields))


def dealer_in_turn(rubber: Rubber, place: float) -> Seat:
    earlier = [entry for entry in rubber.entries if entry.place < place]
    return next_dealer(earlier[-1].dealer, earlier[-1].deal) if earlier else rubber.first_dealer


def gap_before(rubber: Rubber, entry_id: str | None) -> tuple[float, Seat]:
    """The place and the likely dealer of a deal forgotten before that entry, or after the last.

    The place is one in `with_room(rubber)`, which is nearly always the rubber itself.
    """
    rubber = with_room(rubber)
    end = find_line(rubber, entry_id).entry.place if entry_id else rubber.next_place + 1
    # Removed entries keep their places, since they may be put back.
    start = max((c.entry.place for c in rubber.changes if c.entry.place < end), default=end - 2)
    place = (start + end) / 2
    return place, dealer_in_turn(rubber, place)
