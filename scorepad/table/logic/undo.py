"""Taking things back.

Undo takes back the last thing done to a rubber. That is itself an event, and Redo takes it back
in the same way. So each names the event that it means, and cannot hit another.
"""

from collections.abc import Collection
from dataclasses import replace

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.names import spelling_key
from scorepad.pad.logic.records import Action, Event, EventKind, Rubber, Step
from scorepad.pad.logic.undo_values import (
    RUBBER_FIELDS,
    pad_values,
    rubber_values,
    with_dealers_from,
)
from scorepad.table.logic.questions import AnotherUndo, Answer
from scorepad.table.logic.timeline import rubber_before, timeline_for
from scorepad.whist.seats import BySeat


def undo_or_redo(
    draft: Draft, event_id: str, answer: Answer | None = None, sent_with: Collection[str] = ()
) -> None:
    """Carry out Undo or Redo at the table. `sent_with` are the ids of the taps sent with it."""
    if answer is Answer.SAME:
        return
    journal = _journal_with(draft, event_id)
    event = journal.event(event_id)
    if event is None or not (event is journal.to_redo or event in journal.done):
        taken_back = any(each.about == event_id for each in journal.events)
        raise Refused(WhyRefused.ALREADY_TAKEN_BACK) if taken_back else Stale({})
    if not _kind_of_reversal(journal, event):
        # An Undo that has waited still holds, if it was for the last thing done when it was tapped.
        since = (e for e in journal.done[journal.done.index(event) + 1 :] if e.id not in sent_with)
        later = draft.tapped_since(journal.rubber)
        if not all(each in later for each in since):
            raise Stale({})
    if answer is None and (rival := _just_done_elsewhere(draft, journal, event)):
        raise AnotherUndo(journal.rubber, rival, event)
    _take_back(draft, journal, event)


def revert(draft: Draft, event_id: str) -> None:
    """Take back a change to a deal, however long ago it was made, if the deal is as it left it."""
    journal = Journal(draft.rubber(draft.write.rubber_id))
    event = journal.event(event_id)
    if event is None:
        raise Stale({})
    _take_back(draft, journal, event)


def _take_back(draft: Draft, journal: Journal, event: Event) -> None:
    if _kind_of_reversal(journal, event):
        reverse(draft, journal, event)
    else:
        _revert_as_correction(draft, journal, event)


def _kind_of_reversal(journal: Journal, event: Event) -> EventKind | None:
    """Whether taking this event back is an Undo, a Redo, or neither."""
    if event in (journal.to_undo, *journal.done[-1:]):
        return EventKind.UNDO
    return EventKind.REDO if event is journal.to_redo else None


def _journal_with(draft: Draft, event_id: str) -> Journal:
    """The journal of the sender's rubber, or of another to which its waiting tap has gone."""
    own = Journal(draft.rubber(draft.write.rubber_id))
    if own.event(event_id):
        return own
    went_to = draft.logged_with(event_id)
    near = (*timeline_for(draft).rubbers, rubber_before(draft, own.rubber), went_to)
    journals = (Journal(rubber) for rubber in near if rubber)
    return next((journal for journal in journals if journal.event(event_id)), own)


def _just_done_elsewhere(draft: Draft, journal: Journal, event: Event) -> Event | None:
    """Another phone's Undo or Redo at about the same time, which may have been for the same slip.

    It cannot have been for something that the sender has done since.
    """
    phone, kind = draft.write.phone, _kind_of_reversal(journal, event) or EventKind.UNDO
    for each in reversed(journal.events):
        if each is event and each.phone == phone:
            break
        if each.kind is kind and each.at and draft.write.came_alongside(each.at, draft.now):
            return None if each.phone == phone else each
    return None


def reverse(draft: Draft, journal: Journal, event: Event) -> None:
    """Take back the event on top of a pile, also in the rubber that it took the table from."""
    kind = _kind_of_reversal(journal, event) or EventKind.UNDO
    ids = {journal.rubber.id, *map(int, (event.altered or {}).get("rubbers", [""])[0].split())}
    with draft.recording(kind, event.id, ids):
        for each in [Journal(draft.rubber(rubber_id)) for rubber_id in ids]:
            if its_part := each.event(event.id):
                _put_back_rubber(draft, each, its_part)
        _put_back_pad(draft, event)
        if draft.rubber().struck:
            raise Refused(WhyRefused.RUBBER_IS_STRUCK)


def _revert_as_correction(draft: Draft, journal: Journal, event: Event) -> None:
    """Take back an event that is not on top of a pile. That counts as a correction."""
    if len(event.changes) != 1 or event.kind is EventKind.MOVE:
        raise Stale({})
    with draft.recording(EventKind.CORRECTION):
        _put_back_rubber(draft, journal, replace(event, altered=None))


def _put_back_rubber(draft: Draft, journal: Journal, event: Event) -> None:
    """Put the rubber's entries and other values back as they were before the event."""
    if not journal.stands(event):
        raise Stale({})
    rubber, values = journal.rubber, rubber_values(journal.rubber)
    if event.kind is EventKind.DEAL and _dealers_have_moved(journal, event, values):
        event = replace(event, altered=None)
    was_tapped = journal.original(event).kind in (EventKind.DEAL, EventKind.HONOURS)
    action = Action.UNDO if was_tapped and event.kind is not EventKind.UNDO else Action.REVERT
    for step in reversed(journal.steps(event)):
        rubber = _put_back_entry(draft, rubber, step, action, in_turn=event.altered is None)
    # A value that has been altered since, from a page with no Undo, is left as it is.
    old = {n: was for n, (was, left) in (event.altered or {}).items() if values.get(n) == left}
    if event.altered and event.alters("seats"):
        old["seats"] = event.altered["seats"][0]
    fields = {name: read(old[name]) for name, read in RUBBER_FIELDS.items() if name in old}
    if "seats" in old:
        ids, known = list(map(int, old["seats"].split())), draft.players()
        # One who has been merged or removed since is replaced by whoever has that place now.
        heirs = (player for player in rubber.seats if player.id not in ids)
        fields["seats"] = BySeat(*(known.get(player_id) or next(heirs) for player_id in ids))
    draft.put(with_dealers_from(replace(rubber, **fields), old.get("dealers", "")))


def _dealers_have_moved(journal: Journal, event: Event, values: dict[str, str]) -> bool:
    """Has a late deal, or its Undo, moved the dealers since the event noted them?"""
    left = {name: text for name, (_was, text) in (event.altered or {}).items()}
    is_moved = any(left.get(name, values[name]) != values[name] for name in ("dealer", "dealers"))
    return is_moved or (event in journal.pile[-1:] and event is not journal.done[-1])


def _put_back_entry(
    draft: Draft, rubber: Rubber, step: Step, action: Action, *, in_turn: bool
) -> Rubber:
    entry = step.before or step.change.entry
    was_last = rubber.last_entry_id == entry.id
    rubber = draft.append(rubber, action, entry, removed=not step.before, in_turn=in_turn)
    if not in_turn or (step.before and step.after):
        return rubber
    # No journal says what was in hand. The last deal gives its trump back, or takes it again.
    if was_last and action is Action.UNDO:
        return draft.update(rubber, trump=rubber.trump or entry.trump)
    if rubber.last_entry_id == entry.id and rubber.trump is entry.trump:
        return draft.update(rubber, trump=None)
    return rubber


def _put_back_pad(draft: Draft, event: Event) -> None:
    """Put back what the event altered outside the rubber, unless it has been altered since."""
    altered = event.altered or {}
    is_of_players = any(name.startswith(("name ", "waiting ", "leaving ")) for name in altered)
    players = draft.players() if is_of_players else {}
    values = pad_values(draft.pad, players)
    old = values | {name: was for name, (was, left) in altered.items() if values.get(name) == left}
    draft.update_pad(current_rubber_id=int(old["table"]), finished=old["finished"] == "True")
    draft.update_pad(our_rules=old["our_rules"])
    names = {key: old[f"name {key}"] for key in players}
    if len(set(map(spelling_key, names.values()))) < len(names):
        names = {key: player.name for key, player in players.items()}
    as_before = (
        replace(
            player,
            name=names[key],
            waiting=old[f"waiting {key}"] == "True",
            leaving=old[f"leaving {key}"] == "True",
        )
        for key, player in players.items()
    )
    draft.put_players({player.id: player for player in as_before if player != players[player.id]})
