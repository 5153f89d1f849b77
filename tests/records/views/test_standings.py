from datetime import date

import pytest

pytestmark = pytest.mark.usefixtures("clock")


def test_the_evening_ends_with_its_result_and_who_pays_whom(club, phone, scoring, viewing):
    club.play_rubber("0 0", evening=date(2025, 3, 27))
    club.play_rubber("6 13 13")
    club.play_rubber("13 13", "Anna Calle Bo David")
    club.play_rubber("9")
    phone.open(f"{scoring}/settings").press("Save", stake="0,50")
    page = phone.open(f"{viewing}/standings")
    assert page.words(".payments") == (
        "Who pays whom At 0.50 a rubber point David pays Anna 7.50 Calle pays Bo 0.50"
    )
    assert page.html.select_one("#result-text").get_text().splitlines() == [
        "Thursday whist",
        "Thursday 3 April 2025",
        "",
        "Anna & Calle beat Bo & David, 5–1, 5–0 (7 rubber points)",
        "Anna & Bo beat Calle & David, 5–0, 5–0 (8 rubber points)",
        "Anna & Bo against Calle & David, 3–0 (Unfinished)",
        "",
        "1. Anna +15",
        "2. Bo +1",
        "3. Calle −1",
        "4. David −15",
        "",
        "David pays Anna 7.50",
        "Calle pays Bo 0.50",
    ]
    assert "1 rubber is unfinished" in page.text


def test_without_a_stake_nobody_pays(club, phone, viewing):
    club.play("13 13")
    assert "pays" not in phone.open(f"{viewing}/standings").text


def test_a_year_and_all_time_are_one_tap_away(club, phone, viewing):
    for evening in (date(2022, 12, 31), date(2025, 1, 1), date(2025, 4, 3)):
        club.play_rubber("13 13", evening=evening)
    tonight = phone.open(f"{viewing}/standings")
    assert "Anna +8" in tonight.text
    assert "Anna +24" in tonight.follow("All time").text
    year = phone.open(f"{viewing}/standings?period=2025")
    assert "Anna +16" in year.text
    assert "Later: 2025" in year.follow("Earlier: 2022").text
    assert tonight.follow("Earlier: 1 Jan 2025").words("h1") == "Wednesday 1 January 2025"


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


def test_finishing_for_tonight_leads_to_the_result(phone, scoring):
    won = phone.open(scoring).press("tricks=13").press("tricks=13")
    assert "1. Anna +8" in won.press("Finish for tonight").words("#result-text")


def test_an_evening_names_its_winners(clock, club, phone, scoring):
    def sentence(query=""):
        found = phone.open(f"{scoring}/standings{query}").html.select_one(".winners")
        return found and found.text

    club.play_rubber("8")
    assert sentence() is None
    club.play_rubber("13 13")
    assert sentence() == "Anna and Calle are winning the evening, with 8 rubber points each."
    phone.open(scoring).press("next=finish")
    assert sentence() == "Anna and Calle win the evening together, with 8 rubber points each."
    club.play_rubber("0 0")
    assert sentence() == "So far, everyone is level."
    club.play_rubber("13 13")
    club.play_rubber("13 13", "Anna Calle Bo David")
    clock.advance(days=2)
    assert sentence() == "Anna wins the evening, with 16 rubber points."
    assert sentence("?period=all") is None
