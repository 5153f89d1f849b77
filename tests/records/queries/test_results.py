"""Tallies and past results are stored, and always agree with the deals."""

import random
from datetime import date

import pytest

from scorepad.pad.logic.tallies import Behind, decode, encode, result_of, tally_of
from tests.support.driver import Rejected
from tests.support.files import play_everything
from tests.support.games import WITH_TRUMPS
from tests.support.records import rubber

DAY = date(2019, 3, 7)


def test_stored_tallies_are_those_of_the_deals(club):
    play_everything(club)
    scored = list(map(result_of, club.rubbers(struck=True)))
    assert len(scored) > 2
    assert [each for each in club.results(struck=True) if not each.is_past] == scored


def test_a_tally_reads_back_as_it_was_written():
    chance = random.Random(1)
    for _ in range(200):
        words = " ".join(str(chance.randint(3, 10)) for _ in range(chance.randint(0, 14)))
        tally = tally_of(rubber(words, rules=chance.choice(list(WITH_TRUMPS.values()))))
        assert decode(encode(tally)) == tally


@pytest.mark.parametrize(
    ("words", "behind"),
    [
        ("13 13", Behind()),
        ("3 13 13", Behind(0, 4, 0)),
        ("0 7 3 13 13", Behind(1, 3, 1)),
        ("13 0 5 13", Behind(0, 2, 0)),
        ("0 13", Behind()),
    ],
)
def test_the_worst_that_the_winners_stood(words, behind):
    assert tally_of(rubber(words)).behind == behind


def test_a_merged_player_keeps_past_results_and_the_other_spelling(club):
    double = club.add_past(DAY, "Ana Calle Bo David 7").players[0]
    with pytest.raises(Rejected, match="cannot be removed"):
        club.remove_player(double.id)
    with pytest.raises(Rejected, match="cannot be one player"):
        club.merge_players(double.id, 2)
    club.merge_players(double.id, 1)
    (result,) = club.past_results(player_id=1)
    assert [player.name for player in result.players] == ["Anna", "Calle", "Bo", "David"]
    assert club.players()[1].spellings == ("Ana",)
