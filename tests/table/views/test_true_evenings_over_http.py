"""True evenings end with what was really played when they go through the routes and a database.

A failure names its seed and tells its story.
"""

from collections import Counter
from functools import partial

import pytest

from tests.support.evening.over_http import OverHttp, catch_questions
from tests.support.evening.run import play_evening
from tests.support.postgres import DATABASES
from tests.support.sweeps import EVENINGS, few_and_many

MUST_HAPPEN = {
    *("Played", "Misdeal", "revoke", "trump kept", "Undo", "Redo", "same partners", "new partners"),
    *("starts a rubber too soon", "reconnects", "answer lost", "resent", "told not saved"),
    *("bid", "swaps the sides", "a new evening", "an earlier evening arrives", "the clock jumps"),
    *(f"AnotherDeal: {answer}" for answer in ("same", "another", "chosen")),
    *("repaired: own slip", "repaired: nobody tapped"),
}


@pytest.mark.slow
@few_and_many("evenings", 1, EVENINGS // 33)
@pytest.mark.parametrize("location", DATABASES, indirect=True)
def test_what_is_stored_is_what_was_played(clock, app, monkeypatch, evenings):
    transport = partial(OverHttp, app, clock, catch_questions(app, monkeypatch))
    counts = sum((play_evening(seed, transport) for seed in range(evenings)), Counter())
    print(dict(sorted(counts.items())))
    assert evenings < 9 or MUST_HAPPEN - counts.keys() == set()
