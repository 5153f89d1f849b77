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
from tests.support.server import free_port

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


def _serve(app, port=0):
    server = make_server("127.0.0.1", port, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    return server


@pytest.fixture(scope="session")
def web_server():
    """It serves each test's app in turn, at one address, so that the browser's cache holds."""
    blank = Response("<link rel=icon href=data:,>", mimetype="text/html")
    server = _serve(DispatcherMiddleware(_NO_APP, {BLANK: blank}))
    server.url = f"http://{chromium.HOME_NETWORK}:{server.port}"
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


class _Stoppable:
    def __init__(self, app):
        self.app, self.port = app, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self._server = _serve(self.app, self.port)

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture
def server(app):
    """The app at a secure origin, which can be reached only inside `with server:`."""
    return _Stoppable(app)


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
