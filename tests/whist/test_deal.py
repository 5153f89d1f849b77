from itertools import accumulate

import pytest

from scorepad.whist.deal import (
    Honours,
    Impossible,
    Opening,
    Played,
    WhyImpossible,
    check_deal,
    next_dealer,
)
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS
from scorepad.whist.seats import Seat
from tests.support.play import deal, deals
from tests.whist.notation import from_paper


def flaw_in(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except Impossible as impossible:
        return impossible.flaw
    return None


@pytest.mark.parametrize(
    ("played", "dealers"),
    [
        ("7 13 0 7", "north east south west north"),
        ("misdeal 7", "north east south"),
        ("again again 7", "north north north east"),
        ("call+ns3", "north east"),
    ],
)
def test_the_deal_passes_left_unless_it_is_dealt_again(played, dealers):
    assert list(accumulate(deals(played), next_dealer, initial=Seat.NORTH)) == dealers.split()


def test_a_score_from_paper_does_not_move_the_deal():
    assert next_dealer(Seat.WEST, Opening()) is Seat.WEST


@pytest.mark.parametrize(
    ("ns_cards", "side", "points"), [(0, "ew", 4), (1, "ew", 2), (3, "ns", 2), (4, "ns", 4)]
)
def test_three_honours_are_worth_two_and_four_are_worth_four(ns_cards, side, points):
    honours = Honours.from_ns_cards(ns_cards)
    assert (honours.side, honours.points) == (side, points)
    assert tuple(honours.held) == (ns_cards, 4 - ns_cards)


def test_two_honours_each_are_none():
    assert Honours.from_ns_cards(2) is None


@pytest.mark.parametrize(
    ("make", "count", "flaw"),
    [
        (Played, -1, WhyImpossible.TRICKS_OUT_OF_RANGE),
        (Played, 0, None),
        (Played, 13, None),
        (Played, 14, WhyImpossible.TRICKS_OUT_OF_RANGE),
        (Honours.from_ns_cards, -1, WhyImpossible.HONOURS_OUT_OF_RANGE),
        (Honours.from_ns_cards, 5, WhyImpossible.HONOURS_OUT_OF_RANGE),
    ],
)
def test_a_count_that_cannot_exist_cannot_be_made(make, count, flaw):
    assert flaw_in(make, count) is flaw


@pytest.mark.parametrize(
    ("rules", "played", "flaw"),
    [
        (SHORT, "7+ns:take+ns:deduct+ew:add", None),
        (LONG, "7+ns:take+ns:deduct+ew:add", None),
        (AMERICAN, "7+ns:take", None),
        (AMERICAN, "7+ns:add", WhyImpossible.PENALTY_NOT_IN_RULES),
        (AMERICAN, "7+ew:deduct", WhyImpossible.PENALTY_NOT_IN_RULES),
        (LONG, "call+ew3", None),
        (SHORT, "call+ew3", WhyImpossible.CALL_NOT_IN_RULES),
        (SHORT_NO_HONOURS, "call+ew3", WhyImpossible.CALL_NOT_IN_RULES),
        (AMERICAN, "call+ew3", WhyImpossible.CALL_NOT_IN_RULES),
    ],
)
def test_a_deal_must_exist_under_its_rules(rules, played, flaw):
    assert flaw_in(check_deal, deal(played), rules, first=False) is flaw


@pytest.mark.parametrize(
    ("rules", "scores", "flaw"),
    [
        (SHORT, "5-0 4-5 4-4", None),
        (SHORT, "5-0 5-1 0-0", None),
        (LONG, "10-9 9-5", None),
        (SHORT, "5-0", WhyImpossible.OPENING_POINTS_OUT_OF_RANGE),
        (SHORT, "4-3 0-0", WhyImpossible.OPENING_GAME_NOT_WON),
        (SHORT, "5-5 0-0", WhyImpossible.OPENING_GAME_NOT_WON),
        (SHORT, "6-2 0-0", WhyImpossible.OPENING_GAME_NOT_WON),
        (SHORT, "5--1 0-0", WhyImpossible.OPENING_GAME_NOT_WON),
        (SHORT, "0--1", WhyImpossible.OPENING_POINTS_OUT_OF_RANGE),
        (SHORT, "5-0 5-1 1-0", WhyImpossible.OPENING_AFTER_RUBBER_WON),
        (SHORT, "5-0 5-1 0-5 0-0", WhyImpossible.OPENING_AFTER_RUBBER_WON),
        (AMERICAN, "7-3 2-0", WhyImpossible.OPENING_AFTER_RUBBER_WON),
    ],
)
def test_a_score_from_paper_must_be_one_that_play_can_reach(rules, scores, flaw):
    assert flaw_in(check_deal, from_paper(scores), rules, first=True) is flaw


def test_a_score_from_paper_comes_first():
    assert (
        flaw_in(check_deal, from_paper("1-0"), SHORT, first=False)
        is WhyImpossible.OPENING_NOT_FIRST
    )
