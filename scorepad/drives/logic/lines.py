"""Each player's score hand by hand, from the results that were entered at the tables."""

from enum import Enum, auto
from typing import NamedTuple

from scorepad.drives.logic.records import Entrant, Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.whist.seats import Seat


class Part(Enum):
    """What a player did in a hand."""

    PLAYED = auto()
    NOT_PLAYED = auto()
    """The hand was not played out at the player's table."""
    SAT_OUT = auto()
    MISSED = auto()
    WAITING = auto()
    """The result is not in, or it is not known yet where the player sat."""


class CardLine(NamedTuple):
    hand: int
    part: Part
    score: int | None
    """In half tricks. None where nothing is scored."""
    sitting: Sitting | None = None
    seat: Seat | None = None


def lines_by_card(state: DriveState) -> dict[int, list[CardLine]]:
    """Every card's lines, up to the last hand that has a result at any table."""
    drive = state.drive
    sittings = [each for each in state.every() if each.hand <= drive.last_hand]
    begun = max((each.hand for each in sittings if each.outcome), default=0)
    seated: dict[tuple[int, int], CardLine] = {}
    for sitting in sittings:
        tricks = sitting.outcome and sitting.outcome.tricks
        part = Part.PLAYED if tricks else Part.NOT_PLAYED if sitting.outcome else Part.WAITING
        credit = drive.setup.credit if sitting.outcome else None
        for seat, card in sitting.seating.cards.items():
            score = 2 * tricks[seat.side] if tricks else credit
            seated[sitting.hand, card] = CardLine(sitting.hand, part, score, sitting, seat)
    out = {hand: drive.rounds[hand - 1].sitting_out for hand in range(1, begun + 1)}

    def line(entrant: Entrant, hand: int) -> CardLine:
        if entrant.misses(hand):
            return CardLine(hand, Part.MISSED, drive.setup.credit if entrant.credited else None)
        if entrant.card in out[hand]:
            return CardLine(hand, Part.SAT_OUT, drive.setup.credit)
        return seated.get((hand, entrant.card)) or CardLine(hand, Part.WAITING, None)

    return {each.card: [line(each, hand) for hand in out] for each in drive.entrants}


def on_paper(lines: list[CardLine]) -> int:
    """What a paper card would come to. The credit for missed hands is not written on it."""
    return sum(line.score or 0 for line in lines if line.part is not Part.MISSED)


def has_first_half(state: DriveState) -> bool:
    """Whether every result up to the break is in."""
    half = range(1, state.drive.setup.break_after + 1)
    return bool(half) and all(each.outcome for hand in half for each in state.in_hand(hand))
