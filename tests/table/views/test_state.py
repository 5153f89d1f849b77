"""The script's tap is answered with the whole state of the table."""

import pytest

pytestmark = pytest.mark.usefixtures("clock")
AS_THE_SCRIPT = {"Scorepad-Fragment": "state"}


def tap_as_the_script(page, **fields):
    hidden = {field["name"]: field["value"] for field in page.html.select("#tap input")}
    return page.client.post(page.path, data=hidden | fields, headers=AS_THE_SCRIPT)


def test_a_deal_is_answered_with_the_rubber_and_the_evening(clock, club, phone):
    club.play("7 6")
    clock.advance(minutes=5)
    answer = tap_as_the_script(phone.open(club.scoring), tricks=8)
    assert answer.headers["Scorepad-Answer"] == "state"
    lines, step = answer.json["lines"], answer.json["done"][-1]
    assert [line["tricks"] for line in lines] == [7, 6, 8]
    assert (lines[-1]["open"], step) == (True, {"id": lines[-1]["id"], "kind": "deal"})
    assert answer.json["evening"]["names"] == {"1": "Anna", "2": "Bo", "3": "Calle", "4": "David"}


def test_the_state_is_compressed(club, phone):
    club.play("7 6")
    answer = phone.client.get(club.scoring, headers=AS_THE_SCRIPT | {"Accept-Encoding": "gzip"})
    assert answer.content_encoding == "gzip"


def test_the_evening_counts_a_new_rubber(club, phone):
    club.play("13 13")
    state = tap_as_the_script(phone.open(club.scoring), next="same").json
    assert state["evening"]["number"] == 2
