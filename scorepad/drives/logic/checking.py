"""Checking the totals on a drive's paper cards against the tricks that were played."""

from dataclasses import dataclass, replace
from itertools import chain

from scorepad.drives.logic.lines import lines_in, on_paper, total_of
from scorepad.drives.logic.records import Count
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.swapping import partners_in
from scorepad.drives.rules.adding_up import AVERAGE, Claim, Doubt, doubts
from scorepad.pad.logic.writes import digest
from scorepad.whist.deal import TRICKS


@dataclass(frozen=True, slots=True)
class Check:
    """How the cards stand at the break or at the end. The sums are in half tricks."""

    count: Count
    totals: dict[int, int | None]
    """By card, for all who had played by then."""
    expected: int
    doubts: list[Doubt]
    is_accepted: bool

    @property
    def missing(self) -> list[int]:
        return [card for card, total in self.totals.items() if total is None]

    @property
    def excess(self) -> int:
        """By how much the totals that are in exceed what all the cards should come to."""
        return sum(total or 0 for total in self.totals.values()) - self.expected

    @property
    def is_begun(self) -> bool:
        return len(self.missing) < len(self.totals)

    @property
    def adds_up(self) -> bool:
        return not (self.missing or self.excess)

    @property
    def is_settled(self) -> bool:
        return self.adds_up or self.is_accepted

    @property
    def state(self) -> str:
        return digest(self.count.value, self.expected, *self.totals.items())


class ScoreCards:
    """A drive's cards: the lines of each, and the totals that have been typed from paper."""

    def __init__(self, state: DriveState) -> None:
        self.state, self.drive, self.half = state, state.drive, state.drive.setup.break_after
        hands = [lines_in(state, hand) for hand in range(1, self.drive.last_hand + 1)]
        self.lines = {card: [hand[card] for hand in hands] for card in hands[0]}
        self.partners = partners_in(self.drive, self.drive.last_hand)
        first_half = (each for hand in range(1, self.half + 1) for each in state.in_hand(hand))
        self.has_first_half = bool(self.half) and all(each.outcome for each in first_half)
        """Whether the tables have entered every result up to the break."""
        self._checks: dict[Count, Check] = {}

    def hands_until(self, count: Count) -> int:
        return self.half if count is Count.BREAK else self.drive.last_hand

    def total(self, card: int, count: Count) -> int | None:
        """The typed total. Where none is, the tables' first half or a leaver's will do."""
        lines, typed = self.lines[card], self.drive.entrant(card).typed(count)
        if typed is not None or not 0 < self.half <= len(lines):
            return typed
        if count is Count.END:
            has_left = not any(line.is_there for line in lines[self.half :])
            return self.total(card, Count.BREAK) if has_left else None
        was_there = any(line.is_there for line in lines[: self.half])
        return on_paper(lines[: self.half]) if self.has_first_half and was_there else None

    def check(self, count: Count) -> Check:
        """The ranking, its notes and the page all ask for this, so it is worked out once."""
        if count not in self._checks:
            self._checks[count] = self._compared(count)
        return self._checks[count]

    def _compared(self, count: Count) -> Check:
        """Compare the totals with what the cards should come to.

        Each table adds 26 tricks to the cards in each hand, and each who sits out adds the credit.
        Where a hand was broken off, those at the table add the credit as well.
        """
        drive, hands = self.drive, self.hands_until(count)
        there = {card: [x for x in its[:hands] if x.is_there] for card, its in self.lines.items()}
        partners, broken_off = partners_in(drive, hands or 1), self._broken_off(hands)
        may_have_half = bool(broken_off and drive.setup.credit % 2)
        claims, totals, expected = [], {}, broken_off * (drive.setup.credit - AVERAGE)
        for card, lines in there.items():
            total, unplayed = self.total(card, count), [x for x in lines if not x.is_played]
            played, credit = len(lines) - len(unplayed), total_of(unplayed)
            expected += AVERAGE * played + credit
            if lines or total is not None:
                totals[card] = total
            if total is None:
                continue
            # Fixed partners who were both there throughout have equal totals.
            partner = partners.get(card, 0)
            partner = partner if len(lines) == len(there.get(partner, ())) == hands else 0
            claim = Claim(card, total, played, credit, partner, may_have_half=may_have_half)
            at_break = self.total(card, Count.BREAK) if hands > self.half else None
            if drive.has_break and at_break is not None:
                later = sum(line.hand > self.half for line in lines)
                claim = replace(claim, least=at_break, most=at_break + 2 * TRICKS * later)
            claims.append(claim)
        sums = Check(count, totals, expected, [], is_accepted=False)
        found = doubts(claims, None if sums.missing else sums.excess)
        return replace(sums, doubts=found, is_accepted=sums.state in drive.accepted)

    def _broken_off(self, hands: int) -> int:
        """How many have got the credit for a hand that a leaver broke off, and no table entered."""
        drive, times = self.drive, 0
        for leaver in drive.ever_away:
            for hand in (each for each in leaver.gone if each <= hands):
                entered = (each.seating.cards for each in self.state.in_hand(hand) if each.outcome)
                if drive.left_seat(leaver.card, hand) and leaver.card not in chain(*entered):
                    # Fixed partners who go together leave two at the table, and anyone else three.
                    partner = partners_in(drive, hand).get(leaver.card)
                    times += 1 if partner and hand in drive.entrant(partner).gone else 3
        return times
