"""A phone moves from the laptop's number to its name. The browser maps both to loopback."""

import socket
import threading

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response

from scorepad.app import create_app
from scorepad.web.settings import Settings
from tests.browser.table import expect_score, expect_stored, out_of_view, press, tap_tricks
from tests.browser.timers import let_pass, once_quiet, reconnect
from tests.support.chromium import HOME_NETWORK, LAPTOP_NAME, LAPTOP_NUMBER, assert_usable

OFFER = "Add to Home Screen"


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Annas-Laptop.lan")


@pytest.fixture
def number(site):
    return site.replace(HOME_NETWORK, LAPTOP_NUMBER)


@pytest.fixture
def name(site):
    return site.replace(HOME_NETWORK, LAPTOP_NAME)


@pytest.fixture
def at_the_name(app):
    """Let another application answer to the name, and list all that it is sent."""
    own = app.wsgi_app

    def answer_with(other):
        heard = []

        def either(environ, start_response):
            if not environ["HTTP_HOST"].startswith(LAPTOP_NAME):
                return own(environ, start_response)
            heard.append(f"{Request(environ).url}\n{Request(environ).headers}")
            return other(environ, start_response)

        app.wsgi_app = either
        return heard

    answer_with.own = own
    return answer_with


def test_a_phone_moves_with_its_pads_and_language_and_is_offered_the_home_screen_once(
    club, number, name, new_phone, at_the_name
):
    other = club.another()
    at_the_name(Response(status=404))
    page = new_phone(f"{number}{other.viewing}?lang=en", locale="nb-NO")
    expect(page.get_by_text(OFFER)).to_have_count(0)
    at_the_name(at_the_name.own)
    page.goto(number + club.scoring, wait_until="commit")
    expect(page).to_have_url(name + club.scoring)
    expect(page.get_by_text(OFFER)).to_be_in_viewport(ratio=1)
    assert out_of_view(page) == []
    assert_usable(page)
    tap_tricks(page, "Anna", 9)
    expect_stored(page)
    assert len(club.rubber().entries) == 1

    press(page, "Dismiss")
    page.reload()
    expect_score(page, 3, 0)
    expect(page.get_by_text(OFFER)).to_have_count(0)
    page.goto(name)
    links = page.locator("main a[href^='/p/'], main a[href^='/v/']").evaluate_all(
        "(links) => links.map((link) => link.pathname)"
    )
    assert {club.scoring, other.viewing} <= set(links)


def test_a_phone_moves_only_once_nothing_waits_for_any_pad_and_no_finger_is_at_work(
    club, number, name, new_phone, at_the_name
):
    other = club.another()
    at_the_name(Response(status=404))
    page = new_phone(number + other.scoring)
    page.context.set_offline(True)
    tap_tricks(page, "Anna", 9)
    page.goto("about:blank")
    page.context.set_offline(False)
    at_the_name(at_the_name.own)

    page.goto(number + club.scoring)
    let_pass(page, 11)
    assert page.url == number + club.scoring

    page.route("**/p/*", lambda to: to.abort() if to.request.method == "POST" else to.fallback())
    page.goto(number + other.scoring)
    let_pass(page, 2)
    page.locator(".board").click()
    page.unroute_all()
    reconnect(page)
    let_pass(page, 9)
    assert (len(other.rubber().entries), page.url) == (1, number + other.scoring)
    page.clock.run_for(10_000)
    expect(page).to_have_url(name + other.scoring)
    expect_score(page, 3, 0)


def test_a_tap_calls_off_a_slow_move_and_is_stored(club, number, name, new_phone, at_the_name):
    is_moving, may_arrive = threading.Event(), threading.Event()

    def slowly(environ, start_response):
        if environ["PATH_INFO"].endswith("/by-name"):
            is_moving.set()
            may_arrive.wait(60)
        return at_the_name.own(environ, start_response)

    at_the_name(Response(status=404))
    page = new_phone(number + club.scoring)
    key = page.locator(".keys [name=tricks][value='9']").bounding_box()
    at_the_name(slowly)
    page.reload(wait_until="commit")
    assert is_moving.wait(60)
    page.touchscreen.tap(key["x"] + 9, key["y"] + 9)
    expect_score(page, 3, 0)
    may_arrive.set()
    expect_stored(page)
    assert (page.url, len(club.rubber().entries)) == (number + club.scoring, 1)
    let_pass(page, 11)
    page.clock.run_for(10_000)
    expect(page).to_have_url(name + club.scoring)


def test_a_phone_that_cannot_find_the_name_notices_nothing(club, number, new_phone, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "unknown")
    page = new_phone(number + club.scoring)
    expect(page.locator(".connection")).to_be_hidden()
    tap_tricks(page, "Anna", 9)
    expect_stored(page)
    assert (page.url, len(club.rubber().entries)) == (number + club.scoring, 1)


def test_the_link_goes_to_nothing_else_that_answers_to_the_name(
    club, number, new_phone, at_the_name, location
):
    def passing_it_on(environ, start_response):
        return at_the_name.own(environ | {"REMOTE_ADDR": "127.0.0.2"}, start_response)

    on_the_same_pads = create_app(Settings(location))
    open_to_all = {"Access-Control-Allow-Origin": "*"}
    sending_it_back = Request.application(
        lambda asked: Response("", 302, open_to_all | {"Location": number + asked.path})
    )
    page = new_phone("about:blank")
    for other in (
        Response("{}", 200, open_to_all),
        on_the_same_pads,
        passing_it_on,
        sending_it_back,
    ):
        heard = at_the_name(other)
        page.goto(number + club.scoring)
        once_quiet(page)
        let_pass(page)
        assert page.url == number + club.scoring
        assert len(heard) == 1
        assert club.pad.scoring_key not in heard[0]
    on_the_same_pads.extensions["database"].close()


def test_an_app_on_the_home_screen_stays_where_it_is(club, number, new_phone, at_the_name):
    heard = at_the_name(at_the_name.own)
    page = new_phone("about:blank")
    page.add_init_script("navigator.standalone = true")
    page.goto(number + club.scoring)
    let_pass(page)
    assert (page.url, heard) == (number + club.scoring, [])
