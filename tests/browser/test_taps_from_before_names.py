"""Taps that wait from before a tap named its players, with the database that they were made for.

The page and the server of database 0005 wrote both samples. Never change them. Another phone had
recorded the first waiting deal too, and the connection dropped as that question was answered.
"""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.browser.table import expect_stored, press
from tests.support.exported import rubbers_in

SAMPLES = Path(__file__).with_name("samples")
KEPT = json.loads((SAMPLES / "waiting-0005.json").read_text(encoding="utf-8"))
STORE = """(kept) => Object.entries(kept)
    .forEach(([name, value]) => localStorage.setItem(name, JSON.stringify(value)))"""


@pytest.fixture
def location(location):
    location.parent.mkdir()
    return shutil.copyfile(SAMPLES / "waiting-0005.sqlite3", location)


def test_they_arrive_a_week_later_on_their_own_evening(clock, phone, site, new_phone):
    clock.time = datetime.fromisoformat(KEPT["now"]) + timedelta(days=7)
    page = new_phone(f"{site}/rules")
    page.evaluate(STORE, KEPT["storage"])
    page.goto(site + KEPT["link"])
    press(page, "The same deals")
    expect_stored(page)
    assert rubbers_in(phone, KEPT["link"]) == [
        "2025-04-03 Anna & Calle, Bo & David: 8 9 6+ns4 13",
        "2025-04-03 Anna & Bo, Calle & David: 5",
    ]
