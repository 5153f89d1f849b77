"""A whole import is taken back, on both databases."""

from dataclasses import replace
from datetime import date

import pytest

from scorepad.pad.errors import Stale
from scorepad.pad.tap_kinds import RubberStarted, Tap
from scorepad.pad.writes import Write
from scorepad.storage.at_table import read_players, read_rubber
from scorepad.storage.db.backup import back_up
from scorepad.storage.db.restore import restore_pads
from scorepad.storage.history import file_rubber
from scorepad.storage.imports import import_file, read_imports, take_back_import
from scorepad.storage.players import add_player, merge_players, remove_player
from scorepad.storage.reading import read_rubbers
from scorepad.storage.results import read_past_results
from scorepad.storage.seating import play_on
from scorepad.storage.sharing import delete_pad
from scorepad.storage.taps import send_taps
from scorepad.storage.writing import drafting, writing
from tests.support.files import CLEAN, json_of, read
from tests.support.play import deal, on_table, play, play_rubber, tap_on
from tests.support.stored import every_row

RESULTS = "date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,Anna,Eva,Bo,David,7\n"
LATER = "2019-03-14,Anna,Calle,Bo,David,2\n"


def bring(database, pad, text):
    return import_file(database, pad, Write(), read(text)).id


def take_back(database, pad, import_id, **options):
    return take_back_import(database, pad, Write(), import_id, **options)


def ids(database, pad):
    return [rubber.id for rubber in read_rubbers(database, pad)]


def test_all_is_as_before_and_no_id_comes_again(database, pad):
    play(database, pad, "9")
    before = json_of(database, pad)
    for import_id in [bring(database, pad, text) for text in (CLEAN, RESULTS)]:
        assert take_back(database, pad, import_id) == 0
    assert json_of(database, pad) == before
    rubber = play_rubber(database, pad, "8", "Anna Bo Calle Finn")
    assert (rubber.id, rubber.seats.west.id) == (4, 9)
    with drafting(database, pad) as draft:
        assert draft.next_result_id() == 2
        assert [each.id for each in draft.rubbers_among(range(1, 5))] == [1, 4]


def test_a_rubber_started_offline_is_stored_across_a_gap_in_the_ids(clock, database, pad):
    won = play(database, pad, "13 13")
    start = Tap(tap_on(won, phone="Anna", at=clock.time), RubberStarted())
    tricks = Tap(Write(phone="Anna", rubber_id=won.id, at=clock.time, began=start.id), deal("9"))
    first = bring(database, pad, CLEAN)
    bring(database, pad, CLEAN.replace("2025-04", "2024-04"))
    take_back(database, pad, first)
    send_taps(database, pad, [start, tricks])
    table = on_table(database, pad)
    assert (table.id, [entry.deal for entry in table.entries]) == (6, [deal("9")])


def test_changes_are_put_back_latest_first(database, pad):
    first = bring(database, pad, CLEAN)
    bring(database, pad, RESULTS + LATER)
    before = json_of(database, pad)
    grown = bring(database, pad, CLEAN + "2,,,,,,,,3\n")
    corrected = bring(database, pad, RESULTS.replace(",7", ",4") + LATER)
    with pytest.raises(Stale):
        take_back(database, pad, first)
    assert take_back(database, pad, grown) == take_back(database, pad, corrected) == 0
    assert json_of(database, pad) == before
    assert take_back(database, pad, first) == 0
    with pytest.raises(Stale):
        take_back(database, pad, first)


@pytest.mark.parametrize(("corrected", "staying"), [(False, [2, 3]), (True, [3])])
def test_play_stays_and_corrections_go_only_when_asked(database, pad, corrected, staying):
    import_id = bring(database, pad, CLEAN)
    file_rubber(database, pad, 2, date(2025, 4, 2), "")
    play_on(database, pad, 3)
    play(database, pad, "7")
    assert take_back(database, pad, import_id, corrected=corrected) == len(staying)
    assert ids(database, pad) == staying
    assert len(on_table(database, pad).entries) == 3


def test_a_corrected_past_result_stays_with_its_players(database, pad):
    import_id = bring(database, pad, RESULTS)
    with writing(database, pad, "note") as opened:
        opened.put_result(replace(opened.past_results()[1], note="Cake"))
        opened.save()
    assert take_back(database, pad, import_id) == 1
    assert read_past_results(database, pad)[0].players[1].name == "Eva"


def test_merging_players_is_no_correction(database, pad):
    import_id = bring(database, pad, CLEAN)
    merge_players(database, pad, 5, 1, Write())
    assert take_back(database, pad, import_id) == 0
    assert (ids(database, pad), list(read_players(database, pad))) == ([], [1, 2, 3, 4])


@pytest.mark.parametrize(("is_merged", "name"), [(True, "Anna"), (False, "Åse")])
def test_a_seat_goes_back_to_a_player_who_has_gone_since(database, pad, is_merged, name):
    bring(database, pad, CLEAN)
    import_id = bring(database, pad, CLEAN.replace("Åse", "Gudrun"))
    if is_merged:
        merge_players(database, pad, 5, 1, Write())
    else:
        remove_player(database, pad, 5, Write())
    assert take_back(database, pad, import_id) == 0
    assert read_rubber(database, pad, 2).seats.north.name == name
    assert "Gudrun" not in [player.name for player in read_players(database, pad).values()]


@pytest.mark.parametrize("order", [(1, 2, 3), (1, 3, 2), (2, 1, 3), (3, 2, 1)])
def test_a_result_stays_until_the_last_file_that_has_it_is_taken_back(database, pad, order):
    before = json_of(database, pad)
    for more in ("", LATER, LATER.replace("03-14", "04-04").replace(",2", ",5")):
        bring(database, pad, RESULTS + more)
    for import_id in order:
        assert read_past_results(database, pad)[0].evening == date(2019, 3, 7)
        take_back(database, pad, import_id)
    assert json_of(database, pad) == before


def test_a_player_stays_whom_one_of_the_pads_own_was_merged_into(database, pad):
    add_player(database, pad, "Eve", Write())
    import_id = bring(database, pad, RESULTS)
    merge_players(database, pad, 5, 6, Write())
    take_back(database, pad, import_id)
    assert read_players(database, pad)[6].spellings == ("Eve",)


def test_an_import_is_in_the_backup_and_goes_with_its_pad(database, location, pad, tmp_path):
    before = json_of(database, pad)
    import_id = bring(database, pad, CLEAN)
    back_up(database, tmp_path / "backup.sqlite3")
    delete_pad(database, pad)
    assert not any(every_row(database).values())
    restore_pads(location, tmp_path / "backup.sqlite3")
    take_back(database, pad, import_id)
    assert json_of(database, pad) == before
    assert [done.taken_back for done in read_imports(database, pad)] == [True]
