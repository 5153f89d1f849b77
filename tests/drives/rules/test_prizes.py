from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from scorepad.drives.rules.adding_up import Claim, Doubt, WhyDoubted, doubts
from scorepad.drives.rules.ranking import (
    Among,
    Contest,
    Cut,
    Direction,
    Prizes,
    Score,
    award,
    ranked,
)

ONLY_HIGHEST = Prizes(halves=Among.NOBODY, lowest=Among.NOBODY)


def scores(*totals):
    return [Score(card, total) for card, total in enumerate(totals, 1)]


def won(prizes):
    return [(prize.place, *prize.winners) for prize in prizes]


@given(st.lists(st.integers(0, 12), max_size=30))
def test_a_place_is_one_more_than_the_number_of_higher_totals(totals):
    placed = ranked(scores(*totals))
    assert sorted(score.card for _place, score in placed) == list(range(1, len(totals) + 1))
    assert all(place == 1 + sum(t > score.total for t in totals) for place, score in placed)


def test_ties_share_a_prize_until_someone_wins_the_cut():
    tied = scores(90, 80, 80, 70)
    assert won(award(tied, ONLY_HIGHEST)) == [(1, (1,)), (2, (2,), (3,))]
    cut = award(tied, ONLY_HIGHEST, [Cut(Contest.HIGHEST, 3, 80)])
    assert won(cut) == [(1, (1,)), (2, (3,)), (3, (2,))]
    assert [prize.by_cut for prize in cut] == [False, True, False]


def test_a_cut_lapses_when_a_correction_changes_the_tie():
    prizes = award(scores(90, 82, 82), ONLY_HIGHEST, [Cut(Contest.HIGHEST, 3, 80)])
    assert won(prizes) == [(1, (1,)), (2, (2,), (3,))]


def test_fixed_partners_win_together():
    pairs = [replace(s, partner=(3, 4, 1, 2)[s.card - 1]) for s in scores(9, 4, 9, 4)]
    assert won(award(pairs, ONLY_HIGHEST)) == [(1, (1, 3)), (2, (2, 4))]


def test_each_half_each_kind_and_the_lowest_of_those_who_played_to_the_end():
    field = [
        Score(1, 100, 70),
        Score(2, 90, 30),
        Score(3, 80, 40, direction=Direction.DOWN),
        Score(4, 20, 20, to_the_end=False, direction=Direction.DOWN),
    ]
    prizes = award(field, Prizes(Among.EACH_KIND, 1))
    assert [(p.contest, p.direction, p.winners[0][0], p.score) for p in prizes] == [
        (Contest.HIGHEST, Direction.UP, 1, 100),
        (Contest.HIGHEST, Direction.DOWN, 3, 80),
        (Contest.FIRST_HALF, None, 1, 70),
        (Contest.SECOND_HALF, None, 2, 60),
        (Contest.LOWEST, None, 3, 80),
    ]


def doubted(*totals, hands=24):
    claims = [Claim(card, int(2 * total), hands, 0) for card, total in enumerate(totals, 1)]
    return doubts(claims, sum(claim.total for claim in claims) - 13 * hands * len(totals))


def test_cards_that_add_up_are_not_doubted():
    assert doubted(150, 162, 200, 112) == []


def test_the_card_that_explains_the_difference_is_pointed_at():
    assert doubted(150, 162, 135, 159) == [Doubt(3, WhyDoubted.DIGITS_SWAPPED, 306)]
    assert doubted(150, 162, 53, 159) == [Doubt(3, WhyDoubted.FAR_FROM_AVERAGE, 306)]
    assert doubted(150, 162, 513, 159) == [Doubt(3, WhyDoubted.IMPOSSIBLE, 306)]
    assert doubted(150.5, 162, 153, 159) == [Doubt(1, WhyDoubted.WRONG_HALF, 300)]
    assert doubted(150, 172, 153, 159) == [Doubt(2, WhyDoubted.LIKELIEST, 324)]
    assert doubted(150, 163, 153, 159) == []


def test_an_impossible_card_is_pointed_at_before_the_rest_are_in():
    assert doubts([Claim(7, 400, 12, 0)], None) == [Doubt(7, WhyDoubted.IMPOSSIBLE)]
