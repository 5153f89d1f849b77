import pytest
from playwright.sync_api import expect

from tests.support.chromium import assert_usable, double_text_size
from tests.support.drives import StoredDrive
from tests.support.sweeps import swept


@pytest.mark.parametrize(("locale", "large"), [("nb-NO", True), *swept(("en-GB", False))])
def test_a_drive_that_was_played_further_elsewhere_is_added(club, site, new_phone, locale, large):
    drive = StoredDrive(club, 9, name="Easter drive").play(1, 8, 3)
    copy = club.another_from(club.export())
    drive.play_through()
    StoredDrive(club, 12).play_through()
    page = new_phone(f"{site}{copy.scoring}/files", locale=locale)
    file = club.export().encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "whist.json", "mimeType": "application/json", "buffer": file}
    )
    page.locator("button.primary").click()
    page.locator("[value=both]").check()
    if large:
        double_text_size(page)
    assert_usable(page)
    page.locator("button.primary").click()
    expect(page.get_by_role("status")).to_contain_text("2 ")
    finished = [bool(each.finals) for each in copy.drives()]
    assert finished == [False, True, True]
