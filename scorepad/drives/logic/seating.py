"""Seating each table as soon as its four are known. A hand with a result is never seated afresh."""

from dataclasses import replace

from scorepad.drives.logic.records import Drive, Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import NOBODY, Movers, choose_movers
from scorepad.drives.rules.rota import plan_rounds
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused


def movers_for(drive: Drive, sitting: Sitting) -> Movers | None:
    if not (sitting.outcome and sitting.seating.is_whole):
        return None
    winners = sitting.outcome.winners
    return choose_movers(drive.setup.movement, sitting.seating, winners, drive.staying)


def put_result(state: DriveState, sitting: Sitting, *, keeps_seats: bool = False) -> None:
    """Store a table's result, or that it has none. Its players move on as that has it.

    Those who have moved on already stay where they are if `keeps_seats`, or if they have played.
    """
    hand, table = sitting.hand, sitting.table
    state.put(sitting)
    others_move = sitting.movers not in (None, movers_for(state.drive, sitting))
    if others_move and not keeps_seats and can_call_back(state, hand, table):
        state.put(replace(sitting, movers=None))
        for fed in state.fed_by(hand, table):
            state.put(replace(state.sitting(hand + 1, fed), seating=NOBODY))
            _seat(state, hand + 1, fed)
    _move_on(state, hand, table)


def _move_on(state: DriveState, hand: int, table: int) -> None:
    """Send on a table's players, once both they and their result are known."""
    sitting = state.sitting(hand, table)
    if not sitting.movers and (movers := movers_for(state.drive, sitting)):
        state.put(replace(sitting, movers=movers))
        for fed in state.fed_by(hand, table):
            _seat(state, hand + 1, fed)


def _seat(state: DriveState, hand: int, table: int) -> None:
    sitting = state.sitting(hand, table)
    if not sitting.seating.is_whole and (seating := state.due(hand, table)).is_whole:
        state.put(replace(sitting, seating=seating))
        _move_on(state, hand, table)


def can_call_back(state: DriveState, hand: int, table: int) -> bool:
    """Whether none of those who moved on from this table has a result in the next hand."""
    fed = (state.sitting(hand + 1, each) for each in state.fed_by(hand, table))
    return not any(each.seating.is_whole and (each.outcome or each.movers) for each in fed)


def plan_from(state: DriveState, drive: Drive, first: int) -> None:
    """Put this drive in the state, with the hands from `first` planned and seated afresh."""
    rounds = plan_rounds(drive.field, drive.setup.hands, drive.rounds, first)
    for hand, plan in enumerate(rounds[first - 1 :], first):
        if not plan.tables:
            raise Refused(WhyRefused.TOO_FEW_FOR_A_HAND, hand=hand)
        if 4 * plan.tables + len(plan.out) > limits.DRIVE_PLAYERS:
            raise Refused(WhyRefused.TOO_MANY_FOR_A_DRIVE)
    for hand in state.hands_down():
        for sitting in state.in_hand(hand) if hand >= first else ():
            state.put(Sitting(hand, sitting.table))
    state.drive = replace(drive, rounds=rounds)
    for table in range(1, state.drive.tables_in(first) + 1):
        _seat(state, first, table)
