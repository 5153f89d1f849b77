"""What outside checks and users' scripts rely on, and what the table's own script is sent."""

import pytest

from tests.support.play import play

pytestmark = pytest.mark.usefixtures("clock")
AS_THE_SCRIPT = {"Scorepad-Fragment": "state"}


@pytest.mark.parametrize(
    "taps", ["", "tricks=7", "tricks=7 honours=none", "tricks=13", "misdeal=again"]
)
def test_a_rubber_in_play_always_has_its_14_keys(phone, scoring, taps):
    page = phone.open(scoring)
    for tap in taps.split():
        page = page.press(tap)
    assert sorted(map(int, page.values("button[name=tricks]"))) == list(range(14))


@pytest.mark.parametrize("played", ["7", "7+ns3", "13", "13 13"])
def test_a_played_deal_always_has_its_honours_buttons_and_undo(
    database, pad, phone, scoring, played
):
    play(database, pad, played)
    page = phone.open(scoring)
    assert page.values("button[name=honours]") == ["ns3", "ns4", "ew3", "ew4", "none"]
    assert page.words("button[name=undo]") == "Undo"


def test_a_won_rubber_offers_the_same_partners_whichever_button_leads(
    database, pad, phone, scoring
):
    for _ in range(2):
        play(database, pad, "13 13")
        page = phone.open(scoring)
        assert sorted(page.values("button[name=next]")) == ["finish", "new", "same"]
        assert "how many tricks?" in page.press("next=same").text


def tap_as_the_script(page, **fields):
    hidden = {field["name"]: field["value"] for field in page.html.select("#tap input")}
    return page.client.post(page.path, data=hidden | fields, headers=AS_THE_SCRIPT)


def test_the_script_is_sent_the_state_without_the_evening_that_it_knows(phone, scoring):
    state = phone.client.get(scoring, headers=AS_THE_SCRIPT).json
    assert state["evening"]["names"] == {"1": "Anna", "2": "Bo", "3": "Calle", "4": "David"}
    answer = tap_as_the_script(phone.open(scoring), tricks=8, has=state["revision"])
    assert answer.headers["Scorepad-Answer"] == "state"
    assert [(line["tricks"], line["open"]) for line in answer.json["lines"]] == [(8, True)]
    assert "evening" not in answer.json


def test_the_evening_is_sent_when_it_may_have_changed(database, pad, phone, scoring):
    known = phone.client.get(f"{scoring}/revision").text
    play(database, pad, "13")
    state = tap_as_the_script(phone.open(scoring), honours="ns3", has=known).json
    assert state["evening"]["number"] == 1
    play(database, pad, "13")
    known = phone.client.get(f"{scoring}/revision").text
    state = tap_as_the_script(phone.open(scoring), next="same", has=known).json
    assert state["evening"]["number"] == 2
