import threading

import pytest
from flask import request
from playwright.sync_api import expect

from tests.support.chromium import HOME_NETWORK, assert_usable, double_text_size
from tests.support.driver import Club
from tests.support.sweeps import swept


def pasted(page):
    page.evaluate("() => document.body.append(document.createElement('textarea'))")
    page.get_by_role("textbox").press("ControlOrMeta+v")
    return page.get_by_role("textbox").input_value()


@pytest.mark.parametrize("scheme", ["dark", *swept("light")])
def test_the_share_screen_and_its_questions_are_usable(site, new_phone, scoring, scheme):
    page = new_phone(f"{site}{scoring}/share", color_scheme=scheme)
    if scheme == "dark":
        double_text_size(page)
    page.get_by_text("If a phone cannot connect").click()
    expect(page.get_by_role("img", name="QR code of the scoring link")).to_be_visible()
    assert_usable(page)
    for label in ("Replace the viewing link", "Replace the scoring link", "Delete the pad"):
        page.goto(f"{site}{scoring}/{'settings' if 'Delete' in label else 'share'}")
        page.get_by_role("link", name=label).click()
        page.get_by_role("button", name=label).wait_for()
        assert_usable(page)


@pytest.mark.parametrize(("host", "secure"), [(HOME_NETWORK, False), ("localhost", True)])
def test_a_link_is_copied_with_or_without_a_secure_origin(site, new_phone, scoring, host, secure):
    page = new_phone(f"{site.replace(HOME_NETWORK, host)}{scoring}/share")
    assert page.evaluate("() => isSecureContext") == secure
    for kind, heading in (("scoring", "To keep score"), ("viewing", "To watch the score")):
        card = page.get_by_role("region", name=heading)
        card.get_by_role("button", name=f"Copy the {kind} link").click()
        expect(card.get_by_role("status")).to_contain_text("Copied")
        expect(page.get_by_text("Copied")).to_have_count(1)
    assert pasted(page) == card.get_by_role("link").get_attribute("href")


def test_a_link_can_be_sent_only_where_the_phone_has_a_share_sheet(site, new_phone, viewing):
    page = new_phone(f"{site}{viewing}/share")
    send = page.get_by_role("button", name="Send the viewing link")
    expect(page.get_by_role("button", name="Copy the viewing link")).to_be_visible()
    expect(send).to_be_hidden()
    page.add_init_script("navigator.share = async ({ text }) => { window.sent = text; }")
    page.reload()
    send.click()
    assert page.evaluate("() => window.sent") == site + viewing


def test_a_second_tap_that_cuts_off_the_first_answer_still_lands_on_the_new_link(
    app, site, new_phone
):
    replaced, tapped_again = threading.Event(), threading.Event()

    @app.after_request
    def hold_the_first_answer(response):
        if request.endpoint == "share.replace_scoring" and replaced.is_set():
            tapped_again.set()
        elif request.endpoint == "share.replace_scoring":
            replaced.set()
            tapped_again.wait(30)
        return response

    @app.get("/once-replaced")
    def once_replaced():
        return str(replaced.wait(30))

    scoring = Club.start(app).scoring
    page = new_phone(f"{site}{scoring}/share/scoring")
    page.get_by_role("button", name="Replace the scoring link").evaluate("""(button) => {
        button.click();
        fetch("/once-replaced").then(() => button.click());
    }""")
    expect(page.get_by_text("The scoring link is new")).to_be_visible()
    assert tapped_again.is_set()
    assert scoring not in page.url
