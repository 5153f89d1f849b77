import pytest

from scorepad.whist.game import score_game
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS
from scorepad.whist.seats import BySide
from tests.support.play import deals
from tests.whist.notation import from_paper, points


def game_scores(score):
    return " ".join(f"{game.points.ns}-{game.points.ew}" for game in score.games)


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        (SHORT, [3, 2, 2, 1, 1]),
        (SHORT_NO_HONOURS, [3, 2, 2, 1, 1]),
        (LONG, [2, 2, 2, 2, 2, 1, 1, 1, 1, 1]),
        (AMERICAN, [7, 6, 5, 4, 3, 2, 1]),
    ],
)
def test_a_game_is_worth_less_the_further_the_losers_got(rules, values):
    finals = [BySide(losers, rules.game_at) for losers in range(rules.game_at)]
    assert [score_game(1, final, range(1), rules).value for final in finals] == values


@pytest.mark.parametrize(
    ("rules", "played", "games", "winner", "value"),
    [
        (SHORT, "11 13", "5-0 5-0", "ns", 8),
        (SHORT, "4 11 2 3 11", "5-3 0-5 5-4", "ns", 1),
        (SHORT, "3 11 7 2 11", "5-4 1-5 5-0", "ns", 4),
        (SHORT, "11 0 8 0", "5-0 0-5 2-5", "ew", 4),
        (SHORT_NO_HONOURS, "9+ns4 8 6 11", "5-0 5-1", "ns", 7),
        (LONG, "13 13 12+ns4", "10-0 10-0", "ns", 5),
        (LONG, "2 13 13 0 0 2 10+ns4 call+ns3", "10-5 0-10 10-5", "ns", 1),
        (AMERICAN, "8 0", "2-7", "ew", 5),
        (SHORT, "", "", None, None),
        (SHORT, "13", "5-0", None, None),
        (SHORT, "13 0 misdeal 9", "5-0 0-5 3-0", None, None),
    ],
)
def test_who_wins_a_rubber_and_what_it_is_worth(rules, played, games, winner, value):
    score = score_rubber(deals(played), rules)
    assert (game_scores(score), score.winner, score.value) == (games, winner, value)


def test_points_over_game_are_not_carried_on():
    score = score_rubber(deals("10 13"), SHORT)
    assert (score.points, score.games_won) == (points("0-0"), BySide(1, 0))


def test_no_third_game_is_played_at_two_games_to_none():
    score = score_rubber(deals("13 13 0 0"), SHORT)
    assert (len(score.results), game_scores(score), score.value) == (2, "5-0 5-0", 8)


def test_each_game_knows_its_deals():
    games = score_rubber(deals("9 8 misdeal 0 7"), SHORT).games
    assert [(game.number, list(game.deals), game.winner) for game in games] == [
        (1, [0, 1], "ns"),
        (2, [2, 3], "ew"),
        (3, [4], None),
    ]


@pytest.mark.parametrize(
    ("paper", "played", "games", "value"),
    [
        ("3-1", "8", "5-1", None),
        ("4-0", "6+ns4", "4-1", None),
        ("5-2 3-4", "8", "5-2 5-4", 5),
        ("5-3 0-5 0-4", "11", "5-3 0-5 5-4", 1),
        ("5-0 5-0 0-0", "0", "5-0 5-0", 8),
    ],
)
def test_a_rubber_is_taken_up_from_paper(paper, played, games, value):
    score = score_rubber([from_paper(paper), *deals(played)], SHORT)
    assert (game_scores(score), score.value) == (games, value)
