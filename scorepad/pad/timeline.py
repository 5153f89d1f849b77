"""Where a tap belongs among the deals that were stored while it was on its way."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from scorepad.pad.draft import Draft
from scorepad.pad.errors import Refused
from scorepad.pad.journal import table_moves
from scorepad.pad.questions import A_DEAL_TAKES
from scorepad.pad.records import Entry, EventKind, Line, Rubber
from scorepad.pad.writes import Write

# More than any evening has. A page that is older still is compared with the rubber on the table.
_RUBBERS_FOLLOWED = 20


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

    @property
    def unseen(self) -> list[Recorded]:
        return [
            Recorded(rubber, rubber.lines[index])
            for rubber in self.rubbers
            for index, entry in enumerate(rubber.entries)
            if not (self.seen and rubber is self.rubbers[0] and entry.place <= self.seen.place)
        ]

    @property
    def is_seen_gone(self) -> bool:
        """The entry that the sender saw last has been removed since."""
        return bool(self.seen and not self.rubbers[0].line(self.seen.id))

    def had_left(self, rubber: Rubber, moment: datetime) -> bool:
        """Had another rubber taken this one's place on the table by then?"""
        if rubber is self.rubbers[-1]:
            return False
        left_at = _last_departure(rubber)[1]
        # One that arrived after its time, from a phone with no connection, never lay there.
        return left_at <= moment if left_at else not _was_started(rubber)

    def gap_for(self, moment: datetime, not_after: str = "") -> Gap | None:
        """Where a deal that was tapped at this moment goes. None if every rubber there is over."""
        earliest, following = self.rubbers[0], None
        for each in self.unseen:
            if each.id == not_after or (each.at and each.at > moment):
                following = each
                break
            earliest = each.rubber
        for rubber in self.rubbers[self.rubbers.index(earliest) :]:
            if following and following.rubber is rubber:
                return Gap(rubber, following.id)
            if not (rubber.score.is_over or rubber.struck):
                return Gap(rubber)
        return None

    def is_in_doubt(self, moment: datetime) -> bool:
        """Would a deal go on to a later rubber, though that had not begun when it was played?"""
        gap = self.gap_for(moment)
        if gap is None:
            return True
        passed = self.rubbers[: self.rubbers.index(gap.rubber)]
        return not all(self.had_left(rubber, moment - A_DEAL_TAKES) for rubber in passed)


def timeline_for(draft: Draft, write: Write) -> Timeline:
    """The rubbers from the one that this write was made for up to the one on the table."""
    try:
        rubbers = _up_to_the_table(draft, draft.rubber(write.rubber_id))
    except Refused:
        return Timeline((draft.rubber(),), None, is_lost=True)
    # An earlier deal from the same phone may have gone into a later rubber, or been moved there.
    found = [(index, seen_in(rubber, write.seen)) for index, rubber in enumerate(rubbers)]
    for index, entry in reversed(found):
        if entry:
            return Timeline(rubbers[index:], entry, is_lost=False)
    earlier = rubber_before(draft, rubbers[0]) if write.seen else None
    is_known = not write.seen or bool(earlier and seen_in(earlier, write.seen))
    return Timeline(rubbers, None, is_lost=not is_known)


def find_seen(draft: Draft, write: Write) -> Recorded | None:
    """The deal that the sender saw last, if it still stands, in whichever rubber it is."""
    first = timeline_for(draft, write).rubbers[0]
    rubber = first if seen_in(first, write.seen) else rubber_before(draft, first)
    if rubber and (entry := seen_in(rubber, write.seen)) and (line := rubber.line(entry.id)):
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


def _was_started(rubber: Rubber) -> bool:
    return any(event.kind is EventKind.START for event in rubber.journal[:1])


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
