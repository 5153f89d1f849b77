"""What comes out on paper. Each test reads both the PDF and Chromium's print of the page."""

import re
from dataclasses import replace

import pytest

from scorepad.pad.records import Action
from scorepad.storage.history import file_rubber
from scorepad.storage.writing import writing
from scorepad.whist.cards import Suit
from scorepad.whist.rules import LONG, RULE_SETS, SHORT_NO_HONOURS
from tests.support.play import play, play_rubber
from tests.support.printed import A4, LETTER, Printed

pytestmark = pytest.mark.usefixtures("clock")

TWENTY_DEALS = "7 6 7 6 7 6 7 6 7  7 6 7 6 6 6 6  7 6 8 8"


@pytest.fixture(params=["PDF", "browser"])
def on_paper(request):
    def download(path, query=""):
        return Printed(request.getfixturevalue("phone").client.get(f"{path}.pdf?{query}").data)

    def print_page(path, query=""):
        site, new_phone = map(request.getfixturevalue, ("site", "new_phone"))
        # With no script, only the style sheet keeps the address out of the header and footer.
        page = new_phone(f"{site}{path}?{query}", java_script_enabled=False, color_scheme="dark")
        return Printed(page.pdf(prefer_css_page_size=True, display_header_footer=True))

    return download if request.param == "PDF" else print_page


def test_it_reads_like_a_score_sheet(database, pad, scoring, on_paper):
    play(database, pad, "9 8 7 6 9+ns3")
    printed = on_paper(f"{scoring}/sheet")
    foot = "Thursday whist · Thursday 3 April 2025|Scorepad|1 / 1"
    assert re.sub(foot, "", printed.text).strip() == (
        "Thursday whist Thursday 3 April 2025 Players: Anna, Bo, Calle, David "
        "Short whist. Game at 5. Honours count. Best of three. "
        "Rubber 1 · 3 Apr 2025 · Short whist North: Anna · East: Bo · South: Calle · West: David "
        "Deal Dealer Tricks Honours Anna Calle Bo David "
        "1 Anna 9–4 3 0 2 Bo 8–5 5 0 Game 1 to Anna & Calle, 5–0: a treble (3) "
        "3 Calle 7–6 1 0 4 David 6–7 1 1 5 Anna 9–4 3–1 5 1 "
        "Game 2 to Anna & Calle, 5–1: a double (2) Anna & Calle win the rubber: 5–0, 5–1 "
        "A treble (3) + a double (2) + 2 for the rubber = 7 rubber points "
        "Totals Player Rubbers won–lost Games won–lost Rubber points "
        "Anna 1–0 2–0 +7 Calle 1–0 2–0 +7 Bo 0–1 0–2 −7 David 0–1 0–2 −7"
    )


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_twenty_deals_fit_one_page_without_the_scoring_link(
    database, pad, scoring, on_paper, paper, size
):
    assert play_rubber(database, pad, TWENTY_DEALS, rules=SHORT_NO_HONOURS).score.winner
    printed = on_paper(f"{scoring}/sheet", f"paper={paper}&qr=1")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert "Scan to see the score" in printed.text
    assert not printed.holds(pad.scoring_key)
    assert not printed.holds("http://scorepad.test")


def test_a_long_rubber_repeats_its_headings_and_splits_no_deal(database, pad, scoring, on_paper):
    play(database, pad, "misdeal " * 70)
    pages = on_paper(f"{scoring}/sheet").pages
    deals = [re.findall(r"(\d+) \w+ 0 0 Misdeal: the deal passes\.", page) for page in pages]
    assert [int(deal) for page in deals for deal in page] == list(range(1, 71))
    assert len(pages) >= 3
    assert deals[0]
    for number, page in enumerate(pages, start=1):
        assert f"{number} / {len(pages)}" in page
        if deals[number - 1]:
            assert "Rubber 1 · 3 Apr 2025" in page
            assert "Deal Dealer Tricks Honours Anna Calle Bo David" in page


def test_each_rubber_of_an_evening_keeps_to_one_page(database, pad, scoring, on_paper):
    for _ in range(5):
        play_rubber(database, pad, "7 6 7 6 9 7 6 7 6 9")
    pages = on_paper(f"{scoring}/sheet").pages
    begun = [page.count("Deal Dealer") for page in pages]
    assert begun == [page.count("win the rubber") for page in pages]
    assert sum(begun) == 5
    assert len(pages) > 1


def test_names_notes_and_suits_print_as_they_are(database, pad, scoring, on_paper):
    names = "Bjørn-Łukasz Ωμέγα Жанна <b>O'Neil&amp;"
    rubber = play_rubber(database, pad, "7 6 7 6", names)
    with writing(database, pad, "trumps") as opened:
        for entry, suit in zip(rubber.entries, Suit, strict=True):
            rubber = opened.append(rubber, Action.CORRECT, replace(entry, trump=suit))
    file_rubber(database, pad, rubber.id, rubber.evening, "<font size=90>Cake & ♥ %(x)s")
    text = on_paper(f"{scoring}/sheet").text.replace("\ufe0e", "").replace(" ", "")
    for name, trump in zip(
        names.split(), ["♠Spades", "♥Hearts", "♦Diamonds", "♣Clubs"], strict=True
    ):
        assert name + trump in text
    assert "Note:<fontsize=90>Cake&♥%(x)s" in text


def test_the_longest_names_are_whole_and_push_nothing_off(database, pad, scoring, on_paper):
    names = ["W" * 29 + last for last in "ABCD"]
    play_rubber(database, pad, "7 6+ew:add 7+ns3 6", " ".join(names), rules=LONG)
    printed = on_paper(f"{scoring}/sheet")
    for number, name in enumerate(names, start=1):
        assert f"{number}{name}" in printed.text.replace(" ", "")
    # A line of the sheet's full width holds some 50 of these letters, and a column under 20.
    in_columns = printed.text.partition("Deal Dealer")[2].partition("7–6")[0]
    assert max(map(len, re.findall("W+", in_columns))) < 20


@pytest.mark.parametrize(
    ("rules", "paper", "size"),
    [("long", "letter", LETTER), ("short", "a4", A4), ("american", "letter", LETTER)],
)
def test_the_blank_sheet_is_one_page_with_its_rules(on_paper, rules, paper, size):
    printed = on_paper("/blank-sheet", f"rules={rules}&paper={paper}")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert f"The first side to reach {RULE_SETS[rules].game_at} wins." in printed.text
    assert " ".join(map(str, range(1, 21))) in printed.text
    assert "Download" not in printed.text
