"""What outside checks and users' scripts rely on."""

import pytest

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    "taps", ["", "tricks=7", "tricks=7 honours=none", "tricks=13", "misdeal=again"]
)
def test_a_rubber_in_play_always_has_its_14_keys(phone, scoring, taps):
    page = phone.open(scoring)
    for tap in taps.split():
        page = page.press(tap)
    assert sorted(map(int, page.values("button[name=tricks]"))) == list(range(14))


@pytest.mark.parametrize("played", ["7", "7+ns3", "13", "13 13"])
def test_a_played_deal_always_has_its_honours_buttons_and_undo(club, phone, scoring, played):
    club.play(played)
    page = phone.open(scoring)
    assert page.values("button[name=honours]") == ["ns3", "ns4", "ew3", "ew4", "none"]
    assert page.words("button[name=undo]") == "Undo"


def test_a_won_rubber_offers_the_same_partners_whichever_button_leads(club, phone, scoring):
    for _ in range(2):
        club.play("13 13")
        page = phone.open(scoring)
        assert sorted(page.values("main button[name=next]")) == ["finish", "new", "same"]
        assert len(page.press("next=same").values("[name=tricks]")) == 14
