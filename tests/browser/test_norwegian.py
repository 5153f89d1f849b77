import pytest
from playwright.sync_api import expect
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.browser.table import clipped, expect_score, out_of_view, press
from tests.browser.timers import reconnect
from tests.support.chromium import assert_usable, double_text_size, scrolls_sideways
from tests.support.screens import every_answer


def open_each_screen(page, site, app, answers):
    """Show the longest answer of each template and status, with all its disclosures open."""
    pages = [(name, answer) for name, answer in answers if name and b"<html" in answer.data]
    pages.sort(key=lambda named: len(named[1].data))
    longest = {f"/{answer.status_code}/{name}": answer for name, answer in pages}
    # Some screens answer a form that was sent, so each is served again at an address of its own.
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, longest)
    for path in longest:
        page.goto(site + path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        yield path


@pytest.mark.sweep
def test_every_screen_is_usable_in_norwegian(clock, app, database, club, site, new_phone, subtests):
    answers = list(every_answer(app, database, club.pad, "nb"))
    page, large = new_phone(site, locale="nb-NO"), new_phone(site, locale="nb-NO")
    double_text_size(large)
    for screen in open_each_screen(page, site, app, answers):
        with subtests.test(screen):
            expect(page.locator("html")).to_have_attribute("lang", "nb")
            assert_usable(page)
            large.goto(page.url)
            assert large.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
            assert not scrolls_sideways(large)


def test_a_nynorsk_phone_scores_in_bokmal_without_a_connection(site, scoring, new_phone):
    page = new_phone(site + scoring, locale="nn-NO")
    page.context.set_offline(True)
    page.locator("[name=tricks][value='10']").click()
    expect_score(page, 4, 0)
    press(page, "Ingen honnører")
    expect(page.locator(".told")).to_contain_text("Anna & Calle tok 10 stikk: 4 poeng.")
    expect(page.locator(".connection")).to_contain_text("1 giv ligger usendt på telefonen.")
    assert clipped(page) == []
    reconnect(page)
    expect(page.locator(".connection")).to_be_empty()
    assert out_of_view(page) == []
    press(page, "Angre")
    press(page, "Angre")
    expect(page.locator(".news")).to_contain_text("Angret: Anna & Calle tok 10 stikk.")
