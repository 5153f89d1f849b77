"""Every link to a file saves one."""

import re

import pytest

from tests.support.laptop import laptop, start_drive, start_pad
from tests.support.sweeps import swept

FILE_LINKS = """[...document.links].map((link) => link.getAttribute("href"))
    .filter((href) => /\\.(pdf|png|csv|json|sqlite3)(\\?|$)/.test(href))"""
PAD_PAGES = "delete files sheet standings season drives evenings/2019-03-07"
DRIVE_PAGES = "score-cards tables door result"


def a_pad_with_everything(phone):
    """Returns the addresses of its pages that offer files."""
    scoring = start_pad(phone)
    phone.open(scoring).press("tricks=13").press("tricks=13")
    four = {"winner_1": "Anna", "winner_2": "Bo", "loser_1": "Calle", "loser_2": "David"}
    form = phone.open(f"{scoring}/results/new")
    form.press("Add the result", evening="2019-03-07", points="7", **four)
    drive = scoring + start_drive(phone, scoring)
    for table in (1, 2):
        phone.open(f"{drive}/hands/1/tables/{table}").press(f"tricks={7 + table}")
    phone.open(f"{drive}/end").press("End the drive", hand="1")
    pages = [f"{scoring}/{page}" for page in PAD_PAGES.split()]
    return [*pages, drive, *(f"{drive}/{page}" for page in DRIVE_PAGES.split()), "/blank-sheet"]


@pytest.mark.parametrize("every", [6, *swept(1)], ids=["some pages", "every page"])
def test_every_link_to_a_file_saves_it_and_leaves_the_page(location, new_phone, every):
    with laptop(location) as host:
        page = new_phone(host.server.url)
        for address in (*a_pad_with_everything(host.phone())[::every], host.address):
            page.goto(host.server.url + address)
            page.evaluate(
                "for (const each of document.querySelectorAll('details')) each.open = true"
            )
            links = page.evaluate(FILE_LINKS)
            assert links, address
            for href in links:
                with page.expect_download() as saving:
                    page.locator(f'a[href="{href}"]').first.click()
                ending = re.search(r"\.\w+(?=\?|$)", href)[0]
                assert saving.value.suggested_filename.endswith(ending), href
                assert saving.value.path().stat().st_size, href
                assert page.url == host.server.url + address
