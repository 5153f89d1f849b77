"""What is filled in when the user is asked which column is which."""

from datetime import date

import pytest

from scorepad.files.formats.csv_table import find_any_table
from scorepad.files.formats.guesses import guess_layout, known_layout
from tests.support.files import read, refusal

GUESSES = {
    "Year,Round,Us 1,Us 2,Tricks_Won,Them 1,Them 2\n2019,1,A,B,9,C,D\n2019,2,A,C,4,B,D": (
        "deals: year - north south ns_tricks east west"
    ),
    "Whist\nDag;Runde;Vi;De;Trumf\n7.3.19;1;9;4;spar\n7.3.19;1;6;7;ruter": (
        "deals: date rubber ns_tricks ew_tricks trump"
    ),
    "date,Them,Us,Notes\n2019-03-07,4,9,Cake": "deals: date ew_tricks ns_tricks rubber_note",
    "When,No,Lost,Lost,Won,Won,Score\n7 Mar 2019,1,A,B,C,D,7": (
        "rubbers: date - loser_1 loser_2 winner_1 winner_2 points"
    ),
    "Dato,Vinnere,,Tapere,,Poeng\n7.3.19,A,B,C,D,7": (
        "rubbers: date winner_1 winner_2 loser_1 loser_2 points"
    ),
    "Played,Winners,Losers,Points\n7.3.19,A & B,C & D,7": "rubbers: date winners losers points",
    "Night,Host,Anna,Jan de Vries,Eli,Total\n7.3.19,Anna,5,-5,,0": (
        "evenings: date - player player player -"
    ),
    "Date,Anna,Bo\n2019,5,-5": "evenings: year player player",
}


def guessed(text):
    return guess_layout(find_any_table(text))


@pytest.mark.parametrize("text", GUESSES)
def test_the_groups_own_headings_get_a_good_guess(text):
    layout = guessed(text)
    assert f"{layout.shape}: {' '.join(each or '-' for each in layout.meanings)}" == GUESSES[text]
    contents = read(text, layout=layout)
    assert contents.rubbers or contents.past_results
    assert known_layout(find_any_table(text)) is None


def test_a_year_alone_is_the_first_of_january_and_that_is_said():
    text = "Year,Anna,Bo\n2019,5,-5"
    contents = read(text, layout=guessed(text))
    assert contents.past_results[0].evening == date(2019, 1, 1)
    assert contents.remarks == ["The file gives only years, so each is dated 1 January."]


def test_a_year_completes_the_days_beside_and_below_it():
    text = "Year,Day,Anna,Bo\n2019,7 March,5,-5\n,14.3.,1,-1\n,21/3,1,-1\n2020,Jan 2,0,0"
    days = [str(result.evening) for result in read(text, layout=guessed(text)).past_results]
    assert days == ["2019-03-07", "2019-03-14", "2019-03-21", "2020-01-02"]


def test_an_answer_is_not_used_for_other_headings():
    layout = guessed("Us,Them\n9,4")
    assert "No column of tricks" in refusal("Them,Us\n4,9", layout=layout)


def test_a_table_without_headings_does_not_lose_its_first_row_to_them():
    assert "needs a row of headings" in refusal("2019-03-07,Anna,9\n2019-03-14,Bo,4")
