"""Results without deals: a row for each rubber, or for each evening."""

from datetime import date

import pytest

from scorepad.whist.rules import AMERICAN, LONG
from tests.support.files import read, refusal

RUBBERS = """\
date,winner_1,winner_2,loser_1,loser_2,points
2019-03-07,Åse,Calle,Bo,David,7
2019-03-07,Bo,Åse,Calle,David,2
2019-03-14,Eli,Bo,Åse,David,4
"""
EVENINGS = """\
date,Åse,Bo,Calle,Dag,Eli
2019-03-07,9,-5,0,-3,
2019-03-14,-4,4,,-4,4
"""


def kept(text, **answers):
    """Each result as its date, and what each player won."""
    return [
        (str(result.evening), " ".join(f"{player.name}={won}" for player, won in result.scores))
        for result in read(text, **answers).past_results
    ]


def test_a_row_is_a_rubber_with_its_winners_first_and_no_deals():
    contents = read(RUBBERS)
    assert (contents.rubbers, contents.remarks, contents.left_out) == ([], [], [])
    assert [(r.id, r.is_rubber) for r in contents.past_results] == [(1, True), (2, True), (3, True)]
    assert kept(RUBBERS)[0] == ("2019-03-07", "Åse=7 Calle=7 Bo=-7 David=-7")


def test_an_empty_cell_is_a_player_who_was_away_and_zero_is_one_who_came():
    assert not any(result.is_rubber for result in read(EVENINGS).past_results)
    assert kept(EVENINGS) == [
        ("2019-03-07", "Åse=9 Bo=-5 Calle=0 Dag=-3"),
        ("2019-03-14", "Åse=-4 Bo=4 Dag=-4 Eli=4"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Whist 2019\n\nPoeng;Taper 1;Taper 2;Vinner 1;Vinner 2;Dato\n7;Bo;David;Åse;Calle;7.3.19\n"
        "2,0;Calle;David;bo;ÅSE;\n4;Åse;David;Eli;Bo;14. mars 2019",
        "Date,Winners,Losers,Points\n2019-03-07,,,\n,Åse & Calle,Bo and David,7\n"
        ",Bo/Åse,Calle og David,2\n2019-03-14,Eli+Bo,Åse - David,4",
    ],
)
def test_rubbers_as_people_keep_them(text):
    assert kept(text) == kept(RUBBERS)


@pytest.mark.parametrize("minus", ["-3", "−3", "–3", "(3)", "- 3", "3-", "-3,00", "'-3"])
def test_a_loss_in_every_spelling(minus):
    assert kept(f"Dato;Åse;Bo\n7.3.2019;+3;{minus}") == [("2019-03-07", "Åse=3 Bo=-3")]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (EVENINGS, "Total,5,-1,0,-7,4"),
        (EVENINGS, "Sum 2019:,5,-1,0,-7,4"),
        (EVENINGS, "I alt,#REF!,,,,"),
        (EVENINGS, ",5,-1,0,-7,4"),
        (RUBBERS, "Totalt,,,,,13"),
        (RUBBERS, ",,,,Sum,13"),
        (RUBBERS, ",,,,,13"),
    ],
)
def test_a_row_of_totals_is_skipped_and_that_is_said(text, totals):
    assert kept(text + totals) == kept(text)
    line = text.count("\n") + 1
    assert read(text + totals).left_out == [
        f"Line {line}: {' · '.join(filter(None, totals.split(',')))}"
    ]


def test_totals_under_deals_are_skipped_too():
    contents = read("date,ns_tricks\n2019-03-07,9\n,4\nTotal,13")
    assert len(contents.rubbers[0].entries) == 2
    assert contents.left_out == ["Line 4: Total · 13"]


def test_a_player_called_sum_is_no_row_of_totals():
    assert len(kept(RUBBERS + ",Sum,Bo,Åse,David,4")) == 4


def test_notes_rules_and_a_column_of_totals_are_not_players():
    text = "Notat,Åse,Bo,Guest,Sum,Regler,Dato,\nCake,3,1,,4,,7.3.19,5\n,1,1,,2,lang,14.3.19,"
    contents = read(text, rules=AMERICAN)
    assert [player.name for player in contents.players] == ["Åse", "Bo"]
    assert [(r.note, r.rules) for r in contents.past_results] == [("Cake", AMERICAN), ("", LONG)]
    assert contents.left_out == ["Under “Sum”: 4 · 2 · …", "Under “Column 8”: 5 · …"]


def test_of_two_columns_of_notes_the_first_is_read():
    contents = read("Winners,Losers,Points,Note,Remarks\nA & B,C & D,7,Cake,checked")
    assert contents.past_results[0].note == "Cake"
    assert contents.left_out == ["Under “Remarks”: checked · …"]


def test_evenings_with_no_play_are_skipped():
    contents = read(EVENINGS + "2019-03-21,,,,,\nAutumn,,,,,")
    assert contents.left_out == ["Line 4: 2019-03-21", "Line 5: Autumn"]


def test_in_an_export_every_heading_after_the_note_is_a_name():
    text = "date,rules,note,'=Bo,Us,Note,O'Neil,O’Neil\n2019-03-07,long,'-x,1,2,3,4,-5"
    assert kept(text) == [("2019-03-07", "=Bo=1 Us=2 Note=3 O'Neil=4 O’Neil=-5")]
    assert read(text).past_results[0].note == "-x"


@pytest.mark.parametrize(
    "row",
    [
        "13.03.2025 hos Kari,,",
        "16.13.2025,,",
        "Påske,,",
        ",13.03.2025,",
        ",13/3 hos Kari,",
        ",13 March,",
    ],
)
@pytest.mark.parametrize(
    ("headings", "result"),
    [
        ("Date,Winners,Losers,Points", "A & B,C & D,7"),
        ("Date,Name,Points", "A,7"),
        ("Date,Note,NS tricks", ",7"),
    ],
)
def test_rows_never_slip_past_a_date_that_cannot_be_read(headings, result, row):
    text = f"{headings}\n6.3.2025\n,{result}\n{row}\n{{}},{result}".format
    assert refusal(text("")).startswith(f"Line 4: “{row.strip(',')}” cannot be read as the date of")
    assert read(text("20.3.2025")).left_out[0] == f"Line 4: {row.strip(',')}"


def test_the_winners_may_be_a_side_or_its_players():
    rows = "7.3.19,A,B,C,D,NS,7\n,,,,,E-W,2\n,B,A,,,ØV,3\n,,,,,c & b,4\n,,,,,,0"
    assert [won for _day, won in kept("Date,North,East,South,West,Winner,Points\n" + rows)] == [
        *("A=7 C=7 B=-7 D=-7", "B=2 D=2 A=-2 C=-2", "A=3 D=3 B=-3 C=-3", "B=4 C=4 A=-4 D=-4"),
        "B=0 C=0 A=0 D=0",
    ]
    said = refusal("Dato,Nord,Øst,Sør,Vest,Vinner,Poeng\n7.3.19,A,B,C,D,A & B,7")
    assert said == "Line 2: Vinner is “A & B”. It can be: ns, ew."


def test_a_title_takes_the_surname_beside_it():
    text = "Winners,Losers,Points\nMr & Mrs Lee,Herr og fru Berg,3\nA & B,Mr. and Mrs. Day,2"
    assert [player.name for player in read(text).players] == [
        *("Mr Lee", "Mrs Lee", "Herr Berg", "fru Berg", "A", "B", "Mr. Day", "Mrs. Day")
    ]
    assert "Write two names" in refusal("Winners,Losers,Points\nMr & Mrs,A & B,3")


def weeks(order, numbered=False):
    rows = [f"{day}.3.19,A & B,C & D,{day + n},{n}" for day in (7, 14, 21) for n in (1, 2)]
    return f"Date,Winners,Losers,Points,{'Rubber' * numbered}\n" + "\n".join(
        map(rows.__getitem__, order)
    )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (weeks([5, 4, 3, 2, 1, 0]), {}),
        (weeks([5, 4, 3, 2, 1, 0], numbered=True), {}),
        (weeks([4, 5, 2, 3, 0, 1], numbered=True), {}),
        (weeks([4, 5, 2, 3, 0, 1]), {"order": "down"}),
    ],
)
def test_with_the_newest_evening_first_each_still_has_its_rubbers_in_order(text, options):
    assert sorted(kept(text, **options), key=lambda each: each[0]) == kept(weeks(range(6)))
    assert read(text, **options).remarks[0].startswith("The newest evening is at the top")


def test_rubbers_without_dates_take_the_one_that_is_given():
    text = "winner_1,winner_2,loser_1,loser_2,points\nA,B,C,D,0"
    assert kept(text, evening=date(2019, 3, 7)) == [("2019-03-07", "A=0 B=0 C=0 D=0")]


@pytest.mark.parametrize(
    "text",
    [
        "date,Us,Them,Notes\n2019-03-07,5,3,Cake",
        "Dato,Vi,De\n2019-03-07,5,3",
        "date,Team A,Team B\n2019-03-07,5,3",
        "date,Åse,Bo,Host\n2019-03-07,5,3,Åse",
        "date,Round,Åse,Bo\n2019-03-07,1,5,3",
        "#,date,Åse,Bo\n1,2019-03-07,5,3",
    ],
)
def test_the_groups_own_headings_are_not_taken_for_players(text):
    assert refusal(text).startswith("Line 1: No column of tricks or of results")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EVENINGS + "2019-03-21,1,2.5", "Line 4: Bo has “2.5”, not a whole number"),
        (EVENINGS + "2019-03-21,1,l0", "Line 4: Bo has “l0”"),
        (EVENINGS + "2019-03-21,1,10000", "Line 4: Bo has “10000”"),
        (EVENINGS + "2019-03-21,#DIV/0!", "Line 4: Åse is “#DIV/0!”, which marks an error"),
        (EVENINGS + ",1,2", "Line 4: The row has points but no date."),
        (EVENINGS + "March,1,2", "Line 4: “March” cannot be read as a date"),
        ("date,Bo,bo\n2019-03-07,1,2", "Line 1: Two columns are headed Bo and bo"),
        (RUBBERS + ",A,,C,D,1", "Line 5: winner_2 is empty."),
        (RUBBERS + ",A,B,C,D,", "Line 5: points is empty."),
        (RUBBERS + ",A,B,C,D,-1", "Line 5: points is “-1”"),
        (RUBBERS + ",A,B,C,a,1", "Line 5: The same player has two seats."),
        ("Vinnere,Tapere,Poeng\nA & B,C & D,1\nA,C & D,1", "Line 3: Vinnere is “A”. Write two"),
        ("Vinnere,Tapere,Poeng\nA & B,,1", "Line 2: Tapere is empty."),
    ],
)
def test_a_fault_names_its_line_and_the_files_own_heading(text, message):
    assert refusal(text).startswith(message)
