"""What a deal scored, and each step of the counting as data."""

from dataclasses import dataclass
from enum import StrEnum, auto

from scorepad.whist.deal import Points
from scorepad.whist.seats import Side


class Why(StrEnum):
    TRICKS = auto()
    TRICKS_TOO_LATE = auto()
    HONOURS = auto()
    HONOURS_TOO_LATE = auto()
    HONOURS_BARRED = auto()
    HONOURS_NOT_PLAYED = auto()
    REVOKE_TAKE = auto()
    REVOKE_DEDUCT = auto()
    REVOKE_ADD = auto()
    REVOKERS_STOP = auto()
    CALL = auto()
    CALL_NOT_DUE = auto()
    MISDEAL_PASSES = auto()
    MISDEAL_DEALT_AGAIN = auto()
    FROM_PAPER = auto()
    HONOURS_WITHOUT_TRUMPS = auto()
    HIGH_MADE = auto()
    HIGH_LOST = auto()
    """The bidders took fewer tricks. The step is about the other side."""
    LOW_WON = auto()
    LOW_LOST = auto()
    """The side that took more tricks loses points, so `scored` is below zero."""
    REVOKE_RECEIVE = auto()


_FROM_TRICKS = (Why.TRICKS, Why.HIGH_MADE, Why.HIGH_LOST, Why.LOW_WON, Why.LOW_LOST)


@dataclass(frozen=True, slots=True)
class Reason:
    """One step in counting a deal."""

    why: Why
    side: Side | None = None
    """Who took the tricks, held the honours or revoked."""
    count: int = 0
    """The tricks or honour cards that the step is about."""
    worth: int = 0
    """The points that the step is worth."""
    scored: int = 0
    """The points really scored: fewer than `worth` where the score reached its limit."""


@dataclass(frozen=True, slots=True)
class DealResult:
    before: Points
    after: Points
    reasons: tuple[Reason, ...]

    def points_from(self, side: Side, *whys: Why) -> int:
        return sum(r.scored for r in self.reasons if r.side is side and r.why in whys)

    def trick_points(self, side: Side) -> int:
        return self.points_from(side, *_FROM_TRICKS)

    def honour_points(self, side: Side) -> int:
        return self.points_from(side, Why.HONOURS, Why.CALL)
