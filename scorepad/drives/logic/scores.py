"""What a drive comes to: the ranking, the prizes, and whether it is final."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorepad.drives.logic.calling import step_in
from scorepad.drives.logic.checking import Check, TypedCards, hands_until
from scorepad.drives.logic.lines import CardLine, has_first_half, lines_by_card
from scorepad.drives.logic.records import Count, Drive, Entrant, Scoring, Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.swapping import partners_in
from scorepad.drives.rules.ranking import Prize, Score, award, ranked


@dataclass(frozen=True, slots=True)
class Standing:
    ranking: list[tuple[int, Score]]
    """Each with its place."""
    prizes: list[Prize]
    """As things stand. They are won only once the standing is final."""
    after: int
    """The last hand that it takes in."""
    is_final: bool
    behind: list[Sitting]
    """At the tables: the results that are missing, up to that hand."""
    check: Check | None = None
    """On cards: the count that the ranking is from."""


def ranks_by_cards(state: DriveState) -> bool:
    """Is the ranking from typed totals, and not from the tables' results?

    After a switch to cards, the tables' results stand until later totals are typed.
    """
    if state.drive.setup.scoring is not Scoring.CARDS:
        return False
    furthest = state.furthest()
    is_past_the_break = furthest > state.drive.setup.break_after and has_first_half(state)
    counts = [Count.END] if is_past_the_break else list(Count)
    typed = (each.typed(count) for each in state.drive.entrants for count in counts)
    return not furthest or any(total is not None for total in typed)


def standing_of(state: DriveState) -> Standing:
    drive, check, behind = state.drive, None, []
    if ranks_by_cards(state):
        cards = TypedCards(state)
        check = cards.check(_latest_count(drive))
        after = len(hands_until(drive, check.count)) if check.is_begun else 0
        scores = list(_typed_scores(cards, check))
        is_final = check.count is Count.END and check.is_begun and check.is_settled
    else:
        lines = lines_by_card(state)
        after, scores = len(lines[1]), list(_entered_scores(drive, lines))
        behind = [s for hand in range(1, after + 1) for s in state.in_hand(hand) if not s.outcome]
        is_final = after == drive.last_hand and not behind
    prizes = award(scores, drive.setup.prizes, drive.cuts) if after else []
    return Standing(ranked(scores), prizes, after, is_final, behind, check)


def has_begun(state: DriveState, standing: Standing) -> bool:
    """Has a second step been reached, or any result or total been entered?"""
    return step_in(state).number > 1 or standing.after > 0


def _latest_count(drive: Drive) -> Count:
    is_ending = any(each.at_end is not None for each in drive.entrants)
    return Count.BREAK if drive.has_break and not is_ending else Count.END


def _is_there_throughout(drive: Drive, entrant: Entrant) -> bool:
    """Can the player win the prize for the lowest total? Missed hands must be credited."""
    missed = [hand for hand in range(1, drive.last_hand + 1) if entrant.misses(hand)]
    return drive.last_hand not in missed and (entrant.credited or not missed)


def _entered_scores(drive: Drive, lines: dict[int, list[CardLine]]) -> Iterator[Score]:
    half = drive.setup.break_after or drive.last_hand // 2
    partners = partners_in(drive, drive.last_hand)
    for entrant in drive.entrants:
        if not drive.first_hand_of(entrant):
            continue
        its_own = lines[entrant.card]
        scored = [line.score for line in its_own if line.score is not None]
        has_halves = 0 < half < len(its_own)
        first = sum(line.score or 0 for line in its_own[:half]) if has_halves else None
        whole, partner = _is_there_throughout(drive, entrant), partners.get(entrant.card, 0)
        yield Score(
            entrant.card, sum(scored), first, len(scored), whole, entrant.direction, partner
        )


def _typed_scores(cards: TypedCards, check: Check) -> Iterator[Score]:
    """The scores from typed totals, with the credit for missed hands, which no card has."""
    drive = cards.drive
    hands, half = hands_until(drive, check.count), drive.setup.break_after
    partners = partners_in(drive, drive.last_hand)
    has_halves = drive.has_break and len(hands) > half and cards.check(Count.BREAK).is_settled
    for card, typed in check.totals.items():
        if typed is None:
            continue
        entrant = drive.entrant(card)
        missed = list(filter(entrant.misses, hands))
        credit = drive.setup.credit if entrant.credited else 0
        early = sum(hand <= half for hand in missed)
        first = 0 if early == half else entrant.at_break
        if first is not None:
            first = first + credit * early if has_halves else None
        counted = len(hands) - (0 if entrant.credited else len(missed))
        whole, partner = _is_there_throughout(drive, entrant), partners.get(card, 0)
        total = typed + credit * len(missed)
        yield Score(card, total, first, counted, whole, entrant.direction, partner)


class Final(NamedTuple):
    """A line in the ranking of a drive that is over."""

    place: int
    card: int
    player_id: int
    total: int
    """In half tricks."""
    hands: int


def finals_of(state: DriveState) -> tuple[Final, ...]:
    """The final ranking, or nothing until the drive is over. Until then it reads very little."""
    drive = state.drive
    if not (ranks_by_cards(state) or all(each.outcome for each in state.in_hand(drive.last_hand))):
        return ()
    standing = standing_of(state)
    return tuple(
        Final(place, score.card, drive.entrant(score.card).player_id, score.total, score.hands)
        for place, score in (standing.ranking if standing.is_final else ())
    )


@dataclass(frozen=True, slots=True)
class DriveSummary:
    id: int
    evening: date
    name: str
    struck: bool
    finals: tuple[Final, ...]
    """Empty while the drive goes on."""
