from datetime import date

import pytest

from scorepad.records.logic.evening import league_totals

DAY = date(2019, 3, 7)


@pytest.mark.parametrize(
    ("totals", "sentence"),
    [
        ("Anna=9 Bo=4", "Anna wins the evening"),
        ("Anna=2 Bo=2 Eva=-4", "Anna and Bo win the evening"),
        ("Anna=0 Bo=0", "The evening ends level"),
    ],
)
def test_totals_alone_name_a_winner(club, totals, sentence):
    club.add_past(DAY, totals)
    assert league_totals(club.results())[0].who_wins(is_over=True) == sentence


def test_nobody_is_winning_before_a_rubber_is_finished(club):
    club.play("13")
    assert league_totals(club.results()) == []
