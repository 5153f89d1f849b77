"""Chromium, and the checks that every screen must pass in it."""

import os
import shutil

from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 548}
# Unlike localhost, this name is not a secure origin, just like an address on a home network.
HOME_NETWORK = "scorepad.test"
LAPTOP_NUMBER, LAPTOP_NAME = "192.168.1.20", "annas-laptop.local"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def launch(playwright, *arguments):
    """The browser named by SCOREPAD_CHROMIUM, one on the PATH, or else Playwright's own."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(
        executable_path=os.environ.get("SCOREPAD_CHROMIUM") or next(filter(None, found), None),
        args=[
            f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP localhost 127.0.0.1, "
            f"MAP {LAPTOP_NUMBER} 127.0.0.1, MAP {LAPTOP_NAME} 127.0.0.1, "
            "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            *arguments,
        ],
    )


def accessibility_faults(page):
    # Axe needs timers that run, and the page's own are stopped.
    axe = Axe(f"void function (setTimeout) {{ {AXE_SCRIPT}\n}}(window.realTimeout ?? setTimeout)")
    results = axe.run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    violations = results.response["violations"]
    return [(rule["id"], node["html"]) for rule in violations for node in rule["nodes"]]


def small_targets(page):
    """Controls under 44 px. A radio button's target is its label; a link in a sentence is text."""
    return page.evaluate("""() =>
        [...document.querySelectorAll("a, button, summary, select, textarea, input")]
        .filter((control) => control.checkVisibility())
        .filter((control) => getComputedStyle(control).display !== "inline")
        .map((control) => control.closest("label") ?? control)
        .filter((control) => {
            const { width, height } = control.getBoundingClientRect();
            return Math.min(width, height) < 43.9;
        })
        .map((control) => control.outerHTML)""")


def scrolls_sideways(page):
    return page.evaluate("() => document.documentElement.scrollWidth") > page.viewport_size["width"]


def devtools(page):
    """The page's one session with Chromium's own protocol."""
    if not hasattr(page, "devtools"):
        page.devtools = page.context.new_cdp_session(page)
        page.devtools.send("Animation.enable")
    return page.devtools


def set_text_size(page, pixels):
    """As the browser's own font size setting does."""
    sizes = {"standard": pixels, "fixed": pixels * 13 // 16}
    devtools(page).send("Page.setFontSizes", {"fontSizes": sizes})


def double_text_size(page):
    set_text_size(page, 32)


def assert_usable(page):
    """No WCAG 2.2 AA violation, no small target and no sideways scrolling."""
    assert (faults := accessibility_faults(page)) == [], faults
    assert small_targets(page) == []
    assert not scrolls_sideways(page)
