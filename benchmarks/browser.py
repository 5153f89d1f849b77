"""The table screen in Chromium, at an address like one on a home network."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.client import WrongAnswer
from benchmarks.play import asks_for_honours, on_the_board, rubber_of_ten
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT
from tests.browser.table import NOTHING_WAITS, expect_score
from tests.support.chromium import HOME_NETWORK, PHONE, launch

_BETWEEN_TAPS = 700


@contextmanager
def first_visit(port: int, link: str) -> Iterator[Page]:
    with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
        page = chromium.new_page(viewport=PHONE, is_mobile=True, has_touch=True, locale="en-GB")
        page.goto(f"http://{HOME_NETWORK}:{port}{link}")
        yield page


def tap_rubber(page: Page, number: int = 0) -> Iterator[str]:
    """Pauses after each tap, with its button's name, then waits for the server to confirm it."""
    deals = rubber_of_ten(number)
    for played, deal in enumerate(deals, 1):
        taps: dict[str, object] = {"tricks": deal.ns_tricks}
        if asks_for_honours(deals[:played]):
            taps["honours"] = "none"
        for name, value in taps.items():
            _tap(page, f"main button[name={name}][value='{value}']")
            yield name
            _wait_until_stored(page)
            expect(page.locator(".lines tbody")).to_have_count(played)
            if played < len(deals):
                expect_score(page, *on_the_board(deals[:played]))
        expect(page.locator("main [name=honours]")).to_have_count(0)
    expect(page.locator(".won .value")).to_have_text(f"+{score_rubber(deals, SHORT).value}")


def _wait_until_stored(page: Page) -> None:
    """The tests' own wait is for a page whose time stands still, and here it runs."""
    for _ in range(100):
        if page.evaluate(NOTHING_WAITS):
            return
        page.wait_for_timeout(100)
    raise WrongAnswer("Expected the tap to be stored.")


def _tap(page: Page, selector: str) -> None:
    button = page.locator(selector)
    expect(button).to_be_enabled()
    box = button.bounding_box()
    assert box
    # A locator's own tap runs checks in the page, which would be timed with the tap.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(_BETWEEN_TAPS)
