from decimal import Decimal

import pytest

from scorepad.storage.pads import start_pad
from tests.support.play import NAMES, reread


def test_the_name_and_the_time_zone_are_saved(database, pad, phone, scoring):
    phone.open(f"{scoring}/settings").press("Save", name=" Friday  club", time_zone="Asia/Tokyo")
    saved = reread(database, pad)
    assert (saved.name, saved.time_zone) == ("Friday club", "Asia/Tokyo")


@pytest.mark.parametrize(
    ("code", "copenhagen", "easter"),
    [
        ("en", "Europe / Copenhagen", "Pacific / Easter Island"),
        ("nb", "Europa / København", "Stillehavet / Påskeøya"),
    ],
)
def test_each_time_zone_is_offered_once_in_the_language_of_the_page(
    phone, scoring, code, copenhagen, easter
):
    options = phone.open(f"{scoring}/settings?lang={code}").html.select("#time_zone option")
    names = {option["value"]: option.get_text() for option in options}
    assert (names["Europe/Copenhagen"], names["Pacific/Easter"]) == (copenhagen, easter)
    assert names["UTC"] == "UTC"
    assert "America/New_York" in names
    assert "US/Eastern" not in names
    assert len(set(names.values())) == len(options)


@pytest.mark.parametrize("zone", [None, "Europe/Oslo", "Etc/GMT+5", "Iceland", "US/Eastern"])
def test_saving_a_stake_leaves_the_time_zone_alone(database, phone, zone):
    pad = start_pad(database, NAMES, time_zone=zone)
    phone.open(f"/p/{pad.scoring_key}/settings").press("Save", stake="1")
    saved = reread(database, pad)
    assert (saved.stake, saved.time_zone) == (1, zone)


@pytest.mark.parametrize(
    ("typed", "stake"),
    [("0,50", "0.5"), ("0.50", "0.5"), (" ,5 ", "0.5"), ("10", "10"), ("0,00", None), ("", None)],
)
def test_a_stake_is_taken_as_people_write_it(database, pad, phone, scoring, typed, stake):
    page = phone.open(f"{scoring}/settings").press("Save", stake="3").press("Save", stake=typed)
    assert page.press("Save").status == 200
    assert reread(database, pad).stake == (stake and Decimal(stake))


@pytest.mark.parametrize("typed", ["1,000", "-1", "NaN", "1e9", "50p", ".", "9" * 7])
def test_a_doubtful_stake_is_kept_but_not_stored(database, pad, phone, scoring, typed):
    page = phone.open(f"{scoring}/settings").press("Save", stake=typed, name="New name")
    assert (page.status, page.html.select_one("#stake")["value"]) == (400, typed)
    assert "number only" in page.text
    assert reread(database, pad) == pad


@pytest.mark.parametrize("zone", ["Mars/Olympus", "Europe", "Europe/\0"])
def test_an_unknown_time_zone_is_refused(phone, scoring, zone):
    assert "from the list" in phone.open(f"{scoring}/settings").press("Save", time_zone=zone).text
