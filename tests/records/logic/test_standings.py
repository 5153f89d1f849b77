import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorepad.records.logic.standings import standings
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS
from tests.support.games import WITH_TRUMPS
from tests.support.records import rubber


def record(name, *rubbers):
    table = standings(rubbers)
    return next(r for r in table.players + table.partnerships if r.name == name)


def test_a_player_keeps_her_record_across_seats_and_partners():
    anna = record("Anna", rubber("13 13"), rubber("9 0 13 13", "Bo Anna Calle David"))
    assert (anna.rubbers_won, anna.rubbers_lost) == (1, 1)
    assert (anna.games_won, anna.games_lost) == (3, 2)
    assert anna.net == 8 - (3 + 3 + 2 - 1)


def test_a_partnership_is_the_same_in_any_seats():
    pair = record("Anna & Calle", rubber("13 13"), rubber("0 0", "Bo Calle David Anna"))
    assert (pair.rubbers_won, pair.net) == (2, 16)


def test_the_best_come_first_and_level_players_share_a_rank():
    table = standings([rubber("0 0"), rubber("13 13", "Bo Anna Calle David")])
    assert [(r.rank, r.name, r.net) for r in table.players] == [
        (1, "Bo", 16),
        (2, "Calle", 0),
        (2, "David", 0),
        (4, "Anna", -16),
    ]


def test_an_unfinished_rubber_gives_its_games_but_no_rubber_points():
    anna = record("Anna", rubber("13 8"))
    assert (anna.games_won, anna.trick_points, anna.rubbers_won, anna.net) == (1, 7, 0, 0)


def test_a_struck_rubber_counts_nowhere():
    table = standings([rubber("13 13", struck=True)])
    assert (table.players, table.partnerships) == ([], [])


def test_only_a_lost_rubber_ends_a_run():
    won, lost, unfinished = rubber("13 13"), rubber("0 0"), rubber("0")
    sat_out = rubber("0 0", "Eva Bo Calle David")
    assert record("Anna", won, lost, won, unfinished, won, sat_out, won, lost).longest_run == 3


@pytest.mark.parametrize(
    ("rules", "words", "trebles"),
    [
        (SHORT, "13 6 13", 1),
        (SHORT_NO_HONOURS, "13 13", 2),
        (LONG, "13 13 13 13", 0),
        (AMERICAN, "3 13", 0),  # 7–4 is worth three
    ],
)
def test_only_short_whist_has_trebles(rules, words, trebles):
    assert record("Anna", rubber(words, rules=rules)).trebles == trebles


@pytest.mark.parametrize(
    ("rules", "words", "tricks", "honours"),
    [
        (SHORT, "8+ns3", 2, 2),
        (SHORT, "10 6+ns4", 4, 0),  # began at four
        (SHORT, "13+ns4", 5, 0),  # nothing is carried past game
        (SHORT, "misdeal 6+ew:add", 0, 0),  # a penalty is neither
        (SHORT, "13 13 9+ns3", 10, 0),  # played after the rubber was won
        (LONG, "13 7 call+ns3", 8, 2),
    ],
)
def test_points_are_those_that_counted(rules, words, tricks, honours):
    anna = record("Anna", rubber(words, rules=rules))
    assert (anna.trick_points, anna.honour_points) == (tricks, honours)


any_rubber = st.builds(
    rubber,
    st.lists(st.integers(0, 13).map(str), max_size=12).map(" ".join),
    st.permutations(["Anna", "Bo", "Calle", "David", "Eva"]).map(lambda n: " ".join(n[:4])),
    rules=st.sampled_from(list(WITH_TRUMPS.values())),
)


@given(st.lists(any_rubber, max_size=6))
def test_what_one_side_wins_the_other_loses(rubbers):
    table = standings(rubbers)
    for records in (table.players, table.partnerships):
        assert sum(r.net for r in records) == 0
        assert sum(r.rubbers_won - r.rubbers_lost for r in records) == 0
        assert sum(r.games_won - r.games_lost for r in records) == 0
