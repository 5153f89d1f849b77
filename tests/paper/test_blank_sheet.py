from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from scorepad.paper.logic.blank_sheet import blank_sheet
from scorepad.paper.logic.sheet_rows import Column
from scorepad.whist.house import read_rules
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS

HOUSE_RULES = replace(SHORT, game_at=6, game_values=(3, 3, 2, 2, 1, 1), rubber_bonus=4)


def margin(rules):
    return " ".join(line for rule in blank_sheet(rules).margin for line in rule.lines)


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
def test_the_margin_is_worded_from_the_rules(rules, sentence):
    assert sentence in margin(rules)


def test_it_leaves_out_what_the_rules_do_not_have():
    assert "call" not in margin(SHORT)
    assert Column.HONOURS in blank_sheet(SHORT).columns
    assert Column.HONOURS not in blank_sheet(AMERICAN).columns
    assert "For the rubber" in blank_sheet(SHORT).sum_lines
    assert "For the rubber" not in blank_sheet(AMERICAN).sum_lines


def test_the_blank_sheet_has_the_games_own_columns_and_trumps():
    in_order = blank_sheet(read_rules("short deals=3 trumps=hn"))
    assert [row[2] for row in in_order.rows] == ["Hearts", "No trumps", "Hearts"]
    assert blank_sheet(read_rules("swedish")).columns == ("deal", "dealer", "contract", "tricks")


@pytest.mark.parametrize("name", ["norwegian", "long game=20 games=3 trumps=hn", "long deals=99"])
def test_any_game_fits_one_page(phone, name):
    pdf = phone.client.get(f"/blank-sheet.pdf?rules={name}&paper=letter&lang=nb").data
    assert len(PdfReader(BytesIO(pdf)).pages) == 1
