"""Forgetting a pad on a phone, whose history still holds the link."""

import pytest

from tests.support.laptop import start_pad, viewing_link


@pytest.mark.parametrize("address", ["/forget", "/forget/"])
def test_a_tab_reopened_at_forget_gets_the_home_page(phone, address):
    assert phone.open(address).path == "/"


def test_forgetting_says_that_the_history_holds_the_link_and_offers_to_replace_it(phone):
    scoring = start_pad(phone)
    home = phone.open("/")
    assert "history still holds the link" in home.words(".forget")
    offer = home.follow("Replace the scoring link")
    assert "scan this code with your own phone" in offer.text
    assert offer.html.select("svg.qr")
    assert "history still holds the link" in home.press("Yes, forget it").text
    offer.press("Replace the scoring link")
    assert phone.open(scoring).status == 404


def test_a_viewer_is_sent_to_the_scorer(phone, other_phone):
    scoring = start_pad(phone)
    other_phone.open(viewing_link(phone, scoring))
    home = other_phone.open("/")
    assert "The scorer can do that." in home.words(".forget")
    assert scoring not in str(home.html)
