"""Each row is a score, a deal in the notation of tests.support.play, and the score after it."""

import pytest

from scorepad.whist.reasons import Why
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS
from scorepad.whist.scoring import score_deal
from scorepad.whist.seats import Side
from tests.support.play import deal
from tests.whist.notation import points


def cases(rules, table):
    return [
        pytest.param(rules, *row.split(), id=f"{rules.name}: {name}") for name, row in table.items()
    ]


TRICKS_AND_HONOURS = {
    "the odd trick is one point": "0-0 7 1-0",
    "eleven tricks are game": "0-0 11 5-0",
    "a slam earns no more and shuts out honours": "0-0 13+ew4 5-0",
    "no tricks at all is a valid count": "0-0 0 0-5",
    "two by tricks and two by honours": "0-0 8+ns3 4-0",
    "the losers' tricks count when honours win": "3-0 4+ns3 5-3",
    "the losers' honours do not count when tricks win": "3-0 8+ew4 5-0",
    "the odd trick from three is not game": "3-1 7 4-1",
    "reaching four within the deal does not bar honours": "3-0 7+ns3 5-0",
    "beginning at four bars honours": "4-0 6+ns4 4-1",
    "the other side being at four bars nothing": "4-0 6+ew3 4-3",
    "honours go to a side that lost the tricks": "0-0 6+ns4 4-1",
    "a misdeal scores nothing": "4-2 misdeal 4-2",
    "nor does one that is dealt again": "4-2 again 4-2",
}
REVOKES = {
    "a penalty that wins shuts out a slam with honours": "2-0 0+ew4+ew:add 5-0",
    "the revokers' tricks count before the winning honours": "0-0 5+ns3+ew:add 5-2",
    "taken tricks are counted afresh": "0-0 5+ew:take 2-0",
    "a deduction comes before the winning trick": "4-3 7+ew:deduct 5-0",
    "revokers stop at four": "0-3 4+ew3+ew:add 3-4",
    "revokers stop at four by honours too": "0-3 7+ew4+ew:add 4-4",
    "neither side wins when both revoke": "3-3 7+ns:add+ew:add 4-4",
    "both sides take tricks": "0-0 11+ns:take+ew:take 4-0",
    "two revokes get different penalties": "0-4 5+ew:take+ew:deduct 2-1",
    "two revokes get the same penalty": "0-0 0+ew:add+ew:add 5-0",
    "a deduction counts though another penalty wins": "2-3 6+ew:add+ew:deduct 5-0",
    "a deduction stops at nought": "0-1 5+ew:deduct 0-2",
    "a deduction does not lift the bar on honours": "0-4 7+ew4+ew:deduct 1-1",
    "revokers score honours": "0-0 7+ew3+ew:deduct 1-2",
}
WITHOUT_HONOURS = {
    "honours score nothing": "0-0 8+ns4 2-0",
    "game is five": "3-0 9 5-0",
    "a revoke costs three": "0-0 6+ew:add 3-1",
}
LONG_WHIST = {
    "five is not game": "0-0 13 7-0",
    "game is ten": "0-0 13+ns4 10-0",
    "honours count at four": "4-0 6+ns4 8-1",
    "honours count at eight, after the tricks": "8-0 4+ns3 10-3",
    "uncalled honours lose to tricks": "8-8 5+ns4 8-10",
    "beginning at nine bars honours": "9-0 6+ns4 9-1",
    "a call at eight wins at once": "8-9 call+ns3 10-9",
    "a call with four honours wins no more": "2-8 call+ew4 2-10",
    "a call at seven is void": "7-8 call+ns4 7-8",
    "a call at nine is void": "9-0 call+ns3 9-0",
    "revokers stop at nine": "0-8 2+ew:add 3-9",
    "three tricks are taken": "0-0 6+ew:take 3-0",
    "three points are deducted": "0-8 7+ew:deduct 1-5",
}
AMERICAN_WHIST = {
    "six is not game": "0-0 12 6-0",
    "game is seven": "6-2 9 7-2",
    "honours score nothing": "0-0 7+ew4 1-0",
    "a revoke costs two tricks": "0-0 5+ew:take 1-0",
    "revokers stop at six": "0-5 1+ew:take 0-6",
}


@pytest.mark.parametrize(
    ("rules", "before", "played", "after"),
    cases(SHORT, TRICKS_AND_HONOURS | REVOKES)
    + cases(SHORT_NO_HONOURS, WITHOUT_HONOURS)
    + cases(LONG, LONG_WHIST)
    + cases(AMERICAN, AMERICAN_WHIST),
)
def test_what_a_deal_scores(rules, before, played, after):
    assert score_deal(points(before), deal(played), rules).after == points(after)


@pytest.mark.parametrize(
    ("rules", "before", "played", "steps"),
    [
        (SHORT, "0-0", "8+ew3", "tricks honours"),
        (SHORT, "3-0", "8+ew4", "tricks honours_too_late"),
        (SHORT, "4-0", "6+ns4", "tricks honours_barred"),
        (AMERICAN, "0-0", "7+ns3", "tricks honours_not_played"),
        (SHORT, "2-0", "0+ew4+ew:add", "revoke_add tricks_too_late honours_too_late"),
        (SHORT, "0-3", "4+ew3+ew:add", "revoke_add tricks honours revokers_stop"),
        (SHORT, "0-3", "6+ew:add", "revoke_add tricks"),
        (SHORT, "0-3", "5+ew:deduct+ew:take", "revoke_take revoke_deduct tricks"),
        (LONG, "8-0", "call+ns3", "call"),
        (LONG, "7-0", "call+ns3", "call_not_due"),
        (SHORT, "0-0", "misdeal", "misdeal_passes"),
        (SHORT, "0-0", "again", "misdeal_dealt_again"),
    ],
)
def test_each_step_of_the_count_has_its_reason(rules, before, played, steps):
    reasons = score_deal(points(before), deal(played), rules).reasons
    assert [reason.why for reason in reasons] == steps.split()


def test_only_tricks_that_the_revokers_hold_can_be_taken():
    reasons = score_deal(points("0-0"), deal("9+ew:take+ew:take"), LONG).reasons
    assert [(reason.why, reason.count) for reason in reasons] == [
        (Why.REVOKE_TAKE, 3),
        (Why.REVOKE_TAKE, 1),
        (Why.TRICKS, 13),
    ]


def test_points_over_game_are_credited_to_neither_tricks_nor_honours():
    result = score_deal(points("2-0"), deal("8+ns4"), SHORT)
    assert (result.trick_points(Side.NS), result.honour_points(Side.NS)) == (2, 1)
