"""A drive on paper cards: typing their totals, and checking them against the tricks played."""

from dataclasses import dataclass, replace

from scorepad.pad.draft import Draft
from scorepad.pad.drive.entrants import entrant_in, name_card
from scorepad.pad.drive.hall import Hall
from scorepad.pad.drive.lines import Part, has_first_half, lines_by_card, on_paper
from scorepad.pad.drive.records import NOT_PLAYED, Count, Drive, Entrant
from scorepad.pad.drive.swapping import partners_in
from scorepad.pad.errors import Stale
from scorepad.pad.names import name_key
from scorepad.pad.writes import as_text, digest, require_seen
from scorepad.whist.deal import TRICKS
from scorepad.whist.drive.adding_up import AVERAGE, Claim, Doubt, doubts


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


def with_first_half(hall: Hall) -> Drive:
    """If the first half was entered at the tables, it stands in for totals that are not typed."""
    drive = hall.drive
    if not has_first_half(hall):
        return drive
    lines = lines_by_card(hall)

    def filled(entrant: Entrant) -> Entrant:
        half = lines[entrant.card][: drive.setup.break_after]
        if entrant.at_break is not None or all(line.part is Part.MISSED for line in half):
            return entrant
        return replace(entrant, at_break=on_paper(half))

    return replace(drive, entrants=tuple(map(filled, drive.entrants)))


def _broken_off(hall: Hall, hands: range) -> int:
    """How many times a player has got the credit for a hand that was not played out."""
    drive = hall.drive
    entered = {
        (sitting.hand, card): sitting.outcome
        for sitting in hall.every()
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


def check(hall: Hall, count: Count) -> Check:
    """Each table adds 26 to the cards in each hand, and each who sits out adds the credit.

    Where a hand was broken off, those at the table add the credit as well.
    """
    drive = with_first_half(hall)
    hands = hands_until(drive, count)
    out = {hand: drive.rounds[hand - 1].sitting_out for hand in hands}
    partners = partners_in(drive, hands[-1]) if hands else {}
    broken_off = _broken_off(hall, hands)
    may_have_half = bool(broken_off and drive.setup.credit % 2)
    claims, totals, expected = [], {}, broken_off * (drive.setup.credit - AVERAGE)
    for entrant in drive.entrants:
        there = [hand for hand in hands if not entrant.misses(hand)]
        played = [hand for hand in there if entrant.card not in out[hand]]
        credit = drive.setup.credit * (len(there) - len(played))
        expected += TRICKS * len(played) + credit
        total = total_on(drive, entrant, count)
        if there or total is not None:
            totals[entrant.card] = total
        if total is not None:
            partner = partners.get(entrant.card, 0)
            pair = (entrant, drive.entrant(partner)) if partner else ()
            if any(each.misses(hand) for each in pair for hand in hands):
                partner = 0
            claim = Claim(
                entrant.card, total, len(played), credit, partner, may_have_half=may_have_half
            )
            if count is Count.END and drive.has_break and entrant.at_break is not None:
                later = sum(hand > drive.setup.break_after for hand in there)
                most = entrant.at_break + 2 * TRICKS * later
                claim = replace(claim, least=entrant.at_break, most=most)
            claims.append(claim)
    excess = None if None in totals.values() else sum(c.total for c in claims) - expected
    found = Check(count, totals, expected, doubts(claims, excess), is_accepted=False)
    return replace(found, is_accepted=found.state in drive.accepted)


def type_total(
    draft: Draft, drive_id: int, count: Count, card: int, total: int | None, name: str = ""
) -> None:
    """One that is typed over another is stored only if the sender has been shown that one.

    After a clash only the same total can be confirmed, so that typing on changes nothing. An
    empty total skips the card, unless the sender has emptied it.
    """
    hall = draft.hall(drive_id)
    entrant = entrant_in(hall.drive, card)
    typed, field = entrant.typed(count), f"total-{card}"
    saw, clash = draft.write.saw.get(field), f"{typed} against {total}"
    if total is None and saw != as_text(typed):
        total = typed
    if typed not in (None, total) and saw not in (as_text(typed), clash):
        raise Stale({field: clash})
    if name_key(name) and not entrant.player_id:
        name_card(draft, drive_id, card, name)
    hall.drive = hall.drive.with_entrant(card, **{f"at_{count}": total})


def accept(draft: Draft, drive_id: int, count: Count) -> None:
    """Let the totals stand, though they do not add up or some are missing."""
    hall = draft.hall(drive_id)
    state = check(hall, count).state
    require_seen(draft.write, {"totals": state})
    others = {check(hall, each).state for each in Count} & set(hall.drive.accepted)
    hall.drive = replace(hall.drive, accepted=tuple(sorted({*others, state})))
