from random import Random

from hypothesis import given
from hypothesis import strategies as st

from scorepad.whist.cards import Rank
from scorepad.whist.rotation import cut_for_partners, pairings, rotate
from scorepad.whist.seats import BySeat


def test_those_who_have_played_longest_in_a_row_go_out():
    tonight = [BySeat(*"AFCE"), BySeat(*"ABCE"), BySeat(*"ABDF")]
    rotation = rotate(tonight, ["B"], Random(0))
    assert rotation.going_out == ("A",)
    assert rotation.seats == BySeat(*"BFCE")


def test_equal_runs_are_settled_by_the_cut():
    rotations = [rotate([BySeat(*"ABCD")], ["E"], Random(seed)) for seed in range(40)]
    assert {rotation.going_out[0] for rotation in rotations} == set("ABCD")


@given(st.integers(), st.sampled_from(["E", "EF"]))
def test_everyone_sits_out_once_before_anyone_sits_out_twice(seed, waiting):
    tonight, everyone, sat_out = [BySeat(*"ABCD")], set("ABCD" + waiting), list(waiting)
    while len(sat_out) < len(everyone):
        rotation = rotate(tonight, sorted(everyone - set(tonight[0])), Random(seed))
        tonight.insert(0, rotation.seats)
        sat_out += rotation.going_out
    assert sorted(sat_out) == sorted(everyone)


def test_four_players_pair_in_three_ways():
    partners_of_a = {seats.south for seats in pairings(BySeat(*"ABCD"))}
    assert partners_of_a == set("BCD")


@given(st.integers(), st.sampled_from(["ABCD", "ABCDE", "ABCDEF"]))
def test_the_two_lowest_cards_play_together_and_the_highest_sit_out(seed, players):
    cut = cut_for_partners(players, Random(seed))
    ranks = {who: 1 if card.rank is Rank.ACE else card.rank for who, card in cut.cards.items()}
    north, east, south, west = (ranks.pop(who) for who in cut.seats)
    assert north < south < east < west < min(ranks.values(), default=14)
    assert sorted(cut.cards) == list(players)
