import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOME_NETWORK


def expect_page(page, address, code):
    expect(page).to_have_url(address)
    expect(page.locator("html")).to_have_attribute("lang", code)


@pytest.mark.parametrize("script", [True, False])
def test_back_does_not_undo_a_choice_of_language(site, new_phone, script):
    lesson = f"{site}/rules?rules=long"
    page = new_phone(f"{site}/?lang=en", java_script_enabled=script)
    page.goto(lesson)
    for name in ("Norsk", "English", "Norsk"):
        page.get_by_role("link", name=name).click()
    expect_page(page, lesson, "nb")
    while page.url == lesson:
        page.go_back()
        expect(page.locator("html")).to_have_attribute("lang", "nb")
    expect_page(page, f"{site}/", "nb")


def test_the_language_is_switched_on_a_table_that_a_service_worker_opens(site, scoring, new_phone):
    table = site.replace(HOME_NETWORK, "localhost") + scoring
    page = new_phone(table)
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.reload()
    assert page.evaluate("navigator.serviceWorker.controller !== null")
    page.goto(f"{table}?lang=nb")
    expect_page(page, table, "nb")
