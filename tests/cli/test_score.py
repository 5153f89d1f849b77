import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorepad.cli.score import score
from tests.support.files import CLEAN, play_everything


@pytest.fixture
def run(tmp_path):
    def run_on(text, *options):
        (tmp_path / "deals").write_text(text, encoding="utf-8")
        return CliRunner().invoke(score, [str(tmp_path / "deals"), *options])

    return run_on


def test_the_table_gives_each_score_with_its_reason(run):
    shown = " ".join(
        run("rubber,ns_tricks,ns_honours\n1,10,\n1,6,4\n1,7,\n1,13,\n1,9,").stdout.split()
    )
    assert "2 East 6–7 4–0 4–1 East–West took 7 tricks: 1 point. 4 honours do not count" in shown
    assert "Game 1 to North–South, 5–1: a double (2)" in shown
    assert "Not counted: the rubber was already won." in shown
    assert shown.endswith("= 7 rubber points.")


def test_json_has_the_fixed_shape(run):
    won, unfinished = json.loads(run("ns_tricks\n9\n10\n6\n13\n5", "--json").stdout)["rubbers"]
    assert (won["winner"], won["value"]) == ("ns", 7)
    assert [(game["winner"], game["value"]) for game in won["games"]] == [("ns", 3), ("ns", 2)]
    assert [deal["score"] for deal in won["games"][0]["deals"]] == [[3, 0], [5, 0]]
    [game] = unfinished["games"]
    assert [unfinished["winner"], unfinished["value"], game["winner"], game["value"]] == [None] * 4


@pytest.mark.parametrize(
    ("rules", "after"), [("short", 5), ("short-no-honours", 4), ("long", 8), ("american", 4)]
)
def test_the_rules_can_be_chosen(run, rules, after):
    printed = run("ns_tricks,ns_honours\n10,4", "--json", "--rules", rules).stdout
    assert json.loads(printed)["rubbers"][0]["games"][0]["deals"][0]["score"] == [after, 0]


def test_what_was_passed_over_is_said_beside_the_result(run):
    result = run("ns_tricks,rules,cake\n9,long,yes", "--json", "--rules", "short")
    assert json.loads(result.stdout)["rubbers"][0]["rules"] == "long"
    assert "Left out: Under “cake”: yes" in result.stderr
    assert "those are kept" in result.stderr


def test_a_bad_file_gives_its_line_and_cause_and_no_scores(run):
    result = run("ns_tricks,ew_tricks\n9,4\n9,5")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "Error: Line 3: The tricks, 9 and 5, add up to 14. A deal has 13.\n"


def test_an_ambiguous_date_names_the_option_that_settles_it(run):
    text = "date,ns_tricks\n03/04/2026,9"
    assert "--dates day-first" in run(text).stderr
    assert "2026-03-04" in run(text, "--dates", "month-first").stdout


def test_a_pads_json_is_scored_without_its_struck_rubbers(run, club):
    play_everything(club)
    assert len(json.loads(run(club.export(), "--json").stdout)["rubbers"]) == 5


def test_the_real_command_prints_any_name_on_a_windows_code_page():
    printed = subprocess.run(
        [sys.executable, "-m", "scorepad", "score", "-"],
        input=CLEAN.replace("Bo", "Борис").encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "Åse & Sæther (North–South) against ????? & Jørgen" in printed.stdout.decode("cp1252")


def test_results_without_deals_are_listed_and_added_up(run):
    text = (
        "date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,A,B,C,D,7\n,A,C,B,D,2\nSum,,,,,9"
    )
    result = run(text)
    assert result.stdout.startswith("2019-03-07, Short whist: A & B beat C & D, 7 rubber points\n")
    assert result.stdout.endswith("without deals: A +9, B +5, C -5, D -9\n")
    assert result.stderr == "Left out: Line 4: Sum · 9\n"
    printed = json.loads(run(text, "--json").stdout)
    assert (printed["rubbers"], len(printed["past_results"])) == ([], 2)


def test_a_workbook_with_several_sheets_names_the_option_that_chooses_one():
    club = str(Path(__file__).parents[1] / "files" / "formats" / "samples" / "club.xls")
    assert "Add --sheet NAME" in CliRunner().invoke(score, [club]).stderr
    chosen = CliRunner().invoke(score, [club, "--sheet", "Evenings"])
    assert "2019-03-07, Short whist: Åse +5, Bo -2, Łucja 0\n" in chosen.stdout


def test_the_century_and_the_code_page_can_be_given():
    data = "date,Dvořák,Bo\n17.04.62,1,-1".encode("cp1250")
    result = CliRunner().invoke(score, ["-", "--century", "1900", "--encoding", "cp1250"], data)
    assert result.output.startswith("1962-04-17, Short whist: Dvořák +1, Bo -1\n")
    assert CliRunner().invoke(score, ["-", "--encoding", "polish"], data).exit_code == 2
