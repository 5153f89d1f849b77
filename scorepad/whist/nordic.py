"""Nordic whist: no trumps, and each deal is played high, for tricks, or low, to avoid them."""

from enum import StrEnum

from scorepad.whist.deal import Played, Points, ahead, trick_points
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rules import Contract, Factors, Rules
from scorepad.whist.seats import BySide, Seat, Side, leader


class Bid(StrEnum):
    """Who went high, or that nobody did. The seat decides the lead, and its side the score."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    LOW = "low"

    @property
    def seat(self) -> Seat | None:
        return None if self is Bid.LOW else Seat(self.value)

    @property
    def contract(self) -> Contract:
        return Contract(self.seat.side.value) if self.seat else Contract.LOW


def leader_after(bid: Bid, dealer: Seat) -> Seat:
    """In high, the player on the bidder's right leads. In low, the one on the dealer's left."""
    return bid.seat.right if bid.seat else leader(dealer)


def count(before: Points, deal: Played, rules: Rules, _no_trumps: bool) -> DealResult:
    """Count a Nordic deal: move tricks for any revokes, and then score those over six."""
    bidder = deal.contract.bidder if deal.contract else None
    tricks, penalties = _after_revokes(deal, rules, is_high=bidder is not None)
    why, side, factor = _outcome(ahead(tricks), bidder, rules.factors)
    points = factor * trick_points(max(tricks))
    after = BySide.of(side, before[side] + points, before[side.other])
    return DealResult(before, after, (*penalties, Reason(why, side, tricks[side], points, points)))


def _outcome(took_most: Side, bidder: Side | None, factors: Factors) -> tuple[Why, Side, int]:
    """Whose score changes, and by how much for each trick over six."""
    if bidder is took_most:
        return Why.HIGH_MADE, took_most, factors.high
    if bidder:
        return Why.HIGH_LOST, took_most, factors.lost
    if factors.low_subtracts:
        return Why.LOW_LOST, took_most, -factors.low
    return Why.LOW_WON, took_most.other, factors.low


def _after_revokes(deal: Played, rules: Rules, is_high: bool) -> tuple[BySide[int], list[Reason]]:
    """Revokers give tricks away in high, and receive them in low. Only those won in play move."""
    tricks, reasons = deal.tricks, []
    for revokers in Side:
        givers = revokers if is_high else revokers.other
        held = deal.tricks[givers]
        for _penalty in deal.revokes[revokers]:
            moved = min(rules.penalty_size, held)
            held -= moved
            tricks = BySide.of(givers, tricks[givers] - moved, tricks[givers.other] + moved)
            why = Why.REVOKE_TAKE if is_high else Why.REVOKE_RECEIVE
            reasons.append(Reason(why, revokers, count=moved))
    return tricks, reasons
