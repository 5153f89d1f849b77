"""What the script shows, with no connection, of open honours, of who has left and of totals."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_stored, open_more, out_of_view, press, tap_tricks
from tests.browser.timers import let_pass, reconnect, set_time
from tests.support.by_hand import add_past_rubber, start, taps, with_guests, with_rules
from tests.support.chromium import accessibility_faults
from tests.support.sweeps import swept

pytestmark = pytest.mark.usefixtures("clock")


def test_the_honours_question_comes_before_finishing_and_outlasts_the_evening(
    clock, phone, site, new_phone
):
    link = start(phone)
    with_rules(phone.open(link), "short deals=open")
    page = new_phone(site + link)
    page.context.set_offline(True)
    tap_tricks(page, "Ann", 7)
    open_more(page)
    expect(page.locator(":is([value=finish], [href$=revoke]):visible")).to_have_count(0)
    page.go_back()
    clock.advance(hours=7)
    set_time(page, clock.time)
    let_pass(page, 5)
    expect(page.locator(".won")).to_have_count(0)
    page.get_by_role("group", name="Honours for Bob").get_by_text("Four").click()
    expect(page.locator(".last-time")).to_contain_text("Bob and Dan won, +3")


@pytest.mark.parametrize(("gone", "name"), [(2, "Bob"), *swept((1, "Ann"), (3, "Cy"), (4, "Dan"))])
def test_one_who_has_gone_home_is_out_of_the_next_rubber(clock, phone, site, new_phone, gone, name):
    link = start(phone)
    form = taps(with_guests(phone.open(link), "Eve"), "13").follow("Players and seats")
    form.press("Save", present=[str(each) for each in range(1, 6) if each != gone])
    clock.advance(minutes=5)
    page = new_phone(site + link)
    page.context.set_offline(True)
    tap_tricks(page, "Ann", 13)
    press(page, f"Sitting out: {name}.")
    expect(page.locator(".tonight")).to_contain_text("Ann +8 · Cy +8")
    reconnect(page)
    expect_stored(page)
    expect(page.locator(".board")).to_contain_text("Eve")
    expect(page.locator(".board")).not_to_contain_text(name)


def test_the_totals_hold_every_result_of_the_game_and_name_it(phone, site, new_phone):
    link = start(phone, "american")
    taps(phone.open(link), "13 next=same " * 40)
    add_past_rubber(phone, link, "Ann Eve Bob Dan", 3)
    add_past_rubber(phone, link, "Bob Dan Ann Cy", 9, rules="swedish")
    page = new_phone(site + link)
    page.context.set_offline(True)
    tap_tricks(page, "Ann", 13)
    press(page, "same partners")
    expect(page.locator(".board")).to_contain_text("Game 42")
    tap_tricks(page, "Ann", 13)
    expect(page.locator(".tonight")).to_contain_text("Whist to a target: Ann +297 · Cy +294")
    assert out_of_view(page) == []
    press(page, "Finish for tonight")
    expect(page.locator(".won h2")).to_have_text("Whist to a target: Ann wins the evening")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_deal_that_differs_stands_out_and_can_be_read(phone, site, new_phone, scheme):
    link = start(phone, "short-no-honours")
    page = new_phone(site + link, color_scheme=scheme)
    page.context.set_offline(True)
    for tricks in (7, 8):
        tap_tricks(page, "Ann", tricks)
    taps(phone.open(link), "7 9")
    reconnect(page)
    expect(page.get_by_text("These differ.")).to_be_visible()
    alike, differing = page.locator("dialog tbody tr").evaluate_all(
        "(rows) => rows.map((row) => getComputedStyle(row).backgroundColor)"
    )
    assert alike != differing
    assert accessibility_faults(page) == []
