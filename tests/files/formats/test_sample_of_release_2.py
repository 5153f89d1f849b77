"""A pad's JSON as release 2.0 wrote it. Its format is still 2, but its records remember more."""

import json
from pathlib import Path

from tests.support.driver import Club
from tests.support.files import read

SAMPLE = (Path(__file__).parent / "samples" / "format-2-from-2.0.json").read_text("utf-8")


def test_it_opens_whole(app):
    club = Club.start_from(app, SAMPLE)
    assert json.loads(club.export()) == json.loads(SAMPLE)
    assert [each.name for each in club.rubber(1).seats] == ["Eva", "Eva", "Calle", "David"]
    # The pad has a 4 there, and knows the 7 that it was corrected from.
    plan = club.plan(read("date,winners,losers,points\n2025-03-06,Anna & Calle,Bo & David,7"))
    assert [ours.scores[0][1] for _theirs, ours in plan.found.known] == [4]
