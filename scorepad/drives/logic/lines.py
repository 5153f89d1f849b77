"""What each player did in each hand, and what that scores. All else about a player reads this."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from scorepad.drives.logic.records import NOT_PLAYED
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import NOBODY, NOT_KNOWN, Seating
from scorepad.whist.seats import Seat


class Part(StrEnum):
    PLAYED = auto()
    """Also while the hand is still to come, or its result is not in."""
    SAT_OUT = auto()
    NOT_YET_COME = auto()
    GONE_HOME = auto()
    NOT_PLAYED_OUT = auto()


_AWAY = (Part.NOT_YET_COME, Part.GONE_HOME)


class CardLine(NamedTuple):
    """One hand of one player. The table is 0 unless the player is known to sit at one."""

    hand: int
    part: Part
    score: int | None
    table: int = 0
    seat: Seat = Seat.NORTH
    seating: Seating = NOBODY

    @property
    def is_played(self) -> bool:
        return self.part is Part.PLAYED

    @property
    def is_there(self) -> bool:
        return self.part not in _AWAY


def score_for(
    part: Part, credit: int, tricks: int | None = None, *, is_credited: bool = False
) -> int | None:
    """What a hand is worth in half tricks, or None if nothing is scored for it."""
    match part:
        case Part.PLAYED:
            return None if tricks is None else 2 * tricks
        case Part.SAT_OUT | Part.NOT_PLAYED_OUT:
            return credit
        case Part.NOT_YET_COME if is_credited:
            return credit
    return None


def lines_in(state: DriveState, hand: int) -> dict[int, CardLine]:
    """Each card's line in one hand."""
    drive = state.drive

    def unseated(part: Part, is_credited: bool = False) -> CardLine:
        return CardLine(hand, part, score_for(part, drive.setup.credit, is_credited=is_credited))

    lines = dict.fromkeys(range(1, len(drive.entrants) + 1), unseated(Part.PLAYED))
    lines |= dict.fromkeys(drive.rounds[hand - 1].sitting_out, unseated(Part.SAT_OUT))
    # Until the hand before has been seated, only a table that opens knows its four.
    first = 1 if hand - 1 in state.hands_down() else drive.tables_in(hand - 1) + 1
    for table in range(first, drive.tables_in(hand) + 1):
        lines.update(_lines_at(state, hand, table))
    for entrant in (each for each in drive.ever_away if each.misses(hand)):
        part = Part.NOT_YET_COME if hand < drive.first_hand_of(entrant) else Part.GONE_HOME
        lines[entrant.card] = unseated(part, entrant.credited)
    return lines


def _lines_at(state: DriveState, hand: int, table: int) -> Iterator[tuple[int, CardLine]]:
    """The card and the line of each who is known to sit at that table."""
    seating, credit = state.seating(hand, table), state.drive.setup.credit
    outcome = state.sitting(hand, table).outcome if seating.is_whole else None
    part = Part.NOT_PLAYED_OUT if outcome == NOT_PLAYED else Part.PLAYED
    ns, ew = (score_for(part, credit, won) for won in (outcome and outcome.tricks) or (None, None))
    for (seat, card), score in zip(seating.cards.items(), (ns, ew, ns, ew), strict=True):
        if card != NOT_KNOWN:
            yield card, CardLine(hand, part, score, table, seat, seating)


def news_of(state: DriveState, hand: int, table: int = 0) -> tuple[tuple[int, CardLine], ...]:
    """Where those are whom a change has moved in that hand: all, or to or from one table."""
    moved = [each for each in state.drive.moved if each.hand == hand <= state.drive.last_hand]
    now = lines_in(state, hand) if moved else {}
    theirs = (m.card for m in moved if not table or table in (m.from_table, now[m.card].table))
    return tuple({card: now[card] for card in theirs}.items())


def total_of(lines: Iterable[CardLine]) -> int:
    return sum(line.score or 0 for line in lines)


def on_paper(lines: Iterable[CardLine]) -> int:
    """What a paper card would come to. A latecomer's credit is not written on it."""
    return total_of(line for line in lines if line.is_there)
