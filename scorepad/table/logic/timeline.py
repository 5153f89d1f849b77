"""Where a tap belongs among the deals that were stored while it was on its way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property, partial
from typing import NamedTuple

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.evenings import is_part_of
from scorepad.pad.logic.journal import table_moves
from scorepad.pad.logic.records import Entry, Line, Pad, Rubber
from scorepad.pad.logic.writes import A_DEAL_TAKES, Write

# More than any evening has. A page that is older still is compared with the rubber on the table.
_RUBBERS_FOLLOWED = 20
# More than a weekend has.
_RUBBERS_COMPARED = 40


class Recorded(NamedTuple):
    """A stored deal, with the rubber that it is in."""

    rubber: Rubber
    line: Line

    @property
    def id(self) -> str:
        return self.line.entry.id

    @property
    def at(self) -> datetime | None:
        return self.rubber.tapped_at(self.id)


class Gap(NamedTuple):
    """A place for a deal: before an entry, or last in the rubber if none is named."""

    rubber: Rubber
    before: str = ""


@dataclass(frozen=True)
class Timeline:
    """The rubber that a tap was made for and those that followed it, up to the one on the table."""

    rubbers: tuple[Rubber, ...]
    seen: Entry | None
    """The last entry that the sender saw, in the first rubber. It may have been removed since."""
    is_lost: bool
    """The pad no longer has what the sender saw, as after a restore."""
    write: Write
    evening: date
    pad: Pad
    now: datetime

    @property
    def own(self) -> Rubber:
        return self.rubbers[0]

    @cached_property
    def unseen(self) -> list[Recorded]:
        return [
            Recorded(rubber, rubber.lines[index])
            for rubber in self.rubbers
            for index, entry in enumerate(rubber.entries)
            if not (self.seen and rubber is self.own and entry.place <= self.seen.place)
        ]

    @property
    def is_seen_gone(self) -> bool:
        """The entry that the sender saw last has been removed since."""
        return bool(self.seen and not self.own.line(self.seen.id))

    def time_of(self, recorded: Recorded) -> datetime | None:
        """When a deal was tapped, unless the clock has been put back past that since."""
        return recorded.at if recorded.at and recorded.at <= self.now else None

    def is_of_other_evening(self, rubber: Rubber) -> bool:
        """Was this rubber last played on another evening, unseen by the sender?

        Play that a wrong clock has put in the future counts as today's.
        """
        if min(rubber.evening, self.pad.last_day(self.now)) == self.evening:
            return False
        unseen = [each for each in self.unseen if each.rubber is rubber]
        times = [min(each.at, self.now) for each in unseen if each.at][-1:]
        if is_part_of(self.evening, self.write.at or self.now, self.pad, times):
            return False
        # With nothing unseen, the sender's own rubber is simply played on, whatever its date.
        return bool(unseen) or rubber is not self.own

    def fits(self, rubber: Rubber) -> bool:
        """May the sender's deal go into this rubber? It must have its evening, pairs and rules.

        Other pairs or rules will do only in a rubber that the sender knows and that has been
        corrected since, if those rules have such deals.
        """
        screen = self.write.screen
        is_known = rubber is self.own and bool(
            rubber.entries and (self.seen or self.write.start_write_id)
        )
        could_hold_it = (screen.rules or rubber.rules).family is rubber.rules.family
        is_alike = screen.shows(rubber) or (is_known and could_hold_it)
        return is_alike and not self.is_of_other_evening(rubber)

    @property
    def shared_start(self) -> list[Entry]:
        """The deals that the sender saw, if their rubber was played on twice from there.

        That is so if others went on with it on another evening than the sender did.
        """
        own, seen = self.own, self.seen
        if not seen or own.struck or not self.is_of_other_evening(own):
            return []
        lines = [line for line in own.lines if line.entry.place <= seen.place]
        was_over = own.score.is_over and len(lines) >= len(own.score.results)
        return [] if was_over else [line.entry for line in lines]

    @property
    def is_table_free(self) -> bool:
        """May a new rubber of the sender's take the table? Not while others play there."""
        last = self.rubbers[-1]
        is_unused = last is self.own and not last.entries
        return is_unused or last.score.is_over or last.evening != self.evening

    def had_left(self, rubber: Rubber, moment: datetime) -> bool:
        """Had another rubber taken this one's place on the table by then?"""
        if rubber is self.rubbers[-1]:
            return False
        if left_at := _last_departure(rubber)[1]:
            return not moment < left_at <= self.now
        # One that arrived after its time, from a phone with no connection, never lay there.
        return not rubber.journal or bool(table_moves(rubber))

    def gap(self, not_after: str = "") -> Gap | None:
        """Where the tapped deal goes. None if no rubber that it fits has room for it.

        It follows all that its sender saw. Among the other deals it goes by its time.
        """
        fitting = [each for each in self.rubbers if self.fits(each) or each.line(not_after)]
        first, following = 0, None
        for each in (each for each in self.unseen if each.rubber in fitting):
            if each.id == not_after or self.write.came_before(each.at, self.now):
                following = each
                break
            first = fitting.index(each.rubber)
        for rubber in fitting[first:]:
            if following and following.rubber is rubber:
                return Gap(rubber, following.id)
            if not (rubber.score.is_over or rubber.struck):
                return Gap(rubber)
        return None

    def comes_next(self, gap: Gap | None) -> bool:
        """Would a deal in this gap, or in a rubber of its own, directly follow what was seen?"""
        if gap is None:
            return not self.fits(self.own)
        first_unseen = next((each.id for each in self.unseen if each.rubber is self.own), "")
        return (gap.rubber.id, gap.before) == (self.own.id, first_unseen)

    def is_in_doubt(self, moment: datetime) -> bool:
        """Would a deal go to a rubber that had not begun, or that play had left, by its time?"""
        gap = self.gap()
        if gap is None:
            return True
        index = self.rubbers.index(gap.rubber)
        passed, later = self.rubbers[:index], self.rubbers[index + 1 :]
        times = (self.time_of(each) for each in self.unseen if each.rubber in later)
        if self.had_left(gap.rubber, moment) and any(at and at < moment for at in times):
            return True
        return not all(self.had_left(rubber, moment - A_DEAL_TAKES) for rubber in passed)


def timeline_for(draft: Draft) -> Timeline:
    """The rubbers from the one that the write was made for up to the one on the table.

    If that is lost, struck out or of another evening, a second phone's deals for it may have been
    given a rubber of their own already. That one then takes its place.
    """
    named, write = _from_named_rubber(draft), draft.write
    if named.is_lost or named.own.struck or named.is_of_other_evening(named.own):
        for rubber in begun_after(draft, (named.is_lost and write.rubber_id) or named.own.id):
            entry = seen_in(rubber, write.last_entry_id)
            is_off_table = not (table_moves(rubber) or rubber.struck)
            is_alike = rubber.evening == named.evening and write.screen.shows(rubber)
            if rubber.journal and is_off_table and is_alike and (entry or not named.shared_start):
                return replace(named, rubbers=_up_to_the_table(draft, rubber), seen=entry)
    return named


def begun_after(draft: Draft, rubber_id: int) -> Iterator[Rubber]:
    """The latest rubbers that were stored after that one, in order."""
    ids = draft.stored.last_rubber_ids(_RUBBERS_COMPARED)
    return draft.rubbers_among(each for each in ids if each > rubber_id)


def _from_named_rubber(draft: Draft) -> Timeline:
    write = draft.write
    timeline = partial(Timeline, write=write, evening=draft.evening, pad=draft.pad, now=draft.now)
    named = draft.named_rubber()
    rubbers = _up_to_the_table(draft, named or draft.rubber())
    # An earlier deal from the same phone may have gone into another rubber, or been moved there.
    for index, rubber in reversed(list(enumerate(rubbers))):
        if entry := seen_in(rubber, write.last_entry_id):
            return timeline(rubbers[index:], entry, False)
    earlier = rubber_before(draft, rubbers[0]) if write.last_entry_id else None
    if not write.last_entry_id or (earlier and seen_in(earlier, write.last_entry_id)):
        return timeline(rubbers, None, not named)
    if (went_to := draft.logged_with(write.last_entry_id)) and (
        entry := seen_in(went_to, write.last_entry_id)
    ):
        return timeline(_up_to_the_table(draft, went_to), entry, False)
    return timeline(rubbers, None, True)


def find_seen(draft: Draft) -> Recorded | None:
    """The deal that the sender saw last, if it still stands, in whichever rubber it is."""
    first, seen = timeline_for(draft).own, draft.write.last_entry_id
    rubber = first if seen_in(first, seen) else rubber_before(draft, first)
    if rubber and (entry := seen_in(rubber, seen)) and (line := rubber.line(entry.id)):
        return Recorded(rubber, line)
    return None


def seen_in(rubber: Rubber, seen: str) -> Entry | None:
    """The entry that a sender calls `seen`, if it was ever in this rubber.

    A phone knows its own deal by its tap's id, also when that was matched with another's.
    """
    matches = (event.about for event in rubber.journal if event.id == seen and event.about)
    made = rubber.origin(seen) or rubber.origin(next(matches, ""))
    return made.entry if made else None


def rubber_before(draft: Draft, rubber: Rubber) -> Rubber | None:
    """The rubber whose place on the table this one took when it was started."""
    moves = table_moves(rubber)
    came_from = [before for before, after, _at in moves if before < after == rubber.id]
    return draft.rubber(came_from[0]) if came_from else None


def _last_departure(rubber: Rubber) -> tuple[int | None, datetime | None]:
    """The rubber that took this one's place on the table, and when. None if it came back."""
    moves = [(after, at) for before, after, at in table_moves(rubber)[-1:] if before == rubber.id]
    return moves[0] if moves else (None, None)


def _up_to_the_table(draft: Draft, rubber: Rubber) -> tuple[Rubber, ...]:
    """This rubber, and each that took the table after it."""
    chain = {rubber.id: rubber}
    while rubber.id != draft.pad.current_rubber_id:
        following = _last_departure(rubber)[0]
        is_astray = following in chain or len(chain) >= _RUBBERS_FOLLOWED
        rubber = draft.rubber(None if is_astray else following)
        chain[rubber.id] = rubber
    return tuple(chain.values())
