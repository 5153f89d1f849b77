"""Seasons, rankings and the CSV, a player's page and the record book."""

import csv
from datetime import date

import pytest
from werkzeug.http import parse_options_header

from scorepad.whist.rules import NORWEGIAN
from tests.support.phone import words_in

pytestmark = pytest.mark.usefixtures("clock")


def shown(page, selector):
    return [words_in(each) for each in page.html.select(selector)]


def rows(page, heading="players"):
    return shown(page, f"[aria-labelledby={heading}] tbody tr")


def table_of(page, separator=","):
    text = page.response.get_data().decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=separator))


@pytest.fixture
def three_seasons(club):
    club.change_settings(season_month=9)
    club.add_past(date(2022, 9, 1), "Anna=5 Bo=5 Calle=-10")
    club.add_past(date(2024, 8, 31), "Bo David Anna Calle 3")
    club.play_rubber("0 0", evening=date(2024, 9, 1))
    club.play_rubber("0 7 3 13 13", "Anna Calle Bo David", evening=date(2025, 2, 6))
    club.play_rubber("13 13", "Anna Bo David Calle", evening=date(2025, 2, 6))


def test_every_season_is_one_choice_away(three_seasons, phone, viewing):
    page = phone.open(f"{viewing}/standings?period=all&sort=average")
    assert shown(page, ".seasons a") == ["2024/25", "2023/24", "2022/23"]
    season = page.follow("2023/24")
    assert season.path.endswith("?period=2023&sort=average")
    assert season.words(".leaders") == "Champions Bo and David 3 rubber points"
    assert season.follow("2022/23").words("h1") == "2022/23"


def test_the_standings_open_on_the_latest_play(club, phone, viewing):
    def opened():
        return phone.open(f"{viewing}/standings").words("h1")

    assert opened() == "Thursday 3 April 2025"
    club.add_past(date(2019, 3, 7), "Anna=5 Bo=-5")
    club.play_rubber("13 13", evening=date(2062, 4, 17))
    assert opened() == "2019"
    latest = phone.open(f"{viewing}/standings").follow("Latest evening")
    assert latest.follow("See the whole evening").words(".outcome") == "Anna won, +5"
    assert "No rubber counts" in phone.open(f"{viewing}/standings?period=tonight").text
    club.play_rubber("8")
    assert opened() == "Thursday 3 April 2025"


def test_the_table_sorts_three_ways(club, phone, viewing):
    for words in ("Anna Bo Calle David 4",) * 3 + (
        "Calle Eva Anna David 1",
        "Finn Bo Calle David 8",
    ):
        club.add_past(date(2025, 1, 2), words)
    page = phone.open(f"{viewing}/standings")
    assert rows(page)[0] == "1. Bo +20 1 evening 4–0 100% +5.00"
    assert rows(page.follow("Average"))[0] == "1. Finn +8 1 evening 1–0 100% +8.00"
    by_share = page.follow("Share won")
    assert shown(by_share, ".leads th") == ["1. Bo", "1. Finn", "1. Eva"]
    assert by_share.words(".leaders") == "Leading Bo 20 rubber points"


def test_a_guest_with_too_few_rubbers_is_listed_apart(club, phone, viewing):
    club.change_settings(least_rubbers=2)
    club.add_past(date(2025, 1, 2), "Eva Anna Bo Calle 8")
    assert "Nobody has played the 2 rubbers" in phone.open(f"{viewing}/standings").text
    club.add_past(date(2025, 1, 2), "Bo David Anna Calle 1")
    page = phone.open(f"{viewing}/standings")
    assert [row.split()[1] for row in rows(page)] == ["Anna", "Bo", "Calle"]
    assert [row.split()[0] for row in rows(page, "apart")] == ["Eva", "David"]
    assert page.words(".leaders") == "Leading Anna 7 rubber points"
    assert rows(page.follow("Latest evening"))[0] == "1. Eva +8 1–0"
    assert "2025 so far – +8 1" in page.follow("Eva").text


def test_totals_give_no_column_for_rubbers_and_an_average_by_the_evening(club, phone, viewing):
    club.add_past(date(2025, 1, 2), "Anna=5 Eva=-5")
    club.add_past(date(2025, 1, 9), "Anna=2 Eva=-2")
    page = phone.open(f"{viewing}/standings")
    assert page.words("thead") == "Player Rubber points Evenings Average per evening"
    assert rows(page) == ["1. Anna +7 2 +3.50", "2. Eva −7 2 −3.50"]
    assert shown(page, "summary") == ["The chart as a table"]
    assert "Share won" not in page.text
    club.play("13 13")
    mixed = rows(phone.open(f"{viewing}/standings?period=2025"))
    assert mixed[0] == "1. Anna +15 3 evenings 1–0 100% +5.00"
    assert "3. Eva −7 2 evenings – −3.50" in mixed


def test_a_column_of_noughts_is_left_out(club, phone, viewing):
    club.play("13 13")
    page = phone.open(f"{viewing}/standings?period=all")
    assert page.words("[aria-labelledby=feats] thead") == "Player Trebles Trick points"


def test_two_leagues_are_never_added_together(club, phone, viewing):
    club.change_settings(stake="1")
    club.add_past(club.pad.evening, "Bo David Anna Calle 30", rules=NORWEGIAN)
    club.play("13 13")
    page = phone.open(f"{viewing}/standings")
    assert shown(page, ".league") == ["Whist to a target", "Norwegian whist"]
    payments = shown(page.follow("See the whole evening"), ".payments")
    assert [text.split()[-1] for text in payments] == ["8", "30"]
    alone = phone.open(f"{viewing}/standings?league=norwegian&period=all")
    assert [row["points"] for row in table_of(alone.follow("spreadsheet"))][:2] == ["30", "30"]
    assert shown(alone, ".league") == ["Norwegian whist"]
    assert len(shown(alone.follow("every kind"), ".league")) == 2
    assert shown(phone.open(f"{viewing}/records"), ".champions b") == ["+8", "+30"]
    assert shown(page.follow("Anna"), ".best-evening .figure") == ["+8", "−30"]


@pytest.mark.parametrize("path", ["standings", "standings.csv"])
@pytest.mark.parametrize("query", ["sort=luck", "league=bridge", "period=soon"])
def test_a_choice_that_does_not_exist_is_not_found(phone, viewing, path, query):
    assert phone.open(f"{viewing}/{path}?{query}").status == 404


def test_the_csv_has_plain_numbers_and_guarded_names(club, phone, viewing):
    club.play_rubber("13 13", "=Anna Bo Calle;1 David")
    club.add_past(date(2025, 1, 2), "Eva=1 Bo=-1")
    page = phone.open(f"{viewing}/standings.csv?period=2025")
    named = parse_options_header(page.response.headers["Content-Disposition"])
    assert named == ("attachment", {"filename": "whist-standings-2025.csv"})
    assert [",".join(row.values()) for row in table_of(page)] == [
        "1,'=Anna,8,1,8.00,evening,1,1,0,0,100.00,2,0,rubber",
        "1,Calle;1,8,1,8.00,evening,1,1,0,0,100.00,2,0,rubber",
        "3,Eva,1,1,1.00,evening,,,,,,,,rubber",
        "4,David,-8,1,-8.00,evening,1,0,1,0,0.00,0,2,rubber",
        "5,Bo,-9,2,-4.50,evening,1,0,1,0,0.00,0,2,rubber",
    ]
    semicolons = phone.open(f"{viewing}/standings.csv?period=2025&separator=semicolon")
    assert table_of(semicolons, ";")[-1]["average"] == "-4,50"
    assert table_of(phone.open(f"{viewing}/standings.csv?period=2020")) == []
    assert phone.open(f"{viewing}/standings.csv?separator=pipe").status == 404


def test_a_retired_player_keeps_her_page(three_seasons, club, phone, viewing):
    club.play_rubber("", "Eva Bo Calle David")
    club.retire_players(1)
    page = phone.open(f"{viewing}/standings").follow("Anna")
    assert page.text.startswith("Anna Retired")
    assert shown(page, ".career dd") == ["+5", "+1.25", "2–2", "50%", "4", "2"]
    assert shown(page, ".last-rubbers a") == ["−3", "−8", "+3", "+8"]
    assert page.words(".best-partner") == "Best partner David Rubber points together: +8"
    assert page.words(".best-evening") == "Best evening +11 Thursday 6 February 2025"
    assert shown(page, ".opponents tbody tr")[0] == "Calle +11 2–0 100%"
    assert shown(page, ".places tbody tr") == [
        "2024/25 so far 2 of 4 +3 2",
        "2023/24 3 of 4 −3 1",
        "2022/23 1 of 3 +5 1",
    ]
    assert page.follow("+3").path.endswith("/rubbers/2")


def test_a_player_who_has_not_played_has_an_empty_page(phone, viewing):
    assert "Anna has no results yet." in phone.open(f"{viewing}/players/1/record").text
    assert "The first records are set" in phone.open(f"{viewing}/records").text
    assert phone.open(f"{viewing}/players/9/record").status == 404


def test_the_record_book_gives_each_record_its_date_and_link(three_seasons, phone, viewing):
    page = phone.open(f"{viewing}/standings").follow("Records")
    assert shown(page, ".champions li") == [
        "2024/25 David Leading +13",
        "2023/24 Bo & David +3",
        "2022/23 Anna & Bo +5",
    ]
    assert shown(page, ".feat") == [
        "Longest run 3 rubbers in a row Bo 31 Aug 2024 – 6 Feb 2025",
        "Best evening 11 rubber points Anna 6 Feb 2025",
        "Biggest comeback Won from 1 game down and 1–4 Anna & Bo 6 Feb 2025",
    ]
    links = [a["href"].removeprefix(viewing) for a in page.html.select(".holder > a")]
    assert links == ["/rubbers/2", "/evenings/2025-02-06", "/rubbers/2"]


def test_the_wall_sheet_and_the_picture_are_of_the_season_in_view(three_seasons, phone, viewing):
    page = phone.open(f"{viewing}/standings?period=2023")
    assert "2023/24" in page.follow("Print for the wall").words("h1")
    assert page.html.select_one("a[download]")["href"] == f"{viewing}/result.png?period=2023"
