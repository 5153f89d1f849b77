"""What has been done to a rubber, and so what Undo and Redo would take back."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Action, Entry, Event, EventKind, Rubber, Step
from scorepad.pad.logic.writes import Write

_KINDS = {
    Action.RECORD: EventKind.DEAL,
    Action.HONOURS: EventKind.HONOURS,
    Action.MOVE: EventKind.MOVE,
}
NOTED = {"trump": EventKind.TRUMP, "honours": EventKind.NOTED_HONOURS, "bid": EventKind.BID}
"""The fields of a rubber that are noted for the deal in hand, ahead of its tricks."""
_TAPS = (EventKind.DEAL, EventKind.HONOURS, EventKind.TRUMP, EventKind.BID)
# How many times the limit of changes each of these may fill. Other kinds are always let through,
# so that a full rubber can still be undone, left and struck out.
_NEED_ROOM = {
    EventKind.DEAL: 1,
    EventKind.HONOURS: 1,
    EventKind.NOTED_HONOURS: 1,
    EventKind.TRUMP: 1,
    EventKind.BID: 1,
    EventKind.DEALER: 1,
    EventKind.CORRECTION: 1,
    EventKind.REDO: 2,
}
_JSON = json.JSONEncoder(separators=(",", ":"))


@dataclass
class Journal:
    """A rubber's events, with the two piles that Undo and Redo take from. The top is last."""

    rubber: Rubber
    events: list[Event] = field(default_factory=list)
    done: list[Event] = field(default_factory=list)
    undone: list[Event] = field(default_factory=list)
    """Each Undo that can be taken back."""
    _originals: dict[str, Event] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Sort the events into piles, and make events for changes that have none.

        Those came from a file or from an earlier release.
        """
        rubber = self.rubber
        for event in rubber.journal:
            self._add(event)
        start = rubber.journal[-1].changes.stop if rubber.journal else 0
        for index in range(start, rubber.version):
            self._add(self._event_for(index))
        if not rubber.journal:
            for name, kind in NOTED.items():
                # An Undo of a deal gives its trump back, and must stay on top for Redo.
                if (noted := getattr(rubber, name)) and not self.undone:
                    here = range(rubber.version, rubber.version)
                    altered = {name: ("", str(noted))}
                    self._add(Event(f"{name}-{here.start}", kind, here, None, "", "", altered))

    def _add(self, event: Event) -> None:
        self.events.append(event)
        self._originals[event.id] = self.original(event)
        if event.kind is EventKind.UNDO:
            self.done = [each for each in self.done if each.id != event.about]
            self.undone.append(event)
        elif event.kind is EventKind.REDO:
            self.undone = [each for each in self.undone if each.id != event.about]
            self.done.append(event)
        elif event.kind is EventKind.MOVE and event.altered is None:
            self.done, self.undone = [], []  # Nothing says where the deals went.
        elif event.kind is not EventKind.SAME_DEAL:
            self.done.append(event)
            self.undone = []

    def _event_for(self, index: int) -> Event:
        """Work out the event behind a change that has none in the journal."""
        steps, step, about = self._steps, self._steps[index], ""
        change = step.change
        kind = _KINDS.get(change.action, EventKind.CORRECTION)
        if change.action in (Action.UNDO, Action.REVERT):
            for pile, reverse in ((self.done, EventKind.UNDO), (self.undone, EventKind.REDO)):
                top = steps[pile[-1].changes[0]] if pile and pile[-1].changes else None
                if top and (top.before, top.after) == (step.after, step.before):
                    kind, about = reverse, pile[-1].id
        return Event(change.write_id, kind, range(index, index + 1), change.at, change.phone, about)

    @cached_property
    def pile(self) -> list[Event]:
        """`done` in the order in which Undo takes it. A tap that came late lies by its time."""
        pile: list[Event] = []
        for event in self.done:
            place = len(pile)
            while place and self._was_tapped_before(event, pile[place - 1]):
                place -= 1
            pile.insert(place, event)
        return pile

    def _was_tapped_before(self, event: Event, other: Event) -> bool:
        """Was `event` tapped first, on another phone, and can the two be undone in any order?"""
        if not (event.at and other.at and event.at < other.at) or event.phone == other.phone:
            return False
        if self.events.index(other) < event.follows:
            return False
        both = (event, other)
        entries = [self.rubber.changes[index].entry.id for each in both for index in each.changes]
        are_taps = all(each.kind in _TAPS and not each.alters("table") for each in both)
        return are_taps and len(set(entries)) == len(entries)

    @property
    def to_undo(self) -> Event | None:
        return self.pile[-1] if self.pile else None

    @property
    def to_redo(self) -> Event | None:
        return self.undone[-1] if self.undone else None

    def event(self, event_id: str) -> Event | None:
        return next((event for event in reversed(self.events) if event.id == event_id), None)

    def original(self, event: Event) -> Event:
        """What was first done, behind any number of Undos and Redos."""
        is_reversal = event.kind in (EventKind.UNDO, EventKind.REDO)
        return self._originals.get(event.about, event) if is_reversal else event

    @cached_property
    def _steps(self) -> list[Step]:
        return list(self.rubber.steps())

    @cached_property
    def _standing(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.rubber.entries}

    def steps(self, event: Event) -> list[Step]:
        return self._steps[event.changes.start : event.changes.stop]

    def stands(self, event: Event) -> bool:
        """Are the entries that an event changed still as it left them?"""
        return all(
            self._standing.get(step.change.entry.id) == step.after for step in self.steps(event)
        )

    def corrections(self) -> list[Event]:
        """The corrections that can still be taken back, one by one and in any order."""
        made = (event for event in self.done if self.original(event).kind is EventKind.CORRECTION)
        return [event for event in made if event.changes and self.stands(event)]


def tapped_since(rubber: Rubber, write: Write, now: datetime) -> list[Event]:
    """The rubber's events that came after a write was tapped, though they were stored first.

    Nothing that the sender had seen is among them, whatever the clocks say.
    """
    later: list[Event] = []
    for event in reversed(rubber.journal if write.at else ()):
        if event.id == write.screen.last_event:
            break
        if write.came_before(event.at, now):
            later.insert(0, event)
    return later


def with_event(was: Rubber, now: Rubber, event: Event) -> Rubber:
    """The rubber as an event has left it, with that event in its journal, or `Refused`."""
    journal = (*Journal(was).events, event)
    most = limits.CHANGES_PER_RUBBER * _NEED_ROOM.get(event.kind, 0)
    if most and max(now.version, len(journal)) > most:
        raise Refused(WhyRefused.TOO_MANY_CHANGES)
    return replace(now, journal=journal)


def table_moves(rubber: Rubber) -> list[tuple[int, int, datetime | None]]:
    """Each time that this rubber came to the table or left it: from which id, to which, when."""
    moves = ((e.altered["table"], e.at) for e in rubber.journal if e.altered and e.alters("table"))
    return [(int(before), int(after), at) for (before, after), at in moves]


def matches_with(rubber: Rubber, entry_id: str) -> list[Event]:
    """The taps that were said to be for this deal, which was recorded already."""
    kinds = (EventKind.SAME_DEAL, EventKind.CORRECTION, EventKind.TRUMP)
    return [event for event in rubber.journal if event.about == entry_id and event.kind in kinds]


def encode(events: Iterable[Event]) -> str:
    """The journal as it is stored: a line of JSON for each event."""
    return "".join(f"{_encode(event)}\n" for event in events)


def _encode(event: Event) -> str:
    at = event.at and event.at.isoformat()
    made = event.changes
    values = (event.id, event.kind, made.start, made.stop, at, event.phone, event.about)
    return _JSON.encode([*values, event.altered, event.follows])


def decode(text: str) -> tuple[Event, ...]:
    return tuple(map(_decode, text.splitlines()))


def _decode(line: str) -> Event:
    # Up to database 0005, an event ended with what it altered.
    event_id, kind, start, stop, at, phone, about, altered, *follows = json.loads(line)
    pairs = altered and {name: (before, after) for name, (before, after) in altered.items()}
    moment = datetime.fromisoformat(at) if at else None
    return Event(
        event_id, EventKind(kind), range(start, stop), moment, phone, about, pairs, *follows
    )
