import pytest

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.storage.at_table import read_rubber
from scorepad.storage.history import strike_rubber
from scorepad.storage.pads import start_pad
from scorepad.storage.players import (
    add_player,
    merge_players,
    players_by_name,
    remove_player,
    rename_player,
)
from scorepad.storage.writing import Write
from tests.support.play import NAMES, on_table, play, play_rubber


def names(players):
    return " ".join(player.name for player in players)


@pytest.fixture
def id_of(database, pad):
    return lambda name: next(p.id for p in players_by_name(database, pad) if p.name == name)


def refusal(operation, *arguments):
    with pytest.raises(Refused) as refused:
        operation(*arguments)
    return refused.value.why


def test_a_name_can_be_respelt_but_not_taken_from_another(database, pad, id_of):
    rename_player(database, pad, id_of("Bo"), " BO ")
    assert refusal(rename_player, database, pad, id_of("BO"), "anna ") is WhyRefused.NAME_TAKEN
    assert names(on_table(database, pad).seats) == "Anna BO Calle David"


def test_a_double_tap_adds_one_player_and_a_namesake_is_refused(database, pad):
    write = Write()
    add_player(database, pad, "Eva", write)
    add_player(database, pad, "Eva", write)
    assert refusal(add_player, database, pad, "eva", Write()) is WhyRefused.NAME_TAKEN
    assert names(players_by_name(database, pad)) == "Anna Bo Calle David Eva"


def test_a_merge_moves_the_seats_of_this_pad_only(database, pad, id_of):
    other = start_pad(database, NAMES)
    play(database, pad, "13 13")
    play_rubber(database, pad, "9", "Bo Calle David Anne")
    write, anna, anne = Write(), id_of("Anna"), id_of("Anne")
    merge_players(database, pad, anna, anne, write)
    merge_players(database, pad, anna, anne, write)
    assert names(read_rubber(database, pad, 1).seats) == "Anne Bo Calle David"
    assert names(players_by_name(database, pad)) == "Anne Bo Calle David"
    assert names(on_table(database, other).seats) == "Anna Bo Calle David"


def test_a_struck_rubber_still_holds_its_players(database, pad, id_of):
    struck = play_rubber(database, pad, "9", "Anna Bo Calle Eva")
    play_rubber(database, pad, "9", "Anna Bo Calle David")
    strike_rubber(database, pad, struck.id)
    eva, bo = id_of("Eva"), id_of("Bo")
    assert refusal(remove_player, database, pad, eva, Write()) is WhyRefused.PLAYER_HAS_PLAYED
    assert (
        refusal(merge_players, database, pad, eva, bo, Write()) is WhyRefused.PLAYERS_SAT_TOGETHER
    )


def test_a_refused_removal_changes_no_seat(database, pad, id_of):
    play(database, pad, "13 13")
    play_rubber(database, pad, "", "Anna Bo Calle Eva")
    assert (
        refusal(remove_player, database, pad, id_of("Bo"), Write()) is WhyRefused.PLAYER_HAS_PLAYED
    )
    assert names(on_table(database, pad).seats) == "Anna Bo Calle Eva"


def test_a_rubber_never_played_does_not_block_a_removal(database, pad, id_of):
    play(database, pad, "13 13")
    play_rubber(database, pad, "", "Anna Bo Calle Ana")
    assert remove_player(database, pad, id_of("Ana"), Write()).name == "David"
    assert names(on_table(database, pad).seats) == "Anna Bo Calle David"


def test_a_rubber_never_played_does_not_block_a_merge(database, pad, id_of):
    play(database, pad, "13 13")
    play_rubber(database, pad, "", "Anna Bo Calle Ana")
    merge_players(database, pad, id_of("Ana"), id_of("Anna"), Write())
    assert names(on_table(database, pad).seats) == "Anna Bo Calle David"


def test_a_pad_keeps_four_players(database, pad, id_of):
    assert (
        refusal(remove_player, database, pad, id_of("Bo"), Write()) is WhyRefused.PLAYER_HAS_PLAYED
    )


def test_a_removed_players_id_goes_to_nobody_else(database, pad, id_of):
    add_player(database, pad, "Ana", Write())
    write, ana = Write(), id_of("Ana")
    remove_player(database, pad, ana, write)
    add_player(database, pad, "Eva", Write())
    remove_player(database, pad, ana, write)
    assert id_of("Eva") != ana
    assert refusal(remove_player, database, pad, ana, Write()) is WhyRefused.NO_SUCH_PLAYER
