from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorepad.pad.logic.payments import MOST_SEARCHED, fewest_payments


def balances(points):
    return {f"player {number}": net for number, net in enumerate(points)}


def assert_settles(payments, owed):
    received = Counter()
    for payment in payments:
        assert payment.points > 0
        assert owed[payment.payer] < 0 < owed[payment.payee]
        received[payment.payer] -= payment.points
        received[payment.payee] += payment.points
    assert {name: received[name] for name in owed} == owed


def fewest_by_trying_every_way(points):
    points = [net for net in points if net]
    if not points:
        return 0
    first, *rest = points
    return 1 + min(
        fewest_by_trying_every_way([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
        if other * first < 0
    )


@pytest.mark.parametrize(
    ("points", "count"),
    [
        ([0, 0, 0, 0], 0),
        ([7, -7, 7, -7], 2),
        ([9, -3, -3, -3], 3),
        # Letting the biggest loser pay the biggest winner takes five.
        ([9, 8, -5, -4, -6, -2], 4),
    ],
)
def test_an_evening_is_settled_in_so_many_payments(points, count):
    payments = fewest_payments(balances(points))
    assert len(payments) == count
    assert_settles(payments, balances(points))


@given(st.lists(st.integers(-12, 12), min_size=3, max_size=7))
def test_no_other_way_takes_fewer_payments(points):
    points = [*points, -sum(points)]
    payments = fewest_payments(balances(points))
    assert_settles(payments, balances(points))
    assert len(payments) == fewest_by_trying_every_way(points)


@pytest.mark.parametrize("players", [MOST_SEARCHED, 200])
def test_a_whole_club_is_settled_too(players):
    points = [*range(1, players), -sum(range(players))]
    payments = fewest_payments(balances(points))
    assert_settles(payments, balances(points))
    assert len(payments) == players - 1
