"""What holds for every deal and every rubber, under every rule set."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorepad.whist.deal import TRICKS, Call, Honours, Misdeal, Played
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import RULE_SETS
from scorepad.whist.scoring import Why, score_deal
from scorepad.whist.seats import BySide, Side

RUBBER_VALUES = {"short": (1, 8), "short-no-honours": (1, 8), "long": (1, 5), "american": (1, 7)}

pytestmark = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))


def scores(rules):
    return st.builds(BySide, *[st.integers(0, rules.game_at - 1)] * 2)


def played_deals(rules):
    revokes = st.just(()) | st.lists(st.sampled_from(rules.penalties), max_size=3).map(tuple)
    honours = st.sampled_from([None, *Honours])
    return st.builds(Played, st.integers(0, TRICKS), honours, st.builds(BySide, revokes, revokes))


def rubbers(rules):
    others = [Misdeal(), *(Call(honours) for honours in Honours if rules.call_at)]
    deal = played_deals(rules)
    return st.lists(
        st.one_of(deal, deal.map(without_revokes), st.sampled_from(others)), max_size=12
    )


def without_revokes(deal):
    return Played(deal.ns_tricks, deal.honours)


def swapped(pair):
    return BySide(pair.ew, pair.ns)


def mirrored(deal):
    if isinstance(deal, Misdeal):
        return deal
    honours = deal.honours and Honours.from_ns_cards(deal.honours.held.ew)
    if isinstance(deal, Call):
        return Call(honours)
    return Played(deal.tricks.ew, honours, swapped(deal.revokes))


@given(data=st.data())
def test_a_deal_favours_neither_side_nor_any_order_of_revokes(rules, data):
    before, deal = data.draw(scores(rules)), data.draw(played_deals(rules))
    after = score_deal(before, deal, rules).after
    assert score_deal(swapped(before), mirrored(deal), rules).after == swapped(after)
    backwards = replace(deal, revokes=deal.revokes.map(lambda claims: claims[::-1]))
    assert score_deal(before, backwards, rules).after == after


@given(data=st.data())
def test_no_score_passes_game_and_revokers_never_reach_it(rules, data):
    deal = data.draw(played_deals(rules))
    for ns in range(rules.game_at):
        for ew in range(rules.game_at):
            after = score_deal(BySide(ns, ew), deal, rules).after
            assert 0 <= min(after) < rules.game_at >= max(after)
            assert all(after[side] < rules.game_at for side in Side if deal.revokes[side])


@given(data=st.data())
def test_the_reasons_account_for_every_point(rules, data):
    before = data.draw(scores(rules))
    result = score_deal(before, data.draw(played_deals(rules)), rules)
    for side in Side:
        won = result.trick_points(side) + result.honour_points(side)
        claimed = result.points_from(side.other, Why.REVOKE_ADD)
        lost = result.points_from(side, Why.REVOKE_DEDUCT)
        assert result.after[side] == before[side] + won + claimed - lost


@given(data=st.data())
def test_mirroring_the_sides_mirrors_the_rubber(rules, data):
    deals = data.draw(rubbers(rules))
    score, mirror = score_rubber(deals, rules), score_rubber(map(mirrored, deals), rules)
    assert [swapped(r.after) for r in mirror.results] == [r.after for r in score.results]
    assert [game.value for game in mirror.games] == [game.value for game in score.games]
    assert (mirror.winner and mirror.winner.other, mirror.value) == (score.winner, score.value)


@given(data=st.data())
def test_a_won_rubber_has_a_value_in_range_that_later_deals_do_not_change(rules, data):
    slams = [Played(data.draw(st.sampled_from([0, TRICKS])))] * 4
    deals = data.draw(rubbers(rules)) + slams
    score = score_rubber(deals, rules)
    lowest, highest = RUBBER_VALUES[rules.name]
    assert lowest <= score.value <= highest
    assert score.games_won[score.winner] == rules.games_to_win > score.games_won[score.winner.other]
    assert score_rubber(deals[: len(score.results)], rules) == score
