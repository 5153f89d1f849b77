"""True evenings end with what was really played when they go through the routes and a database.

SCOREPAD_EVENINGS sets how many evenings are played. A failure names its seed and tells its story.
"""

import os
from collections import Counter
from functools import partial

import pytest

from scorepad.storage.at_table import find_pad, read_rubber
from scorepad.storage.last_tapped import LastTapped
from tests.storage.conftest import location  # noqa: F401
from tests.support.evening.over_http import OverHttp, catch_questions
from tests.support.evening.run import play_evening

EVENINGS = max(int(os.environ.get("SCOREPAD_EVENINGS", 0)), 9)
MUST_HAPPEN = {
    *("Played", "Misdeal", "revoke", "trump kept", "Undo", "Redo", "same partners", "new partners"),
    *("starts a rubber too soon", "reconnects", "answer lost", "resent", "told not saved"),
    *("bid", "swaps the sides", "a new evening", "an earlier evening arrives", "the clock jumps"),
    *(f"AnotherDeal: {answer}" for answer in ("same", "another", "chosen")),
    *("repaired: own slip", "repaired: nobody tapped"),
}


@pytest.mark.slow
@pytest.mark.timeout(300 + 10 * EVENINGS)
def test_what_is_stored_is_what_was_played(clock, app, monkeypatch):
    database, keep = app.extensions["database"], LastTapped.keep

    def keep_if_as_stored(kept, table):
        pad = find_pad(database, table.pad.scoring_key, scoring=True)
        rubber = read_rubber(database, pad, pad.current_rubber_id)
        assert (table, table.rubber.journal) == ((pad, rubber), rubber.journal)
        keep(kept, table)

    monkeypatch.setattr(LastTapped, "keep", keep_if_as_stored)
    transport = partial(OverHttp, app, clock, catch_questions(app, monkeypatch))
    counts = sum((play_evening(seed, transport) for seed in range(EVENINGS)), Counter())
    print(dict(sorted(counts.items())))
    assert MUST_HAPPEN - counts.keys() == set()
