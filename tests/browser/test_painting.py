"""What happens between a tap and the frame that shows it."""

from tests.browser.table import expect_stored
from tests.browser.timers import set_hidden
from tests.support.play import deals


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
