"""Drives through backups, files, and changes to the pad's players."""

import json
import re

import pytest

from scorepad.drives.logic import entrants, organising
from scorepad.drives.logic.records import Scoring
from scorepad.files.logic.receipts import Kind
from scorepad.hosting.queries.backup import back_up
from scorepad.hosting.queries.restore import restore_pads
from scorepad.pad.logic.versions import name_mark
from tests.support.driver import Club, Rejected, serving
from tests.support.drives import StoredDrive
from tests.support.files import read
from tests.support.phone import Phone
from tests.support.play import NAMES
from tests.support.stored import every_row


@pytest.fixture
def drives(club):
    """One that is over, and one at the tables that is not."""
    over = StoredDrive(club, ["Kari", "Liv", "Anna", "Gunnar"], scoring=Scoring.CARDS)
    over.type_totals([30, 22, 27, 25])
    in_play = StoredDrive(club, 9).play(1, 8, 3).play(2, 7)
    in_play.do(entrants.add_latecomer, "Åse", 3)
    return over, in_play


@pytest.fixture
def other(app):
    return Club.start(app)


@pytest.fixture
def file(club, drives):
    return club.export()


def ids(club):
    return {player.name: player.id for player in club.players().values()}


def drives_in(club):
    return json.loads(club.export()).get("drives", [])


def finals(club):
    names = {key: name for name, key in ids(club).items()}
    return [[(names[each.player_id], each.total / 2) for each in s.finals] for s in club.drives()]


def change_players(club, action, *names):
    action(club, *map(ids(club).get, names))


def table_at(app, key):
    """The number of the table whose link this is, or None."""
    page = Phone(app).open(f"/t/{key}")
    return None if page.status == 404 else int(re.search(r"Table (\d+)", page.words("body"))[1])


def test_a_restored_backup_has_the_drives_and_their_table_links(database, club, drives, tmp_path):
    keys = club.table_keys(drives[1].id)
    back_up(database, tmp_path / "backup")
    restore_pads(tmp_path / "home" / "pads", tmp_path / "backup")
    with serving(tmp_path / "home" / "pads") as home:
        assert every_row(home.extensions["database"]) == every_row(database)
        assert [table_at(home, key) for key in keys.values()] == [1, 2]


def test_a_deleted_pad_leaves_no_row_and_comes_back_from_a_backup(
    location, database, club, drives, tmp_path
):
    saved, key = every_row(database), club.table_keys(drives[1].id)[2]
    back_up(database, tmp_path / "backup")
    club.delete()
    assert {"drives", "drive_sittings", "drive_tables"} <= saved.keys()
    assert not any(every_row(database).values())
    assert table_at(club.app, key) is None
    restore_pads(location, tmp_path / "backup")
    assert table_at(club.app, key) == 2
    assert drives[1].play_through().view.standing.is_final


def test_a_merged_players_cards_and_places_go_to_the_one_who_is_kept(club, drives):
    change_players(club, Club.merge_players, "Kari", "Ida")
    assert finals(club)[0][0] == ("Ida", 30)
    assert drives[0].totals()["Ida"] == 30
    assert "Kari" not in ids(club)


@pytest.mark.parametrize(
    ("action", "names", "why"),
    [
        (Club.merge_players, ("Kari", "Liv"), "each had a card in the same drive"),
        (Club.remove_player, ("Åse",), "Åse has a card in a drive"),
    ],
)
def test_nobody_gets_two_cards_and_no_card_loses_its_player(
    database, club, drives, action, names, why
):
    before = every_row(database)
    with pytest.raises(Rejected, match=why):
        change_players(club, action, *names)
    assert every_row(database) == before


def test_a_player_whose_card_went_to_another_can_be_removed(club, drives):
    drives[0].do(entrants.name_card, 1, "Per")
    change_players(club, Club.remove_player, "Kari")
    assert finals(club)[0][0] == ("Per", 30)


def test_a_new_pad_gets_the_drives_whole_with_links_of_its_own(club, drives, file, app):
    drives[0].do(organising.open_on)
    text, keys = club.export(), club.table_keys(2)
    moved = Club.start_from(app, text)
    assert json.loads(moved.export())["drives"] == json.loads(text)["drives"]
    assert (moved.pad.open_drive_id, finals(moved)) == (1, finals(club))
    its_own = moved.table_keys(2)
    assert its_own.keys() == keys.keys()
    assert not {*its_own.values()} & {*keys.values()}
    assert not [word for word in (*keys.values(), "phone", "player_id") if word in text]


def test_a_pad_gains_the_drives_that_it_lacks_once(club, other, file):
    StoredDrive(other, ["Åse", "Ola", "Per", "Gunnar"])
    other.import_file(file)
    assert other.imports()[0].receipt.added(Kind.DRIVE) == 2
    assert finals(other)[1:] == finals(club)
    assert drives_in(other)[2] | {"open": True} == drives_in(club)[1]
    assert other.pad.open_drive_id == 1
    plan = other.plan(read(file)).drives
    assert (len(plan.new), len(plan.known), len(plan.differing)) == (0, 2, 0)
    assert not other.import_file(file)


def test_a_name_in_a_drive_is_asked_about_like_any_other(database, other, file):
    StoredDrive(other, ["Gunar", "Ola", "Per", "Nils"])
    other.import_file(file, **{f"same-{name_mark('Gunnar')}": name_mark("Gunar")})
    assert ("Gunar", 25) in finals(other)[1]
    assert len(other.plan(read(file)).drives.known) == 2


def test_two_in_one_drive_are_not_read_as_one_player(club, other):
    StoredDrive(club, ["Kari", "Karin", "Liv", "Per"])
    other.add_player("Karin")
    other.rename_player(5, "Kari")
    other.import_file(club.export())
    [drive] = drives_in(other)
    assert [each["name"] for each in drive["entrants"]] == ["Kari", "Karin", "Liv", "Per"]


def test_a_drive_that_differs_is_kept_and_the_files_can_be_added(club, drives, file):
    totals = drives[1].play_through().totals()
    [differing] = club.plan(read(file)).drives.differing
    assert not club.import_file(file)
    for _twice in range(2):
        club.import_file(file, **{f"keep-{differing.key}": "both"})
    drive_states = [club.drive(each.id).state for each in club.drives()]
    assert [state.furthest() for state in drive_states] == [0, 4, 2]
    assert drives[1].totals() == totals


def test_drives_that_are_imported_twice_can_still_be_exported(club, file):
    for _twice in range(2):
        club.import_file(file, "all")
    assert len(read(club.export()).drives) == 6


def test_a_preview_does_not_hold_once_its_drives_have_come_another_way(database, other, file):
    preview = other.preview(file)
    other.import_file(file)
    with pytest.raises(Rejected, match=r"^409: .*Nothing is imported yet"):
        preview.confirm()


def test_taking_back_removes_the_drives_and_their_players(database, other, file):
    before = ids(other)
    done = other.import_file(file)
    key = other.table_keys(2)[1]
    other.post("/drives/2/open", drive=1)
    assert other.take_back_import(done) == 0
    assert (drives_in(other), ids(other)) == ([], before)
    assert (table_at(other.app, key), other.pad.open_drive_id) == (None, 0)


@pytest.mark.parametrize(
    ("path", "form"),
    [("end", {"hand": 3}), ("cards/5", {"do": "edit", "name": "Per", "direction": "up"})],
)
@pytest.mark.parametrize("corrected", [False, True])
def test_a_drive_that_has_changed_stays_unless_asked(database, other, file, path, form, corrected):
    done = other.import_file(file)
    other.post(f"/drives/2/{path}", **form)
    staying = other.take_back_import(done, corrected=corrected)
    assert staying == len(drives_in(other)) == (not corrected)
    assert ("Åse" in ids(other), "Kari" in ids(other)) == (not corrected, False)


def test_a_merge_is_no_change_and_a_card_in_another_drive_keeps_a_player(database, other, file):
    done = other.import_file(file)
    change_players(other, Club.merge_players, "Kari", "Bo")
    own = StoredDrive(other, ["Liv", "Ola", "Per", "Nils"])
    assert "corrected since" not in Phone(other.app).open(f"{other.scoring}/imports/{done}").text
    other.take_back_import(done)
    assert (own.seats(1, 1), len(drives_in(other))) == ("Liv Ola Per Nils", 1)


def test_a_drive_in_two_imported_files_goes_with_the_last(club, other, file):
    first = other.import_file(file)
    StoredDrive(club, 4)
    second = other.import_file(club.export())
    assert other.take_back_import(first) == 2
    assert other.take_back_import(second) == 0
    assert (drives_in(other), list(ids(other))) == ([], list(NAMES))
