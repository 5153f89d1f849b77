"""Drives as JSON and CSV, and on the pages that import them."""

import csv
from io import StringIO

import pytest

from scorepad.drives.logic import organising, results
from scorepad.drives.logic.records import NOT_PLAYED, Count, Scoring
from tests.support.driver import Club
from tests.support.drives import StoredDrive
from tests.support.files import upload


def as_json(app, drive):
    return app.test_client().get(drive.viewing + "/drive.json").json


def as_csv(app, address, separator=","):
    text = app.test_client().get(address).text
    assert text.startswith("\ufeff")
    return list(csv.reader(StringIO(text[1:]), delimiter=separator))


def test_the_json_has_the_hands_that_are_seated_and_the_ranking(app, club):
    told = as_json(app, StoredDrive(club, 5).play(1, 8))
    first, second = told["hands"]
    seats = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}
    table = {"table": 1, "ns_tricks": 8, "not_played": False, "seats": seats}
    assert first == {"hand": 1, "trump": "hearts", "sitting_out": ["Eli"], "tables": [table]}
    assert second["tables"][0]["ns_tricks"] is None
    ranking = [(row["place"], row["card"], row["name"], row["tricks"]) for row in told["ranking"]]
    assert repr(ranking[:4]) == repr(
        [(1, 1, "Anna", 8), (1, 3, "Calle", 8), (3, 5, "Eli", 6.5), (4, 2, "Bo", 5)]
    )
    assert (told["final"], told["after_hand"], told["settings"]["credit"]) == (False, 1, 6.5)
    assert told["prizes"][0]["winners"] == [["Anna"], ["Calle"]]


def test_a_table_that_is_ahead_has_a_result_but_no_seats(app, club):
    drive = StoredDrive(club, 8).play(1, 8).play(2, 4)
    told = as_json(app, drive)
    assert told["hands"][1]["tables"] == [
        {"table": 1, "ns_tricks": 4, "not_played": False, "seats": None}
    ]
    assert told["behind"] == [{"hand": 1, "table": 2}, {"hand": 2, "table": 2}]


def test_hands_after_an_early_end_are_left_out(app, club):
    drive = StoredDrive(club, 4).play(1, 0).play(2, 7)
    drive.do(results.enter, 3, 1, NOT_PLAYED)
    assert as_json(app, drive)["hands"][2]["tables"][0]["not_played"]
    drive.do(organising.end_after, 1)
    told = as_json(app, drive)
    assert [hand["tables"][0]["ns_tricks"] for hand in told["hands"]] == [0]
    assert told["final"]


def test_no_key_is_in_either_file(app, club):
    drive = StoredDrive(club, 8).play_through()
    keys = [club.pad.scoring_key, club.pad.viewing_key, *club.table_keys(drive.id).values()]
    for name in ("/drive.json", "/drive.csv"):
        answer = app.test_client().get(drive.scoring + name)
        assert answer.status_code == 200
        assert not [key for key in keys if key in answer.text]


def test_the_csv_has_a_row_for_each_player_with_each_hand(app, club):
    listed = ["Anna", "Bo", "=1+1", "David", "Eli"]
    drive = StoredDrive(club, listed, hands=2, name="+Cup").play(1, 9)
    rows = as_csv(app, drive.viewing + "/drive.csv")
    assert rows[0][:6] == ["place", "card", "name", "total", "first_half", "second_half"]
    assert rows[0][-2:] == ["hand_1", "hand_2"]
    assert rows[2] == ["1", "3", "'=1+1", "9", "", "", "1", "2025-04-03", "'+Cup", "no", "9", ""]
    assert rows[3][2:4] == ["Eli", "6.5"]
    with_semicolons = as_csv(app, drive.viewing + "/drive.csv?separator=semicolon", ";")
    assert with_semicolons[3][2:4] == ["Eli", "6,5"]


def test_a_drive_on_cards_has_halves_and_no_hands(app, club):
    drive = StoredDrive(club, 4, scoring=Scoring.CARDS)
    drive.type_totals([15, 11, 14, 12], Count.BREAK).type_totals([30, 22, 27, 25])
    rows = as_csv(app, drive.viewing + "/drive.csv")
    assert rows[1] == ["1", "1", "Anna", "30", "15", "15", "1", "2025-04-03", "", "yes"]


def test_the_files_page_offers_the_drives_only_if_there_are_any(app, club, phone, viewing):
    assert "drives" not in phone.open(viewing + "/files").response.text
    StoredDrive(club, 4, scoring=Scoring.CARDS).type_totals([30, 22, 27, 25])
    StoredDrive(club, 4).do(organising.set_struck, True)
    StoredDrive(club, 5, hands=2).play_through()
    link = phone.open(viewing + "/files").html.select_one("[aria-label*=drives] a")
    headings, *rows = as_csv(app, link["href"])
    assert [row[headings.index("drive")] for row in rows] == ["1"] * 4 + ["3"] * 5
    assert [bool(row[headings.index("hand_2")]) for row in rows] == [False] * 4 + [True] * 5


def preview(phone, address, text):
    return phone.open(address).press("Show a preview", file=upload(text))


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
@pytest.mark.parametrize("name", ["/drives.csv", "/drives/1/drive.csv"])
def test_a_drives_csv_is_not_taken_for_old_results(club, phone, scoring, name, separator):
    StoredDrive(club, 5).play_through()
    text = phone.client.get(f"{scoring}{name}?separator={separator}").text
    page = preview(phone, scoring + "/files", text)
    assert (page.status, "ranking of a whist drive" in page.words(".problem")) == (400, True)


def test_one_drives_json_is_not_taken_for_a_pad(club, phone, scoring):
    text = phone.client.get(StoredDrive(club, 5).scoring + "/drive.json").text
    assert "ranking of a whist drive" in preview(phone, scoring + "/files", text).words(".problem")


@pytest.fixture
def only_a_drive(app):
    """The JSON of a pad that has never had a deal."""
    club = Club.start(app)
    StoredDrive(club, 4, name="Cup").play(1, 9)
    return club.export()


def test_a_pad_starts_from_a_file_with_only_a_drive(phone, only_a_drive):
    page = preview(phone, "/import", only_a_drive)
    assert "The file holds 1 drive." in page.text
    assert "rubber" not in page.text
    link = "/".join(page.press("Start the pad").path.split("/")[:3])
    assert phone.client.get(link + "/drives/1/drive.json").json["ranking"][0]["tricks"] == 9


def test_a_drive_is_previewed_imported_and_taken_back(phone, scoring, only_a_drive):
    page = preview(phone, scoring + "/files", only_a_drive)
    assert "Players Anna Bo Calle David The file holds 1 drive." in page.text
    page = page.press("confirm=new")
    assert "1 drive was imported." in page.text
    assert "nothing new" in preview(phone, scoring + "/files", only_a_drive).text
    page.follow("Take this import back").press("Yes, take it back")
    assert phone.client.get(scoring + "/drives/1/drive.json").status_code == 404


def test_the_preview_shows_both_of_a_drive_that_differs(club, phone, scoring):
    drive = StoredDrive(club, 4)
    text = phone.client.get(scoring + "/pad.json").text
    drive.play(1, 2)
    page = preview(phone, scoring + "/files", text)
    ours, theirs = (each.text.strip() for each in page.html.select(".versions .record span"))
    assert ours == "Highest total: Bo and David, with 11. Provisional: after hand 1 of 4."
    assert theirs == "No result yet."
    page = page.press("confirm=new", **{page.html.select_one(".versions :checked")["name"]: "both"})
    assert "1 drive was imported." in page.text
