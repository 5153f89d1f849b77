"""The table screen in Chromium, at an address like one on a home network."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.play import rubber_of_ten
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT
from tests.browser.table import expect_score, expect_stored
from tests.support.chromium import HOME_NETWORK, PHONE, launch

_BETWEEN_TAPS = 700


@contextmanager
def first_visit(port: int, link: str) -> Iterator[Page]:
    with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
        page = chromium.new_page(viewport=PHONE, is_mobile=True, has_touch=True, locale="en-GB")
        page.goto(f"http://{HOME_NETWORK}:{port}{link}")
        page.wait_for_selector("main:not(.settling)")
        yield page


def tap_rubber(page: Page, number: int = 0) -> Iterator[None]:
    """Pauses after each tap, then waits for the server to confirm the right score."""
    deals = rubber_of_ten(number)
    for played, deal in enumerate(deals, 1):
        button = page.locator(f"button[name=tricks][value='{deal.ns_tricks}']")
        expect(button).to_be_enabled()
        box = button.bounding_box()
        assert box
        # A locator's own tap runs checks in the page, which would be timed with the tap.
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(_BETWEEN_TAPS)
        yield
        expect_stored(page)
        expect_score(page, *score_rubber(deals[:played], SHORT).points)
