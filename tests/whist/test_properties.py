"""What holds for every deal and every rubber, in every game and with any of its settings."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.whist.deal import LOVE_ALL, TRICKS, Call, Honours, Misdeal, check_deal, parts
from scorepad.whist.house import read_rules, settings_of, with_settings
from scorepad.whist.reasons import Why
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import GAMES, Contract
from scorepad.whist.scoring import keyed_deals, score_deal
from scorepad.whist.seats import BySide, Side
from tests.support.games import any_settings
from tests.support.sweeps import few_and_many

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def for_any_data(check):
    @few_and_many("examples", 10, 40)
    def test(game, examples):
        settings(max_examples=examples)(given(data=st.data())(check))(game=game)

    return test


def scores(rules):
    least = -9 if rules.may_go_negative else 0
    return st.builds(BySide, *[st.integers(least, (rules.game_at or 99) - 1)] * 2)


def played_deals(rules):
    revokes = st.just(()) | st.lists(st.sampled_from(rules.penalties), max_size=3).map(tuple)
    return st.builds(
        replace,
        st.sampled_from(keyed_deals(rules)),
        honours=st.sampled_from([None, *Honours] if rules.has_trumps else [None]),
        revokes=st.builds(BySide, revokes, revokes),
    )


def rubbers(rules):
    others = [Misdeal(), *(Call(honours) for honours in Honours if rules.call_at)]
    deal = played_deals(rules)
    return st.lists(
        st.one_of(deal, deal.map(without_revokes), st.sampled_from(others)), max_size=12
    )


def without_revokes(deal):
    return replace(deal, revokes=BySide((), ()))


def swapped(pair):
    return BySide(pair.ew, pair.ns)


def mirrored(deal):
    told = parts(deal)
    if told.honours:
        deal = replace(deal, honours=Honours.from_ns_cards(told.honours.held.ew))
    if told.contract and told.contract.bidder:
        deal = replace(deal, contract=Contract(told.contract.bidder.other))
    if told.tricks:
        deal = replace(deal, ns_tricks=told.tricks.ew, revokes=swapped(told.revokes))
    return deal


@for_any_data
def test_rules_read_back_from_their_name_and_from_their_settings(game, data):
    rules = data.draw(any_settings(game))
    assert read_rules(rules.name) is rules is with_settings(game, settings_of(rules))


@for_any_data
def test_a_deal_favours_neither_side_nor_any_order_of_revokes(game, data):
    rules = data.draw(any_settings(game))
    before, deal = data.draw(scores(rules)), data.draw(played_deals(rules))
    check_deal(deal, rules, first=False)
    after = score_deal(before, deal, rules).after
    assert score_deal(swapped(before), mirrored(deal), rules).after == swapped(after)
    backwards = replace(deal, revokes=deal.revokes.map(lambda claims: claims[::-1]))
    assert score_deal(before, backwards, rules).after == after


@for_any_data
def test_scores_keep_to_their_limits(game, data):
    rules = data.draw(any_settings(game))
    deal, target = data.draw(played_deals(rules)), rules.game_at
    near_the_ends = {0, 1, 2, *range(max(target - 7, 0), target)}
    for before in (BySide(ns, ew) for ns in near_the_ends for ew in near_the_ends):
        after = score_deal(before, deal, rules).after
        assert min(after) >= 0 or rules.may_go_negative
        assert min(after) < target or not target
        if rules.stops_at_game:
            assert max(after) <= target
            assert all(after[side] < target for side in Side if deal.revokes[side])


@for_any_data
def test_the_reasons_account_for_every_point(game, data):
    rules = data.draw(any_settings(game))
    before = data.draw(scores(rules))
    result = score_deal(before, data.draw(played_deals(rules)), rules)
    for side in Side:
        won = result.trick_points(side) + result.honour_points(side)
        claimed = result.points_from(side.other, Why.REVOKE_ADD)
        lost = result.points_from(side, Why.REVOKE_DEDUCT)
        assert result.after[side] == before[side] + won + claimed - lost


@for_any_data
def test_mirroring_the_sides_mirrors_the_rubber(game, data):
    rules = data.draw(any_settings(game))
    deals = data.draw(rubbers(rules))
    score, mirror = score_rubber(deals, rules), score_rubber(map(mirrored, deals), rules)
    assert [swapped(r.after) for r in mirror.results] == [r.after for r in score.results]
    assert [game.value for game in mirror.games] == [game.value for game in score.games]
    assert (mirror.winner and mirror.winner.other, mirror.value) == (score.winner, score.value)


@for_any_data
def test_play_comes_to_a_result_that_later_deals_do_not_change(game, data):
    rules = data.draw(any_settings(game))
    best = max(keyed_deals(rules), key=lambda deal: score_deal(LOVE_ALL, deal, rules).after.ns)
    deals = data.draw(rubbers(rules)) + [best] * 10 * TRICKS
    score = score_rubber(deals, rules)
    assert score.is_over != rules.is_open
    assert score_rubber(deals[: len(score.results)], rules) == score
    if rules.game_at:
        won = score.games_won
        assert won[score.winner] == rules.games_to_win > won[score.winner.other]
        assert score.value > 0 or won[score.winner.other]
    else:
        assert score.value == abs(score.points.ns - score.points.ew)
        assert bool(score.winner) == bool(score.value)
        assert rules.deals in (0, sum(parts(deal).dealt for deal in deals[: len(score.results)]))


@for_any_data
def test_a_game_as_it_comes_is_never_won_at_a_loss(game, data):
    best = max(keyed_deals(game), key=lambda deal: score_deal(LOVE_ALL, deal, game).after.ns)
    score = score_rubber(data.draw(rubbers(game)) + [best] * TRICKS, game)
    fullest = game.games_to_win * max(game.game_values, default=score.value) + game.rubber_bonus
    assert 1 <= score.value <= fullest
