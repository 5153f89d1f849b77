"""Counting a deal of whist with trumps: revoke penalties, then tricks, then honours."""

from scorepad.whist.deal import TRICKS, Honours, Played, Points, ahead, trick_points
from scorepad.whist.game import game_winner
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rules import Penalty, Rules
from scorepad.whist.seats import BySide, Side


def count(before: Points, deal: Played, rules: Rules, no_trumps: bool) -> DealResult:
    return _DealCounter(before, deal, rules, no_trumps).result()


def honour_points(honours: Honours, rules: Rules) -> int:
    return honours.points // 2 if rules.half_honours else honours.points


def honours_count(points_before_deal: int, rules: Rules) -> bool:
    """A side one point from game must win it by tricks."""
    return rules.honours and (not rules.has_target or points_before_deal < rules.one_from_game)


def may_call(points_before_deal: int, rules: Rules) -> bool:
    return points_before_deal == rules.call_at


def count_call(before: Points, honours: Honours, rules: Rules) -> DealResult:
    """A call wins the game. A correction may leave one at the wrong score, where it is void."""
    side = honours.side
    if not may_call(before[side], rules):
        return DealResult(before, before, (Reason(Why.CALL_NOT_DUE, side, honours.cards),))
    reason = Reason(Why.CALL, side, honours.cards, honours.points, rules.game_at - before[side])
    return DealResult(before, BySide.of(side, rules.game_at, before[side.other]), (reason,))


class _DealCounter:
    """The counting of a played deal, which stops the moment a side has game."""

    def __init__(self, before: Points, deal: Played, rules: Rules, no_trumps: bool) -> None:
        self.before, self.deal, self.rules, self.no_trumps = before, deal, rules, no_trumps
        self.points = {Side.NS: before.ns, Side.EW: before.ew}
        self.tricks = {Side.NS: deal.ns_tricks, Side.EW: TRICKS - deal.ns_tricks}
        self.reasons: list[Reason] = []
        self.stopped: set[Side] = set()

    def result(self) -> DealResult:
        if self.deal.revokes.ns or self.deal.revokes.ew:
            # Penalties go by kind, not by side, so that neither side gains from being first.
            for penalise in (self._take_tricks, self._deduct_points, self._add_points):
                for revokers in Side:
                    penalise(revokers)
        self._count_tricks()
        if self.deal.honours:
            self._count_honours(self.deal.honours)
        self.reasons += [Reason(Why.REVOKERS_STOP, side) for side in Side if side in self.stopped]
        return DealResult(self.before, self._score(), tuple(self.reasons))

    def _score(self) -> Points:
        return BySide(self.points[Side.NS], self.points[Side.EW])

    def _claims(self, revokers: Side, penalty: Penalty) -> range:
        return range(self.deal.revokes[revokers].count(penalty))

    def _award(self, side: Side, worth: int) -> int:
        """Add points, up to game or, for revokers, one short of it. Return how many were added."""
        revoked = bool(self.deal.revokes[side])
        limit = self.rules.one_from_game if revoked else self.rules.game_at
        scored = min(worth, limit - self.points[side]) if self.rules.has_target else worth
        if revoked and scored < worth:
            self.stopped.add(side)
        self.points[side] += scored
        return scored

    def _take_tricks(self, revokers: Side) -> None:
        """Only tricks that the revokers won in play can be taken."""
        held = self.deal.tricks[revokers]
        for _ in self._claims(revokers, Penalty.TAKE):
            taken = min(self.rules.penalty_size, held)
            held -= taken
            self.tricks[revokers] -= taken
            self.tricks[revokers.other] += taken
            self.reasons.append(Reason(Why.REVOKE_TAKE, revokers, count=taken))

    def _deduct_points(self, revokers: Side) -> None:
        """A deduction stops at nought."""
        size = self.rules.penalty_size
        for _ in self._claims(revokers, Penalty.DEDUCT):
            lost = min(size, self.points[revokers])
            self.points[revokers] -= lost
            self.reasons.append(Reason(Why.REVOKE_DEDUCT, revokers, worth=size, scored=lost))

    def _add_points(self, revokers: Side) -> None:
        size = self.rules.penalty_size
        for _ in self._claims(revokers, Penalty.ADD):
            scored = self._award(revokers.other, size)
            self.reasons.append(Reason(Why.REVOKE_ADD, revokers, worth=size, scored=scored))

    def _count_tricks(self) -> None:
        side = ahead(BySide(self.tricks[Side.NS], self.tricks[Side.EW]))
        tricks = self.tricks[side]
        worth = trick_points(tricks)
        if game_winner(self._score(), self.rules):
            self.reasons.append(Reason(Why.TRICKS_TOO_LATE, side, tricks, worth))
        else:
            self.reasons.append(Reason(Why.TRICKS, side, tricks, worth, self._award(side, worth)))

    def _count_honours(self, honours: Honours) -> None:
        side, worth, scored = honours.side, honour_points(honours, self.rules), 0
        if not self.rules.honours:
            why = Why.HONOURS_NOT_PLAYED
        elif self.no_trumps:
            why = Why.HONOURS_WITHOUT_TRUMPS
        elif game_winner(self._score(), self.rules):
            why = Why.HONOURS_TOO_LATE
        elif not honours_count(self.before[side], self.rules):
            why = Why.HONOURS_BARRED
        else:
            why, scored = Why.HONOURS, self._award(side, worth)
        self.reasons.append(Reason(why, side, honours.cards, worth, scored))
