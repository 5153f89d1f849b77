"""What one deal scores under any rules, and why. This is the way in to each family of games."""

from collections.abc import Callable
from functools import lru_cache
from typing import assert_never

from scorepad.whist import nordic, trumps
from scorepad.whist.deal import TRICKS, Call, Deal, Misdeal, Opening, Played, Points
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rules import Family, Rules

Counting = Callable[[Points, Played, Rules, bool], DealResult]
"""How a family counts a played deal. The last argument says that the deal had no trumps."""


def _counting(family: Family) -> Counting:
    match family:
        case Family.TRUMPS:
            return trumps.count
        case Family.NORDIC:
            return nordic.count
    assert_never(family)


def keyed_deals(rules: Rules) -> list[Played]:
    """Every deal that the keys can enter under these rules, before any honours."""
    contracts = rules.contracts or (None,)
    return [Played(tricks, contract=each) for each in contracts for tricks in range(TRICKS + 1)]


# Years of play repeat a few hundred positions, so most deals are counted only once.
@lru_cache(maxsize=4096)
def score_deal(before: Points, deal: Deal, rules: Rules, no_trumps: bool = False) -> DealResult:
    """Count one deal from the score before it. `no_trumps` says that it had no trumps."""
    match deal:
        case Played():
            return _counting(rules.family)(before, deal, rules, no_trumps)
        case Call(honours=called) if no_trumps:
            void = Reason(Why.HONOURS_WITHOUT_TRUMPS, called.side, called.cards)
            return DealResult(before, before, (void,))
        case Call():
            return trumps.count_call(before, deal.honours, rules)
        case Misdeal():
            why = Why.MISDEAL_DEALT_AGAIN if deal.dealt_again else Why.MISDEAL_PASSES
            return DealResult(before, before, (Reason(why),))
        case Opening():
            return DealResult(before, deal.points, (Reason(Why.FROM_PAPER),))
    assert_never(deal)
