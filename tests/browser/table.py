"""The table screen, as a player uses it."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.timers import let_pass, once_quiet, tap

NOTHING_WAITS = """Object.keys(localStorage)
    .every((name) => !name.includes("-taps-") || localStorage[name] === "[]")"""


def tap_tricks(page, side, tricks):
    """If the screen still asks for the last deal's honours, there were none."""
    once_quiet(page)
    if (no_honours := page.locator("main [name=honours][value=none]")).count():
        tap(no_honours)
    group = page.get_by_role("group", name=re.compile(f"^Tricks for {side}"))
    tap(group.get_by_role("button", name=str(tricks), exact=True))


def tap_honours(page, side, cards):
    once_quiet(page)
    if not page.locator("main [name=honours]").count():
        open_more(page, "honours")
    group = page.get_by_role("group", name=re.compile(f"^Honours for {side}"))
    tap(group.get_by_role("button", name=cards))


def open_more(page, fold=""):
    tap(page.locator(".top a").last)
    if fold:
        page.locator(".more summary", has_text=fold).click()


def press(page, label):
    tap(page.get_by_role("button", name=label).first)


def expect_score(page, ns, ew):
    expect(page.locator(".points")).to_have_text([str(ns), str(ew)])


def expect_stored(page):
    """Wait until the screen is the server's again. What failed is sent again a second later."""
    if not once_quiet(page, NOTHING_WAITS):
        let_pass(page)
        assert once_quiet(page, NOTHING_WAITS), page.evaluate("JSON.stringify(localStorage)")
    expect(page.locator(".ledger .waiting")).to_have_count(0)


def correct_trump(club, entry, suit):
    """Note the trump of a deal in the rubber on the table, and leave its tricks and honours."""
    rubber, deal = club.rubber(), entry.deal
    form = {"check": 1, "tricks": deal.ns_tricks, "honours": deal.honours or "", "trump": suit}
    path = f"/rubbers/{rubber.id}/deals/{entry.id}?{urlencode(form)}"
    club.tap(rubber, path, version=rubber.version)


def out_of_view(page):
    """The parts of the score, the last deal and the entry buttons that are not wholly in view."""
    return page.evaluate("""() =>
        [...document.querySelectorAll(".now :is(button, .button, p, h2)")]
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


def broken_words(page):
    """Words and scores that run over two lines."""
    return page.evaluate("""() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const [range, broken] = [document.createRange(), []];
        while (texts.nextNode()) {
            const text = texts.currentNode;
            const box = text.parentNode;
            if (!box.checkVisibility() || box.closest(".unseen, .date")) continue;
            for (const word of text.data.matchAll(/\\d+–\\d+|[\\p{L}\\d]+/gu)) {
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                if (range.getClientRects().length > 1) broken.push(word[0]);
            }
        }
        return broken;
    }""")
