from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from scorepad.records.logic.evening import ending, who_wins
from scorepad.records.logic.standings import standings

DAY = date(2019, 3, 7)


def ended(club, *past, **settings):
    for words in past:
        club.add_past(DAY, words)
    results = club.results()
    return ending(replace(club.pad, **settings), results, standings(results))


def test_an_evening_is_settled_at_the_stake_that_held_then(club):
    stakes = {"stake": Decimal(5), "earlier_stakes": ((DAY, Decimal(2)),)}
    found = ended(club, "Anna Calle Bo David 7", **stakes)
    assert (found.stake, found.payments) == (2, ["Bo pays Anna 14", "David pays Calle 14"])
    assert "Anna & Calle beat Bo & David (7 rubber points)\n\n1. Anna +7" in found.text


@pytest.mark.parametrize(
    ("totals", "reason"),
    [("Anna=9 Bo=4", "do not add up to zero"), ("Anna=0 Bo=0", "Nobody owes anything.")],
)
def test_an_evening_without_payments_says_why(club, totals, reason):
    found = ended(club, totals, stake=Decimal(1))
    (said,) = found.payments
    assert reason in said


@pytest.mark.parametrize(
    ("totals", "sentence"),
    [
        ("Anna=9 Bo=4", "Anna wins the evening, with 9 rubber points."),
        ("Anna=2 Bo=2 Eva=-4", "Anna and Bo win the evening together, with 2 rubber points each."),
        ("Anna=0 Bo=0", "The evening ends level."),
    ],
)
def test_totals_alone_name_a_winner(club, totals, sentence):
    club.add_past(DAY, totals)
    assert who_wins(standings(club.results()), is_over=True) == sentence


def test_nobody_is_winning_before_a_rubber_is_finished(club):
    assert who_wins(standings([club.play("13")]), is_over=False) == ""
