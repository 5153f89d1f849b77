"""The table screen, as a player uses it."""

import re

from playwright.sync_api import expect


def tap_tricks(page, side, tricks):
    group = page.get_by_role("group", name=re.compile(f"^Tricks for {side}"))
    group.get_by_role("button", name=re.compile(f"^{tricks} ")).click()


def tap_honours(page, side, cards):
    group = page.get_by_role("group", name=re.compile(f"^Honours for {side}"))
    group.get_by_role("button", name=cards).click()


def press(page, label):
    page.get_by_role("button", name=label).first.click()


def expect_score(page, ns, ew):
    expect(page.locator(".points")).to_have_text([str(ns), str(ew)])


def expect_stored(page):
    """Wait until the screen is the server's again."""
    expect(page.locator(".lines .waiting")).to_have_count(0)
    expect(page.locator("[data-from-server][hidden]")).to_have_count(0)
    page.wait_for_function("""() => Object.keys(localStorage)
        .every((name) => !name.includes("-taps-") || localStorage[name] === "[]")""")


def out_of_view(page):
    """The parts of the score, the last deal and the entry buttons that are not wholly in view."""
    return page.evaluate("""() =>
        [...document.querySelectorAll(`:is(.board, .won, .entry, .last, .second)
            :is(button, .button, p, h2)`)]
        .filter((part) => part.checkVisibility())
        .filter((part) => {
            const { top, left, bottom, right } = part.getBoundingClientRect();
            return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
        })
        .map((part) => part.textContent)""")


def clipped(page):
    """Names, numbers and button labels that overflow their boxes."""
    return page.evaluate("""() =>
        [...document.querySelectorAll(".side, .names, .table button, .table .button")]
        .filter((part) => part.checkVisibility() && part.scrollWidth > part.clientWidth + 1)
        .map((part) => part.textContent)""")
