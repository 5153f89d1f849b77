"""What happens between a tap and the frame that shows it."""

from tests.browser.table import expect_stored
from tests.browser.timers import set_hidden
from tests.support.play import deals

# Taps a key. Returns what the page did at once, and which of the listed deals it left alone.
WATCH_A_TAP = """(key) => {
    const done = [];
    const changes = new MutationObserver(() => {});
    changes.observe(document.body, { subtree: true, childList: true, attributes: true });
    const spy = (owner, name) => {
        const real = owner[name];
        owner[name] = function (...given) {
            if (changes.takeRecords().length && !done.includes("drawn")) done.push("drawn");
            done.push(name);
            return real.apply(this, given);
        };
    };
    spy(Storage.prototype, "setItem");
    for (const name of ["getBoundingClientRect", "scrollIntoView"]) spy(Element.prototype, name);
    spy(window, "scrollTo");
    spy(window, "fetch");
    const rows = () => [...document.querySelectorAll(".ledger tbody")];
    const before = rows();
    key.click();
    if (changes.takeRecords().length && !done.includes("drawn")) done.push("drawn");
    return [[...done], rows().map((row) => before.includes(row))];
}"""


def test_a_tap_is_stored_and_drawn_and_nothing_else_comes_first(club, site, scoring, new_phone):
    club.play("7 6 7+ew3")
    page = new_phone(site + scoring)
    done, kept_rows = page.locator("[name=tricks][value='8']").evaluate(WATCH_A_TAP)
    assert done == ["getBoundingClientRect", "setItem", "drawn"]
    assert kept_rows == [True, True, True, False]


def test_a_second_tap_within_the_same_frame_is_held(club, site, scoring, new_phone):
    page = new_phone(site + scoring)
    page.locator("[name=tricks][value='13']").evaluate("(key) => [key.click(), key.click()]")
    expect_stored(page)
    assert club.standing() == deals("13")


def test_a_tap_that_no_frame_follows_is_sent(club, site, scoring, new_phone):
    """A page that is hidden just after a tap draws no more frames."""
    page = new_phone(site + scoring)
    page.evaluate("Object.defineProperty(window, 'requestAnimationFrame', { value() {} }) && 0")
    page.locator("[name=tricks][value='13']").evaluate("(key) => key.click()")
    set_hidden(page, True)
    assert club.standing() == deals("13")
