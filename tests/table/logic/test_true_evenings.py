"""Phones that answer truthfully end with what was really played, whatever befalls them.

SCOREPAD_EVENINGS sets how many evenings are played. A failure names its seed and tells its story.
"""

import os
from collections import Counter

import pytest

from tests.support.evening.run import play_evening

EVENINGS = max(int(os.environ.get("SCOREPAD_EVENINGS", 0)), 300)
MUST_HAPPEN = {
    *("Played", "Misdeal", "revoke", "dealt again", "trump kept", "same partners", "new partners"),
    *("wrong tricks", "wrong honours", "wrong trump", "Undo", "stray Undo", "Redo"),
    *("undoes another's slip", "taps a deal that is shown", "starts a rubber too soon"),
    *("goes offline", "reconnects", "reconnects after its rubber was left", "answer lost"),
    *("resent", "resent before it was accepted", "told not saved", "form refused", "asked again"),
    *("bid", "swaps the sides", "a new evening", "an earlier evening arrives"),
    *("a rubber after midnight", "the clock jumps", "plays on from an earlier evening"),
    *(f"AnotherDeal: {answer}" for answer in ("same", "another", "instead", "chosen")),
    *("AnotherUndo: same", "AnotherUndo: another", "WhichHonours"),
    *(f"repaired: {why}" for why in ("own slip", "own Undo", "nobody tapped", "not saved")),
}


@pytest.mark.timeout(EVENINGS)
def test_what_is_stored_is_what_was_played():
    counts = sum(map(play_evening, range(EVENINGS)), Counter())
    print(dict(sorted(counts.items())))
    assert MUST_HAPPEN - counts.keys() == set()
    # A pad that refused every hard tap, or always left the sorting to the players, would pass too.
    assert counts["repaired: not saved"] < counts["Played"] / 100
    assert counts["AnotherDeal: chosen"] < counts["AnotherDeal"] / 15
