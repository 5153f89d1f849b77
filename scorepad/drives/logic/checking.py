"""Checking the totals on a drive's paper cards against the tricks that were played."""

from dataclasses import dataclass, replace

from scorepad.drives.logic.lines import Part, has_first_half, lines_by_card, on_paper
from scorepad.drives.logic.records import NOT_PLAYED, Count, Drive, Entrant
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.swapping import partners_in
from scorepad.drives.rules.adding_up import AVERAGE, Claim, Doubt, doubts
from scorepad.pad.logic.writes import digest
from scorepad.whist.deal import TRICKS


def hands_until(drive: Drive, count: Count) -> range:
    return range(1, (drive.setup.break_after if count is Count.BREAK else drive.last_hand) + 1)


def total_on(drive: Drive, entrant: Entrant, count: Count) -> int | None:
    """The typed total. For one who played no hand after the break, that at the break will do."""
    typed, half = entrant.typed(count), drive.setup.break_after
    if typed is not None or count is Count.BREAK or not 0 < half <= drive.last_hand:
        return typed
    has_left = all(map(entrant.misses, range(half + 1, drive.last_hand + 1)))
    return entrant.at_break if has_left else None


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
    def typed(self) -> int:
        return sum(total or 0 for total in self.totals.values())

    @property
    def is_begun(self) -> bool:
        return len(self.missing) < len(self.totals)

    @property
    def adds_up(self) -> bool:
        return not self.missing and self.typed == self.expected

    @property
    def is_settled(self) -> bool:
        return self.adds_up or self.is_accepted

    @property
    def state(self) -> str:
        return digest(self.count.value, self.expected, *self.totals.items())


class TypedCards:
    """A drive's paper cards, with the totals that have been typed from them."""

    def __init__(self, state: DriveState) -> None:
        self.state = state
        self.drive = _with_first_half(state)

    def check(self, count: Count) -> Check:
        """Compare the typed totals with what the cards should come to.

        Each table adds 26 tricks to the cards in each hand, and each who sits out adds the credit.
        Where a hand was broken off, those at the table add the credit as well.
        """
        drive, hands = self.drive, hands_until(self.drive, count)
        out = {hand: drive.rounds[hand - 1].sitting_out for hand in hands}
        partners = _partners_throughout(drive, hands)
        broken_off = _broken_off(self.state, hands)
        may_have_half = bool(broken_off and drive.setup.credit % 2)
        claims, totals, expected = [], {}, broken_off * (drive.setup.credit - AVERAGE)
        for entrant in drive.entrants:
            card, total = entrant.card, total_on(drive, entrant, count)
            there = [hand for hand in hands if not entrant.misses(hand)]
            played = sum(card not in out[hand] for hand in there)
            credit = drive.setup.credit * (len(there) - played)
            expected += AVERAGE * played + credit
            if there or total is not None:
                totals[card] = total
            if total is None:
                continue
            partner = partners.get(card, 0)
            claim = Claim(card, total, played, credit, partner, may_have_half=may_have_half)
            if count is Count.END and drive.has_break and entrant.at_break is not None:
                later = sum(hand > drive.setup.break_after for hand in there)
                most = entrant.at_break + 2 * TRICKS * later
                claim = replace(claim, least=entrant.at_break, most=most)
            claims.append(claim)
        excess = None if None in totals.values() else sum(c.total for c in claims) - expected
        found = Check(count, totals, expected, doubts(claims, excess), is_accepted=False)
        return replace(found, is_accepted=found.state in drive.accepted)


def _partners_throughout(drive: Drive, hands: range) -> dict[int, int]:
    """The fixed partners who were both there for all these hands, and so have equal totals."""
    partners = partners_in(drive, hands[-1]) if hands else {}
    whole = {card for card in partners if not any(map(drive.entrant(card).misses, hands))}
    return {card: partner for card, partner in partners.items() if {card, partner} <= whole}


def _with_first_half(state: DriveState) -> Drive:
    """The drive with totals at the break worked out from the tables, where none is typed."""
    drive = state.drive
    if not has_first_half(state):
        return drive
    lines = lines_by_card(state)

    def filled(entrant: Entrant) -> Entrant:
        half = lines[entrant.card][: drive.setup.break_after]
        if entrant.at_break is not None or all(line.part is Part.MISSED for line in half):
            return entrant
        return replace(entrant, at_break=on_paper(half))

    return replace(drive, entrants=tuple(map(filled, drive.entrants)))


def _broken_off(state: DriveState, hands: range) -> int:
    """How many times a player has got the credit for a hand that was not played out."""
    drive = state.drive
    entered = {
        (sitting.hand, card): sitting.outcome
        for sitting in state.every()
        for card in filter(None, sitting.seating.cards)
        if sitting.outcome and sitting.hand in hands
    }
    times = sum(
        outcome == NOT_PLAYED and not drive.entrant(card).misses(hand)
        for (hand, card), outcome in entered.items()
    )
    for hand in hands:
        gone = {e.card for e in drive.entrants if hand in e.gone and (hand, e.card) not in entered}
        for card in gone - set(drive.rounds[hand - 1].sitting_out):
            # Fixed partners who go together leave two at the table, and anyone else three.
            times += 1 if partners_in(drive, hand).get(card) in gone else 3
    return times
