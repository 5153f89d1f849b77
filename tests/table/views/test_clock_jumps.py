"""The order of play follows what each sender saw, and a wrong clock leaves no wrong date."""

import time
from contextlib import closing

import pytest

from scorepad.app import create_app
from scorepad.web.settings import Settings
from tests.support.exported import rubbers_in

PAIRS = "Anna & Calle, Bo & David"


@pytest.fixture(autouse=True)
def whole_clock(clock, monkeypatch):
    """The time in a cookie's signature follows the server's clock too."""
    monkeypatch.setattr(time, "time", lambda: clock.time.timestamp())


@pytest.mark.parametrize("minutes_back", [1, 5, 90])
def test_undo_takes_the_last_deal_after_a_restart_with_the_clock_back(
    clock, location, phone, scoring, minutes_back
):
    page = phone.open(scoring).press("tricks=7").press("tricks=7")
    clock.advance(minutes=-minutes_back)
    restarted = phone.client.application = create_app(Settings(location))
    with closing(restarted.extensions["database"]):
        page.press("tricks=8").press("tricks=5").press("Undo")
        assert rubbers_in(phone, scoring) == [f"2025-04-03 {PAIRS}: 7 7 8"]


def test_another_phone_goes_on_in_order_after_the_clock_went_back(
    clock, phone, other_phone, scoring
):
    phone.open(scoring).press("tricks=7").press("tricks=7")
    clock.advance(minutes=-5)
    page = other_phone.open(scoring).press("tricks=8").press("tricks=5").press("Undo")
    assert rubbers_in(phone, scoring) == [f"2025-04-03 {PAIRS}: 7 7 8"]
    page.press("No honours")
    assert page.words(".ledger tbody:last-child th") == "Correct 3 Calle"


def test_the_evening_can_be_finished_after_the_clock_went_back(clock, phone, scoring):
    page = phone.open(scoring).press("tricks=13").press("tricks=13")
    clock.advance(minutes=-5)
    page.press("next=finish")
    assert "win the evening" in phone.open(scoring).words(".won")


@pytest.mark.parametrize("ahead", [{"days": 365}, {"hours": 5, "minutes": 30}, {"days": 1}])
def test_a_date_from_a_clock_that_was_ahead_goes_with_the_next_deal(clock, phone, scoring, ahead):
    clock.advance(hours=1)
    right = clock.time
    clock.advance(**ahead)
    phone.open(scoring).press("tricks=13")
    clock.time = right
    phone.open(scoring).press("tricks=13").press("next=same").press("tricks=8")
    assert rubbers_in(phone, scoring) == [f"2025-04-03 {PAIRS}: 13 13", f"2025-04-03 {PAIRS}: 8"]


def test_the_evening_still_ends_after_a_tap_from_a_clock_that_was_ahead(clock, phone, scoring):
    clock.advance(days=365)
    phone.open(scoring).press("tricks=7")
    clock.advance(days=-365)
    phone.open(scoring).press("tricks=13")
    clock.advance(days=7)
    phone.open(scoring).press("Play on").press("tricks=7")
    assert rubbers_in(phone, scoring) == [f"2025-04-10 {PAIRS}: 7 13 7"]
