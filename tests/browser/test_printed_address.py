from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.timers import let_pass
from tests.support.drives import StoredDrive
from tests.support.sweeps import swept


def print_without_end(page):
    """A phone may say that the printing begins, and never that it is over."""
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("location.pathname") == "/"


@pytest.mark.parametrize("path", ["", "/history", *swept("/standings", "/rules")])
def test_the_browsers_own_footer_prints_no_key(club, site, scoring, new_phone, path):
    printed = new_phone(site + scoring + path).pdf(display_header_footer=True, format="A4")
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(printed)).pages)
    assert "Scorepad" in text
    assert club.pad.scoring_key[:10] not in text


@pytest.mark.parametrize("path", ["", "/history?player=1"])
def test_a_reload_after_printing_comes_back_to_the_page(site, scoring, new_phone, path):
    page = new_phone(site + scoring + path)
    title = page.title()
    print_without_end(page)
    page.evaluate("location.reload()")
    expect(page).to_have_url(site + scoring + path)
    expect(page).to_have_title(title)


def test_a_page_follows_play_after_printing(club, site, scoring, new_phone):
    page = new_phone(f"{site}{scoring}/sheet")
    print_without_end(page)
    club.play("11")
    let_pass(page)
    expect(page.get_by_text("Game 1 to Anna & Calle")).to_be_visible()
    page.get_by_text("Game 1 to Anna & Calle").click()
    expect(page).to_have_url(f"{site}{scoring}/sheet")


def test_the_big_screen_turns_its_pages_after_printing(club, site, new_phone):
    drive = StoredDrive(club, 24, hands=2).play_through()
    page = new_phone(f"{site}{drive.scoring}/screen")
    print_without_end(page)
    let_pass(page, 9)
    expect(page.locator(".listed h2")).to_contain_text("2/")
