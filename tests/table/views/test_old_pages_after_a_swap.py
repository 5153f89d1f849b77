"""A page without script means the players whom it showed, also after they have changed sides."""

import pytest

from tests.support.exported import rubbers_in

pytestmark = pytest.mark.usefixtures("clock")


def swap_sides(phone, scoring):
    phone.open(f"{scoring}/rubbers/1/seats").press("Save", north=2, east=1, south=4, west=3)


def test_tricks_and_honours_go_to_the_pair_that_was_shown(phone, other_phone, scoring):
    page = phone.open(scoring)
    swap_sides(other_phone, scoring)
    assert "Anna & Calle took 9" in page.press("tricks=9").press("honours=ew3").text
    assert rubbers_in(phone, scoring) == ["2025-04-03 Bo & David, Anna & Calle: 4+ew3"]


def test_a_correction_is_shown_again_before_it_is_stored(phone, other_phone, scoring):
    preview = phone.open(f"{scoring}/rubbers/1/forgotten").press("Show the effect", tricks="9")
    swap_sides(other_phone, scoring)
    again = preview.press("Confirm")
    assert (again.status, rubbers_in(phone, scoring)) == (409, [])
    assert "Bo & David took 9" in again.text
