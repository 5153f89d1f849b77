import logging
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug import Response
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from scorepad.pad import clock
from tests.browser.phones import BLANK, Phones
from tests.browser.timers import once_quiet
from tests.support import chromium

logging.getLogger("werkzeug").setLevel(logging.WARNING)
expect.set_options(timeout=15_000)
_NO_APP = Response(status=503)
_LESS_WORK = (
    # This list replaces Playwright's own, which has the first three. The rest draw parts of a
    # window that no test looks at, or prepare for pages that will not come.
    "--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,"
    "AimEnabled,InitialWebUI,LensOverlay,MediaRouter,OptimizationHints,PreloadTopChromeWebUI,"
    "RenderDocument,SpareRendererForSitePerProcess,"
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
    "--disable-gpu",
    # No page lives long enough to gain from optimised script.
    "--js-flags=--max-optimized-bytecode-size=0 --no-flush-bytecode --min-semi-space-size=16",
)


@pytest.fixture(scope="session")
def web_server():
    """It serves each test's app in turn, at one address, so that the browser's cache holds."""
    blank = Response("<link rel=icon href=data:,>", mimetype="text/html")
    server = make_server("127.0.0.1", 0, DispatcherMiddleware(_NO_APP, {BLANK: blank}), True)
    server.url = f"http://{chromium.HOME_NETWORK}:{server.port}"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


@pytest.fixture(scope="session")
def phones(web_server):
    with sync_playwright() as playwright:
        yield Phones(chromium.launch(playwright, *_LESS_WORK), web_server.url)


@pytest.fixture
def site(app, web_server):
    """The app at a non-secure origin. It runs in this process, so `clock` moves its time."""
    web_server.app.app = app
    yield web_server.url
    web_server.app.app = _NO_APP


@pytest.fixture
def new_phone(phones):
    """Open an address on a phone of its own, whose time stands still at the server's.

    A script error or a CSP violation fails the test.
    """

    def open_on_new_phone(url, **options):
        page = phones.take(clock.now(), **options)
        page.goto(url)
        once_quiet(page)
        return page

    yield open_on_new_phone
    assert phones.put_all_back() == []
