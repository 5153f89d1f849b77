"""Every page gives the same totals, and says which game they are from."""

import pytest

from scorepad.whist.house import read_rules
from scorepad.whist.rules import AMERICAN
from tests.support.printed import Printed

pytestmark = pytest.mark.usefixtures("clock")
TONIGHT = "evenings/2025-04-03"
SWEDISH = read_rules("swedish")


def test_forty_games_in_an_evening_all_count(club, phone, scoring):
    for _ in range(40):
        club.play_rubber("13", rules=AMERICAN)
    for path in ("", "standings", "history", TONIGHT, "sheet"):
        assert "+280" in phone.open(f"{scoring}/{path}").text, path


def test_a_result_without_deals_counts_at_the_table_too(club, phone, scoring):
    club.play("13 13")
    club.add_past(club.pad.evening, "Bo Eva Anna Calle 5")
    for path in ("", TONIGHT):
        text = phone.open(f"{scoring}/{path}").text
        assert all(each in text for each in ("Eva +5", "Anna +3", "Bo −3", "David −8")), path
    assert "Eva leads, +5" in phone.open(f"{scoring}/history").text


def test_every_page_says_which_game_each_winner_won(club, phone, scoring):
    club.play("13 13")
    club.play_rubber("0+ew 0+ew", rules=SWEDISH)
    club.finish()
    evening = phone.open(f"{scoring}/{TONIGHT}")
    assert "Swedish whist: Bo and David won, +14" in evening.words(".banner")
    assert "Swedish whist Bo & David beat Anna & Calle" in evening.words("#result-text")
    assert "Whist to a target Anna & Calle beat Bo & David" in evening.words("#result-text")
    printed = Printed(phone.client.get(f"{scoring}/sheet.pdf").data)
    for text in (phone.open(f"{scoring}/sheet").text, printed.text):
        assert "Whist to a target: Anna and Calle win the evening" in text
        assert "Swedish whist: Bo and David win the evening" in text


def test_history_names_the_game_even_if_the_other_is_unfinished(club, phone, scoring):
    club.play("13 13")
    club.play_rubber("0+ew", rules=SWEDISH)
    line = phone.open(f"{scoring}/history").words("strong")
    assert line == "Whist to a target: Anna and Calle lead, +8"


def test_a_past_result_of_no_points_is_a_draw(club, phone, scoring):
    rules = read_rules("short deals=12")
    club.play_rubber("", rules=rules)
    for words in ("Anna Calle Bo David 0", "Anna Eva Bo David 0"):
        club.add_past(club.pad.evening, words, rules=rules)
    for path in (TONIGHT, "results/1"):
        text = phone.open(f"{scoring}/{path}").text
        assert ("A draw" in text, " beat " in text) == (True, False), path
    assert " beat " not in phone.open(f"{scoring}/sheet").text
    assert "in a row" not in phone.open(f"{scoring}/records").text
    assert ",2,0,0,2," in phone.client.get(f"{scoring}/standings.csv").text
