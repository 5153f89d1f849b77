"""What comes out on paper. Each test reads both the PDF and Chromium's print of the page."""

import re
from collections import Counter
from datetime import date

import pytest

from scorepad.whist.cards import Suit
from scorepad.whist.rules import LONG, SHORT_NO_HONOURS
from tests.browser.table import correct_trump
from tests.support.games import WITH_TRUMPS
from tests.support.printed import A4, LETTER, Printed
from tests.support.sweeps import swept

pytestmark = pytest.mark.usefixtures("clock")

TEN_DEALS = "7 6 8+ns3 7  5 6 4+ew3  7 6+ew3 11"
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


def play_evening(club, rubbers, names=("Margaret", "Henry", "Ingebjørg", "Walter")):
    for _ in range(rubbers):
        rubber = club.play_rubber(TEN_DEALS, names)
    assert (len(rubber.score.results), len(rubber.score.games)) == (10, 3)
    club.change_settings(stake="0.50")
    return rubber


def test_it_reads_like_a_score_sheet(club, scoring, on_paper):
    club.play("9 8+ns3 7 6 9+ns3")
    assert (
        "Anna +7 Calle +7 Bo −7 David −7 Short whist. Game at 5. Honours count. Best of three. "
        "Rubber 1 Anna & Calle Bo & David "
        "1 Anna 9 tricks +3 3 0 2 Bo 8 tricks +2 3 honours too late 5 0 "
        "Game 1 to Anna & Calle a treble, 3 "
        "3 Calle 7 tricks +1 1 0 4 David 1 7 tricks +1 1 5 Anna 9 tricks +3 3 honours +2 5 1 "
        "Game 2 to Anna & Calle a double, 2 "
        "Anna & Calle win, 2–0 in games Games 3 + 2, and 2 for the rubber +7"
    ) in on_paper(f"{scoring}/sheet").text


@pytest.mark.parametrize("query", ["qr=1", "from=&to=&lang=nb"])
def test_the_print_and_the_pdf_say_the_same_words(club, scoring, phone, site, new_phone, query):
    club.add_past(date(2025, 3, 20), "Anna Eva Bo David 7", note="At Eva’s")
    club.file_rubber(play_evening(club, 2), note="Cake")
    club.play_rubber("5+ew:take misdeal 7+ns4", rules=LONG)
    pdf = Printed(phone.client.get(f"{scoring}/sheet.pdf?{query}").data)
    page = Printed(new_phone(f"{site}{scoring}/sheet?{query}").pdf(prefer_css_page_size=True))
    # The suits in the PDF's head are shapes, and Chromium's foot is read with no space in it.
    said = re.sub("[♠♥♦♣\ufe0e]|(?=Scorepad)", " ", page.text)
    assert Counter(said.split()) == Counter(pdf.text.split())


def test_few_rubbers_are_set_large_four_fit_a_page_and_nothing_is_small(club, scoring, on_paper):
    for more, query, pages, size in (
        (1, "paper=a4", 1, 18),
        (1, "paper=a4", 1, 13),
        (2, "paper=a4&qr=1", 1, 11),
        (0, "paper=letter", 1, 11),
        (1, "paper=letter", 2, 11),
    ):
        if more:
            play_evening(club, more)
        printed = on_paper(f"{scoring}/sheet", query)
        assert len(printed.pages) == pages
        assert min(printed.sizes_of("tricks")) >= size
        assert min(printed.sizes_of()) == 11
        assert f"{pages} / {pages}" in printed.pages[-1]


@pytest.mark.parametrize(("paper", "size"), [("letter", LETTER), *swept(("a4", A4))])
def test_twenty_deals_fit_one_page_without_the_scoring_link(club, scoring, on_paper, paper, size):
    assert club.play_rubber(TWENTY_DEALS, rules=SHORT_NO_HONOURS).score.winner
    printed = on_paper(f"{scoring}/sheet", f"paper={paper}&qr=1")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert "Scan to see the score" in printed.text
    assert not printed.holds(club.pad.scoring_key)
    assert not printed.holds("http://scorepad.test")


def test_a_long_rubber_goes_on_under_its_heading(club, scoring, on_paper):
    club.play("misdeal " * 90)
    printed = on_paper(f"{scoring}/sheet")
    assert [page.count("Rubber 1 Anna & Calle Bo & David") for page in printed.pages] == [2, 1]
    assert printed.text.count("Misdeal: the deal passes.") == 90
    assert [page.count("Unfinished") for page in printed.pages] == [0, 1]


def test_several_evenings_start_with_the_totals_and_split_no_rubber(club, scoring, on_paper):
    for day in range(1, 5):
        club.play_rubber(TEN_DEALS, evening=date(2025, 3, day))
    pages = on_paper(f"{scoring}/sheet", "from=&to=").pages
    assert "Totals Anna +12 Calle +12 Bo −12 David −12" in pages[0]
    assert len(pages) > 1
    for page in pages:
        assert page.count("March 2025") == page.count("Rubber 1") == page.count(" in games")


def test_names_break_only_at_a_hyphen_or_a_space(club, scoring, on_paper):
    names = ("Anne-Margrethe", "Hans-Christian", "Ingebjørg Mowinckel", "Per")
    play_evening(club, 3, names)
    found = Counter(re.findall(r"\w+", on_paper(f"{scoring}/sheet").text))
    assert found["Anne"] == found["Margrethe"] > 10
    assert found["Hans"] == found["Christian"] > 10
    assert found["Ingebjørg"] == found["Mowinckel"] > 10


def test_names_notes_and_suits_print_as_they_are(club, scoring, on_paper):
    names = "Bjørn-Łukasz Ωμέγα Жанна <b>O'Neil&amp;"
    rubber = club.play_rubber("7 6 7 6", names)
    for entry, suit in zip(rubber.entries, Suit, strict=True):
        correct_trump(club, entry, suit)
    club.file_rubber(rubber.id, rubber.evening, "<font size=90>Cake & ♥ %(x)s")
    text = on_paper(f"{scoring}/sheet").text.replace("\ufe0e", "").replace(" ", "")
    assert "Bjørn-Łukasz&Жанна" in text
    assert "Ωμέγα&<b>O'Neil&amp;" in text
    assert "1Bjørn-Łukasz♠7tricks+1102Ωμέγα♥17tricks+113Жанна♦" in text  # noqa: RUF001
    assert "Note:<fontsize=90>Cake&♥%(x)s" in text


def test_the_longest_names_are_whole_and_push_nothing_off(club, scoring, on_paper):
    names = ["W" * 29 + last for last in "ABCD"]
    club.play_rubber("7 6+ew:add 7+ns3 6", " ".join(names), rules=LONG)
    printed = on_paper(f"{scoring}/sheet")
    text = printed.text.replace(" ", "")
    assert f"{names[0]}&{names[2]}{names[1]}&{names[3]}1{names[0]}7tricks+110" in text
    assert min(printed.sizes_of()) == 11


@pytest.mark.parametrize(
    ("players", "paper", "size"),
    [(8, "letter", LETTER), *swept((4, "a4", A4), (30, "letter", LETTER))],
)
def test_a_season_is_one_page_however_many_play(club, scoring, on_paper, players, paper, size):
    names = [f"Wilhelmina-Montgomery-Woods-{number:02}" for number in range(players)]
    for first in range(0, players, 2):
        four = " ".join((names * 2)[first : first + 4])
        club.add_past(date(2024, 3, 1 + first), f"{four} {first + 1}")
    club.play_rubber("0 13 13", " ".join(names[:4]), evening=date(2024, 4, 4))
    printed = on_paper(f"{scoring}/season", f"paper={paper}")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert all(name in printed.text.replace(" ", "") for name in names)
    for said in ("The 2024 season", "Running totals", "Best evening", "Biggest comeback"):
        assert said in printed.text
    assert not printed.holds(club.pad.scoring_key)


@pytest.mark.parametrize(
    ("rules", "paper", "size"),
    [("long", "letter", LETTER), *swept(("short", "a4", A4), ("american", "letter", LETTER))],
)
def test_the_blank_sheet_is_one_page_with_its_rules(on_paper, rules, paper, size):
    printed = on_paper("/blank-sheet", f"rules={rules}&paper={paper}")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert f"The first side to reach {WITH_TRUMPS[rules].game_at} wins." in printed.text
    assert " ".join(map(str, range(1, 16))) in printed.text
    assert "Download" not in printed.text
