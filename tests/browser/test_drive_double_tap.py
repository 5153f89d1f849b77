"""A hand that was tapped twice while a drive's table had no connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.timers import once_quiet, reconnect, tap
from tests.support.drives import StoredDrive

MOVES_BACK = "The later taps on this phone then count for one hand earlier."


def press(table, name):
    """A number is North–South's tricks."""
    key = table.locator(f"[name=tricks][value='{name}']")
    tap(key if isinstance(name, int) else table.get_by_role("button", name=name))
    once_quiet(table)


@pytest.mark.parametrize(
    ("later", "answer", "is_told", "stored"),
    [
        ([8, 10, "Undo", 7], "No, it is the same hand", True, {1: 9, 2: 8, 3: 7}),
        ([8], "Yes, enter it as hand 2", True, {1: 9, 2: 4, 3: 8}),
        (["Undo", 8], "No, it is the same hand", False, {1: 9, 2: 8}),
    ],
)
def test_the_later_taps_go_to_their_own_hands(
    site, new_phone, club, later, answer, is_told, stored
):
    drive = StoredDrive(club, 4, hands=6)
    table = new_phone(site + drive.table(1))
    table.context.set_offline(True)
    for name in (9, 4, *later):
        press(table, name)
    reconnect(table)
    expect(table.get_by_role("heading", name="Is this a new hand?")).to_be_visible()
    expect(table.get_by_text(MOVES_BACK)).to_be_visible(visible=is_told)
    press(table, answer)
    expect(table.get_by_role("heading", name="See your own card")).to_be_visible()
    played = (each for each in drive.state.every() if each.outcome)
    assert {each.hand: each.outcome.ns_tricks for each in played} == stored
