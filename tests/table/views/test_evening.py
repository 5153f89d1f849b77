"""What the table screen says of a won game, a won rubber and the evening."""

import pytest

from tests.support.phone import points, words_in

pytestmark = pytest.mark.usefixtures("clock")
WIN = "13 13"


def receipt(page):
    return [words_in(line) for line in page.html.select(".receipt div")]


def test_a_won_game_stays_on_the_board_until_the_next_deal(phone, scoring, viewing):
    page = phone.open(scoring).press("tricks=4").press("No honours").press("tricks=11")
    for each in (page, phone.open(viewing)):
        assert points(each) == [5, 3]
        assert each.words(".board .spread") == "Game 1 to Anna & Calle Next game: 0–0"
        assert each.words(".winning .names") == "Anna Calle"
    page = page.press("tricks=6")
    assert (points(page), page.html.select(".winning")) == ([0, 1], [])
    assert page.words(".board .spread") == "Rubber 1 · game 2 First to 5"
    assert [pips["data-games"] for pips in page.html.select(".pips")] == ["1", "0"]
    assert points(page.press("Undo")) == [5, 3]


def test_the_receipt_is_the_winners_own(club, phone, scoring):
    club.play("8 0 13 0")
    page = phone.open(scoring)
    assert page.words(".won") == "Bo & David win the rubber +4 rubber points each"
    assert receipt(page) == [
        "Game 1, 5–2: a double +2",
        "Game 2, 0–5: a treble lost −3",
        "Game 3, 5–0: a treble +3",
        "For the rubber +2",
    ]
    assert page.values("[name=tricks]") == []


def test_the_deals_are_listed_newest_first(club, phone, scoring):
    club.play("8 misdeal 6+ew3")
    rows = phone.open(scoring).html.select(".lines tbody tr")
    assert [row.th.get_text() for row in rows] == ["Correct 2", "Correct 2", "Correct 1"]
    scores = [[cell.get_text() for cell in row.select(".ns, .ew")] for row in rows]
    assert scores == [["2", "3"], ["2", "0"], ["2", "0"]]


def test_the_main_button_says_who_changes_seats(club, phone, scoring):
    before = [player.name for player in club.play(WIN).seats]
    page = phone.open(scoring)
    said = page.words(".what-next .primary")
    page.press("Next rubber")
    rubber = club.rubber()
    one, other = (name for name, now in zip(before, rubber.seats, strict=True) if name != now.name)
    dealer = rubber.seats[rubber.dealer].name
    assert said == f"Next rubber, new partners {one} and {other} change seats. {dealer} deals."


def test_the_main_button_repeats_the_last_choice_of_partners(club, phone, scoring):
    club.play(WIN)
    phone.open(scoring).press("Same partners")
    club.play(WIN)
    page = phone.open(scoring)
    assert page.words(".what-next .primary") == (
        "Next rubber, same partners Nobody moves. Anna deals."
    )
    assert page.values(".what-next button") == ["same", "new"]
    page.press("New partners")
    club.play(WIN)
    assert phone.open(scoring).values(".what-next button") == ["new", "same"]


def test_last_weeks_choice_of_partners_still_holds(clock, club, phone, scoring):
    club.play(WIN)
    phone.open(scoring).press("next=same")
    club.play(WIN)
    clock.advance(days=7)
    phone.open(scoring).press("next=new")
    club.play(WIN)
    assert phone.open(scoring).values(".what-next .primary") == ["same"]


def test_tonights_totals_and_the_rubbers_number_are_in_view(club, phone, scoring, viewing):
    assert phone.open(scoring).words(".tonight") == ""
    club.play(WIN)
    club.play_rubber("3 11 6 0 11", "Anna Calle Bo David")
    phone.open(scoring).press("next=same").press("tricks=8")
    for page in map(phone.open, (scoring, viewing)):
        assert page.words(".tonight") == "Tonight Anna +11 · Calle +5 · Bo −5 · David −11"
        assert "Rubber 3 · game 1" in page.words(".board")


def test_a_struck_rubber_is_neither_counted_nor_numbered(club, phone, scoring):
    club.play(WIN)
    phone.open(scoring).press("next=same").press("tricks=8")
    phone.open(f"{scoring}/rubbers/1").press("Strike out this")
    page = phone.open(scoring)
    assert (page.words(".tonight"), "Rubber 1 · game 1" in page.text) == ("", True)


def test_a_new_evening_counts_afresh(clock, club, phone, scoring):
    club.play(WIN)
    clock.advance(days=7)
    page = phone.open(scoring)
    assert page.words(".tonight") == "Last time Anna +8 · Calle +8 · Bo −8 · David −8"
    page = page.press("Start a new evening")
    assert (page.words(".tonight"), "Rubber 1 · game 1" in page.text) == ("", True)


@pytest.mark.parametrize(
    ("second", "seats", "result", "best"),
    [
        (WIN, "Anna Calle Bo David", "Anna wins the evening", "Anna +16"),
        (WIN, "Anna Bo Calle David", "Anna & Calle win the evening", "Anna +16"),
        ("0 0", "Anna Bo Calle David", "The evening ends level", "Anna 0"),
    ],
)
def test_finish_for_tonight_names_the_evenings_winner(
    club, phone, scoring, second, seats, result, best
):
    club.play(WIN)
    club.play_rubber(second, seats)
    page = phone.open(scoring)
    assert page.words("main [value=finish]") == f"Finish for tonight {result}"
    page.press("Finish for tonight")
    page = phone.open(scoring)
    assert (page.words(".won h2"), receipt(page)[0], len(receipt(page))) == (result, best, 4)
