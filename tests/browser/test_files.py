import pytest
from playwright.sync_api import expect

from tests.support.chromium import assert_usable, double_text_size
from tests.support.files import CLEAN, play_everything
from tests.support.sweeps import swept


def choose(page, content):
    file = {"name": "whist.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Spreadsheet, CSV or JSON file").set_input_files(file)
    page.get_by_role("button", name="Show a preview").click()


@pytest.mark.parametrize(("scheme", "large"), [("light", False), *swept(("dark", True))])
def test_each_step_of_an_import_is_usable(club, site, scoring, new_phone, scheme, large):
    page = new_phone(f"{site}{scoring}/files", color_scheme=scheme)

    def check():
        if large:
            double_text_size(page)
            assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        assert_usable(page)

    page.get_by_text("How a spreadsheet should look").click()
    check()
    choose(page, b"date,ns_tricks\n03/04/2020,14")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    check()
    page.get_by_role("link", name="Choose another file").click()
    choose(page, b"date,ns_tricks\n03/04/2020,13\n,13")
    page.get_by_label("3 April").check()
    for seat in ("north", "east", "south", "west"):
        page.locator(f"#{seat}").fill(seat.ljust(30, "w"))
    check()
    page.get_by_role("button", name="Show a preview").click()
    expect(page.get_by_role("cell", name="+8").first).to_be_visible()
    check()
    page.get_by_role("button", name="Import the file").dblclick()
    expect(page.get_by_role("status")).to_contain_text("imported")
    assert len(club.rubbers()) == 1


def test_a_viewer_downloads_the_pad_and_starts_another_without_script(
    club, site, viewing, new_phone
):
    play_everything(club)
    page = new_phone(f"{site}{viewing}/files", java_script_enabled=False)
    with page.expect_download() as started:
        page.get_by_role("link", name="The whole pad").click()
    assert started.value.suggested_filename == f"whist-{club.pad.evening}.json"
    content = started.value.path().read_bytes()
    page.goto(f"{site}/import")
    choose(page, content)
    page.get_by_role("button", name="Start the pad").click()
    page.get_by_role("link", name="History").click()
    expect(page.locator("main a[href*=evenings]").first).to_be_visible()


def test_starting_from_a_file_is_usable(site, new_phone):
    page = new_phone(f"{site}/import")
    assert_usable(page)
    choose(page, CLEAN.encode("utf-16"))
    expect(page.get_by_role("row", name="Sæther +6")).to_be_visible()
    assert_usable(page)


@pytest.mark.parametrize("script", [True, False])
def test_back_leads_through_the_questions_about_own_headings(
    club, site, scoring, new_phone, script
):
    page = new_phone(f"{site}{scoring}/files", java_script_enabled=script)
    choose(page, b"Year,North,South,Tricks_Won,East,West\n2019,Eva,Finn,9,Gro,Hal")
    for tricks in ("Our tricks", "Their tricks"):
        page.get_by_label("Tricks_Won").select_option(label=tricks)
        page.get_by_role("button", name="Show a preview").click()
        page.get_by_role("button", name="Change how the file is read").click()
        expect(page.get_by_label("Tricks_Won")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", name="Preview")).to_be_visible()
        page.go_back()
    page.go_forward()
    page.get_by_role("button", name="Import the file").click()
    expect(page.get_by_role("status")).to_contain_text("imported")
    page.go_back()
    page.get_by_role("button", name="Import the file").click()
    expect(page.get_by_role("status")).to_contain_text("imported")
    [rubber] = club.rubbers()
    assert rubber.entries[0].deal.tricks.ew == 9
