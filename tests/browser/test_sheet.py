import pytest
from playwright.sync_api import expect

from scorepad.whist.cards import Suit
from tests.browser.table import correct_trump
from tests.browser.timers import let_pass
from tests.support.chromium import assert_usable, double_text_size
from tests.support.printed import LETTER, Printed
from tests.support.sweeps import swept


@pytest.mark.parametrize("scheme", ["light", *swept("dark")])
def test_the_sheet_fits_a_phone_with_every_column_and_the_longest_names(
    club, scoring, site, new_phone, scheme
):
    club.play("13 13")
    rubber = club.play_rubber("9+ns3 5+ew:add", " ".join(c * 30 for c in "WMab"))
    correct_trump(club, rubber.entries[0], Suit.HEARTS)
    page = new_phone(f"{site}{scoring}/sheet?qr=1", color_scheme=scheme)
    expect(page.get_by_role("button", name="Print")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Download PDF")).to_be_in_viewport()
    page.get_by_text("Choose what to print").click()
    page.get_by_text("Other dates").click()
    assert_usable(page)
    double_text_size(page)
    assert_usable(page)
    for sentence in ("Game 1 to", "in games", "Revoke"):
        box = page.get_by_text(sentence).first.bounding_box()
        assert box["x"] + box["width"] <= page.viewport_size["width"]


def test_the_blank_sheet_is_one_tap_from_home_and_fits_a_phone(site, new_phone):
    page = new_phone(site)
    page.get_by_role("link", name="Print a blank sheet").click()
    page.get_by_text("Choose rules or paper").click()
    assert_usable(page)
    double_text_size(page)
    assert_usable(page)


def test_a_new_deal_shows_and_print_still_works_with_no_key_in_the_address(
    club, scoring, site, new_phone
):
    address = f"{site}{scoring}/sheet?paper=a4"
    page = new_phone(address)
    club.play("11")
    let_pass(page)
    expect(page.get_by_text("Game 1 to Anna & Calle")).to_be_visible()

    page.evaluate("() => { window.print = () => (window.asked = true); }")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("() => window.asked")

    page.evaluate("() => addEventListener('beforeprint', () => (window.printedAt = location.href))")
    page.pdf()
    assert page.evaluate("() => [window.printedAt, location.href]") == [f"{site}/", address]


def test_without_script_it_says_how_to_print_and_downloads_the_regions_paper(
    scoring, site, new_phone
):
    page = new_phone(f"{site}{scoring}/sheet", java_script_enabled=False, locale="en-US")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    expect(page.get_by_text("choose Print in the browser’s menu")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    assert Printed(download.value.path().read_bytes()).millimetres == LETTER


@pytest.mark.parametrize("scheme", ["light", *swept("dark")])
def test_the_season_is_one_tap_from_print_and_fits_a_phone(club, viewing, site, new_phone, scheme):
    club.play_rubber("0 13 13", "Anna Bo Calle " + "W" * 30)
    page = new_phone(f"{site}{viewing}/sheet", color_scheme=scheme)
    page.get_by_text("Choose what to print").click()
    page.get_by_role("link", name="The season on one page").click()
    expect(page.get_by_text("In the lead")).to_be_visible()
    expect(page.get_by_role("button", name="Share the picture")).to_be_hidden()
    assert_usable(page)
    double_text_size(page)
    assert_usable(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_share_sheet_gets_the_picture_and_no_link(club, scoring, site, new_phone):
    club.play("13 13")
    page = new_phone(site)
    page.add_init_script("""
        navigator.canShare = () => true;
        navigator.share = async (sent) => { window.sent = sent; };""")
    page.goto(f"{site}{scoring}/season")
    with page.expect_response("**/result.png?*"):
        page.get_by_role("button", name="Share the picture").click()
    expect(page.get_by_role("button", name="Share the picture")).to_be_enabled()
    sent = page.evaluate("() => [Object.keys(sent), sent.files[0].type, sent.files[0].size > 9999]")
    assert sent == [["files"], "image/png", True]
