import logging
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from scorepad.pad import clock
from tests.browser.timers import once_quiet, set_animation_speed, stop_time
from tests.support import chromium

logging.getLogger("werkzeug").setLevel(logging.WARNING)
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def site(app):
    """The app at a non-secure origin. It runs in this process, so `clock` moves its time."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield f"http://{chromium.HOME_NETWORK}:{server.port}"
    server.shutdown()


@pytest.fixture
def new_phone(browser):
    """Open an address on a phone of its own, whose time stands still at the server's.

    A script error or a CSP violation fails the test.
    """
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_on_new_phone(url, **options):
        defaults = {"viewport": chromium.PHONE, "has_touch": True, "locale": "en-GB"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_violation)
        stop_time(context, clock.now())
        page = context.new_page()
        set_animation_speed(page, 1000)
        page.goto(url)
        once_quiet(page)
        return page

    yield open_on_new_phone
    for context in contexts:
        context.close()
    assert faults == []
