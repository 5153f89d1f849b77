"""Every screen gives the same totals, and says which game they are from."""

import pytest

from tests.support.by_hand import TONIGHT, add_past_rubber, start, taps, with_rules
from tests.support.printed import Printed

pytestmark = pytest.mark.usefixtures("clock")


def test_forty_games_in_an_evening_all_count(phone):
    link = start(phone, "american")
    page = taps(phone.open(link), "13 next=same " * 40)
    assert "Game 41" in page.words(".board")
    assert "Ann +280" in page.words(".tonight")
    for path in ("standings", "history", f"evenings/{TONIGHT}", "sheet"):
        assert "+280" in phone.open(f"{link}/{path}").text, path


def test_a_result_without_deals_counts_at_the_table_too(phone):
    link = start(phone)
    taps(phone.open(link), "13 13")
    add_past_rubber(phone, link, "Bob Eve Ann Cy", 5)
    assert phone.open(link).words(".tonight") == "Tonight Eve +5 · Ann +3 · Cy +3 · Bob −3 · Dan −8"
    assert "Eve leads, +5" in phone.open(f"{link}/history").text


@pytest.fixture
def two_games(phone):
    """Ann & Cy win at short whist, and then Bob & Dan at Swedish whist."""
    link = start(phone)
    page = with_rules(taps(phone.open(link), "13 13 next=same"), "swedish")
    taps(page, "bid=east 0 bid=east 0")
    return link


def test_the_table_says_which_game_the_evening_was_won_at(phone, two_games):
    page, won = phone.open(two_games), "Swedish whist: Bob & Dan win the evening"
    assert page.words(".tonight").startswith("Tonight Swedish whist: Bob +14")
    assert won in page.words("main [value=finish]")
    page.press("next=finish")
    assert phone.open(two_games).words(".won h2") == won


def test_the_sheet_and_the_text_say_which_game_each_winner_won(phone, two_games):
    phone.open(two_games).press("next=finish")
    text = phone.open(f"{two_games}/evenings/{TONIGHT}").words("#result-text")
    assert "Swedish whist Bob & Dan beat Ann & Cy" in text
    assert "Whist to a target Ann & Cy beat Bob & Dan" in text
    printed = Printed(phone.client.get(f"{two_games}/sheet.pdf").data)
    for text in (phone.open(f"{two_games}/sheet").text, printed.text):
        assert "Whist to a target: Ann and Cy win the evening" in text
        assert "Swedish whist: Bob and Dan win the evening" in text


def test_history_names_the_game_even_if_the_other_is_unfinished(phone):
    link = start(phone)
    taps(with_rules(taps(phone.open(link), "13 13 next=same"), "swedish"), "bid=east 0")
    assert phone.open(f"{link}/history").words("strong") == "Whist to a target: Ann and Cy lead, +8"


def test_a_past_result_of_no_points_is_a_draw(phone):
    link = start(phone)
    with_rules(phone.open(link), "short deals=12")
    for names in ("Ann Cy Bob Dan", "Ann Eve Bob Dan"):
        add_past_rubber(phone, link, names, 0)
    for path in (f"evenings/{TONIGHT}", "results/1"):
        text = phone.open(f"{link}/{path}").text
        assert ("A draw" in text, " beat " in text) == (True, False), path
    assert " beat " not in phone.open(f"{link}/sheet").text
    assert "in a row" not in phone.open(f"{link}/records").text
    assert ",2,0,0,2," in phone.client.get(f"{link}/standings.csv").text
