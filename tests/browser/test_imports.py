import pytest
from playwright.sync_api import expect

from tests.support.chromium import assert_usable, double_text_size
from tests.support.files import CLEAN
from tests.support.sweeps import swept


@pytest.mark.parametrize(("scheme", "large"), [("light", False), *swept(("dark", True))])
def test_a_changed_file_is_previewed_and_taken_back(club, site, scoring, new_phone, scheme, large):
    club.import_file(CLEAN)
    grown = CLEAN + "2,,,,,,,,3\n3,2025-04-24,Anne,Bo,Calle,David,,,9\n"
    page = new_phone(f"{site}{scoring}/files", color_scheme=scheme)

    def check():
        if large:
            double_text_size(page)
        assert_usable(page)

    file = {"name": "whist.csv", "mimeType": "text/csv", "buffer": grown.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Show a preview").click()
    page.get_by_label("The same person as Anna").check()
    expect(page.get_by_label("Take the file’s")).to_be_checked()
    check()
    page.get_by_role("button", name="Import the file").click()
    assert "Anne" not in [player.name for player in club.players().values()]
    page.get_by_role("link", name="Take this import back").click()
    check()
    page.get_by_role("button", name="Yes, take it back").click()
    expect(page.get_by_role("status")).to_contain_text("taken back")
    check()
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3, 2]
