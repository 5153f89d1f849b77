import json

from playwright.sync_api import expect

from tests.browser.table import expect_stored, press, tap_honours, tap_tricks
from tests.browser.timers import reconnect, tap
from tests.support.chromium import assert_usable
from tests.support.files import read
from tests.support.play import deals


def save_file(page):
    with page.expect_download() as started:
        press(page, "Save a copy")
    return started.value.path().read_bytes()


def deals_in(rubbers):
    return [[entry.deal for entry in rubber.entries] for rubber in rubbers]


def test_two_rubbers_reach_the_pad_once_by_way_of_a_file(club, site, scoring, new_phone):
    page = new_phone(site + scoring)
    tap_tricks(page, "Anna", 8)
    press(page, "No honours")
    expect_stored(page)
    page.context.set_offline(True)
    press(page, "Undo")
    tap_honours(page, "Anna", "Three")
    for side, tricks in (("Anna", 9), ("Anna", 13)):
        tap_tricks(page, side, tricks)
        if page.get_by_role("button", name="No honours").is_visible():
            press(page, "No honours")
    press(page, "Next:")
    for _ in range(2):
        tap(page.locator(".keys .ew").get_by_role("button", name="12", exact=True))
        if page.get_by_role("button", name="No honours").is_visible():
            press(page, "No honours")
    played = [deals("8+ns3 9 13"), deals("1 1")]

    club.replace_scoring_link()
    new_link = f"{site}{club.scoring}"
    reconnect(page)
    expect(page.get_by_role("heading", name="This link has been replaced")).to_be_visible()
    content = save_file(page)
    assert (json.loads(content)["format_version"], deals_in(read(content).rubbers)) == (2, played)
    for address in (scoring, "/"):
        page.goto(site + address)
        expect(page.get_by_role("status")).to_contain_text(
            "4 deals are waiting on this phone. (Thursday whist)"
        )
        assert_usable(page)
        assert save_file(page) == content
    press(page, "Dismiss")
    page.reload()
    expect(page.get_by_role("status")).to_have_count(0)

    other = new_phone(f"{new_link}/files", java_script_enabled=False)
    file = {"name": "scorepad.json", "mimeType": "application/json", "buffer": content}
    other.get_by_label("CSV or JSON file").set_input_files(file)
    press(other, "Show a preview")
    expect(other.get_by_text("The file holds 4 deals")).to_be_visible()
    press(other, "Confirm")
    # The first waiting deal came within two minutes of the stored one.
    press(other, "Different deals")
    expect(other.get_by_text("The file has been imported.")).to_be_visible()
    assert deals_in(club.rubbers()) == played

    page.goto(new_link)
    expect_stored(page)
    assert deals_in(club.rubbers()) == played
