"""Entering a hand at its table, undoing it there, and the organiser's corrections."""

from dataclasses import replace
from datetime import datetime
from enum import StrEnum, auto

from scorepad.drives.logic.calling import hand_in_play
from scorepad.drives.logic.changing import IntendedCards
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.effects import effects_of
from scorepad.drives.logic.records import Outcome, Scoring, Sitting
from scorepad.drives.logic.seating import can_call_back, put_result
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import NOT_KNOWN
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.records import EVENING_ENDS_AFTER
from scorepad.pad.logic.writes import A_DEAL_TAKES, Write, require_seen

_SEATS_ASKED = "seats-asked"
DOUBTS = (WhyRefused.MAY_BE_THE_SAME_HAND, WhyRefused.HAND_IS_AHEAD, WhyRefused.SEATS_HAVE_CHANGED)
"""The refusals of a tap that the table is asked about, and can overrule."""


class NextSeats(StrEnum):
    """What becomes of the next hand's seats when a correction changes who should have moved."""

    KEEP = auto()
    REDO = auto()


def sitting_in(state: DriveState, hand: int, table: int) -> Sitting:
    """That sitting, or `Refused` if no such hand is played at that table.

    A drive that has gone over to cards still takes the taps that waited on the phones.
    """
    drive = state.drive
    if drive.setup.scoring is Scoring.CARDS and not state.furthest():
        raise Refused(WhyRefused.DRIVE_IS_ON_CARDS)
    if hand > drive.last_hand or not 0 < table <= drive.tables_in(hand):
        raise Refused(WhyRefused.NO_SUCH_HAND, hand=hand, table=table)
    return state.sitting(hand, table)


def last_at(state: DriveState, table: int) -> Sitting | None:
    """The table's latest hand that counts and has a result."""
    its_own = (state.sitting(hand, table) for hand in state.hands_down())
    return next((s for s in its_own if s.outcome and s.hand <= state.drive.last_hand), None)


def next_at(state: DriveState, table: int, after: int) -> int | None:
    """The first hand after that one for which the table is open."""
    later = range(after + 1, state.drive.last_hand + 1)
    return next((hand for hand in later if table <= state.drive.tables_in(hand)), None)


def enter(
    draft: DriveDraft,
    state: DriveState,
    hand: int,
    table: int,
    outcome: Outcome,
    answer: NextSeats | None = None,
) -> IntendedCards:
    """Store a table's result. One that may be a slip is refused, for the table to be asked.

    Any `answer` says that it is right, for the seats that the question showed.
    """
    sitting = _at_table(state, hand, table)
    if sitting.outcome == outcome:
        return None
    if sitting.outcome:
        raise Refused(WhyRefused.HAND_ALREADY_IN, hand=hand)
    if not answer and (doubt := _doubt(draft, state, sitting, outcome)):
        raise Refused(doubt, hand=hand)
    is_checked = not answer or _SEATS_ASKED in draft.write.displayed
    if is_checked and replaced_since(draft.write, state, hand, table):
        raise Refused(WhyRefused.SEATS_HAVE_CHANGED, hand=hand)
    entered = replace(sitting, outcome=outcome, at=draft.tapped_at, phone=draft.write.phone)
    return _put(state, entered, answer)


def _at_table(state: DriveState, hand: int, table: int) -> Sitting:
    if state.drive.struck:
        raise Refused(WhyRefused.DRIVE_IS_STRUCK)
    return sitting_in(state, hand, table)


def _put(state: DriveState, sitting: Sitting, next_seats: NextSeats | None) -> IntendedCards:
    """Taking a result away asks nothing, and so calls nobody back if that would affect others."""
    own = {*sitting.seating.cards, *state.drive.rounds[sitting.hand - 1].sitting_out}
    keeps_seats = next_seats is NextSeats.KEEP
    if not sitting.outcome:
        put_result(trial := state.copy(), sitting)
        keeps_seats = effects_of(state, trial).reach_beyond(own)
    put_result(state, sitting, keeps_seats=keeps_seats)
    return own


def _doubt(
    draft: DriveDraft, state: DriveState, sitting: Sitting, outcome: Outcome
) -> WhyRefused | None:
    last = state.sitting(sitting.hand - 1, sitting.table)
    # The names have moved on, so a second tap may have the same number for the other side.
    is_alike = last.outcome and set(last.outcome.tricks or ()) == set(outcome.tricks or ())
    if is_alike and last.at and abs(draft.tapped_at - last.at) < A_DEAL_TAKES:
        return WhyRefused.MAY_BE_THE_SAME_HAND
    is_ahead = not last.outcome and sitting.hand > hand_in_play(state) + 1
    return WhyRefused.HAND_IS_AHEAD if is_ahead else None


def replaced_since(write: Write, state: DriveState, hand: int, table: int) -> list[tuple[int, int]]:
    """Each player whom the sender's page named for a seat, with another who has that seat now."""
    cards = {str(each.card): each.card for each in state.drive.entrants}
    shown = write.displayed.get(_SEATS_ASKED) or write.displayed.get(f"seats-{hand}", "")
    both = zip(map(cards.get, shown.split()), state.seating(hand, table).cards, strict=False)
    return [(was, now) for was, now in both if was and now not in (was, NOT_KNOWN)]


def may_undo(state: DriveState, sitting: Sitting, now: datetime) -> bool:
    """A table can undo its own last hand that evening, until its next has been entered."""
    if not (sitting.outcome and sitting.phone and sitting.at):
        return False
    later = (
        state.sitting(hand, sitting.table) for hand in state.hands_down() if hand > sitting.hand
    )
    return now - sitting.at < EVENING_ENDS_AFTER and not any(s.at or s.outcome for s in later)


def undo(draft: DriveDraft, state: DriveState, hand: int, table: int) -> IntendedCards:
    sitting = _at_table(state, hand, table)
    if not sitting.outcome:
        return None
    # An Undo that waited behind its own tap has seen no stored result, and says that it is its own.
    is_own = sitting.phone == draft.write.phone
    require_seen(draft.write, {"entered": sitting.mark, "own": is_own})
    if not may_undo(state, sitting, draft.now):
        raise Refused(WhyRefused.TOO_LATE_TO_UNDO, hand=hand)
    return _put(state, replace(sitting, outcome=None), None)


def correct(
    draft: DriveDraft,
    state: DriveState,
    hand: int,
    table: int,
    outcome: Outcome | None,
    next_seats: NextSeats | None = None,
) -> IntendedCards:
    """Enter, change or remove any result, as the organiser."""
    sitting = sitting_in(state, hand, table)
    if sitting.outcome == outcome:
        return None
    require_seen(draft.write, {"result": sitting.outcome})
    is_too_late = next_seats is NextSeats.REDO and not can_call_back(state, hand, table)
    if is_too_late or replaced_since(draft.write, state, hand, table):
        raise Stale({})
    at = sitting.at if sitting.outcome and sitting.at else draft.now
    return _put(state, replace(sitting, outcome=outcome, at=at, phone=""), next_seats)
