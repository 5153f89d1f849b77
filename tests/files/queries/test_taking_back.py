"""A whole import is taken back, on both databases."""

from datetime import date
from urllib.parse import urlencode

import pytest

from scorepad.hosting.queries.backup import back_up
from scorepad.hosting.queries.restore import restore_pads
from tests.support.driver import Rejected
from tests.support.files import CLEAN
from tests.support.phone import Phone
from tests.support.play import deal
from tests.support.stored import every_row

RESULTS = "date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,Anna,Eva,Bo,David,7\n"
LATER = "2019-03-14,Anna,Calle,Bo,David,2\n"


def ids(club):
    return [rubber.id for rubber in club.rubbers()]


def test_all_is_as_before_and_no_id_comes_again(club):
    club.play("9")
    before = club.export()
    for import_id in [club.import_file(text) for text in (CLEAN, RESULTS)]:
        assert club.take_back_import(import_id) == 0
    assert club.export() == before
    rubber = club.play_rubber("8", "Anna Bo Calle Finn")
    assert (rubber.id, rubber.seats.west.id) == (4, 9)
    assert club.add_past(date(2019, 3, 7), "Anna=1 Bo=-1").id == 2
    assert [each.id for each in club.rubbers(struck=True, empty=True)] == [1, 4]


def test_a_rubber_started_offline_is_stored_across_a_gap_in_the_ids(clock, club):
    won = club.play("13 13")
    clock.advance(minutes=1)
    tricks = {"write": "tricks", "rubber": won.id, "began": "start", "tricks": 9, "waited": 1000}
    first = club.import_file(CLEAN, "all")
    club.import_file(CLEAN, "all")
    club.take_back_import(first)
    club.tap(won, write="start", next="same", waited=1000, later=urlencode(tricks))
    table = club.rubber()
    assert (table.id, [entry.deal for entry in table.entries]) == (6, [deal("9")])


def test_changes_are_put_back_latest_first(club):
    first = club.import_file(CLEAN)
    club.import_file(RESULTS + LATER)
    before = club.export()
    grown = club.import_file(CLEAN + "2,,,,,,,,3\n")
    corrected = club.import_file(RESULTS.replace(",7", ",4") + LATER)
    with pytest.raises(Rejected, match=r"^409: .*nothing was done"):
        club.take_back_import(first)
    assert club.take_back_import(grown) == club.take_back_import(corrected) == 0
    assert club.export() == before
    assert club.take_back_import(first) == 0
    with pytest.raises(Rejected, match=r"^409: .*nothing was done"):
        club.take_back_import(first)


@pytest.mark.parametrize(("corrected", "staying"), [(False, [2, 3]), (True, [3])])
def test_play_stays_and_corrections_go_only_when_asked(club, corrected, staying):
    import_id = club.import_file(CLEAN)
    club.file_rubber(2, date(2025, 4, 2), "")
    club.play_on(3)
    club.play("7")
    assert club.take_back_import(import_id, corrected=corrected) == len(staying)
    assert ids(club) == staying
    assert len(club.rubber().entries) == 3


def test_a_corrected_past_result_stays_with_its_players(club):
    import_id = club.import_file(RESULTS)
    Phone(club.app).open(f"{club.scoring}/results/1").press("Save", note="Cake")
    assert club.past_results()[0].note == "Cake"
    assert club.take_back_import(import_id) == 1
    assert club.past_results()[0].players[1].name == "Eva"


def test_merging_players_is_no_correction(club):
    import_id = club.import_file(CLEAN)
    club.merge_players(5, 1)
    assert club.take_back_import(import_id) == 0
    assert (ids(club), list(club.players())) == ([], [1, 2, 3, 4])


@pytest.mark.parametrize(("is_merged", "name"), [(True, "Anna"), (False, "Åse")])
def test_a_seat_goes_back_to_a_player_who_has_gone_since(club, is_merged, name):
    club.import_file(CLEAN)
    import_id = club.import_file(CLEAN.replace("Åse", "Gudrun"))
    if is_merged:
        club.merge_players(5, 1)
    else:
        club.remove_player(5)
    assert club.take_back_import(import_id) == 0
    assert club.rubber(2).seats.north.name == name
    assert "Gudrun" not in [player.name for player in club.players().values()]


@pytest.mark.parametrize("order", [(1, 2, 3), (1, 3, 2), (2, 1, 3), (3, 2, 1)])
def test_a_result_stays_until_the_last_file_that_has_it_is_taken_back(club, order):
    before = club.export()
    for more in ("", LATER, LATER.replace("03-14", "04-04").replace(",2", ",5")):
        club.import_file(RESULTS + more)
    for import_id in order:
        assert club.past_results()[0].evening == date(2019, 3, 7)
        club.take_back_import(import_id)
    assert club.export() == before


def test_a_player_stays_whom_one_of_the_pads_own_was_merged_into(club):
    club.add_player("Eve")
    import_id = club.import_file(RESULTS)
    club.merge_players(5, 6)
    club.take_back_import(import_id)
    assert club.players()[6].spellings == ("Eve",)


def test_an_import_is_in_the_backup_and_goes_with_its_pad(database, location, club, tmp_path):
    before = club.export()
    import_id = club.import_file(CLEAN)
    back_up(database, tmp_path / "backup.sqlite3")
    club.delete()
    assert not any(every_row(database).values())
    restore_pads(location, tmp_path / "backup.sqlite3")
    club.take_back_import(import_id)
    assert club.export() == before
    assert [done.taken_back for done in club.imports()] == [True]
