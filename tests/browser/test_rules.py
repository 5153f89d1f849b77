from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorepad.pad.logic import limits
from scorepad.web.language import LANGUAGES
from tests.browser.table import broken_words
from tests.support.chromium import assert_usable, double_text_size, scrolls_sideways
from tests.support.games import WITH_TRUMPS
from tests.support.sweeps import crossed, swept

LENGTHEN = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode.data.trim();
        if (text.length > 3) texts.currentNode.data += text.slice(0, Math.ceil(text.length * .15));
    }
}"""


def printed(page, paper):
    return [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.parametrize("name", ["long", *swept(*sorted(WITH_TRUMPS.keys() - {"long"}))])
def test_the_lesson_prints_on_one_sheet_with_room_for_a_longer_language(site, new_phone, name):
    page = new_phone(f"{site}/rules?rules={name}")
    page.evaluate(LENGTHEN)
    for paper in ("A4", "Letter"):
        [sheet] = printed(page, paper)
        assert "Take your seats" in sheet
        assert "A misdeal scores nothing" in sheet
        assert "Other ways to play" not in sheet
    for code in LANGUAGES:
        page.goto(f"{site}/rules?rules={name}&lang={code}")
        assert [len(printed(page, paper)) for paper in ("A4", "Letter")] == [1, 1]


@crossed(code=LANGUAGES, width=[360, 180])
def test_enlarged_the_lesson_and_its_helpers_keep_their_words_whole(
    site, new_phone, club, viewing, width, code
):
    club.play_rubber("9", "Ingebjørg Kristoffer Margrethe Bo")
    page = new_phone(f"{site}/?lang={code}", viewport={"width": width, "height": 548})
    if width == 360:
        double_text_size(page)
    trick = "trump=spades" + "".join(f"&suit{n}=hearts&rank{n}=1{n}" for n in "1234")
    for path in ("", f"/trick?leader=east&{trick}", "/deal?tricks=11&ew_revokes=take"):
        page.goto(f"{site}{viewing}/rules{path}")
        assert not scrolls_sideways(page)
        assert broken_words(page) == []


@pytest.fixture(params=["light", *swept("dark at double text")])
def lesson(request, site, new_phone, club, viewing):
    names = " ".join(letter * limits.NAME_LENGTH for letter in "WMNO")
    club.play_rubber("9", names)
    page = new_phone(f"{site}{viewing}/rules", color_scheme=request.param.split()[0])
    if "double" in request.param:
        double_text_size(page)
    return page


def test_a_newcomer_reads_the_lesson_and_asks_about_a_trick(lesson):
    assert_usable(lesson)
    lesson.get_by_role("link", name="Who wins this trick?").click()
    lesson.get_by_role("radio", name="Spades").check()
    for turn, rank, suit in (
        ("The card led", "King", "Hearts"),
        ("Second card", "9", "Hearts"),
        ("Third card", "2", "Hearts"),
        ("Last card", "5", "Spades"),
    ):
        lesson.get_by_role("group", name=turn).get_by_label("Suit").select_option(label=suit)
        lesson.get_by_role("group", name=turn).get_by_label("Rank").select_option(label=rank)
    lesson.get_by_role("button", name="Show who wins").click()
    expect(lesson.get_by_role("heading", name="M wins with the 5 of Spades")).to_be_in_viewport()
    assert_usable(lesson)


def test_a_player_asks_what_a_deal_with_a_revoke_scores(lesson):
    lesson.get_by_role("link", name="What does this deal score?").click()
    lesson.get_by_text("Did anyone revoke?").click()
    lesson.get_by_label("A revoke by M").select_option(label="Add 3 points to our score")
    lesson.get_by_role("button", name="Count the deal").click()
    expect(lesson.get_by_role("heading", name="win the game: a treble")).to_be_in_viewport()
    assert_usable(lesson)
