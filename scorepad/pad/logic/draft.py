"""A pad while an action is decided: what is stored, and the changes that the action proposes.

An action is a function that reads a `Draft` and changes it, or raises a question or a refusal.
Storage then saves what has changed, or nothing.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import count
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar

from scorepad.pad.logic import evenings, limits
from scorepad.pad.logic.entries import with_change, with_change_in_turn
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.journal import tapped_since, with_event
from scorepad.pad.logic.names import name_key, player_name
from scorepad.pad.logic.records import (
    Action,
    AnyRecord,
    Change,
    Entry,
    Event,
    EventKind,
    Pad,
    PastResult,
    Player,
    Rubber,
    check_no_player_twice,
)
from scorepad.pad.logic.undo_values import altered_in_pad, altered_in_rubber
from scorepad.pad.logic.writes import Write, as_text, unless_repeated
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat

T = TypeVar("T")
P = ParamSpec("P")


class Stored(Protocol):
    """What a pad holds besides its own row. It does not change while an action is decided."""

    def rubber(self, rubber_id: int) -> Rubber:
        """That rubber, or `Refused`."""

    def players(self) -> dict[int, Player]: ...

    def past_results(self) -> dict[int, PastResult]: ...

    def fingerprint_of(self, write_id: str) -> str | None:
        """What the write with this id did, if there has been one."""

    def rubber_id_of(self, write_id: str) -> int | None:
        """The rubber that the write with this id was logged with."""

    def last_rubber_ids(self, most: int) -> list[int]:
        """The highest ids, in rising order."""

    def rubber_ids(self, *player_ids: int) -> Iterable[int]:
        """The rubbers that seat all these players, newest first."""


class Draft:
    """Reads see the changes made so far, laid over what is stored."""

    def __init__(self, stored: Stored, pad: Pad, now: datetime) -> None:
        self.stored, self.pad, self.now = stored, pad, now
        self.write = Write("")
        """The write that is being carried out."""
        self.writes: dict[str, tuple[Write, str]] = {}
        """Each new write, with its fingerprint."""
        self.changed_rubbers: dict[int, Rubber] = {}
        self.changed_players: dict[int, Player | None] = {}
        """By id. None if the player is removed, and another player if they are merged into one."""
        self.changed_results: dict[int, PastResult] = {}
        self.removed_rubbers: frozenset[int] = frozenset()
        self.removed_results: frozenset[int] = frozenset()

    # Reading

    @property
    def tapped_at(self) -> datetime:
        return self.write.at or self.now

    def tapped_since(self, rubber: Rubber) -> list[Event]:
        return tapped_since(rubber, self.write, self.now)

    def rubber(self, rubber_id: int | None = None) -> Rubber:
        """That rubber, or the one on the table."""
        chosen = self.pad.current_rubber_id if rubber_id is None else rubber_id
        rubber = self.changed_rubbers.get(chosen) or self.stored.rubber(chosen)
        if not self.changed_players:
            return rubber
        return replace(
            rubber, seats=rubber.seats.map(lambda p: self.changed_players.get(p.id) or p)
        )

    def players(self) -> dict[int, Player]:
        return _laid_over(self.stored.players(), self.changed_players)

    def past_results(self) -> dict[int, PastResult]:
        results = self.stored.past_results() | self.changed_results
        return {key: result for key, result in results.items() if key not in self.removed_results}

    def rubbers_among(self, ids: Iterable[int]) -> Iterator[Rubber]:
        """The rubbers with these ids. Ids that went with an import are skipped."""
        for rubber_id in ids:
            with suppress(Refused):
                yield self.rubber(rubber_id)

    def named_rubber(self) -> Rubber | None:
        """The rubber that the write was made for, unless the pad no longer has it."""
        return next(self.rubbers_among([self.write.rubber_id or self.pad.current_rubber_id]), None)

    def logged_with(self, write_id: str) -> Rubber | None:
        """The rubber that a write went into, which need not be the one that it was made for."""
        return next(self.rubbers_among(filter(None, [self.rubber_id_of(write_id)])), None)

    def next_player_id(self) -> int:
        return self.pad.next_id(self.pad.last_removed_player_id, *self.players())

    def next_rubber_id(self) -> int:
        last = self.stored.last_rubber_ids(1)
        return self.pad.next_id(*last, self.pad.last_removed_rubber_id, *self.changed_rubbers)

    def next_result_id(self) -> int:
        return self.pad.next_id(self.pad.last_removed_result_id, *self.past_results())

    def fingerprint_of(self, write_id: str) -> str | None:
        new = self.writes.get(write_id)
        return new[1] if new else self.stored.fingerprint_of(write_id)

    def rubber_id_of(self, write_id: str) -> int | None:
        new = self.writes.get(write_id)
        return new[0].rubber_id if new else self.stored.rubber_id_of(write_id)

    # Carrying out a write

    def apply_unless_duplicate(
        self,
        write: Write,
        fingerprint: str,
        action: Callable[Concatenate[Self, P], T],
        *arguments: P.args,
        **options: P.kwargs,
    ) -> T | None:
        """Run the action on this draft. If it raises, rubbers, results and players are as before.

        A write whose id and fingerprint are in the log already is skipped, and gives None. The
        fingerprint is a short text that says what the write does. It is stored data: reworded, it
        would let a form run twice across an upgrade.
        """
        new = unless_repeated(write, fingerprint, self.fingerprint_of)
        if new is None:
            return None
        self.write = new
        before = self.pad, dict(self.changed_rubbers), dict(self.changed_players)
        others = dict(self.changed_results), self.removed_rubbers, self.removed_results
        try:
            result = action(self, *arguments, **options)
            self._check_seats()
        except Exception:
            self.pad, self.changed_rubbers, self.changed_players = before
            self.changed_results, self.removed_rubbers, self.removed_results = others
            raise
        self.writes[new.id] = self.write, fingerprint
        return result

    def _check_seats(self) -> None:
        """There are several ways to restore what is struck out, and all of them end here."""
        changed: list[AnyRecord] = [*self.changed_rubbers.values(), *self.changed_results.values()]
        for record in changed:
            check_no_player_twice(record)

    @contextmanager
    def recording(
        self, kind: EventKind, about: str = "", always_in: Collection[int] = ()
    ) -> Iterator[None]:
        """Put what the block does into the journal of each rubber that it touches, as one event.

        The rubbers `always_in` get the event even if nothing in them has changed.
        """
        pad, rubbers, players = self.pad, dict(self.changed_rubbers), dict(self.changed_players)
        yield
        shared = altered_in_pad(pad, self.pad, {}, {})
        if players != self.changed_players:
            before = _laid_over(self.stored.players(), players)
            shared = altered_in_pad(pad, self.pad, before, self.players())
        touched = {key for key, now in self.changed_rubbers.items() if now is not rubbers.get(key)}
        touched |= {*always_in, *map(int, shared.get("table", ()))}
        if len(touched) > 1:
            shared["rubbers"] = (as_text(touched),) * 2
        for rubber_id in touched or {self.pad.current_rubber_id}:
            now = self.rubber(rubber_id)
            was = rubbers.get(rubber_id) or self._as_stored(now)
            made, altered = range(was.version, now.version), altered_in_rubber(was, now) | shared
            if made or altered or rubber_id in always_in or kind is EventKind.START:
                write, later = self.write, self.tapped_since(was)
                follows = was.journal.index(later[0]) if later else len(was.journal)
                event = Event(
                    write.id, kind, made, self.tapped_at, write.phone, about, altered, follows
                )
                self.put(with_event(was, now, event))

    def _as_stored(self, rubber: Rubber) -> Rubber:
        """The rubber before this draft. A new one counts as having been there, empty."""
        try:
            return self.stored.rubber(rubber.id)
        except Refused:
            return replace(rubber, changes=(), trump=None, honours=None, dealer=rubber.first_dealer)

    # Changing the pad

    def update_pad(self, **columns: Any) -> None:
        self.pad = replace(self.pad, **columns)

    def put(self, rubber: Rubber) -> Rubber:
        self.changed_rubbers[rubber.id] = rubber
        return rubber

    def put_players(self, players: dict[int, Player | None]) -> None:
        self.changed_players |= players

    def put_result(self, result: PastResult) -> PastResult:
        self.changed_results[result.id] = result
        return result

    def put_all(self, records: Iterable[AnyRecord]) -> None:
        for record in records:
            if isinstance(record, Rubber):
                self.changed_rubbers[record.id] = record
            else:
                self.changed_results[record.id] = record

    def remove_all(self, records: Iterable[AnyRecord]) -> None:
        """Remove them for good, which only taking back an import does."""
        gone, pad = list(records), self.pad
        self.removed_rubbers |= {each.id for each in gone if isinstance(each, Rubber)}
        self.removed_results |= {each.id for each in gone if isinstance(each, PastResult)}
        self.pad = replace(
            pad,
            last_removed_rubber_id=max([pad.last_removed_rubber_id, *self.removed_rubbers]),
            last_removed_result_id=max([pad.last_removed_result_id, *self.removed_results]),
        )

    def update(self, rubber: Rubber, **fields: Any) -> Rubber:
        """Change a rubber's seats, rules, date, note or deal in hand."""
        return self.put(replace(self.rubber(rubber.id), **fields))

    def append(
        self,
        rubber: Rubber,
        action: Action,
        entry: Entry,
        *,
        removed: bool = False,
        in_turn: bool = False,
    ) -> Rubber:
        """Make, alter or remove an entry. With `in_turn`, the later dealers follow."""
        change = Change(self.write.id, action, entry, removed, self.tapped_at, self.write.phone)
        apply = with_change_in_turn if in_turn else with_change
        return self.put(apply(self.rubber(rubber.id), change))

    def add_rubber(
        self, seats: BySeat[Player], dealer: Seat, rules: Rules, evening: date
    ) -> Rubber:
        return self.put(Rubber(self.next_rubber_id(), seats, dealer, rules, evening, dealer))

    def remember_rules(self, rubber: Rubber) -> None:
        """Keep house rules that are chosen for the table as the pad's own."""
        if rubber.rules.is_house and rubber.id == self.pad.current_rubber_id:
            self.update_pad(our_rules=rubber.rules.name)

    def follow_with_same_seats(self, rubber: Rubber) -> Rubber:
        """Put a new rubber on the table, with this one's seats, dealer and rules."""
        fresh = self.add_rubber(rubber.seats, rubber.dealer, rubber.rules, self.pad.evening)
        self.update_pad(current_rubber_id=fresh.id)
        return fresh

    def players_named(self, names: Sequence[str]) -> list[Player]:
        """The pad's players of these names, added where they are new."""
        known = {name_key(player.name): player for player in self.players().values()}
        ids = count(self.next_player_id())
        added: dict[int, Player | None] = {}
        for name in map(player_name, names):
            if name_key(name) not in known:
                if len(known) >= limits.PLAYERS:
                    raise Refused(WhyRefused.TOO_MANY_PLAYERS)
                new = Player(next(ids), name)
                added[new.id] = known[name_key(name)] = new
        self.put_players(added)
        return [known[name_key(name)] for name in names]

    # The evening

    @property
    def evening(self) -> date:
        """The evening on which this write was made."""
        return evenings.evening_of(self.pad, self.write, self.named_rubber(), self.now)

    def is_latest_play(self, until: datetime | None = None) -> bool:
        """Has nobody played since this tap, or since the sender's last deal at `until`?"""
        write = replace(self.write, at=until) if until else self.write
        return self._is_of_latest_evening() and not write.came_before(self.pad.played_at, self.now)

    def _is_of_latest_evening(self) -> bool:
        return not self.evening < self.pad.evening <= self.pad.last_day(self.now)

    def note_play(self) -> None:
        """Note that the group is at the table: the evening goes on, or a new one begins."""
        if self._is_of_latest_evening():
            is_late = self.write.came_before(self.pad.played_at, self.now)
            played_at = self.pad.played_at if is_late else self.tapped_at
            self.update_pad(
                evening=self.evening, played_at=played_at, finished=False, open_drive_id=0
            )

    def play_in(self, rubber: Rubber) -> Rubber:
        """Note play in this rubber. If it has rested since an earlier evening, date it anew."""
        pad, evening, rubber = self.pad, self.evening, self.rubber(rubber.id)
        self.note_play()
        was_finished = any(event.alters("finished") for event in self.tapped_since(rubber))
        if was_finished or rubber.id != pad.current_rubber_id:
            self.update_pad(finished=pad.finished)
        if evenings.takes_date(rubber, evening, self.tapped_at, pad.last_day(self.now)):
            return self.update(rubber, evening=evening)
        return rubber


def _laid_over(stored: dict[int, Player], changed: dict[int, Player | None]) -> dict[int, Player]:
    """The players with the changes applied, less those who are removed or merged away."""
    return {key: p for key, p in {**stored, **changed}.items() if p and p.id == key}
