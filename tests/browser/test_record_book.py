"""A season of eight players with long names, on a small phone."""

from datetime import timedelta
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.test_large_text import BROKEN
from tests.support.chromium import assert_usable, double_text_size
from tests.support.sweeps import swept

NAMES = ["Anna", "Bo", "Calle", "David", "Ingebjørg", "Christophersen", "Åse", "Olav"]


@pytest.fixture
def season(clock, club):
    random = Random(1)
    for week in range(1, 16):
        words = f"{' '.join(random.sample(NAMES, 4))} {random.randint(1, 8)}"
        club.add_past(club.pad.evening - timedelta(weeks=week), words)
    club.play("0 13 13")


@pytest.mark.parametrize("locale", ["en-GB", *swept("nb-NO")])
def test_the_pages_fit_a_phone_at_any_text_size(season, site, viewing, new_phone, locale):
    page = new_phone(site, locale=locale)
    paths = ("/standings?period=2025", "/players/1/record", "/records")
    for text in (16, 32):
        for path in paths:
            page.goto(site + viewing + path)
            if (text, locale) == (16, "en-GB"):
                assert_usable(page)
            # A table that is folded away may be wider than the phone.
            page.evaluate(
                "document.querySelectorAll('.menu details').forEach((box) => box.remove())"
            )
            assert page.evaluate(BROKEN, [[], 360, text]) == [], path
        double_text_size(page)


def test_each_player_has_a_line_and_a_whole_name(season, site, viewing, new_phone):
    page = new_phone(f"{site}{viewing}/standings?period=2025", java_script_enabled=False)
    assert page.get_by_role("img", name="Running totals").bounding_box()["width"] > 300
    named = page.get_by_role("figure").get_by_role("listitem").all_inner_texts()
    assert sorted(name.strip() for name in named) == sorted(NAMES)
    page.get_by_role("link", name="Christophersen").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Christophersen")
