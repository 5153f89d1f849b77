"""Several phones on one pad, at an origin that is not secure."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_score, expect_stored, press, tap_honours, tap_tricks
from tests.support.play import deals, play, play_rubber, standing

pytestmark = pytest.mark.usefixtures("clock")


def go_deaf(page):
    page.route("**/revision", lambda route: route.fulfill(body="", status=502))
    page.route(
        lambda url: "/p/" in url,
        lambda route: route.abort() if route.request.method == "GET" else route.fallback(),
    )


def test_a_deal_shows_on_every_open_page(site, scoring, viewing, new_phone):
    scorer, other, board = (new_phone(site + link) for link in (scoring, scoring, viewing))
    sheet = new_phone(f"{site}{viewing}/sheet")
    assert not scorer.evaluate("() => isSecureContext")
    other.get_by_role("button", name="Spades").focus()
    tap_tricks(scorer, "Bo", 9)
    expect_score(other, 0, 3)
    expect_score(board, 0, 3)
    expect(sheet.locator("main")).to_contain_text("4–9")
    expect(board.locator("[aria-live]")).to_contain_text("Anna & Calle 0, Bo & David 3.")
    expect(other.get_by_role("button", name="Spades")).to_be_focused()


def test_a_waking_phone_asks_at_once(database, pad, site, scoring, new_phone):
    page = new_phone("about:blank")
    page.clock.install(time=0)
    page.goto(site + scoring)
    page.clock.pause_at(3600)
    play(database, pad, "8")
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect_score(page, 2, 0)


@pytest.mark.parametrize(
    ("answer", "expected"), [("The same deal", "8"), ("Another deal", "8 9"), ("to mine", "9")]
)
def test_the_second_scorer_is_shown_the_first_entry(
    database, pad, site, scoring, new_phone, answer, expected
):
    first, second = new_phone(site + scoring), new_phone(site + scoring)
    tap_tricks(first, "Anna", 8)
    expect_score(second, 2, 0)
    tap_tricks(second, "Anna", 9)
    expect(second.get_by_role("dialog")).to_contain_text("Deal 1: Anna & Calle took 8 tricks.")
    press(second, answer)
    expect_stored(second)
    assert standing(database, pad) == deals(expected)


def test_undo_on_a_stale_page_removes_nothing(database, pad, site, scoring, new_phone):
    play(database, pad, "7")
    page = new_phone(site + scoring)
    go_deaf(page)
    play(database, pad, "8")
    press(page, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("The score changed")
    expect_score(page, 3, 0)
    assert standing(database, pad) == deals("7 8")


def test_a_page_whose_cookie_is_gone_still_records(database, pad, site, scoring, new_phone):
    page = new_phone(site + scoring)
    page.context.clear_cookies()
    tap_tricks(page, "Anna", 8)
    tap_honours(page, "Anna", "Three")
    expect_stored(page)
    assert standing(database, pad) == deals("8+ns3")


def test_blocked_cookies_are_explained_in_plain_words(database, pad, site, scoring, new_phone):
    page = new_phone(site + scoring)
    page.context.new_cdp_session(page).send(
        "Emulation.setDocumentCookieDisabled", {"disabled": True}
    )
    page.route("**/p/*", lambda route: (page.context.clear_cookies(), route.continue_()))
    tap_tricks(page, "Anna", 8)
    expect(page.get_by_role("status")).to_contain_text("Allow cookies")
    page.unroute("**/p/*")
    page.reload()
    expect_stored(page)
    assert standing(database, pad) == deals("8")


def test_the_two_hundredth_deal_sends_one_request_to_a_page_no_larger(
    database, pad, site, scoring, new_phone
):
    page = new_phone("about:blank")
    page.clock.install()
    page.goto(site + scoring)
    posts, sizes = [], []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    for number in range(200):
        if number % 8 == 0:
            play_rubber(database, pad, "")
            page.clock.run_for(1000)
            expect(page.get_by_text("Deal 1: most tricks?")).to_be_visible()
            sizes.append(page.locator("*").count())
        page.clock.run_for(600)
        page.locator(f"[name=tricks][value='{6 + number % 2}']").dispatch_event("click")
        expect_stored(page)
    assert len(posts) == 200
    assert sizes[-1] == sizes[1]


def test_the_second_scorer_to_undo_one_slip_is_asked(database, pad, site, scoring, new_phone):
    play(database, pad, "7 8")
    first, second = new_phone(site + scoring), new_phone(site + scoring)
    press(first, "Undo")
    expect_score(second, 1, 0)
    press(second, "Undo")
    expect(second.get_by_role("dialog")).to_contain_text("Take back one more?")
    press(second, "No, we meant the same")
    expect_stored(second)
    expect_score(second, 1, 0)
    assert standing(database, pad) == deals("7")
