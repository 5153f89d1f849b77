"""A second tap does not land on the page that the first has brought."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_score, expect_stored
from tests.browser.timers import once_quiet, set_animation_speed
from tests.support.by_hand import start, taps
from tests.support.sweeps import crossed

pytestmark = pytest.mark.usefixtures("clock")
WITH_AND_WITHOUT_SCRIPT = pytest.mark.parametrize("script", [True, False])


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def let_page_stand(page, milliseconds):
    page.evaluate(
        "(time) => document.getAnimations().forEach((each) => (each.currentTime = time))",
        milliseconds,
    )


def tap_at(page, place):
    page.mouse.click(*place)
    expect_stored(page)


def tap_where_the_key_will_be(page, button, key):
    """Tap a button that leads to the table. It is first moved to the place of one of its keys."""
    button.evaluate(
        """(button, [x, y]) => Object.assign(button.style, {
            position: "fixed", left: `${x - 50}px`, top: `${y - 25}px`, width: "100px"})""",
        key,
    )
    let_page_stand(page, 1000)
    set_animation_speed(page, 0)
    with page.expect_navigation(wait_until="commit"):
        page.touchscreen.tap(*key)
    expect(page.locator("[data-screen]")).to_be_attached()


@pytest.fixture
def confirming(clock, phone, site, new_phone):
    """Open the preview of a correction. Returns the page, and where the table's 13 will be."""

    def open_preview(**options):
        link = start(phone, "short-no-honours")
        preview = taps(phone.open(link), "7").follow("Correct 1").press("Show the", tricks="8")
        clock.advance(minutes=10)
        page = new_phone(site + link, **options)
        key = middle_of(page.locator("[name=tricks][value='13']"))
        page.goto(site + preview.path)
        return page, key

    return open_preview


@crossed(script=[True, False], minutes=[-5, 0])
def test_confirm_tapped_twice_is_one_change(clock, confirming, script, minutes):
    page, key = confirming(java_script_enabled=script)
    clock.advance(minutes=minutes)
    tap_where_the_key_will_be(page, page.get_by_role("button", name="Confirm"), key)
    once_quiet(page)
    let_page_stand(page, 700)
    tap_at(page, key)
    expect_score(page, 2, 0)
    let_page_stand(page, 900)
    tap_at(page, key)
    expect_score(page, 5, 0)


def test_a_revoke_confirmed_twice_is_one_deal(phone, site, new_phone):
    link = start(phone, "short-no-honours")
    form = phone.open(link).follow("Revoke")
    preview = form.press("Show the penalties", tricks="7", ew_revokes="1").press("Add 3 points")
    page = new_phone(site + link)
    key = middle_of(page.locator("[name=tricks][value='13']"))
    page.goto(site + preview.path)
    tap_where_the_key_will_be(page, page.get_by_role("button", name="Confirm"), key)
    once_quiet(page)
    let_page_stand(page, 700)
    tap_at(page, key)
    expect_score(page, 4, 0)


def test_a_tap_elsewhere_works_at_once(confirming):
    page, key = confirming()
    tap_where_the_key_will_be(page, page.get_by_role("button", name="Confirm"), key)
    once_quiet(page)
    tap_at(page, middle_of(page.locator("[name=tricks][value='6']")))
    expect_score(page, 2, 1)


def test_a_page_whose_scripts_have_not_come_takes_no_second_tap(confirming):
    page, key = confirming()
    page.route("**/*.js", lambda route: route.abort())
    tap_where_the_key_will_be(page, page.get_by_role("button", name="Confirm"), key)
    once_quiet(page)  # The page is not drawn until its styles have come.
    tap_at(page, key)
    expect_score(page, 2, 0)


@WITH_AND_WITHOUT_SCRIPT
def test_start_scoring_tapped_twice_leaves_the_dealer(phone, site, new_phone, script):
    page = new_phone(site + start(phone), java_script_enabled=script)
    dealer = middle_of(page.locator("main [name=dealer][value=west]"))
    page = new_phone(site, java_script_enabled=script)
    for seat, name in {"north": "Ann", "east": "Bob", "south": "Cy", "west": "Dan"}.items():
        page.locator(f"#{seat}").fill(name)
    tap_where_the_key_will_be(page, page.get_by_role("button", name="Start scoring"), dealer)
    once_quiet(page)
    tap_at(page, dealer)
    expect(page.locator("main .dealers [aria-pressed]")).to_have_text("Ann")


@WITH_AND_WITHOUT_SCRIPT
def test_a_link_tapped_twice_does_not_go_on_from_its_page(phone, site, new_phone, script):
    link = start(phone)
    page = new_phone(f"{site}{link}/history", java_script_enabled=script)
    more = middle_of(page.get_by_role("link", name="More"))
    tap_where_the_key_will_be(page, page.get_by_role("link", name="Score", exact=True), more)
    once_quiet(page)
    tap_at(page, more)
    assert page.url == site + link
