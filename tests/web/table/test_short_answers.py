"""The answer to a tap leaves out what the script has already."""

from contextlib import suppress
from random import Random

import pytest

from scorepad.pad.errors import Refused
from scorepad.web.table.situation import Situation
from scorepad.web.table.state import state_of
from scorepad.whist.deal import Impossible
from tests.support.every_action import AnyAction
from tests.support.memory import Memory
from tests.support.page import Page
from tests.support.play import play

pytestmark = pytest.mark.usefixtures("clock")
AS_THE_SCRIPT = {"Scorepad-Fragment": "state"}


def tap_as_the_script(page, **fields):
    hidden = {field["name"]: field["value"] for field in page.html.select("#tap input")}
    return page.client.post(page.path, data=hidden | fields, headers=AS_THE_SCRIPT)


def test_a_deal_is_answered_with_that_deal_alone(clock, database, pad, phone, scoring):
    play(database, pad, "7 6")
    clock.advance(minutes=5)
    state = phone.client.get(scoring, headers=AS_THE_SCRIPT).json
    assert state["evening"]["names"] == {"1": "Anna", "2": "Bo", "3": "Calle", "4": "David"}
    answer = tap_as_the_script(phone.open(scoring), tricks=8, has=state["revision"])
    assert answer.headers["Scorepad-Answer"] == "state"
    line, step = answer.json["newDeal"]["line"], answer.json["newDeal"]["step"]
    assert (line["tricks"], line["open"], step) == (8, True, {"id": line["id"], "kind": "deal"})
    assert not answer.json.keys() & {"evening", "lines", "done"}


def test_the_whole_state_is_compressed_but_a_deal_alone_is_not(
    clock, database, pad, phone, scoring
):
    play(database, pad, "7 6")
    clock.advance(minutes=5)
    page = phone.open(scoring)
    revision = phone.client.get(scoring, headers=AS_THE_SCRIPT).json["revision"]
    phone.client.environ_base["HTTP_ACCEPT_ENCODING"] = "gzip"
    answer = tap_as_the_script(page, tricks=8, has=revision)
    assert answer.content_encoding is None
    assert "newDeal" in answer.json
    assert phone.client.get(scoring, headers=AS_THE_SCRIPT).content_encoding == "gzip"


def test_a_tap_that_is_sent_again_adds_no_second_line(phone, scoring):
    page = phone.open(scoring)
    for _ in range(2):
        has = phone.client.get(f"{scoring}/revision").text
        state = tap_as_the_script(page, tricks=8, has=has).json
    assert ("newDeal" in state, len(state["lines"])) == (False, 1)


def test_everything_is_sent_to_a_script_that_is_behind(clock, database, pad, phone, scoring):
    known = phone.client.get(f"{scoring}/revision").text
    play(database, pad, "7")
    clock.advance(minutes=5)
    state = tap_as_the_script(phone.open(scoring), tricks=8, has=known).json
    assert [line["tricks"] for line in state["lines"]] == [7, 8]
    assert state["evening"]["number"] == 1


def test_the_evening_is_sent_with_a_new_rubber(database, pad, phone, scoring):
    play(database, pad, "13 13")
    known = phone.client.get(f"{scoring}/revision").text
    state = tap_as_the_script(phone.open(scoring), next="same", has=known).json
    assert state["evening"]["number"] == 2


def state_in(memory, known=None):
    pad, rubber = memory.table()
    return state_of(Situation(rubber, pad, memory.now, True, None), known=known)


def test_what_is_added_makes_the_whole_state_whatever_was_done_before():
    short_answers = 0
    for seed in range(150):
        chance, page = Random(seed), Page(Memory.started(players=6))
        memory, scorer = page.memory, AnyAction(chance, page)
        for _action in range(30):
            memory.wait(minutes=chance.choice((1, 5, 5, 5, 5, 7 * 24 * 60)))
            known, had = memory.table().rubber, state_in(memory)
            reversals = [page.undo] * bool(had["done"]) + [page.redo] * bool(had["undone"])
            page.reload()
            with suppress(Refused, Impossible):
                chance.choice([scorer.act] * 6 + reversals)()
            is_same_rubber = memory.table().rubber.id == known.id
            sent = state_in(memory, known if is_same_rubber else None)
            if added := sent.pop("newDeal", None):
                sent["lines"] = [*had["lines"], added["line"]]
                sent["done"] = [*had["done"], added["step"]]
                short_answers += 1
            assert sent == state_in(memory), f"seed {seed}"
    assert short_answers > 200
