"""Taps that the first release left waiting on a phone, with the database that they were made for.

That release's own page and server wrote both samples. Never change them.
"""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from scorepad.whist.cards import Suit
from tests.browser.table import expect_stored
from tests.support.driver import Club
from tests.support.play import deals

SAMPLES = Path(__file__).with_name("samples")
KEPT = json.loads((SAMPLES / "waiting-0001.json").read_text(encoding="utf-8"))
PLAYED = deals("7+ew3 8 6+ns4")


@pytest.fixture
def location(location, clock):
    clock.time = datetime.fromtimestamp(KEPT["taps"][0]["at"] / 1000, UTC) + timedelta(minutes=10)
    location.parent.mkdir()
    return shutil.copyfile(SAMPLES / "waiting-0001.sqlite3", location)


@pytest.fixture
def well_used(app):
    return Club(app, KEPT["link"])


def open_with_the_waiting_taps(site, new_phone):
    page = new_phone(f"{site}/rules")
    page.evaluate(
        """({name, taps}) => localStorage.setItem(name, JSON.stringify(
            taps.map((tap) => ({...tap, at: Date.now() - 1000}))))""",
        KEPT,
    )
    page.goto(site + KEPT["link"])
    expect_stored(page)


def test_a_page_left_open_keeps_them_until_it_is_loaded_again(well_used, phone, site, new_phone):
    """That page sends only its first tap, and drops it only if the answer is a "screen"."""
    token = phone.open(well_used.scoring).html.select_one("[name=csrf_token]")["value"]
    for _ in range(2):
        fields = {**KEPT["taps"][0], "csrf_token": token, "waited": 1000}
        answer = phone.client.post(well_used.scoring, data=fields, headers={"Scorepad-Fragment": 1})
        assert answer.headers["Scorepad-Answer"] == "message"
        assert answer.text == "Scorepad has been upgraded. Load this page again."
    open_with_the_waiting_taps(site, new_phone)
    assert well_used.standing() == PLAYED
    assert well_used.rubber().entries[1].trump is Suit.HEARTS
