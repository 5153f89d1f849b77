"""Whom a change to a drive moves, and whose score it alters: the lines before against after."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from scorepad.drives.logic.checking import Check, ScoreCards
from scorepad.drives.logic.lines import CardLine, Part, lines_in
from scorepad.drives.logic.records import Count, Drive
from scorepad.drives.logic.scores import standing_of
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import NOT_KNOWN


class Shift(NamedTuple):
    """A player's line in one hand, before and after."""

    card: int
    was: CardLine
    now: CardLine

    @property
    def loses_seat(self) -> bool:
        was, now = self.was, self.now
        return bool(was.table) and (was.table, was.seat) != (now.table, now.seat)


@dataclass(frozen=True, slots=True)
class Effects:
    shifts: list[Shift]
    """The earliest hand first. A seat that merely becomes known is not among them."""
    gains: dict[int, int]
    """By card, the change to what had been scored."""
    cleared: list[int]
    """The cards that lose a typed total."""
    incomplete: list[Check]
    """Totals that come to stand without some of their cards."""

    def reach_beyond(self, meant: Collection[int]) -> bool:
        """Is anyone else affected, or a table whose hand may be in play?"""
        left = [each.was.seating for each in self.shifts if each.loses_seat]
        touched = {*(each.card for each in self.shifts), *self.gains, *self.cleared}
        touched |= {card for check in self.incomplete for card in check.missing}
        touched |= {card for seating in left for card in seating.cards}
        return any(seating.is_whole for seating in left) or not touched <= {*meant, NOT_KNOWN}


def effects_of(before: DriveState, after: DriveState) -> Effects:
    shifts, gains, furthest = [], Counter[int](), before.furthest()
    for hand in _hands_to_compare(before, after):
        old, absent = lines_in(before, hand), CardLine(hand, Part.NOT_YET_COME, None)
        for card, now in lines_in(after, hand).items():
            shift = Shift(card, was := old.get(card, absent), now)
            if shift.loses_seat or (was.part is not now.part and (was.is_there or now.is_there)):
                shifts.append(shift)
            is_awaited = was.is_played and was.score is None
            if (hand <= furthest and not is_awaited) or not (was.is_there or now.is_there):
                gains[card] += (now.score or 0) - (was.score or 0)
    if (before.drive.setup, before.drive.last_hand) != (after.drive.setup, after.drive.last_hand):
        # Other hands or other totals may count now, which only the rankings show.
        gains = _totals(after)
        gains.subtract(_totals(before))
    cleared = [
        was.card
        for was, now in zip(before.drive.entrants, after.drive.entrants, strict=False)
        if any(was.typed(count) is not None and now.typed(count) is None for count in Count)
    ]
    accepted = {*after.drive.accepted} - {*before.drive.accepted}
    checks = map(ScoreCards(after).check, Count) if accepted else ()
    incomplete = [check for check in checks if check.missing and check.state in accepted]
    return Effects(shifts, {c: gain for c, gain in gains.items() if gain}, cleared, incomplete)


def _totals(state: DriveState) -> Counter[int]:
    return Counter({each.card: each.total for _, each in standing_of(ScoreCards(state)).ranking})


def _hands_to_compare(before: DriveState, after: DriveState) -> Iterable[int]:
    """A call, a typed total and a plain tap alter no line that was known, and need none."""
    hands = range(1, min(before.drive.last_hand, after.drive.last_hand) + 1)
    if after.drive is not before.drive and _plan_of(after.drive) != _plan_of(before.drive):
        return hands
    replaced = (before.sitting(*place) for place in after.changed)
    first = min((each.hand for each in replaced if each.outcome or each.movers), default=0)
    return hands[first - 1 :] if first else ()


def _plan_of(drive: Drive) -> object:
    return drive.rounds, [(each.away, each.gone, each.credited) for each in drive.entrants]
