import pytest
from playwright.sync_api import expect

from scorepad.storage.drives import read_summaries
from scorepad.storage.imports import start_pad_from
from tests.support.chromium import assert_usable, double_text_size
from tests.support.drives import StoredDrive
from tests.support.files import json_of, read
from tests.support.play import reread


@pytest.mark.parametrize(("locale", "large"), [("en-GB", False), ("nb-NO", True)])
def test_a_drive_that_was_played_further_elsewhere_is_added(
    database, pad, site, new_phone, locale, large
):
    drive = StoredDrive(database, pad, 9, name="Easter drive").play(1, 8, 3)
    copy = start_pad_from(database, read(json_of(database, pad)))
    drive.play_through()
    StoredDrive(database, pad, 12).play_through()
    page = new_phone(f"{site}/p/{copy.scoring_key}/files", locale=locale)
    file = json_of(database, pad).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "whist.json", "mimeType": "application/json", "buffer": file}
    )
    page.locator("button.primary").click()
    page.get_by_role("checkbox").check()
    if large:
        double_text_size(page)
    assert_usable(page)
    page.locator("button.primary").click()
    expect(page.get_by_role("status")).to_contain_text("2 ")
    finished = [bool(each.finals) for each in read_summaries(database, reread(database, copy))]
    assert finished == [False, True, True]
