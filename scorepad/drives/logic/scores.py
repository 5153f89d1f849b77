"""What a drive comes to: the ranking, the prizes, and whether it is final."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorepad.drives.logic.calling import step_in
from scorepad.drives.logic.checking import Check, ScoreCards
from scorepad.drives.logic.lines import on_paper, total_of
from scorepad.drives.logic.records import Count, Scoring, Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.ranking import Contest, Prize, Score, award, ranked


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


def standing_of(cards: ScoreCards) -> Standing:
    state, drive, behind = cards.state, cards.drive, []
    if count := _count_that_ranks(cards):
        check = cards.check(count)
        after = cards.hands_until(count) if check.is_begun else 0
        scores = list(_typed_scores(cards, check))
        is_final = count is Count.END and check.is_begun and check.is_settled
    else:
        check, after = None, state.furthest(drive.last_hand)
        scores = list(_entered_scores(cards, after))
        behind = [s for hand in range(1, after + 1) for s in state.in_hand(hand) if not s.outcome]
        is_final = after == drive.last_hand and not behind
    prizes = award(scores, drive.setup.prizes, drive.cuts) if after else []
    return Standing(ranked(scores), prizes, after, is_final, behind, check)


def _count_that_ranks(cards: ScoreCards) -> Count | None:
    """The totals that the ranking rests on, or None for the tables' results.

    Those at the end replace an earlier ranking only once they are settled or the end is called.
    """
    drive, furthest = cards.drive, cards.state.furthest()
    if drive.setup.scoring is Scoring.TABLES:
        return None
    is_ending = drive.is_typed(Count.END)
    if is_ending and (step_in(cards.state).pause is Count.END or cards.check(Count.END).is_settled):
        return Count.END
    if drive.is_typed(Count.BREAK) and not (furthest > cards.half and cards.has_first_half):
        return Count.BREAK if drive.has_break else Count.END
    if furthest:
        return None
    return Count.BREAK if drive.has_break and not is_ending else Count.END


def _entered_scores(cards: ScoreCards, after: int) -> Iterator[Score]:
    half = cards.half or cards.drive.last_hand // 2
    for card, its_own in cards.lines.items():
        if any(line.is_there for line in its_own):
            scored = [line for line in its_own[:after] if line.score is not None]
            first = total_of(its_own[:half]) if 0 < half < after else None
            yield _score(cards, card, total_of(scored), first, len(scored))


def _typed_scores(cards: ScoreCards, check: Check) -> Iterator[Score]:
    """The scores from typed totals, with a latecomer's credit, which no card has."""
    hands, half = cards.hands_until(check.count), cards.half
    has_halves = 0 < half < hands and cards.check(Count.BREAK).is_settled
    for card, typed in check.totals.items():
        if typed is None:
            continue
        lines = cards.lines[card][:hands]
        early = [line for line in lines[:half] if not line.is_there]
        first = 0 if len(early) == half else cards.total(card, Count.BREAK)
        first = first + total_of(early) if has_halves and first is not None else None
        counted = sum(line.is_there or line.score is not None for line in lines)
        yield _score(cards, card, typed + total_of(lines) - on_paper(lines), first, counted)


def _score(cards: ScoreCards, card: int, total: int, first: int | None, hands: int) -> Score:
    whole = all(line.is_there or line.score is not None for line in cards.lines[card])
    direction, partner = cards.drive.entrant(card).direction, cards.partners.get(card, 0)
    return Score(card, total, first, hands, whole, direction, partner)


class Final(NamedTuple):
    """A line in the ranking of a drive that is over."""

    place: int
    card: int
    player_id: int
    total: int
    """In half tricks."""
    hands: int


def finals_of(state: DriveState) -> tuple[Final, ...]:
    """The final ranking, or nothing until the drive is over. Until then it reads very little.

    Here a cut for a prize among all players also settles their places.
    """
    drive, is_typed = state.drive, any(map(state.drive.is_typed, Count))
    if not (is_typed or all(each.outcome for each in state.in_hand(drive.last_hand))):
        return ()
    standing = standing_of(ScoreCards(state))
    cuts = (p for p in standing.prizes if p.by_cut and p.contest is Contest.HIGHEST)
    won = {card: prize.place for prize in cuts if not prize.direction for card in prize.winners[0]}
    return tuple(
        Final(place, score.card, drive.entrant(score.card).player_id, score.total, score.hands)
        for place, score in ranked((s for _place, s in standing.ranking if standing.is_final), won)
    )


@dataclass(frozen=True, slots=True)
class DriveSummary:
    id: int
    evening: date
    name: str
    struck: bool
    finals: tuple[Final, ...]
    """Empty while the drive goes on."""
