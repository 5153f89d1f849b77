from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from PIL import Image, features
from werkzeug.http import parse_options_header

from scorepad.pad.logic.records import Player
from scorepad.paper.logic.keepsake import MOST_ROWS, keepsakes
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf import name_key, picture
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.sketch import Box, Type
from scorepad.paper.pdf.wall import wall_pages
from scorepad.records.logic.periods import season_of
from scorepad.records.logic.ranking import league_tables
from scorepad.whist.rules import SHORT, League
from tests.support.printed import Printed
from tests.support.sketches import assert_tidy, empty_page, said_in, speaking

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def pictured(phone, viewing, monkeypatch):
    """The words that are painted in a picture."""
    sketches, paint = [], picture._painted
    monkeypatch.setattr(picture, "_painted", lambda it: sketches.append(it) or paint(it))

    def words(query=""):
        assert phone.client.get(f"{viewing}/result.png?{query}").mimetype == "image/png"
        return said_in(sketches[-1])

    return words


@pytest.fixture
def all_say(phone, viewing, pictured):
    def check(sentence, query):
        assert sentence in phone.open(f"{viewing}/season?{query}").words(".leaves")
        assert sentence in Printed(phone.client.get(f"{viewing}/season.pdf?{query}").data).text
        assert sentence in pictured(query)

    return check


@pytest.fixture
def two_seasons(club):
    club.add_past(date(2024, 3, 7), "Anna Calle Bo David 7")
    club.add_past(date(2024, 3, 14), "Anna Bo Calle David 2")
    club.play("0 0")


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("period=2024", "Champion Anna 9 rubber points"),
        ("period=2025", "In the lead Bo and David 8 rubber points"),
        ("period=2024&sort=share", "Best share won Anna Share won: 100%"),
        ("evening=2024-03-07", "Winners of the evening Anna and Calle 7 rubber points"),
        ("period=2020", "No rubber counts in this period."),
    ],
)
def test_the_page_the_pdf_and_the_picture_name_the_same_leaders(
    two_seasons, all_say, query, sentence
):
    all_say(sentence, query)


def test_the_wall_has_the_table_and_the_records_of_any_season(two_seasons, phone, viewing):
    page = phone.open(f"{viewing}/season").follow("Letter").follow("Earlier: 2024")
    answer = phone.client.get(page.html.find("a", string="Download PDF")["href"])
    named = parse_options_header(answer.headers["Content-Disposition"])
    assert named == ("attachment", {"filename": "whist-2024.pdf"})
    for text in (page.words(".leaves"), Printed(answer.data).text):
        assert "1 Anna 2 2–0 +9 2 Calle 2 1–1 +5 3 Bo 2 1–1 −5 4 David 2 0–2 −9" in text
        assert "Longest run 2 rubbers in a row Anna, 7 Mar 2024 – 14 Mar 2024" in text


def test_a_guest_who_played_too_little_is_no_champion(two_seasons, club, all_say):
    club.add_past(date(2024, 3, 21), "Eva Frida Bo David 20")
    club.change_settings(least_rubbers=2)
    all_say("Champion Anna", "period=2024")
    all_say("A player needs 2 rubbers for a place.", "period=2024")


def test_a_crowd_that_shares_first_place_still_fits(club, all_say):
    totals = " ".join(f"Guest{n:02}={int(n < 20)}" for n in range(MOST_ROWS + 3))
    club.add_past(date(2024, 3, 7), totals)
    all_say("Joint champions Guest00, Guest01, Guest02 and 17 more", "period=2024")
    all_say("3 more players took part.", "period=2024")


def test_each_league_has_a_page_of_its_own(two_seasons, club):
    first, second, _tonight = club.results()
    results = [first, second._replace(rules=replace(SHORT, league=League.DEALS))]
    period = season_of(club.pad, first.evening)
    tables = league_tables(club.pad, period, results)
    made = keepsakes(club.pad, period, tables, is_over=True)
    by_deals, to_target = map(said_in, wall_pages(made, tables, empty_page()))
    assert "Whist by the number of deals Joint champions Anna and Bo 2 rubber points" in by_deals
    assert "Whist to a target Joint champions Anna and Calle 7 rubber points" in to_target


@pytest.mark.parametrize("players", [4, 12, 13, MOST_ROWS + 2])
def test_the_wall_is_tidy_however_many_play(club, players):
    for day in (7, 14):
        totals = (f"Anne-Margrethe-Mowinckel-{n:02}={n * day % 11}" for n in range(players))
        club.add_past(date(2024, 3, day), " ".join(totals))
    club.add_past(
        date(2024, 3, 21), " ".join(f"Anne-Margrethe-Mowinckel-0{n}" for n in range(4)) + " 5"
    )
    period = season_of(club.pad, date(2024, 3, 7))
    with speaking("nb"):
        tables = league_tables(club.pad, period, club.results())
        made = keepsakes(club.pad, period, tables, is_over=True)
        assert_tidy(*wall_pages(made, tables, empty_page(Paper.LETTER)))


def test_an_evenings_picture_has_the_payments_and_no_link(
    two_seasons, club, phone, scoring, pictured
):
    club.change_settings(stake=2)
    assert pictured().endswith("3 Calle 0–1 −8 Who pays whom Anna pays Bo 16 Calle pays David 16")
    assert "pays" not in pictured("period=2025")
    answer = phone.client.get(f"{scoring}/result.png")
    named = parse_options_header(answer.headers["Content-Disposition"])
    assert named == ("inline", {"filename": "whist-2025-04-03.png"})
    image = Image.open(BytesIO(answer.data))
    image.load()
    assert (image.width, image.info) == (1080, {})
    assert club.pad.scoring_key.encode() not in answer.data


@pytest.mark.parametrize("path", ["season", "season.pdf"])
def test_unknown_paper_is_told_its_cause(phone, viewing, path):
    page = phone.open(f"{viewing}/{path}?paper=a3")
    assert (page.status, page.words("[role=alert]")) == (400, "The paper can be A4 or Letter.")


@pytest.mark.parametrize("fonts", [(), name_key.SYSTEM_FONTS], ids=["no fonts", "system fonts"])
def test_names_that_the_font_lacks_are_told_apart_everywhere(
    club, phone, viewing, pictured, monkeypatch, fonts
):
    monkeypatch.setattr(name_key, "SYSTEM_FONTS", fonts)
    club.play_rubber("13 13", "王芳 李明 דנה ليلى")
    pdfs = [Printed(phone.client.get(f"{viewing}/{n}.pdf").data).text for n in ("sheet", "season")]
    for text in (*pdfs, pictured()):
        assert "☐" not in text
        assert all(f"Player [{number}]:" in text for number in (5, 6, 7, 8))
        assert fonts or "Player [5]: U+738B U+82B3" in text
    assert "Player [6] & Player [8] 1 Player [5] 13 tricks +7 5 0" in pdfs[0]
    assert "Player [5]: 王芳 Player [6]: 李明" in phone.open(f"{viewing}/sheet").words(".name-key")


def test_the_page_has_the_real_names(club, phone, viewing):
    club.play_rubber("13 13", "王芳 李明 דנה ليلى")
    said = phone.open(f"{viewing}/season").words(".leaves")
    assert all(f" {name} 1 " in said for name in ("王芳", "李明", "דנה", "ليلى"))
    assert "[" not in said


@pytest.mark.parametrize(
    ("width", "lines"),
    [
        (200, ["Anne-Margrethe Mowinckel"]),
        (90, ["Anne-Margrethe", "Mowinckel"]),
        (40, ["Anne-", "Margrethe", "Mowinckel"]),
    ],
)
def test_a_name_breaks_at_a_space_or_a_hyphen_and_else_shrinks(width, lines):
    page = empty_page()
    page.within(Box(0, 0, width, 60), "Anne-Margrethe Mowinckel", Type(12))
    assert [mark.text for mark in page.marks] == lines


def test_only_a_name_that_would_be_lost_or_mistaken_gets_a_number():
    names = ["Åse", "Anna", "Anna👍🏽", "Kari", "Ｋari", "Ｏla"]  # noqa: RUF001
    key = NameKey(Player(*player) for player in enumerate(names, 1))
    assert key.lettered(", ".join(names)) == "Åse, Anna, Anna [3], Kari, Kari [5], Ola"


def test_a_system_font_draws_only_a_name_that_it_has(monkeypatch):
    monkeypatch.setattr(name_key, "SYSTEM_FONTS", ("no-such-font.ttf", "DejaVuSans.ttf"))
    assert name_key.drawn("王芳") is None
    if name_key._path_of("DejaVuSans.ttf") and features.check("raqm"):
        assert name_key.drawn("דנה").getextrema() == (0, 255)


def test_only_points_make_a_champion(club, phone, viewing):
    club.add_past(date(2023, 3, 2), "Anna=5 Bo=-5")
    club.add_past(date(2024, 3, 7), "Anna Calle Bo David 8")
    by_share = phone.open(f"{viewing}/season?period=2024&sort=share").text
    assert "Best share won" in by_share
    assert "hampion" not in by_share
    assert "Champion Anna" in phone.open(f"{viewing}/season?period=2023&sort=share").text
