"""Tallies and past results are stored, and always agree with the deals."""

import random
from datetime import date

import pytest

from scorepad.pad.errors import Refused
from scorepad.pad.tallies import Behind, decode, encode, result_of, tally_of
from scorepad.pad.writes import Write
from scorepad.storage.players import merge_players, read_player, remove_player
from scorepad.storage.reading import Selection, read_rubbers
from scorepad.storage.results import read_past_results, read_results
from scorepad.whist.rules import RULE_SETS
from tests.support.files import play_everything
from tests.support.past import add_past
from tests.support.records import rubber

DAY = date(2019, 3, 7)


def test_stored_tallies_are_those_of_the_deals(database, pad):
    play_everything(database, pad)
    every = Selection(struck=True)
    scored = list(map(result_of, read_rubbers(database, pad, every)))
    assert len(scored) > 2
    assert [each for each in read_results(database, pad, every) if not each.is_past] == scored


def test_a_tally_reads_back_as_it_was_written():
    chance = random.Random(1)
    for _ in range(200):
        words = " ".join(str(chance.randint(3, 10)) for _ in range(chance.randint(0, 14)))
        tally = tally_of(rubber(words, rules=chance.choice(list(RULE_SETS.values()))))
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


def test_a_merged_player_keeps_past_results_and_the_other_spelling(database, pad):
    double = add_past(database, pad, DAY, "Ana Calle Bo David 7").players[0]
    with pytest.raises(Refused):
        remove_player(database, pad, double.id, Write())
    with pytest.raises(Refused):
        merge_players(database, pad, double.id, 2, Write())
    merge_players(database, pad, double.id, 1, Write())
    (result,) = read_past_results(database, pad, Selection(player_id=1))
    assert [player.name for player in result.players] == ["Anna", "Calle", "Bo", "David"]
    assert read_player(database, pad, 1).spellings == ("Ana",)
