"""House rules and Nordic whist: their text, and what they score."""

import re
from pathlib import Path

import pytest

import scorepad
from scorepad.whist.deal import LOVE_ALL, Impossible, Opening, WhyImpossible, check_deal
from scorepad.whist.house import BadRules, WhyBadRules, read_rules
from scorepad.whist.nordic import Bid, leader_after
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import GAMES
from scorepad.whist.scoring import score_deal
from scorepad.whist.seats import BySide, Seat
from tests.support.play import deal, deals
from tests.support.records import rubber


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("  Short  HONOURS=half game=07", "short game=7 honours=half"),
        ("short game=5 games=2 trumps=turned", "short"),
        ("short honours=none", "short-no-honours"),
        ("short-no-honours game=7", "short game=7 honours=none"),
        ("short-no-honours honours=full", "short"),
        ("short games=1 bonus=0", "short games=1"),
        ("short trumps=n", "short honours=none trumps=n"),
        ("american games=2", "american games=2 bonus=0"),
        ("minnesota lost=2 low_points=subtract", "minnesota lost=2"),
    ],
)
def test_rules_that_mean_the_same_have_one_name(text, name):
    assert read_rules(text) is read_rules(name)
    assert read_rules(text).name == name


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_game_without_settings_is_itself(game):
    assert read_rules(game.name) is game


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "UNKNOWN_GAME"),
        ("bridge", "UNKNOWN_GAME"),
        ("short slam=5", "UNKNOWN_SETTING"),
        ("short game=6 game=7", "SETTING_TWICE"),
        ("swedish honours=half", "NOT_IN_THIS_GAME"),
        ("short low=2", "NOT_IN_THIS_GAME"),
        *((f"short {bad}", "BAD_VALUE") for bad in ("game=2", "game=101", "game", "game=²")),
        *((f"short {bad}", "BAD_VALUE") for bad in ("deals=0", "trumps=hx", "trumps=", "games=4")),
        *((f"short deals=12 {bad}", "NEEDS_A_TARGET") for bad in ("game=5", "games=1", "bonus=0")),
        ("short games=1 bonus=2", "BONUS_WITHOUT_RUBBER"),
        ("american bonus=1", "BONUS_WITHOUT_RUBBER"),
        ("short trumps=nn honours=half", "HONOURS_WITHOUT_TRUMPS"),
    ],
)
def test_an_impossible_mix_is_named(text, why):
    with pytest.raises(BadRules) as raised:
        read_rules(text)
    assert raised.value.why is WhyBadRules[why]


@pytest.mark.parametrize(
    ("rules", "before", "played", "after"),
    [
        ("short game=7", (4, 0), "6+ns4", (7, 1)),
        ("short game=7", (6, 0), "6+ns4", (6, 1)),
        ("short game=7", (0, 4), "0+ew:add", (3, 6)),
        ("short honours=half", (0, 0), "8+ew3", (2, 1)),
        ("short honours=half", (0, 0), "7+ns4", (3, 0)),
        ("short deals=12", (4, 9), "13+ew4", (11, 13)),
        ("short deals=open", (2, 9), "13+ns:deduct", (7, 9)),
        ("long game=7", (5, 0), "call+ns3", (7, 0)),
        ("swedish", (0, 0), "9+ns", (3, 0)),
        ("swedish", (0, 0), "5+ns", (0, 4)),
        ("swedish", (0, 0), "4+low", (3, 0)),
        ("swedish", (12, 0), "13+ns", (19, 0)),
        ("swedish", (0, 0), "9+ns+ns:take", (0, 2)),
        ("swedish", (0, 0), "5+low+ns:take", (0, 2)),
        ("swedish", (0, 0), "12+low+ns:take", (0, 7)),
        ("swedish", (0, 0), "8+ew+ns:take+ew:take", (4, 0)),
        ("norwegian", (0, 0), "3+ew", (0, 16)),
        ("norwegian", (0, 0), "7+ew", (8, 0)),
        ("norwegian low=4", (0, 0), "9+low", (0, 12)),
        ("minnesota", (0, 0), "9+low", (-3, 0)),
        ("minnesota lost=2", (0, 0), "9+ew", (6, 0)),
        ("minnesota low_points=add", (0, 0), "9+low", (0, 3)),
    ],
)
def test_a_deal(rules, before, played, after):
    assert score_deal(BySide(*before), deal(played), read_rules(rules)).after == BySide(*after)


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        ("short game=7", (3, 2, 2, 2, 1, 1, 1)),
        ("short game=6", (3, 2, 2, 1, 1, 1)),
        ("long game=7", (2, 2, 2, 2, 1, 1, 1)),
        ("american game=4", (4, 3, 2, 1)),
    ],
)
def test_a_games_value_follows_the_target(rules, values):
    assert read_rules(rules).game_values == values


@pytest.mark.parametrize(
    ("rules", "played", "winner", "value", "is_over"),
    [
        ("short games=1", "13", "ns", 3, True),
        ("short games=3 bonus=5", "13 0 13 0 13", "ns", 3 + 5, True),
        ("short bonus=0", "3 13 0 3 13", "ns", -1, True),
        ("short deals=2", "9 misdeal again", None, None, False),
        ("short deals=2", "9 misdeal 5 13", "ns", 1, True),
        ("short deals=2", "9 4", None, 0, True),
        ("short deals=open", "misdeal", None, None, False),
        ("short deals=open", "13 9 9", "ns", 13, False),
        ("short deals=3 trumps=hn", "7+ns4 misdeal 7+ns4 7+ns4", "ns", 11, True),
        ("minnesota", "9+low 0+ew 0+ew", "ew", 17, True),
        ("norwegian deals=1", "0+ns", "ew", 56, True),
    ],
)
def test_a_result(rules, played, winner, value, is_over):
    score = score_rubber(deals(played), read_rules(rules))
    assert (score.winner, score.value, score.is_over) == (winner, value, is_over)


def test_the_order_of_trumps_runs_on_through_games_and_waits_for_a_misdeal():
    played = rubber("13 misdeal 7 7 again 7", rules=read_rules("short trumps=hnc"))
    trumps = [line.trump or line.no_trumps for line in played.lines]
    assert trumps == ["hearts", False, True, "clubs", False, "hearts"]
    assert played.trump_in_hand is None


def test_deals_from_paper_count_towards_the_end():
    paper, rules = Opening((), BySide(20, 17), deals=11), read_rules("short deals=12")
    assert not score_rubber([paper], rules).is_over
    assert score_rubber([paper, deal("4")], rules).points == BySide(20, 20)


@pytest.mark.parametrize(
    ("rules", "entered", "why"),
    [
        ("swedish", deal("9"), "CONTRACT_MISSING"),
        ("short", deal("9+low"), "CONTRACT_NOT_IN_RULES"),
        ("swedish", deal("9+ns+ns3"), "HONOURS_NOT_IN_RULES"),
        ("swedish", deal("9+ns+ns:add"), "PENALTY_NOT_IN_RULES"),
        ("long honours=half", deal("call+ns3"), "CALL_NOT_IN_RULES"),
        ("swedish", Opening((), BySide(-1, 3)), "OPENING_POINTS_OUT_OF_RANGE"),
        ("short deals=4", Opening((), BySide(9, 3), 5), "OPENING_DEALS_OUT_OF_RANGE"),
        ("short deals=open", Opening((BySide(5, 0),), LOVE_ALL), "OPENING_GAME_NOT_IN_RULES"),
    ],
)
def test_what_the_rules_do_not_have(rules, entered, why):
    with pytest.raises(Impossible) as raised:
        check_deal(entered, read_rules(rules), first=True)
    assert raised.value.flaw is WhyImpossible[why]


def test_who_leads():
    assert leader_after(Bid.SOUTH, dealer=Seat.NORTH) is Seat.EAST
    assert leader_after(Bid.NORTH, dealer=Seat.NORTH) is Seat.WEST
    assert leader_after(Bid.LOW, dealer=Seat.WEST) is Seat.NORTH


def test_nothing_outside_the_rules_tests_a_deals_class():
    kinds, package = "(Played|Misdeal|Call|Opening)", Path(scorepad.__file__).parent
    testing = re.compile(rf"isinstance\([^)]*\b{kinds}\b|case {kinds}\(")
    outside = (path for path in package.rglob("*.py") if path.parent.name != "whist")
    assert [p.name for p in outside if testing.search(p.read_text(encoding="utf-8"))] == []
