"""Chromium, made to lack what an old iPhone or a home-screen app lacks."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_score, expect_stored, press, tap_tricks
from tests.browser.timers import reconnect, tap
from tests.support.chromium import PHONE, assert_usable
from tests.support.play import deals
from tests.support.sweeps import swept

IOS_15 = """
    delete SubmitEvent.prototype.submitter;
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];"""
HOME_SCREEN = "navigator.standalone = true;"
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (window.tooLate) throw (window.tooLate = false, new DOMException("", "NotAllowedError"));
        const shown = Object.assign(document.createElement("output"), { textContent: file.name });
        Object.assign(shown, { id: "shared", content: await file.text() });
        document.body.append(shown);
    };"""


@pytest.fixture
def iphone(site, scoring, new_phone):
    def open_with(script, path=""):
        page = new_phone("about:blank")
        page.add_init_script(script)
        page.goto(site + scoring + path)
        return page

    return open_with


def shared(page):
    file = page.locator("#shared")
    return file.text_content(), file.evaluate("(file) => file.content")


def test_ios_15_takes_taps_and_asks_questions(club, iphone):
    page = iphone(IOS_15)
    page.context.set_offline(True)
    tap_tricks(page, "Anna", 11)
    club.play("11")
    reconnect(page)
    question = page.get_by_role("dialog")
    expect(question).to_be_in_viewport(ratio=1)
    page.locator("[name=tricks]").first.dispatch_event("click")
    press(page, "The same deal")
    expect(question).to_be_hidden()
    tap_tricks(page, "Bo", 7)
    expect_stored(page)
    expect_score(page, 0, 1)
    assert club.standing() == deals("11 6")


@pytest.mark.parametrize(
    ("path", "link", "ending", "holds"),
    [
        ("/sheet", "Download PDF", ".pdf", "%PDF"),
        *swept(
            ("/season", "Save as a picture", ".png", "PNG"),
            ("/files", "Spreadsheet with semicolons", ".csv", ";Calle;"),
            ("/files", "The whole pad", ".json", '"rubbers"'),
        ),
    ],
)
def test_a_home_screen_app_shares_a_file_and_stays_on_its_page(
    club, iphone, path, link, ending, holds
):
    club.play("13 13")
    page = iphone(HOME_SCREEN + SHARE_SHEET, path)
    page.get_by_role("link", name=link).click()
    name, content = shared(page)
    assert name.endswith(ending)
    assert holds in content
    assert page.url.endswith(path)


def test_a_file_that_fails_or_comes_late_says_so(club, iphone):
    club.play("13 13")
    page = iphone(HOME_SCREEN + SHARE_SHEET + "window.tooLate = true;", "/sheet")
    link = page.get_by_role("link", name="Download PDF")
    page.context.set_offline(True)
    link.click()
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")
    reconnect(page)
    busy = "<main><p role=alert>Scorepad is busy.</p></main>"
    page.route("**/*.pdf*", lambda route: route.fulfill(status=503, body=busy), times=1)
    link.click()
    expect(page.get_by_role("alert")).to_have_text("Scorepad is busy.")
    link.click()
    expect(page.get_by_role("alert")).to_contain_text("Tap once more")
    link.click()
    assert shared(page)[1].startswith("%PDF")


def test_with_no_share_sheet_it_gives_the_address_for_safari(site, scoring, iphone):
    page = iphone(HOME_SCREEN, "/files")
    page.get_by_role("link", name="The whole pad").click()
    expect(page.get_by_role("alert")).to_contain_text(f"in Safari: {site}{scoring}/pad.json")
    assert_usable(page)


@pytest.mark.parametrize("language", ["en", "nb"])
def test_deals_that_wait_at_a_rubbers_end_bring_a_warning_that_fits(iphone, language):
    page = iphone("", f"?lang={language}")
    page.context.set_offline(True)
    for _ in range(2):
        tap(page.locator(".keys .ns [value='13']"))
    status = page.get_by_role("status")
    expect(status).to_contain_text({"en": "before you go", "nb": "før dere går"}[language])
    assert page.viewport_size == PHONE
    expect(status).to_be_in_viewport(ratio=1)


def save_a_waiting_deal(page):
    page.context.set_offline(True)
    tap_tricks(page, "Anna", 11)
    press(page, "Save a copy")


def test_waiting_deals_ask_to_be_kept_and_leave_by_the_share_sheet(iphone):
    keeping = "Object.defineProperty(navigator, 'storage', { value: { persist: () => asked++ } });"
    page = iphone(f"{HOME_SCREEN}{SHARE_SHEET}window.asked = 0;{keeping}")
    assert page.evaluate("asked") == 0
    save_a_waiting_deal(page)
    assert [tap["tricks"] for tap in json.loads(shared(page)[1])["taps"]] == ["11"]
    assert page.evaluate("asked") == 1


def test_with_no_share_sheet_the_way_back_is_told_before_the_file_opens(iphone):
    page, told = iphone(HOME_SCREEN), []
    page.on("dialog", lambda box: (told.append(box.message), box.accept()))
    with page.expect_download():
        save_a_waiting_deal(page)
    assert "close the app and open it again" in told[0]
