"""One drive as JSON and CSV."""

import csv
from io import StringIO

from scorepad.pad.drive import organising, results
from scorepad.pad.drive.records import NOT_PLAYED, Count, Scoring
from scorepad.storage.drive_tables import read_table_keys
from tests.support.drives import StoredDrive


def as_json(app, drive):
    return app.test_client().get(drive.viewing + "/drive.json").json


def as_csv(app, address, separator=","):
    text = app.test_client().get(address).text
    assert text.startswith("\ufeff")
    return list(csv.reader(StringIO(text[1:]), delimiter=separator))


def test_the_json_has_the_hands_that_are_seated_and_the_ranking(app, database, pad):
    told = as_json(app, StoredDrive(database, pad, 5).play(1, 8))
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


def test_a_table_that_is_ahead_has_a_result_but_no_seats(app, database, pad):
    drive = StoredDrive(database, pad, 8).play(1, 8).play(2, 4)
    told = as_json(app, drive)
    assert told["hands"][1]["tables"] == [
        {"table": 1, "ns_tricks": 4, "not_played": False, "seats": None}
    ]
    assert told["behind"] == [{"hand": 1, "table": 2}, {"hand": 2, "table": 2}]


def test_hands_after_an_early_end_are_left_out(app, database, pad):
    drive = StoredDrive(database, pad, 4).play(1, 0).play(2, 7)
    drive.do(results.enter, 3, 1, NOT_PLAYED)
    assert as_json(app, drive)["hands"][2]["tables"][0]["not_played"]
    drive.do(organising.end_after, 1)
    told = as_json(app, drive)
    assert [hand["tables"][0]["ns_tricks"] for hand in told["hands"]] == [0]
    assert told["final"]


def test_no_key_is_in_either_file(app, database, pad):
    drive = StoredDrive(database, pad, 8).play_through()
    keys = [pad.scoring_key, pad.viewing_key, *read_table_keys(database, pad, drive.id).values()]
    for name in ("/drive.json", "/drive.csv"):
        answer = app.test_client().get(drive.scoring + name)
        assert answer.status_code == 200
        assert not [key for key in keys if key in answer.text]


def test_the_csv_has_a_row_for_each_player_with_each_hand(app, database, pad):
    names = ["Anna", "Bo", "=1+1", "David", "Eli"]
    drive = StoredDrive(database, pad, names, hands=2, name="+Cup").play(1, 9)
    rows = as_csv(app, drive.viewing + "/drive.csv")
    assert rows[0][:6] == ["place", "card", "name", "total", "first_half", "second_half"]
    assert rows[0][-2:] == ["hand_1", "hand_2"]
    assert rows[2] == ["1", "3", "'=1+1", "9", "", "", "1", "2025-04-03", "'+Cup", "no", "9", ""]
    assert rows[3][2:4] == ["Eli", "6.5"]
    with_semicolons = as_csv(app, drive.viewing + "/drive.csv?separator=semicolon", ";")
    assert with_semicolons[3][2:4] == ["Eli", "6,5"]


def test_a_drive_on_cards_has_halves_and_no_hands(app, database, pad):
    drive = StoredDrive(database, pad, 4, scoring=Scoring.CARDS)
    drive.type_totals([15, 11, 14, 12], Count.BREAK).type_totals([30, 22, 27, 25])
    rows = as_csv(app, drive.viewing + "/drive.csv")
    assert rows[1] == ["1", "1", "Anna", "30", "15", "15", "1", "2025-04-03", "", "yes"]
