"""Checking the totals that players have added up on their own cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import sqrt
from typing import NamedTuple

from scorepad.whist.deal import TRICKS

AVERAGE = TRICKS
"""6½ tricks, in halves."""
# In halves. A side's tricks in one hand spread by about 2.3 either way: our own estimate.
_SPREAD = 4.6
_FAR = 3
# A small difference fits any card about as well, and a guess would always name the leader.
_WORTH_A_GUESS = 1
_MOST_POINTED_AT = 3


class WhyDoubted(Enum):
    """Why a card is doubted, the strongest reason first."""

    IMPOSSIBLE = auto()
    WRONG_HALF = auto()
    """It has a half trick that the hands sat out do not give, or lacks one that they do."""
    PARTNER_DIFFERS = auto()
    DIGITS_SWAPPED = auto()
    """With two digits changed round, all the cards would add up."""
    FAR_FROM_AVERAGE = auto()
    LIKELIEST = auto()
    """Of all the cards, the difference would fit this one best."""


@dataclass(frozen=True, slots=True)
class Claim:
    """A total as typed, with what is known about its card."""

    card: int
    total: int
    played: int
    """The hands that the player played."""
    credit: int
    """What the hands sat out are worth."""
    partner: int = 0
    """One who partnered this player in every hand."""
    least: int = 0
    most: int = 2**31
    """What the card's total at the break still allows."""
    may_have_half: bool = False
    """Some players got a half trick for a hand that was broken off, and it is not known who."""

    def has_wrong_half(self, total: int) -> bool:
        return (total - self.credit) % 2 == 1 and not self.may_have_half

    def allows(self, total: int) -> bool:
        most = min(self.most, self.credit + 2 * TRICKS * self.played)
        return max(self.least, self.credit) <= total <= most

    def oddness(self, total: int) -> float:
        """How far a total lies from the average, in standard deviations."""
        above = total - self.credit - AVERAGE * self.played
        return abs(above) / (_SPREAD * sqrt(self.played or 1))


class Doubt(NamedTuple):
    card: int
    why: WhyDoubted
    instead: int | None = None
    """The total with which all would add up."""


def doubts(claims: Sequence[Claim], excess: int | None) -> list[Doubt]:
    """The cards to look at again. `excess` is None while some are still to be typed."""
    totals = {claim.card: claim.total for claim in claims}
    found = {}
    for claim in claims:
        if doubt := next(_doubts_of(claim, totals.get(claim.partner), excess), None):
            found[claim] = doubt
    if excess and not found:
        possible = (claim for claim in claims if _could_be(claim, claim.total - excess))
        if fitting := [claim for claim in possible if _gain(claim, excess) > _WORTH_A_GUESS]:
            best = max(fitting, key=lambda claim: _gain(claim, excess))
            found[best] = Doubt(best.card, WhyDoubted.LIKELIEST, best.total - excess)
    order = sorted(found, key=lambda claim: (found[claim].why.value, -_gain(claim, excess or 0)))
    return [found[claim] for claim in order[:_MOST_POINTED_AT]]


def _could_be(claim: Claim, total: int) -> bool:
    return claim.allows(total) and not claim.has_wrong_half(total)


def _gain(claim: Claim, excess: int) -> float:
    """How much likelier the card's total would be without the excess."""
    return claim.oddness(claim.total) ** 2 - claim.oddness(claim.total - excess) ** 2


def _doubts_of(claim: Claim, partners_total: int | None, excess: int | None) -> Iterator[Doubt]:
    card, total = claim.card, claim.total
    instead = total - excess if excess and _could_be(claim, total - excess) else None
    if instead is not None and claim.oddness(instead) > _FAR:
        instead = None
    if not claim.allows(total):
        yield Doubt(card, WhyDoubted.IMPOSSIBLE, instead)
    if claim.has_wrong_half(total):
        yield Doubt(card, WhyDoubted.WRONG_HALF, instead)
    if partners_total not in (None, total):
        yield Doubt(
            card, WhyDoubted.PARTNER_DIFFERS, instead if instead == partners_total else None
        )
    if instead is not None and sorted(str(instead // 2)) == sorted(str(total // 2)):
        yield Doubt(card, WhyDoubted.DIGITS_SWAPPED, instead)
    if claim.oddness(total) > _FAR and excess != 0:
        yield Doubt(card, WhyDoubted.FAR_FROM_AVERAGE, instead)
