import pytest

from scorepad.drives.rules.movement import Finished, Movement, Seating, after_moving, choose_movers
from scorepad.whist.seats import BySeat, Seat, Side


def play(movement, tables, winners, staying=()):
    """The next hand's tables. `winners` has a word for each table."""
    done = [
        Finished(table, choose_movers(movement, table, Side(side), staying))
        for table, side in zip(tables, winners.split(), strict=True)
    ]
    return [
        after_moving(movement, here, done[at - 1], done[(at + 1) % len(done)])
        for at, here in enumerate(done)
    ]


def start(tables):
    return [Seating(BySeat(*range(first, first + 4))) for first in range(1, 4 * tables, 4)]


def cards(tables):
    return [tuple(table.cards) for table in tables]


@pytest.mark.parametrize(
    ("movement", "expected"),
    [
        (Movement.WINNERS, [(4, 2, 9, 8), (5, 1, 11, 7), (12, 10, 6, 3)]),
        (Movement.LOSERS, [(1, 10, 7, 3), (8, 6, 2, 12), (9, 5, 4, 11)]),
        (Movement.PAIRS, [(9, 2, 11, 4), (5, 1, 7, 3), (6, 10, 8, 12)]),
        (Movement.COMPASS, [(1, 10, 3, 12), (5, 2, 7, 4), (9, 6, 11, 8)]),
    ],
)
def test_each_movement_at_three_tables(movement, expected):
    assert cards(play(movement, start(3), "ns ew ns")) == expected


def test_at_one_table_the_partners_change():
    assert cards(play(Movement.WINNERS, start(1), "ns")) == [(4, 2, 1, 3)]


@pytest.mark.parametrize("movement", [Movement.WINNERS, Movement.LOSERS])
def test_a_player_keeps_one_direction_all_evening(movement):
    tables = start(3)
    for winners in ("ns ew ns", "ew ew ns", "ns ns ns", "ew ns ew"):
        tables = play(movement, tables, winners)
        ups = {table.cards[seat] for table in tables for seat in table.ups}
        assert ups == {1, 2, 5, 6, 9, 10}


@pytest.mark.parametrize("movement", Movement)
@pytest.mark.parametrize("staying", [{1}, {2}, {4}, {1, 3}, {2, 4}])
def test_whoever_stays_keeps_the_table_and_meets_new_people(movement, staying):
    tables, met = start(3), set()
    for winners in ("ns ew ns", "ew ew ns", "ns ns ns", "ew ns ew"):
        tables = play(movement, tables, winners, staying)
        assert staying <= set(tables[0].cards)
        assert sorted(card for table in cards(tables) for card in table) == list(range(1, 13))
        met |= set(tables[0].cards)
    assert len(met) >= 6


def test_two_opponents_can_both_stay():
    assert set(choose_movers(Movement.WINNERS, start(1)[0], Side.NS, {1, 2})) == {
        Seat.SOUTH,
        Seat.WEST,
    }


def test_those_who_stay_are_known_before_the_neighbours_report():
    here = Finished(start(1)[0], choose_movers(Movement.WINNERS, start(1)[0], Side.NS))
    assert tuple(after_moving(Movement.WINNERS, here, None, None).cards) == (4, 2, 0, 0)
