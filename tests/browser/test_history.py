from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from scorepad.pad.logic import limits
from tests.browser.timers import let_pass
from tests.support.chromium import assert_usable, double_text_size
from tests.support.sweeps import swept

LONG_NAMES = " ".join("W" * (limits.NAME_LENGTH - 1) + last for last in "abcd")
OTHER_SCREENS = ["evenings/2019-03-07", "standings?period=all", "results/new", "results/2"]
OTHER_SCREENS += ["players", "players/1/merge?into=5", "players/5", "players/retire", "settings"]


@pytest.fixture
def played(club):
    club.play_rubber("13 13", evening=club.pad.evening - timedelta(weeks=1))
    club.play_rubber("9+ns3 misdeal 4+ew:add 7", LONG_NAMES)
    club.undo()
    club.play("13")
    club.strike(club.play_rubber("0 0"))
    club.play("8")
    club.add_past(date(2019, 3, 7), f"{LONG_NAMES} 7")
    club.add_past(date(2019, 3, 7), f"{LONG_NAMES[:30]}=120 Bo=-120")
    club.retire_players(2)
    for stake in ("1", "0.5"):
        club.change_settings(name="Club", stake=stake)


@pytest.mark.usefixtures("played")
@pytest.mark.parametrize(
    "screen", ["history", "evenings/{tonight}", "rubbers/2", *swept(*OTHER_SCREENS)]
)
def test_a_screen_is_usable_with_long_names_and_dark_at_double_text(
    club, site, scoring, new_phone, screen
):
    page = new_phone(f"{site}{scoring}/{screen.format(tonight=club.pad.evening)}")
    expect(page.get_by_role("alert")).to_have_count(0)
    for summary in page.locator("summary").all():
        summary.click()
    assert_usable(page)
    page.emulate_media(color_scheme="dark")
    double_text_size(page)
    assert_usable(page)


def test_the_history_is_live_and_leads_to_the_standings(club, site, viewing, new_phone):
    page = new_phone(f"{site}{viewing}/history")
    club.play("13 13")
    let_pass(page)
    expect(page.get_by_role("link", name="Anna and Calle lead, +8")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Standings").click()
    expect(page.get_by_role("row", name="1. Anna +8 1–0 2–0")).to_be_visible()


def test_a_note_is_saved_with_the_keyboard_open_while_play_goes_on(club, site, scoring, new_phone):
    club.play("9")
    page = new_phone(f"{site}{scoring}/rubbers/1")
    page.get_by_text("Edit").tap()
    page.get_by_label("Note").press_sequentially("Cake")
    club.play("8")
    let_pass(page)
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("paragraph").filter(has_text="Cake")).to_be_visible()


def test_one_tap_copies_the_latest_result_on_plain_http(club, site, scoring, new_phone):
    club.play("13")
    page = new_phone(f"{site}{scoring}/evenings/{club.pad.evening}")
    page.get_by_text("Send", exact=True).tap()
    assert page.evaluate("() => navigator.clipboard") is None
    club.play("13")
    let_pass(page)
    expect(page.get_by_text("Anna and Calle lead, +8")).to_be_visible()
    page.get_by_role("button", name="Copy the text").tap()
    expect(page.get_by_text("Copied.")).to_be_visible()
    result = page.locator("#result-text").text_content()

    page.goto(f"{site}{scoring}/rubbers/1")
    page.get_by_text("Edit").tap()
    page.get_by_label("Note").press("ControlOrMeta+v")
    assert page.get_by_label("Note").input_value().strip() == result
    assert "1. Anna +8" in result


def test_without_javascript_one_tap_selects_the_result(club, site, viewing, new_phone):
    club.play("13 13")
    address = f"{site}{viewing}/evenings/{club.pad.evening}?send=1"
    page = new_phone(address, java_script_enabled=False)
    expect(page.locator("#result-text")).to_be_in_viewport()
    expect(page.get_by_role("button")).to_have_count(0)
    page.locator("#result-text").click()
    selected = page.evaluate("() => getSelection().toString()")
    assert selected.strip() == page.locator("#result-text").text_content()


def test_without_javascript_totals_are_added_and_their_evening_opens(
    club, site, scoring, new_phone
):
    club.play("9")
    page = new_phone(f"{site}{scoring}/results/new?kind=totals", java_script_enabled=False)
    page.get_by_label("Date").fill("2019-03-07")
    page.get_by_label("Anna").fill("5")
    page.get_by_label("Bo", exact=True).fill("-5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Added")
    page.get_by_role("link", name="History").tap()
    page.get_by_text("Thu 7").tap()
    expect(page.get_by_role("link", name="The evening’s totals Anna +5")).to_be_visible()
