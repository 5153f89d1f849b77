import json
from datetime import date
from decimal import Decimal
from pathlib import Path
from unittest.mock import ANY

import pytest

from scorepad.files.formats import limits
from scorepad.files.formats.json_out import write_scores
from scorepad.pad.logic import limits as pad_limits
from tests.support.driver import Club
from tests.support.files import csv_of, play_everything, read, refusal

# Never to be changed: every later release must import them.
FORMAT_1, FORMAT_2 = (
    (Path(__file__).parent / "samples" / f"format-{number}.json").read_text(encoding="utf-8")
    for number in (1, 2)
)


def test_the_stored_sample_of_format_1_imports(app):
    contents, club = read(FORMAT_1), Club.start_from(app, FORMAT_1)
    pad = club.pad
    assert (pad.name, pad.time_zone, pad.stake) == ("Thursday whist", "Europe/Oslo", Decimal(".5"))
    assert [rubber.score.value for rubber in contents.counted] == [7, 8, None, 3, None]
    assert [len(rubber.changes) for rubber in contents.rubbers] == [1, 9, 4, 2, 1, 1, 2]
    table = club.rubber()
    assert (table.evening, table.trump, table.score.points.ew) == (date(2025, 4, 3), "hearts", 4)
    assert [result.tally.value for result in club.results()] == [7, 8, None, 3, None]
    assert json.loads(club.export()) == json.loads(FORMAT_1) | {"table": ANY, "format_version": 2}


def test_the_stored_sample_of_format_2_imports(app):
    club = Club.start_from(app, FORMAT_2)
    pad = club.pad
    assert json.loads(club.export()) == json.loads(FORMAT_2)
    stakes = [pad.stake_on(date(2019, 3, day)) for day in (7, 14)]
    assert (stakes, pad.season_month, pad.least_rubbers) == ([None, Decimal("0.5")], 9, 10)
    assert [result.points for result in club.results()] == [
        (7, 7, -7, -7),
        (5, -2, 0, 1),
        (8, 8, -8, -8),
    ]
    players = club.players()
    assert (players[1].spellings, players[5].retired) == (("Aase",), True)
    over, in_play = (club.drive(each.id) for each in club.drives())
    assert (over.standing.is_final, over.winners(over.standing.prizes[0])) == (True, "Calle")
    totals = {in_play.name(score.card): score.total / 2 for _, score in in_play.standing.ranking}
    assert (totals["Bo"], totals["Åse"], totals["Jon"], pad.open_drive_id) == (14.5, 5, 13, 2)


def test_a_pad_that_has_moved_still_knows_its_spreadsheet(app):
    club = Club.start_from(app, FORMAT_2.replace('"date":"2019-03-14"', '"date":"2019-03-15"'))
    sheet = read("date,Åse,Bo,Eva,Calle\n2019-03-14,5,-2,0,1")
    assert len(club.plan(sheet).found.known) == 1


def test_even_a_new_pad_is_written_in_format_2(club):
    assert json.loads(club.export())["format_version"] == 2


def test_scores_have_past_results_only_when_there_are_any():
    assert json.loads(write_scores([])) == {"rubbers": []}
    [won, _struck, totals] = json.loads(write_scores([], read(FORMAT_2).past_results))[
        "past_results"
    ]
    assert (won["winners"], won["losers"], won["points"]) == (["Åse", "Eva"], ["Bo", "David"], 7)
    assert totals["totals"][1] == {"name": "Bo", "points": -2}


@pytest.mark.parametrize("separator", ",;")
def test_the_rubbers_are_those_that_the_csv_scores(club, separator):
    play_everything(club)
    exported = json.loads(club.export())
    scored = json.loads(write_scores(read(csv_of(club, separator)).rubbers))["rubbers"]
    assert [{key: r[key] for key in scored[0]} for r in exported["rubbers"]] == scored
    assert [rubber["struck"] for rubber in exported["other_rubbers"]] == [True, False]


def test_an_opening_score_is_in_each_game_that_it_names():
    text = "opening_score,ns_tricks\nfrom 5-2 0-5 3-1,\n,8"
    [rubber] = json.loads(write_scores(read(text).rubbers))["rubbers"]
    scores = [[deal["score"] for deal in game["deals"]] for game in rubber["games"]]
    assert scores == [[[5, 2]], [[0, 5]], [[3, 1], [5, 1]]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_is_the_same(encoding):
    text = json.dumps(json.loads(FORMAT_1), indent=2, sort_keys=True, ensure_ascii=False)
    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(FORMAT_1)


def edited(path, value, text=FORMAT_1):
    document = box = json.loads(text)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        box = box[step]
    box[last] = value
    return json.dumps(document)


def test_scores_in_the_file_are_worked_out_again():
    assert read(edited("rubbers.0.value", 99)).rubbers[0].score.value == 7


CHANGE = "rubbers.0.changes.0"


def test_a_whole_number_may_have_decimals():
    assert read(edited(f"{CHANGE}.entry", 1.0)) == read(FORMAT_1)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", "other", "This JSON file is not a pad"),
        ("format_version", 3, "The file is in format 3, from a newer Scorepad. Upgrade"),
        ("name", "x" * 61, "At name: "),
        ("time_zone", "../Oslo", 'At time_zone: "../Oslo" is not possible here.'),
        ("stake", "NaN", "At stake: "),
        ("players.0.name", " ", "At players[0].name: Write the player’s name."),
        ("table.rubber", 99, "At table.rubber: 99 is not"),
        ("table.played_at", "2025-04-03T17:00", "At table.played_at: "),
        ("table.played_at", 0, "At table.played_at: 0 is not possible here."),
        ("rubbers.0.id", 1, "At rubbers[1].id: 1 is not"),
        ("rubbers.0.date", "0001-01-01", "At rubbers[0].date: "),
        ("rubbers.0.date", "3/4/25", 'At rubbers[0].date: "3/4/25" is not possible here.'),
        ("rubbers.0.rules", "x", "At rubbers[0].rules: “x” is not a game. The games are: short, "),
        ("rubbers.0.rules", None, "At rubbers[0].rules: A value is missing."),
        ("rubbers.0.seats.east", "åse", "At rubbers[0]: The same player has two seats."),
        (f"{CHANGE}.ns_tricks", 14, "At rubbers[0].changes[0].ns_tricks: 14 is not"),
        (f"{CHANGE}.ns_tricks", True, "At rubbers[0].changes[0].ns_tricks: true is not"),
        (f"{CHANGE}.place", 1e300, "At rubbers[0].changes[0].place: 1e+300 is not"),
        (f"{CHANGE}.ns_tricks", None, "At rubbers[0].changes[0].ns_tricks: A value is missing."),
        (f"{CHANGE}.dealer", "N", 'At rubbers[0].changes[0].dealer: "N" is not possible here.'),
        (f"{CHANGE}.bidder", "ns", "At rubbers[0].changes[0].contract: A value is missing."),
        ("rubbers.0.in_hand", {}, "At rubbers[0].in_hand.dealer: A value is missing."),
        ("rubbers.0.seats.east", None, "At rubbers[0].seats.east: A value is missing."),
        ("rubbers.0", 7, "At rubbers[0]: 7 is not possible here."),
        ("rubbers", {}, "At rubbers: {} is not possible here."),
        (f"{CHANGE}.removed", True, "At rubbers[0].changes[0].removed: "),
        (f"{CHANGE}.ns_revokes", ["add"], "At rubbers[0]: These rules do not have that penalty"),
        ("rubbers.0.games.0.deals.0.ns_tricks", 3, "At rubbers[0]: The rubber’s deals are not"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(path, value, message):
    assert refusal(edited(path, value)).startswith(message)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("season_month", 13),
        ("least_rubbers", -1),
        ("earlier_stakes.0.until", "soon"),
        ("players.0.spellings", [" "]),
        ("past_results.0.winners", ["Åse"]),
        ("past_results.0.losers", ["Åse", "Bo"]),
        ("past_results.0.points", -1),
        ("past_results.0.source", 5),
        ("past_results.1.id", 1),
        ("past_results.2.totals", []),
        ("past_results.2.totals.0.points", 10**6),
    ],
)
def test_a_wrong_value_in_format_2_is_refused_with_its_place(path, value):
    assert refusal(edited(path, value, FORMAT_2)).startswith("At " + path.partition(".")[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(FORMAT_1[:-20], "Line 11: This is not valid JSON", id="cut short"),
        pytest.param("// Ours\n" + FORMAT_1, "Line 1: This is not valid JSON", id="comment"),
        pytest.param(FORMAT_1 + "\n}", "Line 14: This is not valid JSON", id="runs on"),
        pytest.param('{"rubbers":[\n{},\n]}', "Line 3: This is not valid JSON", id="comma"),
        pytest.param('{"rubbers":7,\n"a"}', "Line 2: This is not valid JSON", id="two faults"),
        pytest.param("[" * 100_000, "This JSON is nested too deeply.", id="very deep"),
        pytest.param("[" * 20 + "]" * 20, "This JSON file is not a pad", id="a list"),
        pytest.param('{"a": ' + "9" * 5000 + "}", "This JSON file is not a pad", id="long number"),
    ],
)
def test_broken_json_is_refused(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize("limit", ["JSON_VALUES", "WEIGHT"])
def test_too_much_json_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 12)
    assert refusal(FORMAT_1).startswith("The file holds too much.")


def test_a_rubber_may_hold_the_changes_that_undo_adds_past_the_limit():
    [change] = json.loads(FORMAT_1)["rubbers"][0]["changes"]
    most = pad_limits.CHANGES_WITH_UNDO
    changes = [change | {"entry": most}] * most
    assert len(read(edited("rubbers.0.changes", changes)).rubbers[0].changes) == most
    too_many = edited("rubbers.0.changes", [*changes, change])
    assert refusal(too_many).startswith("At rubbers[0].changes: ")
    assert refusal(edited(f"{CHANGE}.entry", most + 1)).startswith("At rubbers[0].changes[0].entry")
