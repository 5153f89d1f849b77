from datetime import date

import pytest

from scorepad.pad.logic.writes import new_id
from tests.support.driver import Club, Rejected

NAME_TAKEN = "There is already a player called"
HAS_PLAYED = "has a seat in a rubber, and so cannot be removed"
SAT_TOGETHER = "sat in the same rubber, so they cannot be one player"
TWO_SEATS = "The same player has two seats"
NO_SUCH_PLAYER = "That player is no longer in this pad"


def names(players):
    return " ".join(player.name for player in players)


def everyone(club):
    return " ".join(sorted(player.name for player in club.players().values()))


@pytest.fixture
def id_of(club):
    return lambda name: next(p.id for p in club.players().values() if p.name == name)


def test_a_name_can_be_respelt_but_not_taken_from_another(club, id_of):
    club.rename_player(id_of("Bo"), " BO ")
    with pytest.raises(Rejected, match=NAME_TAKEN):
        club.rename_player(id_of("BO"), "anna ")
    assert names(club.rubber().seats) == "Anna BO Calle David"


def test_a_merge_moves_the_seats_of_this_pad_only(club, id_of, app):
    other = Club.start(app)
    club.play("13 13")
    club.play_rubber("9", "Bo Calle David Anne")
    write, anna, anne = new_id(), id_of("Anna"), id_of("Anne")
    club.post(f"/players/{anna}/merge", into=anne, write=write)
    club.post(f"/players/{anna}/merge", into=anne, write=write)
    assert names(club.rubber(1).seats) == "Anne Bo Calle David"
    assert everyone(club) == "Anne Bo Calle David"
    assert names(other.rubber().seats) == "Anna Bo Calle David"


def test_a_struck_rubber_holds_up_a_removal_but_not_a_merge(club, id_of):
    wrong = club.play_rubber("9", "Anna Bo Calle Eva")
    club.play_rubber("9", "Anna Bo Calle David")
    eva, bo = id_of("Eva"), id_of("Bo")
    with pytest.raises(Rejected, match=f"{SAT_TOGETHER}. It was Anna & Calle against Bo & Eva, on"):
        club.merge_players(eva, bo)
    club.strike(wrong)
    with pytest.raises(Rejected, match=HAS_PLAYED):
        club.remove_player(eva)
    club.merge_players(eva, bo)
    assert names(club.rubber(wrong).seats) == "Anna Bo Calle Bo"
    assert club.another_from(club.export()).export() == club.export()
    with pytest.raises(Rejected, match=TWO_SEATS):
        club.restore(wrong)


def test_undo_does_not_restore_a_rubber_that_seats_a_merged_player_twice(club, id_of):
    club.strike(club.play_rubber("9", "Anna Bo Calle Eva"))
    club.merge_players(id_of("Eva"), id_of("Bo"))
    with pytest.raises(Rejected):
        club.undo()
    assert club.rubbers() == []


@pytest.mark.parametrize(
    ("words", "named", "merged"),
    [
        (
            "Anna Ana Bo David 7",
            "It was Anna & Ana against Bo & David, on 7 Mar 2019",
            [7, 7, -7, -7],
        ),
        ("Anna=3 Ana=4 Bo=-7", "both have a total for 7 Mar 2019", [7, -7]),
    ],
)
def test_a_past_result_holds_up_a_merge_until_it_is_struck_out(club, id_of, words, named, merged):
    club.add_past(date(2019, 3, 7), words)
    with pytest.raises(Rejected, match=named):
        club.merge_players(id_of("Ana"), id_of("Anna"))
    club.post("/results/1/strike")
    club.merge_players(id_of("Ana"), id_of("Anna"))
    assert [won for _player, won in club.past_results(struck=True)[0].scores] == merged
    assert club.another_from(club.export()).export() == club.export()


def test_a_refused_removal_changes_no_seat(club, id_of):
    club.play("13 13")
    club.play_rubber("", "Anna Bo Calle Eva")
    with pytest.raises(Rejected, match=HAS_PLAYED):
        club.remove_player(id_of("Bo"))
    assert names(club.rubber().seats) == "Anna Bo Calle Eva"


def test_a_rubber_never_played_does_not_block_a_removal(club, id_of):
    club.play("13 13")
    club.play_rubber("", "Anna Bo Calle Ana")
    club.remove_player(id_of("Ana"))
    assert names(club.rubber().seats) == "Anna Bo Calle David"


def test_a_rubber_never_played_does_not_block_a_merge(club, id_of):
    club.play("13 13")
    club.play_rubber("", "Anna Bo Calle Ana")
    club.merge_players(id_of("Ana"), id_of("Anna"))
    assert names(club.rubber().seats) == "Anna Bo Calle David"


def test_a_pad_keeps_four_players(club, id_of):
    with pytest.raises(Rejected, match=HAS_PLAYED):
        club.remove_player(id_of("Bo"))


def test_a_removed_players_id_goes_to_nobody_else(club, id_of):
    club.add_player("Ana")
    write, ana = new_id(), id_of("Ana")
    club.post(f"/players/{ana}/remove", write=write)
    club.add_player("Eva")
    club.post(f"/players/{ana}/remove", write=write)
    assert id_of("Eva") != ana
    with pytest.raises(Rejected, match=NO_SUCH_PLAYER):
        club.remove_player(ana)
