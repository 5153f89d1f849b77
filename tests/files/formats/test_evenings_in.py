"""Evenings' totals as a club's keeper writes them."""

from dataclasses import replace

import pytest

from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_table import find_any_table
from scorepad.files.formats.guesses import guess_layout
from scorepad.files.formats.tables_in import read_tables
from scorepad.files.formats.vocabulary import OtherColumn
from tests.files.formats.test_results_in import RUBBERS, kept
from tests.support.files import read, refusal

NAMES = "Date,Anna,Bo,Calle,David\n"
EVENINGS = "2024-03-06,5,-5,3,-3\n2024-03-13,1,2,-1,-2\n2024-03-20,1,2,-1,-2\n"
MARCH = NAMES + EVENINGS
SUMS = ",7,-1,1,-7\n"
RAFFLE = "Date,Anna,Bo,Calle,David,Raffle\n2024-03-06,5,-5,3,-3,12\n2024-03-13,1,2,-1,-2,15\n"


def players(text, **answers):
    return " ".join(player.name for player in read(text, **answers).players)


def test_a_column_without_which_the_evenings_add_up_is_no_player():
    assert players(RAFFLE) == "Anna Bo Calle David"
    assert read(RAFFLE).remarks == [
        "“Raffle” is not taken for a player, since the evenings add up to zero without it."
    ]
    assert players(RAFFLE + "2024-03-20,1,2,-1,-3,9") == "Anna Bo Calle David"
    two = "Date,Tea,A,B,C,D,Raffle\n2024-03-06,4,5,-5,3,-3,12\n2024-03-13,6,-1,2,-2,1,15"
    assert players(two) == "A B C D"


def test_the_keeper_can_say_that_it_is_a_player():
    guess = guess_layout(find_any_table(RAFFLE))
    assert guess.meanings[-1] is None
    chosen = replace(guess, meanings=(*guess.meanings[:-1], OtherColumn.PLAYER), not_players=())
    assert players(RAFFLE, layout=chosen).endswith("Raffle")


@pytest.mark.parametrize(
    "text",
    [
        NAMES + "2024-03-06,5,8,3,1\n2024-03-13,1,2,9,2",
        NAMES + "2024-03-06,5,-8,3,1\n2024-03-13,1,2,-3,2",
        "date,rules,note,A,B,C,D,E\n2024-03-06,,,5,-5,3,-3,12\n2024-03-13,,,1,2,-1,-2,15",
    ],
)
def test_evenings_need_not_add_up(text):
    assert (read(text).remarks, read(text).columns_left_out, len(kept(text))) == ([], [], 2)


def test_the_few_evenings_that_do_not_add_up_are_named():
    assert read(MARCH + "2024-03-27,1,1,1,1\n2024-04-03,2,0,0,-1").remarks == [
        "Lines 5, 6: The points do not add up to zero, as most evenings’ do."
    ]


@pytest.mark.parametrize("label", ["2025-12-31", "2024-12-31", "Year end", "Season 2024", ""])
def test_the_sums_are_totals_whatever_their_label(label):
    assert kept(MARCH + label + SUMS) == kept(MARCH)
    assert read(MARCH + label + SUMS).remarks == ["Line 5: A row of totals was skipped."]


def test_each_year_may_end_with_its_own_totals():
    year = EVENINGS + "2024-12-31" + SUMS
    text = NAMES + year + year.replace("2024", "2025") + "All time,14,-2,2,-14"
    assert read(text).remarks == ["Lines 5, 9, 10: A row of totals was skipped."]
    assert kept(RUBBERS + ",Year end,,,,13") == kept(RUBBERS)


@pytest.mark.parametrize(
    ("text", "evenings"),
    [
        (NAMES + "2024-03-06,5,-5,3,-3\n2024-03-13,2,4,-2,-4\n2024-03-20" + SUMS, 3),
        (MARCH + "2024-03-27" + SUMS + "2024-04-03,1,-1,0,0", 5),
        (MARCH + "2024-03-27" + SUMS + "Total,14,-2,2,-14", 4),
        ("date,rules,note,A,B\n" + "2024-03-06,,,1,-1\n" * 3 + "2024-03-27,,,3,-3", 4),
    ],
)
def test_an_evening_that_equals_the_sums_by_chance_is_kept(text, evenings):
    assert len(kept(text)) == evenings


@pytest.mark.parametrize("word", ["x", "X", "abs", "Abs.", "away", "borte", "--"])
def test_a_word_for_a_player_who_was_away(word):
    text = NAMES + f"2024-03-06,5,-5,0,{word}\n2024-03-13,1,-1,{word},{word}"
    assert [won for _day, won in kept(text)] == ["Anna=5 Bo=-5 Calle=0", "Anna=1 Bo=-1"]
    assert read(text).remarks == [f"“{word.lower()}” is read as a player who was away."]


@pytest.mark.parametrize(
    "row", ["2024-03-27,Cancelled - snow,,,", "Cancelled - snow", "2024-03-27,Jul,Jul,Jul,Jul"]
)
def test_an_evening_with_no_play_may_say_why(row):
    assert kept(MARCH + row) == kept(MARCH)
    assert read(MARCH + row).remarks == ["Line 5: A row with no result was skipped."]


def test_so_may_one_among_rubbers_or_deals():
    assert kept(RUBBERS + "2019-03-21,Cancelled - snow") == kept(RUBBERS)
    deals = read("date,ns_tricks\n2019-03-07,9\n2019-03-14,Avlyst")
    assert deals.remarks == ["Line 3: A row with no result was skipped."]


def test_other_names_further_down_are_not_passed_over():
    text = MARCH + "Date,Anna,Eli,Finn,Gro\n2024-04-03,1,-1,2,-2"
    assert refusal(text).startswith("Line 5: Anna has “Anna”")


@pytest.mark.parametrize(
    "rows",
    [
        f"Total{SUMS}Position,1,3,2,4\nAverage per evening,2.33,-0.33,0.33,-2.33",
        f"2024-12-31{SUMS}Evenings played,3,3,3,3",
        f"Carried forward{SUMS}Brought forward{SUMS}",
        "Plassering,1st,3rd,2nd,4th",
    ],
)
def test_figures_under_the_totals_are_skipped(rows):
    assert kept(MARCH + rows) == kept(MARCH)
    assert "skipped" in read(MARCH + rows).remarks[-1]


@pytest.mark.parametrize("above", ["", f"{EVENINGS}Total{SUMS}"])
def test_points_brought_forward_need_a_date(above):
    message = refusal(f"{NAMES}{above}Brought forward,9,-9,4,-4\n2025-03-05,1,-1,0,0")
    assert "“Brought forward” cannot be read as a date, but the row holds points." in message
    assert "Year end" not in refusal(f"{NAMES}Brought forward,1,-1\n{EVENINGS}Year end,8,-2,1,-7")


def test_several_faulty_rows_are_named_together():
    message = refusal(MARCH + "2024-03-27,1,2.5\n31.2.24,1,-1\n2024-04-10,1,2.5\n,10,3,1,-7")
    assert message.startswith("Lines 5, 7: Bo has “2.5”")
    assert message.endswith("Line 6: “31.2.24” cannot be read as a date. Write it like 2025-04-17.")
    assert refusal("ns_tricks\n" + "14\n" * 9).startswith("Lines 2, 3, 4, 5, 6: ns_tricks is")


@pytest.mark.parametrize(
    "text",
    [
        "Name,2024-03-06,2024-03-13,2024-03-20\nAnna,5,1,1\nBo,-5,2,2\nCalle,3,-1,-1\nDavid,-3,-2,-2",
        "Whist 2024\n\nNr;;6.3.24;13.3.24;20.3.24;Sum;Plass\n1;Anna;5;1;1;7;1\n2;Bo;-5;2;2;-1;3\n"
        "3;Calle;3;-1;-1;1;2\n4;David;-3;-2;-2;-7;4\n;Total;0;0;0;0",
    ],
)
def test_names_down_the_side_and_dates_across(text):
    assert kept(text) == kept(MARCH)


def test_a_fault_in_such_a_table_names_its_column():
    message = refusal(",2024-03-06,2024-03-13\nAnna,5,1\nBo,-5,2.5")
    assert message.startswith("In column 3, read as a row: Bo has “2.5”")


def test_a_row_for_each_player():
    text = (
        "Date,Player,Points\n2024-03-06,Anna,5\n,Bo,-5\n,Total,0\n"
        "2024-03-13,Anna,1\n2024-03-13,Bo,-3\n13.3.24,anna,2\nTotal,,0"
    )
    assert kept(text) == [("2024-03-06", "Anna=5 Bo=-5"), ("2024-03-13", "Anna=3 Bo=-3")]
    assert "Line 7: A player’s rows for one evening were added together." in read(text).remarks
    own = text.replace("Date,Player,Points", "When,Who,Score")
    assert kept(own, layout=guess_layout(find_any_table(own))) == kept(text)


def test_what_holds_for_many_sheets_is_said_once():
    sheets = {"2023": MARCH + "Total" + SUMS, "2024": "Whist\n" + MARCH + "Total" + SUMS}
    assert read_tables(sheets, Answers()).remarks == [
        "Sheets “2023” (row 5), “2024” (row 6): A row of totals was skipped."
    ]
