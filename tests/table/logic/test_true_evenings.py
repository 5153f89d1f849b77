"""Phones that answer truthfully end with what was really played, whatever befalls them.

A failure names its seed and tells its story.
"""

from collections import Counter

from tests.support.evening.run import play_evening
from tests.support.sweeps import EVENINGS, few_and_many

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


@few_and_many("evenings", 25, EVENINGS)
def test_what_is_stored_is_what_was_played(evenings):
    counts = sum(map(play_evening, range(evenings)), Counter())
    print(dict(sorted(counts.items())))
    if evenings < 300:
        return
    assert MUST_HAPPEN - counts.keys() == set()
    # A pad that refused every hard tap, or always left the sorting to the players, would pass too.
    assert counts["repaired: not saved"] < counts["Played"] / 100
    assert counts["AnotherDeal: chosen"] < counts["AnotherDeal"] / 15
