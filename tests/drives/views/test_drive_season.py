"""Drives in the history, in the season table, and on the players' pages."""

import csv
from datetime import date, timedelta

import pytest

from scorepad.drives.logic import entrants, organising
from tests.support.drives import StoredDrive, names, start_with_drive
from tests.support.phone import words_in
from tests.support.seasons import add_drive

pytestmark = pytest.mark.usefixtures("clock")
TODAY, MARCH = date(2025, 4, 3), date(2025, 3, 6)
ELI = 5


def shown(page, selector):
    return [words_in(each) for each in page.html.select(selector)]


def links(page, selector):
    return [each["href"] for each in page.html.select(selector)]


def rows(page, heading="players"):
    return shown(page, f"[aria-labelledby={heading}] tbody tr")


@pytest.fixture
def well_used(club):
    """Three drives that count in 2025, one in 2024, one struck out and one that goes on."""
    add_drive(club, date(2024, 11, 7), "Eli=20 Bo=12 Calle=10 David=10")
    add_drive(club, date(2025, 2, 6), "Anna=15 Bo=15 Calle=12 Eli=10")
    add_drive(club, MARCH, "Anna=12 Bo=13.5 Eli=16.5 =10", name="Spring <b>cup</b>")
    add_drive(club, MARCH, "Anna=12 Finn=19 Calle=10.5 Bo=10.5")
    struck = add_drive(club, date(2025, 3, 13), "David=26 Bo=10 Calle=8 Anna=8")
    struck.do(organising.set_struck, True)
    return StoredDrive(club, ["Anna", "Bo", "Gro", "Hans"], evening=TODAY)


def test_the_history_has_each_drive_among_the_evenings(well_used, club, phone, viewing):
    club.play_rubber("13 13", evening=MARCH)
    page = phone.open(f"{viewing}/history")
    assert shown(page, ".evening") == [
        "Thu 3 · Not finished Whist drive",
        "Thu 13 · Struck out Whist drive",
        "Thu 6 · Anna and Calle won, +8 · Finn won, 19 tricks · Eli won, 16½ tricks "
        "1 rubber · Whist drive · Spring <b>cup</b>",
        "Thu 6 · Anna and Bo won, 15 tricks Whist drive",
        "Thu 7 · Eli won, 20 tricks Whist drive",
    ]
    assert shown(page, ".years a") == ["2025", "2024"]
    assert links(page.follow("Not finished"), ".drive") == [well_used.viewing]
    assert links(page.follow("Struck out"), ".drive.struck") == [f"{viewing}/drives/5"]
    evening = page.follow("Finn won")
    assert shown(evening, ".drive") == [
        "Eli won, 16½ tricks Spring <b>cup</b> · 4 players",
        "Finn won, 19 tricks Whist drive · 4 players",
    ]
    assert len(evening.html.select(".ledger")) == 1


def days(page):
    return [each["datetime"] for each in page.html.select(".evening time")]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (f"player={ELI}", "2025-03-06 2025-02-06 2024-11-07"),
        ("player=7", "2025-04-03"),
        ("from=2025-03-01&to=2025-03-13", "2025-03-13 2025-03-06"),
        (f"player={ELI}&to=2025-02-28", "2025-02-06 2024-11-07"),
    ],
)
def test_the_history_is_narrowed_by_player_and_date(well_used, phone, viewing, query, expected):
    assert days(phone.open(f"{viewing}/history?{query}")) == expected.split()


def test_the_history_pages_through_drives_and_rubbers_alike(club, phone, viewing):
    for week in range(10):
        StoredDrive(club, 4, evening=TODAY - timedelta(weeks=week))
    club.play_rubber("13 13", evening=TODAY - timedelta(days=1))
    first = phone.open(f"{viewing}/history")
    older = first.follow("Older evenings")
    assert len(first.html.select(".evening")) == 8
    weeks = [str(TODAY - timedelta(weeks=week)) for week in range(10)]
    assert days(first) + days(older) == [weeks[0], "2025-04-02", *weeks[1:]]


def test_a_card_without_a_name_wins_a_drive_but_has_no_season(club, phone, viewing):
    add_drive(club, MARCH, "=16 =12 =12 =12")
    page = phone.open(f"{viewing}/drives")
    assert shown(page, ".drive") == ["6 Mar 2025 · Card 1 won, 16 tricks Whist drive · 4 players"]
    assert "its cards have names" in page.text


def test_the_season_is_ranked_by_total_with_shared_places(well_used, phone, viewing):
    page = phone.open(f"{viewing}/history").follow("Drives")
    assert page.words("h1") == "Drives: 2025"
    assert rows(page) == [
        *("1. Anna 39 3 1", "1. Bo 39 3 1", "3. Eli 26½ 2 1"),
        *("4. Calle 22½ 2 0", "5. Finn 19 1 1"),
    ]
    assert page.words(".leaders") == "Leading Anna and Bo"
    assert len(page.html.select("#drives .drive")) == 5
    assert links(page, "#going-on a") == [well_used.viewing]
    assert page.html.select("#cautions") == []
    assert page.html.select("main[data-revision]")
    assert page.follow("2024").words(".leaders") == "Champion Eli"
    assert rows(page.follow("All time"))[0] == "1. Bo 51 4 1"


def test_one_lucky_evening_does_not_head_the_averages(well_used, phone, viewing):
    page = phone.open(f"{viewing}/drives").follow("Average")
    assert rows(page)[:2] == ["1. Eli 13.25 2 1", "2. Anna 13.00 3 1"]
    assert rows(page, "apart") == ["Finn 19.00 1 1"]
    assert "A player needs 2 drives for a place." in page.text
    assert rows(page.press("Show", number="1"))[0] == "1. Finn 19.00 1 1"
    beyond_all = page.press("Show", number="4")
    assert rows(beyond_all)[0] == "1. Finn 19.00 1 1"
    assert "Nobody has been to 4 drives" in beyond_all.text


def test_only_the_best_so_many_count_and_the_choice_is_kept(well_used, phone, viewing):
    page = phone.open(f"{viewing}/drives").follow("Best drives")
    assert rows(page)[:2] == ["1. Bo 28½ 3 1", "2. Anna 27 3 1"]
    best = page.press("Show", number=" 1 ")
    assert rows(best)[0] == "1. Finn 19 1 1"
    assert rows(best.follow("All time"))[0] == "1. Eli 20 3 2"


@pytest.mark.parametrize("path", ["drives", "drives/season.csv"])
def test_a_number_that_is_none_is_shown_with_its_cause(well_used, phone, viewing, path):
    for typed in ("0", "-1", "two", "1.5", "²", "9" * 5000):
        page = phone.open(f"{viewing}/{path}?sort=best&number={typed}")
        assert (page.status, page.words(".error")) == (400, "Write a whole number from 1 to 999.")
        assert page.values("#number") == [typed]


def test_a_period_or_an_order_that_means_nothing_is_not_found(well_used, phone, viewing):
    for query in ("sort=luck", "period=x", "period=0", "period=" + "9" * 30):
        assert phone.open(f"{viewing}/drives?{query}").status == 404, query


def test_it_opens_on_the_latest_season_that_has_had_a_drive(club, phone, viewing):
    club.change_settings(season_month=9)
    add_drive(club, date(2023, 8, 31), "Anna=16 Bo=12 Calle=12 David=12")
    add_drive(club, date(2023, 9, 1), "Anna=12 Bo=16 Calle=12 David=12")
    StoredDrive(club, 4, evening=date(2052, 4, 3))
    page = phone.open(f"{viewing}/drives")
    assert (page.words("h1"), rows(page)[0]) == ("Drives: 2023/24", "1. Bo 16 1 1")
    assert shown(page, ".seasons a") == ["2051/52", "2023/24", "2022/23"]


def test_unequal_drives_and_missed_hands_are_told_and_evened_out(club, phone, viewing):
    add_drive(club, MARCH, "Finn=16 Gro=12 Hans=12 Ida=12")
    longer = StoredDrive(club, 4, hands=3).play(1, 7)
    longer.do(entrants.add_latecomer, "Eli", 2, replaces=4)
    longer.play(2, 7).play(3, 7)
    page = phone.open(f"{viewing}/drives")
    assert "from 2 to 3 hands" in page.words("#cautions")
    assert "the hands they missed" in page.words("#cautions")
    assert rows(page)[-1] == "9. David Missed 2 hands 6 1 0"
    assert rows(page.follow("Per hand"))[0] == "1. Finn 8.00 1 1"
    assert "Missed 1 hand" in page.follow("Eli").words(".own-drives")


def test_only_the_scorer_is_offered_a_new_drive(well_used, phone, scoring, viewing):
    assert "Run a new drive" not in phone.open(f"{viewing}/drives").text
    assert phone.open(f"{scoring}/drives").follow("Run a new drive").path == f"{scoring}/drives/new"


def test_the_spreadsheet_has_the_table_as_shown(well_used, phone, scoring, viewing):
    phone.open(f"{scoring}/players/2").press("Save the name", name="=Bo")
    page = phone.open(f"{viewing}/drives?sort=best").follow("Save as a spreadsheet")
    assert page.response.get_data().decode("utf-8-sig").splitlines()[:2] == [
        "place,player,drives,wins,total,average,hands,missed_hands,per_hand,best,best_of",
        "1,'=Bo,3,1,39,13.00,6,0,6.50,28.5,2",
    ]
    page = phone.open(f"{viewing}/drives/season.csv?sort=average&separator=semicolon")
    lines = page.response.get_data().decode("utf-8-sig").splitlines()
    first, *_others, last = csv.DictReader(lines, delimiter=";")
    assert (first["total"], first["average"], last["place"]) == ("26,5", "13,25", "")


def test_a_player_who_knows_only_drives_has_a_page(well_used, phone, viewing):
    page = phone.open(f"{viewing}/drives").follow("Eli")
    assert page.words("#drives .career") == "Drives 3 Wins 2"
    assert page.words(".best-drive") == "Most tricks in a drive 20 Thursday 7 November 2024"
    assert rows(page, "drive-places") == ["2025 so far 3 of 5 26½ 2", "2024 1 of 4 20 1"]
    assert shown(page, ".own-drives tbody tr") == [
        "6 Mar 2025 Spring <b>cup</b> 1 of 4 16½",
        "6 Feb 2025 4 of 4 10",
    ]
    earlier = phone.open(links(page, ".seasons a")[1])
    assert rows(earlier, "drive-by-drive") == ["7 Nov 2024 1 of 4 20"]
    card = page.follow("6 Mar 2025")
    assert (card.status, card.path) == (200, f"{viewing}/drives/3/cards/3")
    assert "no results yet" not in page.text


def test_tricks_are_not_added_to_rubber_points(club, phone, viewing):
    club.play_rubber("13 13", evening=TODAY)
    paths = ("standings", "standings?period=all", "records", "players/1/record")

    def figures():
        return [phone.open(f"{viewing}/{path}").words(".board, .career, table") for path in paths]

    before = figures()
    add_drive(club, TODAY, "Anna=12 Bo=16 Calle=12 David=12")
    assert figures() == before


def test_a_drive_keeps_a_player_from_being_retired_or_removed(club, phone, scoring):
    add_drive(club, date(2023, 1, 5), "Eli=16 Finn=12 Gro=12 Hans=12")
    add_drive(club, MARCH, "Eli=16 =12 =12 =12")
    StoredDrive(club, ["Finn", "", "", ""], evening=TODAY)
    assert "Eli Last played 6 Mar 2025" in phone.open(f"{scoring}/players").text
    page = phone.open(f"{scoring}/players/retire").follow("away for a year")
    assert page.values("[name=player][checked]") == ["7", "8"]
    assert "Eli has a card in a drive, and so cannot" in phone.open(f"{scoring}/players/5").text


def test_a_long_list_of_players_is_reached_by_its_letters(club, phone, scoring):
    StoredDrive(club, 200, evening=date(2023, 1, 5))
    page = phone.open(f"{scoring}/players")
    letters = dict(zip(shown(page, ".letters a"), links(page, ".letters a"), strict=True))
    assert "".join(letters) == "ABCDEFGHIJKLMNOP"
    assert page.words(letters["K"]).startswith("Kari Last")
    retiring = page.follow("Retire or bring back").follow("away for a year")
    assert "196 players are retired." in retiring.press("Retire those").text


@pytest.mark.parametrize("listed", [names(8), [""] * 8], ids=["names", "stand-ins"])
def test_a_pad_of_drives_alone_has_no_dead_end(app, phone, listed):
    own = start_with_drive(app, listed).viewing
    for path in ("standings", "records"):
        assert phone.open(f"{own}/{path}").follow("See the drives").words("h1") == "Drives: 2025"
    for path in (f"evenings/{TODAY}", "sheet"):
        assert links(phone.open(f"{own}/{path}"), ".drive") == [f"{own}/drives/1"]
    assert phone.open(f"{own}/sheet?rubber=1").html.select(".score-sheet")


def test_print_opens_on_the_rubbers_once_there_are_any(well_used, club, phone, viewing):
    club.play_rubber("13 13", evening=MARCH)
    page = phone.open(f"{viewing}/sheet")
    assert page.html.select(".score-sheet")
    assert page.follow("See the drives").words("h1") == "Drives: 2025"


LISTS = (
    *("history", "history?player=1", f"evenings/{MARCH}", "standings", "records", "sheet"),
    *("players", "players/retire", "players/1", "players/1/record", "players/1/merge?into=2"),
)


def test_a_pad_without_drives_shows_none(phone, scoring):
    for path in LISTS:
        page = phone.open(f"{scoring}/{path}").response.text
        assert "drive" not in page.lower()
        assert "season.css" not in page


def test_every_list_opens_in_a_pad_with_drives(well_used, phone, scoring):
    for path in (*LISTS, "drives", "drives/season.csv"):
        assert phone.open(f"{scoring}/{path}").status < 500
