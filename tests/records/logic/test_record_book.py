from datetime import date

import pytest

from scorepad.pad.logic.tallies import Behind, Tally, result_of
from scorepad.records.logic.career import career
from scorepad.records.logic.feats import biggest_comeback, feats, longest_run
from scorepad.records.logic.periods import Period, Span
from scorepad.records.logic.ranking import share_won
from scorepad.records.logic.standings import standings
from scorepad.web.words.figures import average_text, share_text
from tests.support.memory import Memory
from tests.support.records import THURSDAY, rubber

WON = result_of(rubber("13 13"))
DRAWN = WON._replace(id=2, points=(0,) * 4, tally=Tally(8, None, 0))


@pytest.mark.parametrize(
    ("day", "month", "label", "first", "last"),
    [
        ("2025-04-03", 1, "2025", "2025-01-01", "2025-12-31"),
        ("2025-08-31", 9, "2024/25", "2024-09-01", "2025-08-31"),
        ("2025-09-01", 9, "2025/26", "2025-09-01", "2026-08-31"),
        ("2000-02-29", 3, "1999/00", "1999-03-01", "2000-02-29"),
        ("0001-01-01", 9, "0/01", "0001-01-01", "0001-08-31"),
        ("9999-12-31", 9, "9999/00", "9999-09-01", "9999-12-31"),
    ],
)
def test_a_season_starts_in_any_month(day, month, label, first, last):
    season = Period(Span.YEAR, date.fromisoformat(day), month)
    assert (season.label, str(season.first), str(season.last)) == (label, first, last)


def test_a_draw_is_a_finished_rubber_that_ends_a_run():
    results = [WON, DRAWN, WON._replace(id=3)]
    table = standings(results)
    own = career(Memory.started().pad, WON.players[0], results, THURSDAY)
    for record in (table.players[0], table.partnerships[0], own.record):
        assert (record.rubbers_won, record.rubbers_lost, record.rubbers_drawn) == (2, 0, 1)
        assert (record.longest_run, share_text(share_won(record))) == (1, "67%")
    assert (table.unfinished, longest_run(results)) == (0, None)
    assert [points for _result, points in own.last_rubbers] == [8, 0, 8]


def test_a_draw_sets_no_record():
    assert feats([DRAWN]) == []


@pytest.mark.parametrize(
    ("words", "figure"),
    [
        ("4 13 13", "Won from 0–3"),
        ("0 7 3 13 13", "Won from 1 game down and 1–4"),
        ("0 13 13", "Won from 1 game down"),
    ],
)
def test_a_comeback_says_how_the_winners_stood(words, figure):
    assert biggest_comeback([WON, result_of(rubber(words))]).figure == figure


def test_a_score_below_zero_is_not_written_with_a_dash():
    result = WON._replace(tally=WON.tally._replace(behind=Behind(0, 9, -4)))
    assert biggest_comeback([result]).figure == "Won from −4 to 5"


@pytest.mark.parametrize(
    ("average", "text"), [(0.125, "+0.13"), (-0.5, "−0.50"), (-0.001, "0.00"), (None, "–")]
)
def test_an_average_has_its_sign_and_two_decimals(average, text):
    assert average_text(average) == text
