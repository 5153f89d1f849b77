"""Evenings' totals as a club's keeper writes them."""

import pytest

from tests.files.formats.test_results_in import RUBBERS, kept
from tests.support.files import read, refusal

NAMES = "Date,Anna,Bo,Calle,David\n"
EVENINGS = "2024-03-06,5,-5,3,-3\n2024-03-13,1,2,-1,-2\n2024-03-20,1,2,-1,-2\n"
MARCH = NAMES + EVENINGS
SUMS = ",7,-1,1,-7\n"


def skipped(text):
    """The lines that are listed as left out."""
    return [int(each.split()[1].rstrip(":")) for each in read(text).left_out]


def test_a_column_is_a_players_by_its_heading_whatever_its_cells_add_up_to():
    rows = "\n2024-03-06,5,-5,3,-3,12\n2024-03-13,1,2,-1,-2,15"
    assert kept(NAMES.strip() + ",Tea" + rows)[0][1].endswith("Tea=12")
    assert "add up to zero without “Tea”" in read(NAMES.strip() + ",Tea" + rows).remarks[0]
    assert "No column of tricks or of results" in refusal(NAMES.strip() + ",Raffle" + rows)


@pytest.mark.parametrize(
    "text",
    [
        NAMES + "2024-03-06,5,8,3,1\n2024-03-13,1,2,9,2",
        NAMES + "2024-03-06,5,-8,3,1\n2024-03-13,1,2,-3,2",
        "date,rules,note,A,B,C,D,E\n2024-03-06,,,5,-5,3,-3,12\n2024-03-13,,,1,2,-1,-2,15",
    ],
)
def test_evenings_need_not_add_up(text):
    assert (read(text).left_out, len(kept(text))) == ([], 2)


def test_the_few_evenings_that_do_not_add_up_are_named():
    assert read(MARCH + "2024-03-27,1,1,1,1\n2024-04-03,2,0,0,-1").remarks == [
        "Lines 5, 6: The points do not add up to zero, as most evenings’ do."
    ]


@pytest.mark.parametrize("label", ["2025-12-31", "2024-12-31", "Year end", "Season 2024", ""])
def test_the_sums_are_totals_whatever_their_label(label):
    assert kept(MARCH + label + SUMS) == kept(MARCH)
    assert skipped(MARCH + label + SUMS) == [5]


def test_each_year_may_end_with_its_own_totals():
    year = EVENINGS + "2024-12-31" + SUMS
    text = NAMES + year + year.replace("2024", "2025") + "All time,14,-2,2,-14"
    assert skipped(text) == [5, 9, 10]
    assert kept(RUBBERS + ",Year end,,,,13") == kept(RUBBERS)


@pytest.mark.parametrize(
    ("text", "evenings"),
    [
        (NAMES + "2024-03-06,5,-5,3,-3\n2024-03-13,2,4,-2,-4\n2024-03-20" + SUMS, 3),
        (MARCH + "2024-03-27" + SUMS + "2024-04-03,1,-1,0,0", 5),
        (MARCH + "2024-03-27" + SUMS + "Total,14,-2,2,-14", 4),
        ("Date,A,B\n" + "2024-03-06,1,-1\n" * 3 + "2024-03-27,3,-3", 4),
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
    assert skipped(MARCH + row) == [5]


def test_so_may_one_among_rubbers_or_deals():
    assert kept(RUBBERS + "2019-03-21,Cancelled - snow") == kept(RUBBERS)
    deals = read("date,ns_tricks\n2019-03-07,9\n2019-03-14,Avlyst")
    assert deals.left_out == ["Line 3: 2019-03-14 · Avlyst"]


def test_other_names_further_down_are_not_passed_over():
    text = MARCH + "Date,Anna,Eli,Finn,Gro\n2024-04-03,1,-1,2,-2"
    assert refusal(text).startswith("Line 5: Anna has “Anna”")


@pytest.mark.parametrize(
    "rows",
    [
        f"Total{SUMS}Position,1,3,2,4\nAverage per evening,2.33,-0.33,0.33,-2.33",
        f"Total{SUMS}Average,6.3,3.3,2.7,6.3\nPlace,1,3,4,1",
        f"2024-12-31{SUMS}Evenings played,3,3,3,3",
        f"Carried forward{SUMS}Brought forward{SUMS}",
        "Plassering,1st,3rd,2nd,4th",
    ],
)
def test_figures_under_the_totals_are_skipped(rows):
    assert kept(MARCH + rows) == kept(MARCH)
    assert skipped(MARCH + rows) == [5, 6, 7][: len(rows.splitlines())]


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
    assert message.startswith("Column 3: Bo has “2.5”")


def test_a_row_for_each_player():
    text = (
        "Date,Player,Points\n2024-03-06,Anna,5\n,Bo,-5\n,Total,0\n"
        "2024-03-13,Anna,1\n2024-03-13,Bo,-3\n13.3.24,anna,2\nTotal,,0"
    )
    assert kept(text) == [("2024-03-06", "Anna=5 Bo=-5"), ("2024-03-13", "Anna=3 Bo=-3")]
    assert "Line 7: A player’s rows for one evening were added together." in read(text).remarks


@pytest.mark.parametrize("cell", ["1,000", "-1,000", "1.000", "(1,500)"])
def test_what_could_be_thousands_or_decimals_is_not_guessed(cell):
    assert "could be thousands or decimals" in refusal(f"Date;Ingrid;Tom\n17.4.25;{cell};250")
    assert "could be thousands" in refusal(f"Winners;Losers;Points\nA & B;C & D;{cell}")


def test_thousands_with_a_space_are_sure():
    assert kept("Date;Ingrid;Tom\n17.4.25;1\xa0000;-1 000")[0][1] == "Ingrid=1000 Tom=-1000"


def test_an_evening_of_too_many_players_is_told_its_own_limit():
    names = [f"P{number}" for number in range(201)]
    wide = f"Date,{','.join(names)}\n2024-03-06" + ",0" * 201
    long = "Date,Player,Points\n" + "".join(f"2024-03-06,{name},0\n" for name in names)
    for text in (wide, long):
        assert refusal(text).endswith("An evening holds at most 200 players.")


@pytest.mark.parametrize("gap", ["", ",,\n", ",Standings,\n"])
def test_standings_need_no_label_to_be_noticed(gap):
    text = f"date,player,points\n6.3.25,Anna,5\n,Bo,-5\n13.3.25,Anna,2\n,Bo,-2\n{gap}"
    assert "The row has points but no date." in refusal(text + ",Bo,-7\n,Anna,7")
    assert kept(text + ",Bo,-1\n,Anna,1")[1] == ("2025-03-13", "Anna=3 Bo=-3")
    assert len(kept(text + "20.3.25,Bo,-7\n,Anna,7")) == 3


def test_standings_under_the_players_rows_are_not_added_to_the_last_evening():
    text = "date,player,points\n6.3.25,Anna,5\n,Bo,-5\n,Evening total,0\n"
    assert kept(text) == [("2025-03-06", "Anna=5 Bo=-5")]
    assert refusal(text + ",Anna,5").startswith("Line 5: The row has points but no date.")
