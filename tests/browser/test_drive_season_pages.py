"""The season of drives in a browser: on a phone, live, and on paper."""

from datetime import date

import pytest
from playwright.sync_api import expect

from scorepad.drives.logic import entrants, organising
from tests.browser.timers import let_pass
from tests.support.chromium import assert_usable, double_text_size
from tests.support.drives import StoredDrive, names
from tests.support.printed import Printed
from tests.support.seasons import add_drive
from tests.support.sweeps import swept

pytestmark = pytest.mark.usefixtures("clock")
PAGES = (
    *("drives", "drives?sort=average", "drives?sort=best&number=x", "history"),
    *("players/5/record", "players", "sheet", "standings"),
)


@pytest.fixture
def well_used(club):
    for year in (2022, 2024, 2025):
        totals = "Ingebjørg-Kristine=15 Bo=15 Calle=11.5 =10.5"
        add_drive(club, date(year, 2, 6), totals, name="Julewhist på Folkets hus")
    struck = add_drive(club, date(2025, 3, 6), "Anna=16 Bo=12 Calle=12 David=12")
    struck.do(organising.set_struck, True)
    large = StoredDrive(club, names(32), hands=3, evening=date(2025, 3, 6))
    large.play_through(until=1).do(entrants.add_latecomer, "Ingebjørg-Kristine", 2, replaces=4)
    large.play_through()
    StoredDrive(club, 8)


@pytest.mark.parametrize(
    ("locale", "is_large", "paths"),
    [("en-GB", False, PAGES[:1]), *swept(("en-GB", False, PAGES[1:]), ("nb-NO", True, PAGES))],
)
def test_the_pages_are_usable_on_a_phone(
    well_used, new_phone, site, scoring, locale, is_large, paths
):
    page = new_phone(f"{site}{scoring}/history", locale=locale)
    if is_large:
        double_text_size(page)
    for path in paths:
        page.goto(f"{site}{scoring}/{path}")
        assert_usable(page)


def test_the_table_follows_a_drive_that_ends(club, new_phone, site, viewing):
    drive = StoredDrive(club, 4, hands=2).play(1, 9)
    page = new_phone(f"{site}{viewing}/drives")
    expect(page.get_by_text("Not finished", exact=True)).to_be_visible()
    drive.play(2, 9)
    let_pass(page)
    expect(page.get_by_role("rowheader")).to_have_count(4)


def test_the_table_prints_on_one_page_without_the_link(well_used, club, new_phone, site, scoring):
    printed = Printed(new_phone(f"{site}{scoring}/drives").pdf(format="A4"))
    assert len(printed.pages) == 1
    assert "Thursday whist Drives: 2025" in printed.text
    assert "Ingebjørg-Kristine" in printed.text
    assert "Sort by" not in printed.text
    assert not printed.holds(club.pad.scoring_key)
