from dataclasses import replace

import pytest

from scorepad.paper.logic.blank_sheet import rules_in_brief
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.blank_sheet import blank_pages
from scorepad.whist.house import read_rules
from scorepad.whist.rules import AMERICAN, GAMES, LONG, SHORT, SHORT_NO_HONOURS
from tests.support.sketches import assert_tidy, empty_page, said_in, speaking, texts_in

HOUSE_RULES = replace(SHORT, game_at=6, game_values=(3, 3, 2, 2, 1, 1), rubber_bonus=4)


def in_brief(rules):
    return " ".join(line for rule in rules_in_brief(rules) for line in rule.lines)


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (SHORT, "all four scores 4, and with any three, 2."),
        (SHORT, "not for a side that began the deal at 4."),
        (SHORT, "at 0: a treble (3). Losers at 1 to 2: a double (2). Losers at 3 to 4: a single"),
        (SHORT, "plus 2, less the losers’ game."),
        (SHORT_NO_HONOURS, "No honours."),
        (LONG, "A side at 8 may call"),
        (LONG, "Losers at 0 to 4: a double (2). Losers at 5 to 9: a single (1)."),
        (LONG, "plus 1,"),
        (AMERICAN, "A game is worth 7 less the losers’ score. Each game stands alone."),
        (AMERICAN, "“Take 2 of their tricks.” The penalty counts first."),
        (AMERICAN, "cannot pass 6"),
        (HOUSE_RULES, "reach 6 wins."),
        (HOUSE_RULES, "Losers at 0 to 1: a treble (3)."),
        (HOUSE_RULES, "plus 4,"),
    ],
)
def test_the_rules_in_brief_are_worded_from_the_rules(rules, sentence):
    assert sentence in in_brief(rules)


def test_it_leaves_out_what_the_rules_do_not_have():
    assert "call" not in in_brief(SHORT)
    assert "rubber" not in in_brief(AMERICAN)


def sheet(name, paper=Paper.A4):
    return list(blank_pages(read_rules(name), empty_page(paper)))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("short", "Winners Rubber points Player Rubber 1 Rubber 2 Rubber 3 Total Tricks"),
        ("swedish", "Winners Points Player Round 1 Round 2 Round 3 Total"),
        ("short deals=3 trumps=hn", "1 ♥ 2 – 3 ♥ Winners Points Player Game 1 Game 2 Game 3 Total"),
        ("american trumps=hn", "Trumps go in turn: hearts, no trumps."),
        ("short deals=24", "11 12 Game 1 Deal & Tricks Points & Tricks Points 13 14"),
        ("short deals=24", "23 24 Winners Points Player Total"),
    ],
)
def test_it_holds_an_evening_of_that_game_with_its_totals(name, said):
    [page] = sheet(name)
    assert said in said_in(page)


def test_a_very_long_game_has_a_row_for_every_deal():
    *_first, last = sheet("long deals=99")
    assert "98 99 Winners" in said_in(last)


@pytest.mark.parametrize("spoken", ["en", "nb"])
@pytest.mark.parametrize(
    "name", [*GAMES, "long game=15 games=3 trumps=hn", "short deals=open", "norwegian deals=17"]
)
def test_any_game_fits_one_page_with_rows_to_write_in(name, spoken):
    with speaking(spoken):
        [page] = sheet(name, Paper.LETTER)
    assert_tidy(page)
    assert min(text.size for text in texts_in(page)) >= 11
    rows = {m.text: m.baseline for m in texts_in(page)}
    assert rows["2"] - rows["1"] > 6 * 72 / 25.4
