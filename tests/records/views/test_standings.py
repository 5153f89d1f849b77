from datetime import date

import pytest

pytestmark = pytest.mark.usefixtures("clock")


def test_a_season_has_one_chart_and_an_evening_has_none(club, phone, viewing):
    def lines(query):
        page = phone.open(f"{viewing}/standings?{query}")
        return [len(chart.select("polyline")) for chart in page.html.select("svg[role=img]")]

    club.play_rubber("13 13", evening=date(2024, 3, 7))
    club.play_rubber("0 0")
    club.play_rubber("0 0")
    assert [lines(f"period={each}") for each in ("tonight", "2025", "all")] == [[], [], [4]]


def test_a_year_and_all_time_are_one_tap_away(club, phone, viewing):
    for evening in (date(2022, 12, 31), date(2025, 1, 1), date(2025, 4, 3)):
        club.play_rubber("13 13", evening=evening)
    tonight = phone.open(f"{viewing}/standings")
    assert "Anna +8" in tonight.text
    assert "Anna +24" in tonight.follow("All time").text
    year = phone.open(f"{viewing}/standings?period=2025")
    assert "Anna +16" in year.text
    assert "Anna +8" in year.follow("2022").text


def test_next_week_it_is_no_longer_called_tonight(clock, club, phone, viewing):
    club.play("13 13")
    assert phone.open(f"{viewing}/standings").words(".periods [aria-current]") == "Tonight"
    clock.advance(days=7)
    page = phone.open(f"{viewing}/standings")
    assert page.words(".periods [aria-current]") == "Latest evening"
    assert "Anna +8" in page.text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("period=soon", 404),
        ("period=0", 404),
        ("period=" + "9" * 30, 404),
        ("evening=2025-02-30", 404),
        ("evening=0001-01-01", 200),
        ("period=9999", 200),
    ],
)
def test_an_odd_period_is_no_fault(phone, viewing, query, status):
    assert phone.open(f"{viewing}/standings?{query}").status == status
