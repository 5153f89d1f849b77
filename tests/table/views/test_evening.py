"""What the plain table screen says of a won game, a won rubber and the evening."""

import pytest

from tests.support.phone import points

pytestmark = pytest.mark.usefixtures("clock")
WIN = "13 13"


def test_a_won_game_stays_on_the_board_until_the_next_deal(phone, scoring, viewing):
    page = phone.open(scoring).press("tricks=4").press("No honours").press("tricks=11")
    assert points(page) == points(phone.open(viewing)) == [5, 3]
    page = page.press("tricks=6")
    assert points(page) == [0, 1]
    assert points(page.press("Undo")) == [5, 3]


def test_tonights_totals_and_the_rubbers_number_are_in_view(club, phone, scoring, viewing):
    assert "Tonight" not in phone.open(scoring).text
    club.play(WIN)
    club.play_rubber("3 11 6 0 11", "Anna Calle Bo David")
    phone.open(scoring).press("next=same").press("tricks=8")
    for page in map(phone.open, (scoring, viewing)):
        assert page.words(".tonight") == "Tonight Anna +11 · Calle +5 · Bo −5 · David −11"
        assert page.words(".ledger th") == "Rubber 3"


def test_a_struck_rubber_is_neither_counted_nor_numbered(club, phone, scoring):
    club.play(WIN)
    phone.open(scoring).press("next=same").press("tricks=8")
    club.strike(1)
    page = phone.open(scoring)
    assert ("Tonight" in page.text, page.words(".ledger th")) == (False, "Rubber 1")


def test_a_new_evening_counts_afresh(clock, club, phone, scoring):
    club.play(WIN)
    clock.advance(days=7)
    page = phone.open(scoring)
    assert page.words(".tonight") == "Last time Anna +8 · Calle +8 · Bo −8 · David −8"
    page = page.press("Next: Anna & Bo against Calle & David")
    assert ("Tonight" in page.text, "Who deals first?" in page.text) == (False, True)
    assert page.words(".dealing").startswith("Rubber 1")


@pytest.mark.parametrize(
    ("second", "seats", "result", "payment"),
    [
        (WIN, "Anna Calle Bo David", "Anna wins the evening", "David pays Anna 8.00"),
        (WIN, "Anna Bo Calle David", "Anna and Calle win the evening", "Bo pays Anna 8.00"),
        ("0 0", "Anna Bo Calle David", "The evening ends level", "Nobody owes anything."),
        ("11", "Anna Bo Calle David", "Anna and Calle win the evening", "Bo pays Anna 4.00"),
    ],
)
def test_a_finished_evening_has_its_winner_its_payments_and_its_sheet(
    club, phone, scoring, second, seats, result, payment
):
    phone.open(f"{scoring}/settings").press("Save", stake="0.50")
    club.play(WIN)
    club.play_rubber(second, seats)
    page = phone.open(scoring).press("Finish for tonight")
    assert (page.words(".won"), payment in page.text) == (result, True)
    assert payment in page.follow("Print the sheet").text
    assert payment in page.follow("Send the result").text
