"""What comes out on paper. Each test reads both the PDF and Chromium's print of the page."""

import re
from datetime import date

import pytest

from scorepad.whist.cards import Suit
from scorepad.whist.rules import LONG, SHORT_NO_HONOURS
from tests.browser.table import correct_trump
from tests.support.games import WITH_TRUMPS
from tests.support.printed import A4, LETTER, Printed

pytestmark = pytest.mark.usefixtures("clock")

ELEVEN_DEALS = "7 6 8+ns3  5 7 6 4+ew3  7 6+ew3 9 7"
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


def test_it_reads_like_a_score_sheet(club, scoring, on_paper):
    club.play("9 8+ns3 7 6 9+ns3")
    printed = on_paper(f"{scoring}/sheet")
    for said in (
        "Anna and Calle are winning the evening, with 7 rubber points each.",
        "Anna 1–0 2–0 +7 Calle 1–0 2–0 +7 Bo 0–1 0–2 −7 David 0–1 0–2 −7",
        "Rubber 1 Bo & David Anna & Calle Dealer Tricks Honours 1 Anna 9–4 3 0 2 Bo 8–5 3–1 a 5 0 "
        "3 Calle 7–6 1 0 4 David 6–7 1 1 5 Anna 9–4 3–1 5 1 "
        "A treble (3) + a double (2) + 2 for the rubber = 7 rubber points +7 −7",
        "a 3 honours do not count: the game was won before honours.",
    ):
        assert said in printed.text


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_six_rubbers_fit_one_page_that_repeats_nothing(club, scoring, on_paper, paper, size):
    names = ["Margaret", "Henry", "Ingebjørg", "Walter", "Dorothy", "Olav"] * 2
    for first in range(6):
        rubber = club.play_rubber(ELEVEN_DEALS, " ".join(names[first : first + 4]))
    assert (len(rubber.score.results), len(rubber.score.games)) == (11, 3)
    club.play_rubber("")
    club.change_settings(stake="0.50")
    printed = on_paper(f"{scoring}/sheet", f"paper={paper}&qr=1")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert printed.text.count("Dealer Tricks") == 6
    for once in ("Thursday whist", "2025", "Short whist", "the game was won before honours"):
        assert printed.text.count(once) == 1


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_twenty_deals_fit_one_page_without_the_scoring_link(club, scoring, on_paper, paper, size):
    assert club.play_rubber(TWENTY_DEALS, rules=SHORT_NO_HONOURS).score.winner
    printed = on_paper(f"{scoring}/sheet", f"paper={paper}&qr=1")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert "Scan to see the score" in printed.text
    assert not printed.holds(club.pad.scoring_key)
    assert not printed.holds("http://scorepad.test")


def test_a_long_rubber_goes_on_from_card_to_card(club, scoring, on_paper):
    club.play("misdeal " * 140)
    pages = on_paper(f"{scoring}/sheet").pages
    deals = [re.findall(r"(\d+) [A-Z]\w+ a 0 0", page) for page in pages]
    assert [int(deal) for page in deals for deal in page] == list(range(1, 141))
    assert len(pages) == 2
    for number, page in enumerate(pages, start=1):
        assert f"{number} / 2" in page
        assert page.count("Rubber 1") == page.count("Dealer Tricks") == len(deals[number - 1]) / 20
    assert "a Misdeal: the deal passes." in pages[-1]


def test_several_evenings_start_with_the_totals_and_split_no_rubber(club, scoring, on_paper):
    for day in range(1, 6):
        club.play_rubber(ELEVEN_DEALS, evening=date(2025, 3, day))
    pages = on_paper(f"{scoring}/sheet", "from=&to=").pages
    assert "Anna 5–0 10–5" in pages[0]
    assert len(pages) > 1
    for page in pages:
        assert page.count("March 2025") == page.count("Dealer Tricks") == page.count(" lost =")


def test_names_notes_and_suits_print_as_they_are(club, scoring, on_paper):
    names = "Bjørn-Łukasz Ωμέγα Жанна <b>O'Neil&amp;"
    rubber = club.play_rubber("7 6 7 6", names)
    for entry, suit in zip(rubber.entries, Suit, strict=True):
        correct_trump(club, entry, suit)
    club.file_rubber(rubber.id, rubber.evening, "<font size=90>Cake & ♥ %(x)s")
    text = on_paper(f"{scoring}/sheet").text.replace("\ufe0e", "").replace(" ", "")
    assert "Bjørn-Łukasz&Жанна" in text
    assert "Ωμέγα&<b>O'Neil&amp;" in text
    assert "1Bjørn-…♠7–6102Ωμέγα♥6–7113Жанна♦7–6214<b>O'N…♣" in text  # noqa: RUF001
    assert "Note:<fontsize=90>Cake&♥%(x)s" in text


def test_the_longest_names_are_whole_and_push_nothing_off(club, scoring, on_paper):
    names = ["W" * 29 + last for last in "ABCD"]
    club.play_rubber("7 6+ew:add 7+ns3 6", " ".join(names), rules=LONG)
    printed = on_paper(f"{scoring}/sheet")
    text = printed.text.replace(" ", "")
    assert f"{names[1]}&{names[3]}{names[0]}&{names[2]}Dealer" in text
    assert "1WW…A7–610" in text
    assert len(printed.pages) == 1


@pytest.mark.parametrize(
    ("players", "paper", "size"), [(4, "a4", A4), (8, "letter", LETTER), (30, "letter", LETTER)]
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
    [("long", "letter", LETTER), ("short", "a4", A4), ("american", "letter", LETTER)],
)
def test_the_blank_sheet_is_one_page_with_its_rules(on_paper, rules, paper, size):
    printed = on_paper("/blank-sheet", f"rules={rules}&paper={paper}")
    assert (len(printed.pages), printed.millimetres) == (1, size)
    assert f"The first side to reach {WITH_TRUMPS[rules].game_at} wins." in printed.text
    assert " ".join(map(str, range(1, 16))) in printed.text
    assert "Download" not in printed.text
