"""Taps that the first release left waiting on a phone, with the database that they were made for.

That release's own page and server wrote both samples. Never change them.
"""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from scorepad.storage.at_table import find_pad
from scorepad.whist.cards import Suit
from tests.browser.table import expect_stored
from tests.support.play import deals, on_table, standing

SAMPLES = Path(__file__).with_name("samples")
KEPT = json.loads((SAMPLES / "waiting-0001.json").read_text(encoding="utf-8"))
PLAYED = deals("7+ew3 8 6+ns4")


@pytest.fixture
def location(location, clock):
    clock.time = datetime.fromtimestamp(KEPT["taps"][0]["at"] / 1000, UTC) + timedelta(minutes=10)
    location.parent.mkdir()
    return shutil.copyfile(SAMPLES / "waiting-0001.sqlite3", location)


@pytest.fixture
def pad(database):
    return find_pad(database, KEPT["link"].removeprefix("/p/"), scoring=True)


def test_a_page_left_open_sends_them_one_by_one_and_each_twice(database, pad, phone):
    page = phone.open(KEPT["link"])
    token = page.html.select_one("[name=csrf_token]")["value"]
    for tap in KEPT["taps"]:
        for _ in range(2):
            fields = {**tap, "csrf_token": token, "waited": 1000}
            answer = phone.client.post(KEPT["link"], data=fields, headers={"Scorepad-Fragment": 1})
            assert (answer.status_code, answer.headers["Scorepad-Answer"]) == (200, "screen")
    assert standing(database, pad) == PLAYED
    # That page loads afresh when a screen names other look-up tables than its own.
    assert json.loads(page.html.select_one("[data-state]").string)["rules"] != "short"


def test_this_releases_page_finds_and_sends_them(database, pad, site, new_phone):
    page = new_phone(f"{site}/rules")
    page.evaluate(
        """({name, taps}) => localStorage.setItem(name, JSON.stringify(
            taps.map((tap) => ({...tap, at: Date.now() - 1000}))))""",
        KEPT,
    )
    page.goto(site + KEPT["link"])
    expect_stored(page)
    assert standing(database, pad) == PLAYED
    assert on_table(database, pad).entries[1].trump is Suit.HEARTS
