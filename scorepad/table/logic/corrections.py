"""Correcting, adding and removing earlier deals, and changing a rubber's rules.

The scorer is shown the effect first. A correction re-scores its own rubber only.
"""

from dataclasses import replace

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.entries import (
    checked,
    with_change,
    with_change_in_turn,
    with_room,
    with_rules,
)
from scorepad.pad.logic.journal import NOTED
from scorepad.pad.logic.records import Action, Change, Entry, EventKind, Rubber
from scorepad.pad.logic.writes import require_seen
from scorepad.table.logic.seating import hand_cards_to
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat


def plan(action: Action, entry: Entry) -> Change:
    """A change that is not made yet, for `effect_of` to show and `correct` to store."""
    return Change("", action, entry, removed=action is Action.REMOVE)


def effect_of(rubber: Rubber, change: Change) -> Rubber:
    """The rubber as a planned change would leave it, or `Refused` or `Impossible`."""
    return with_change_in_turn(with_room(rubber), _placed(rubber, change))


def under_rules(rubber: Rubber, rules: Rules) -> Rubber:
    """The rubber as it would be under other rules, or `Impossible`."""
    return checked(with_rules(rubber, rules))


def shown_in_preview(rubber: Rubber) -> dict[str, object]:
    """What a preview rests on. If any of it changes, the effect must be shown again."""
    return {
        "version": rubber.version,
        "dealer": rubber.dealer,
        "rules": rubber.rules.name,
        "seats": rubber.seat_ids,
    }


def correct(draft: Draft, change: Change, next_dealer: Seat | None = None) -> None:
    """Store a planned change. The later dealers follow, unless the scorer names the next one."""
    rubber = draft.rubber(draft.write.rubber_id)
    require_seen(draft.write, shown_in_preview(rubber))
    with draft.recording(EventKind.CORRECTION):
        # A deal added last to a rubber that is being played on is part of tonight's play.
        is_last = all(entry.place < change.entry.place for entry in rubber.entries)
        is_play = not rubber.entries or (is_last and not draft.pad.is_idle(draft.now))
        if is_play and rubber.id == draft.pad.current_rubber_id and not rubber.score.is_over:
            rubber = draft.play_in(rubber)
        if change.removed or change.entry not in rubber.entries:
            entry, rubber = _placed(rubber, change).entry, draft.put(with_room(rubber))
            draft.append(rubber, change.action, entry, removed=change.removed, in_turn=True)
        if next_dealer:
            hand_cards_to(draft, draft.rubber(rubber.id), next_dealer)


def _placed(rubber: Rubber, change: Change) -> Change:
    """The change with its entry's present place, since places may have been numbered afresh."""
    line = with_room(rubber).line(change.entry.id)
    return replace(change, entry=replace(change.entry, place=line.entry.place)) if line else change


def change_rules(draft: Draft, rubber_id: int, rules: Rules) -> None:
    rubber = draft.rubber(rubber_id)
    require_seen(draft.write, shown_in_preview(rubber))
    with draft.recording(EventKind.RULES):
        draft.remember_rules(draft.put(under_rules(rubber, rules)))


def move_uncounted(draft: Draft, rubber_id: int) -> None:
    """Move the deals played after a rubber was won to a new rubber with the same seats."""
    old = draft.rubber(rubber_id)
    moving = [line.entry for line in old.uncounted]
    if not moving:
        return
    with draft.recording(EventKind.MOVE):
        new = draft.add_rubber(old.seats, moving[0].dealer, old.rules, old.evening)
        for entry in moving:
            made = old.origin(entry.id) or old.changes[-1]
            new = with_change(
                new, Change(entry.id, Action.RECORD, entry, False, made.at, made.phone)
            )
            draft.append(old, Action.MOVE, entry, removed=True)
        draft.put(replace(new, **{name: getattr(old, name) for name in ("dealer", *NOTED)}))
        if old.id == draft.pad.current_rubber_id:
            draft.update_pad(current_rubber_id=new.id)
