"""Several phones on one pad, at an origin that is not secure."""

import pytest
from playwright.sync_api import expect

from scorepad.whist.rules import SHORT_NO_HONOURS
from tests.browser.table import expect_score, expect_stored, press, tap_honours, tap_tricks
from tests.browser.timers import let_pass, reconnect, set_hidden
from tests.support.play import deals
from tests.support.sweeps import few_and_many, swept

pytestmark = pytest.mark.usefixtures("clock")


def test_a_deal_shows_on_every_open_page(site, scoring, viewing, new_phone):
    scorer, other, board = (new_phone(site + link) for link in (scoring, scoring, viewing))
    sheet = new_phone(f"{site}{viewing}/sheet")
    assert not scorer.evaluate("() => isSecureContext")
    other.get_by_role("link", name="History").focus()
    tap_tricks(scorer, "Bo", 9)
    expect_stored(scorer)
    for page in (other, board, sheet):
        let_pass(page)
    expect_score(other, 0, 3)
    expect_score(board, 0, 3)
    expect(sheet.locator("main")).to_contain_text("9 tricks +3")
    expect(board.locator("[aria-live]")).to_contain_text("Anna & Calle 0, Bo & David 3.")
    expect(other.get_by_role("link", name="History")).to_be_focused()


def test_a_hidden_tab_sends_its_taps_and_asks_nothing_until_it_is_shown(club, site, new_phone):
    page, asked = new_phone(site + club.scoring), []
    page.route("**/p/*", lambda route: route.abort())
    tap_tricks(page, "Anna", 8)
    set_hidden(page, True)
    page.unroute("**/p/*")
    page.on("request", lambda request: asked.append(request.method))
    let_pass(page, 3)
    assert (club.standing(), asked) == (deals("8"), ["POST"])
    club.undo()
    set_hidden(page, False)
    expect_score(page, 0, 0)


def test_the_second_scorer_is_shown_the_first_entry(club, site, scoring, new_phone):
    first, second = new_phone(site + scoring), new_phone(site + scoring)
    tap_tricks(first, "Anna", 8)
    expect_stored(first)
    let_pass(second)
    expect_score(second, 2, 0)
    tap_tricks(second, "Anna", 9)
    expect(second.get_by_role("dialog")).to_contain_text("Deal 1: Anna & Calle took 8 tricks.")
    press(second, "to mine")
    expect_stored(second)
    assert club.standing() == deals("9")


def test_undo_on_a_stale_page_removes_nothing(club, site, scoring, new_phone):
    club.play("7")
    page = new_phone(site + scoring)
    club.play("8")
    press(page, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("The score changed")
    expect_score(page, 3, 0)
    assert club.standing() == deals("7 8")


def test_a_page_whose_cookie_is_gone_still_records(club, site, scoring, new_phone):
    page = new_phone(site + scoring)
    page.context.clear_cookies()
    tap_tricks(page, "Anna", 8)
    tap_honours(page, "Anna", "Three")
    expect_stored(page)
    assert club.standing() == deals("8+ns3")


def test_blocked_cookies_are_explained_in_plain_words(club, site, scoring, new_phone):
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
    assert club.standing() == deals("8")


@few_and_many("taps", 9, 200)
def test_each_deal_sends_one_request_and_the_page_grows_no_larger(
    club, site, scoring, new_phone, taps
):
    page = new_phone(site + scoring)
    posts, sizes = [], []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    for number in range(taps):
        if number % 3 == 0:
            club.play_rubber("", rules=SHORT_NO_HONOURS)
            let_pass(page)
            expect(page.get_by_text("Carry on from paper")).to_be_visible()
            sizes.append(page.locator("*").count())
        let_pass(page, 2)
        page.locator(f"[name=tricks][value='{6 + number % 2}']").dispatch_event("click")
        expect_stored(page)
    assert len(posts) == taps
    assert sizes[-1] == sizes[1]


def test_the_second_scorer_to_undo_one_slip_is_asked(club, site, scoring, new_phone):
    club.play("7 8")
    first, second = new_phone(site + scoring), new_phone(site + scoring)
    press(first, "Undo")
    expect_stored(first)
    let_pass(second)
    expect_score(second, 1, 0)
    press(second, "Undo")
    expect(second.get_by_role("dialog")).to_contain_text("Take back one more?")
    press(second, "No, we meant the same")
    expect_stored(second)
    expect_score(second, 1, 0)
    assert club.standing() == deals("7")


@pytest.mark.parametrize(
    ("before", "aim", "theirs"),
    [("13 10+ew3", "[name=tricks]", "7"), ("13 9", "[name=honours]", "ns3")],
)
def test_a_finger_on_its_way_starts_no_rubber_that_another_phone_has_just_won(
    club, site, scoring, phone, new_phone, before, aim, theirs
):
    for word in before.replace("+", " ").split():
        phone.open(scoring).press(f"{'tricks' if word.isdigit() else 'honours'}={word}")
    page = new_phone(site + scoring)
    boxes = [each.bounding_box() for each in page.locator(f"main {aim}").all()]
    phone.open(scoring).press(f"{aim[6:-1]}={theirs}")
    let_pass(page)
    expect(page.locator(".won")).to_be_visible()
    let_pass(page)
    for box in boxes:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect_stored(page)
    expect(page.locator(".won")).to_be_visible()
    press(page, "Same partners")
    expect_score(page, 0, 0)


@pytest.mark.parametrize(
    "why", ["This link has been replaced", *swept("This pad has been deleted")]
)
def test_every_open_page_says_that_its_link_has_ended(club, site, scoring, viewing, new_phone, why):
    paths = (scoring, f"{scoring}/history", f"{scoring}/settings", f"{viewing}/standings")
    pages = [new_phone(site + path) for path in paths]
    television = new_phone(site + viewing, viewport={"width": 1920, "height": 1080})
    if "deleted" in why:
        club.delete()
    else:
        club.replace_viewing_link()
        club.replace_scoring_link()
    for page in (*pages, television):
        let_pass(page)
        expect(page.get_by_role("heading")).to_have_text([why])
        expect(page.get_by_role("button")).to_have_count(0)
    assert television.get_by_role("heading").bounding_box()["height"] > 90


def test_a_scoreboard_that_has_lost_the_connection_says_how_old_its_score_is(
    site, viewing, new_phone
):
    board, standings = new_phone(site + viewing), new_phone(f"{site}{viewing}/standings")
    as_of = board.get_by_text("The score as it stood on")
    expect(as_of).to_be_hidden()
    for page in (board, standings):
        page.context.set_offline(True)
        let_pass(page)
    expect(as_of).to_be_visible()
    expect(standings.get_by_text("This page may be out of date.")).to_be_visible()
    reconnect(board)
    expect(as_of).to_be_hidden()
