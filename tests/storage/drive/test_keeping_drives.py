"""Drives through backups, files, and changes to the pad's players."""

import json
from contextlib import closing

import pytest

from scorepad.pad import players
from scorepad.pad.drive import entrants, organising
from scorepad.pad.drive.records import Scoring
from scorepad.pad.errors import Refused, Stale, WhyRefused
from scorepad.pad.importing.plan import Choices
from scorepad.pad.importing.receipts import Kind
from scorepad.pad.importing.versions import name_mark
from scorepad.pad.writes import Write
from scorepad.storage.at_table import read_players
from scorepad.storage.db.backup import back_up
from scorepad.storage.db.database import Database
from scorepad.storage.db.restore import restore_pads
from scorepad.storage.drive_tables import find_table, read_table_keys
from scorepad.storage.drives import organise, read_drive, read_summaries
from scorepad.storage.imports import (
    import_file,
    read_plan,
    read_reversal,
    start_pad_from,
    take_back_import,
)
from scorepad.storage.pads import start_pad
from scorepad.storage.sharing import delete_pad
from scorepad.storage.writing import carry_out
from tests.support.drives import StoredDrive
from tests.support.files import json_of, read
from tests.support.play import NAMES, reread
from tests.support.stored import every_row


@pytest.fixture
def drives(database, pad):
    """One that is over, and one at the tables that is not."""
    over = StoredDrive(database, pad, ["Kari", "Liv", "Anna", "Gunnar"], scoring=Scoring.CARDS)
    over.type_totals([30, 22, 27, 25])
    in_play = StoredDrive(database, pad, 9).play(1, 8, 3).play(2, 7)
    in_play.do(entrants.add_latecomer, "Åse", 3)
    return over, in_play


@pytest.fixture
def other(database):
    return start_pad(database, NAMES)


@pytest.fixture
def file(database, pad, drives):
    return read(json_of(database, pad))


def ids(database, pad):
    return {player.name: player.id for player in read_players(database, pad).values()}


def drives_in(database, pad):
    return json.loads(json_of(database, pad)).get("drives", [])


def finals(database, pad):
    names = {key: name for name, key in ids(database, pad).items()}
    summaries = read_summaries(database, reread(database, pad))
    return [[(names[each.player_id], each.total / 2) for each in s.finals] for s in summaries]


def change_players(database, pad, action, *names):
    carry_out(database, pad, Write(), "players", action, *map(ids(database, pad).get, names))


def test_a_restored_backup_has_the_drives_and_their_table_links(database, pad, drives, tmp_path):
    keys = read_table_keys(database, pad, drives[1].id)
    back_up(database, tmp_path / "backup")
    restore_pads(tmp_path / "home" / "pads", tmp_path / "backup")
    with closing(Database(tmp_path / "home" / "pads")) as home:
        assert every_row(home) == every_row(database)
        assert [find_table(home, key).number for key in keys.values()] == [1, 2]


def test_a_deleted_pad_leaves_no_row_and_comes_back_from_a_backup(
    location, database, pad, drives, tmp_path
):
    saved, key = every_row(database), read_table_keys(database, pad, drives[1].id)[2]
    back_up(database, tmp_path / "backup")
    delete_pad(database, pad)
    assert {"drives", "drive_sittings", "drive_tables"} <= saved.keys()
    assert not any(every_row(database).values())
    assert find_table(database, key) is None
    restore_pads(location, tmp_path / "backup")
    assert find_table(database, key).number == 2
    assert drives[1].play_through().view.standing.is_final


def test_a_merged_players_cards_and_places_go_to_the_one_who_is_kept(database, pad, drives):
    change_players(database, pad, players.merge, "Kari", "Ida")
    assert finals(database, pad)[0][0] == ("Ida", 30)
    assert drives[0].totals()["Ida"] == 30
    assert "Kari" not in ids(database, pad)


@pytest.mark.parametrize(
    ("action", "names", "why"),
    [
        (players.merge, ("Kari", "Liv"), WhyRefused.PLAYERS_IN_ONE_DRIVE),
        (players.remove, ("Åse",), WhyRefused.PLAYER_IN_DRIVE),
    ],
)
def test_nobody_gets_two_cards_and_no_card_loses_its_player(
    database, pad, drives, action, names, why
):
    before = every_row(database)
    with pytest.raises(Refused) as raised:
        change_players(database, pad, action, *names)
    assert (raised.value.why, every_row(database)) == (why, before)


def test_a_player_whose_card_went_to_another_can_be_removed(database, pad, drives):
    drives[0].do(entrants.name_card, 1, "Per")
    change_players(database, pad, players.remove, "Kari")
    assert finals(database, pad)[0][0] == ("Per", 30)


def test_a_new_pad_gets_the_drives_whole_with_links_of_its_own(database, pad, drives, file):
    drives[0].do(organising.open_on)
    text, keys = json_of(database, pad), read_table_keys(database, pad, 2)
    moved = start_pad_from(database, read(text))
    assert json.loads(json_of(database, moved))["drives"] == json.loads(text)["drives"]
    assert (moved.open_drive_id, finals(database, moved)) == (1, finals(database, pad))
    its_own = read_table_keys(database, moved, 2)
    assert its_own.keys() == keys.keys()
    assert not {*its_own.values()} & {*keys.values()}
    assert not [word for word in (*keys.values(), "phone", "player_id") if word in text]


def test_a_pad_gains_the_drives_that_it_lacks_once(database, pad, other, file):
    StoredDrive(database, other, ["Åse", "Ola", "Per", "Gunnar"])
    done = import_file(database, other, Write(), file)
    assert done.receipt.added(Kind.DRIVE) == 2
    assert finals(database, other)[1:] == finals(database, pad)
    assert drives_in(database, other)[2] | {"open": True} == drives_in(database, pad)[1]
    assert reread(database, other).open_drive_id == 1
    plan = read_plan(database, reread(database, other), file).drives
    assert (len(plan.new), len(plan.known), len(plan.differing)) == (0, 2, 0)
    assert not import_file(database, other, Write(), file).id


def test_a_name_in_a_drive_is_asked_about_like_any_other(database, other, file):
    StoredDrive(database, other, ["Gunar", "Ola", "Per", "Nils"])
    chosen = Choices({name_mark("Gunnar"): name_mark("Gunar")})
    import_file(database, other, Write(), file, chosen)
    assert ("Gunar", 25) in finals(database, other)[1]
    assert len(read_plan(database, reread(database, other), file).drives.known) == 2


def test_two_in_one_drive_are_not_read_as_one_player(database, pad, other):
    StoredDrive(database, pad, ["Kari", "Karin", "Liv", "Per"])
    carry_out(database, other, Write(), "add", players.add, "Karin")
    carry_out(database, other, Write(), "rename", players.rename, 5, "Kari")
    import_file(database, other, Write(), read(json_of(database, pad)))
    [drive] = drives_in(database, other)
    assert [each["name"] for each in drive["entrants"]] == ["Kari", "Karin", "Liv", "Per"]


def test_a_drive_that_differs_is_kept_and_the_files_can_be_added(database, pad, drives, file):
    totals = drives[1].play_through().totals()
    [differing] = read_plan(database, reread(database, pad), file).drives.differing
    assert not import_file(database, pad, Write(), file).id
    for _twice in range(2):
        import_file(database, pad, Write(), file, Choices(separate=[differing.key]))
    summaries = read_summaries(database, reread(database, pad))
    halls = [read_drive(database, pad, each.id).hall for each in summaries]
    assert [hall.furthest() for hall in halls] == [0, 4, 2]
    assert drives[1].totals() == totals


def test_drives_that_are_imported_twice_can_still_be_exported(database, pad, file):
    for _twice in range(2):
        import_file(database, pad, Write(), file, Choices(everything=True))
    assert len(read(json_of(database, pad)).drives) == 6


def test_a_preview_does_not_hold_once_its_drives_have_come_another_way(database, other, file):
    seen = Write(saw={"import": read_plan(database, other, file).state})
    import_file(database, other, Write(), file)
    with pytest.raises(Stale):
        import_file(database, other, seen, file)


def test_taking_back_removes_the_drives_and_their_players(database, other, file):
    before = ids(database, other)
    done = import_file(database, other, Write(), file)
    key = read_table_keys(database, other, 2)[1]
    organise(database, other, Write(), organising.open_on, 2)
    assert take_back_import(database, other, Write(), done.id) == 0
    assert (drives_in(database, other), ids(database, other)) == ([], before)
    assert (find_table(database, key), reread(database, other).open_drive_id) == (None, 0)


@pytest.mark.parametrize(
    "change", [(organising.end_after, 2, 1), (entrants.name_card, 2, 5, "Per")]
)
@pytest.mark.parametrize("corrected", [False, True])
def test_a_drive_that_has_changed_stays_unless_asked(database, other, file, change, corrected):
    done = import_file(database, other, Write(), file)
    organise(database, other, Write(), *change)
    staying = take_back_import(database, other, Write(), done.id, corrected=corrected)
    assert staying == len(drives_in(database, other)) == (not corrected)
    assert ("Åse" in ids(database, other), "Kari" in ids(database, other)) == (not corrected, False)


def test_a_merge_is_no_change_and_a_card_in_another_drive_keeps_a_player(database, other, file):
    done = import_file(database, other, Write(), file)
    change_players(database, other, players.merge, "Kari", "Bo")
    own = StoredDrive(database, other, ["Liv", "Ola", "Per", "Nils"])
    assert not read_reversal(database, reread(database, other), done).corrected
    take_back_import(database, other, Write(), done.id)
    assert (own.seats(1, 1), len(drives_in(database, other))) == ("Liv Ola Per Nils", 1)


def test_a_drive_in_two_imported_files_goes_with_the_last(database, pad, other, file):
    first = import_file(database, other, Write(), file)
    StoredDrive(database, pad, 4)
    second = import_file(database, other, Write(), read(json_of(database, pad)))
    assert take_back_import(database, other, Write(), first.id) == 2
    assert take_back_import(database, other, Write(), second.id) == 0
    assert (drives_in(database, other), list(ids(database, other))) == ([], list(NAMES))
