import os
import shutil
import stat
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from scorepad.hosting.queries import restore
from scorepad.hosting.queries.backup import BadBackup, back_up
from scorepad.hosting.queries.restore import DamagedFileInUse, IfNewer, NewerPads, restore_pads
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.whist.cards import Suit
from tests.support.driver import Club, serving
from tests.support.postgres import cluster, only_sqlite
from tests.support.stored import (
    every_row,
    files_in,
    first_page_of,
    only_posix,
    outside,
    scribble,
    unavailable,
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "whist.backup"


@pytest.fixture
def saved(database, club, file):
    """What the database held when `file` was made."""
    club.play_rubber("13 13", "Åse Björn Чехов 🃏")
    club.play_rubber("7+ns3 misdeal 6+ns:add")
    back_up(database, file)
    return every_row(database)


def test_pads_move_to_postgresql_and_back(saved, file, tmp_path):
    with cluster().empty_database() as url:
        restore_pads(url, file)
        with closing(Database(url)) as hosted:
            assert every_row(hosted) == saved
            back_up(hosted, tmp_path / "hosted.backup")
    restore_pads(tmp_path / "home" / "pads", tmp_path / "hosted.backup")
    with closing(Database(tmp_path / "home" / "pads")) as home:
        assert every_row(home) == saved


@only_posix
def test_a_backup_is_one_private_file_without_the_servers_secret(database, saved, file):
    assert list(file.parent.iterdir()) == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert database.secret_key().encode() not in file.read_bytes()


def test_a_backup_is_one_moment(location, database, club, file):
    before = every_row(database)

    def score_between_tables(_connection, _cursor, statement, *_):
        if list(file.parent.iterdir()) and "FROM players" in statement:
            other.play_rubber("9")

    with serving(location) as app:
        other = Club(app, club.scoring)
        event.listen(database.engine, "before_cursor_execute", score_between_tables)
        back_up(database, file)
        assert every_row(other.database) != before
    with closing(Database(file)) as backup:
        assert every_row(backup) == before


def test_a_backup_replaces_no_file(database, file):
    file.write_text("last week's")
    with pytest.raises(FileExistsError):
        back_up(database, file)
    assert files_in(file.parent) == {file.name: b"last week's"}


def test_a_backup_that_fails_leaves_nothing(location, database, club, file):
    def damage_half_way(_connection, _cursor, statement, *_):
        if list(file.parent.iterdir()) and "FROM writes" in statement:
            raise Unavailable(WhyUnavailable.DAMAGED)

    event.listen(database.engine, "before_cursor_execute", damage_half_way)
    with unavailable(WhyUnavailable.DAMAGED):
        back_up(database, file)
    assert not list(file.parent.iterdir())


@only_sqlite
def test_a_backup_can_go_to_a_disk_without_links(location, database, club, file, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    back_up(database, file)
    assert len(restore_pads(location, file).same) == 1


def test_a_deleted_pad_comes_back_and_others_are_kept(location, database, club, saved, file, app):
    club.delete()
    later = Club.start(app)
    before = files_in(file.parent)
    outcome = restore_pads(location, file)
    assert (len(outcome.restored), outcome.others) == (1, 1)
    assert files_in(file.parent) == before
    later.delete()
    assert every_row(database) == saved


def test_restoring_twice_changes_nothing(location, club, saved, file):
    club.delete()
    restore_pads(location, file)
    restored = club.pad
    assert len(restore_pads(location, file).same) == 1
    assert club.pad == restored


def test_a_newer_pad_stops_the_whole_restore(location, database, club, file, app):
    deleted = Club.start(app)
    back_up(database, file)
    deleted.delete()
    club.play("7")
    before = every_row(database)
    with pytest.raises(NewerPads) as raised:
        restore_pads(location, file)
    assert [newer.id for newer, _ in raised.value.pads] == [club.pad.id]
    assert every_row(database) == before

    restore_pads(location, file, IfNewer.KEEP)
    assert deleted.pad
    assert len(club.rubber().entries) == 1


def test_a_change_under_a_known_write_is_newer_too(location, database, club, file):
    club.tap(write="known", trump=Suit.HEARTS)
    back_up(database, file)
    club.tap(write="known", trump=Suit.CLUBS)
    with pytest.raises(NewerPads):
        restore_pads(location, file)


def test_overwriting_can_be_undone_and_no_revision_repeats(
    clock, location, database, club, saved, file
):
    club.play("7")
    newer, revisions = every_row(database), [club.pad.revision]
    clock.advance(days=-1)

    outcome = restore_pads(location, file, IfNewer.OVERWRITE)
    assert every_row(database) == saved
    revisions.append(club.pad.revision)

    restore_pads(location, outcome.safety_copy)
    assert every_row(database) == newer
    revisions.append(club.pad.revision)
    assert revisions[0] < revisions[1] < revisions[2]


def test_a_restore_that_fails_half_way_changes_nothing(
    location, database, club, file, monkeypatch, app
):
    other = Club.start(app)
    back_up(database, file)
    club.play("7")
    other.play("8")
    before, revisions = every_row(database), iter([1])
    monkeypatch.setattr(restore, "revision_at", lambda _: next(revisions, None) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        restore_pads(location, file, IfNewer.OVERWRITE)
    assert every_row(database) == before


@only_sqlite
@pytest.mark.parametrize("length", [0, 50, 4096, 30_000])
def test_a_backup_that_is_cut_short_is_refused(location, database, saved, file, length):
    os.truncate(file, length)
    with pytest.raises(BadBackup):
        restore_pads(location, file, IfNewer.OVERWRITE)
    assert every_row(database) == saved


@only_sqlite
@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE writes SET at = 'Thursday'",
        "UPDATE changes SET facts = '{'",
        "UPDATE players SET name = CAST(x'ff' AS TEXT)",
        "DELETE FROM players WHERE id = 5",
    ],
)
def test_a_backup_with_a_bad_row_is_refused(location, database, saved, file, harm):
    with outside(file) as connection:
        connection.execute(harm)
    with pytest.raises(BadBackup):
        restore_pads(location, file, IfNewer.OVERWRITE)
    assert every_row(database) == saved


@only_sqlite
def test_a_data_folder_copied_by_hand_serves_as_a_backup(location, database, saved, tmp_path):
    copied = shutil.copytree(location.parent, tmp_path / "copied")
    restore_pads(tmp_path / "new" / "pads", copied / location.name)
    with closing(Database(tmp_path / "new" / "pads")) as restored:
        assert every_row(restored) == saved


@only_sqlite
@pytest.mark.parametrize("table", [None, "changes", "pad_starts"])
def test_a_damaged_file_is_set_aside(location, database, saved, file, table):
    database.close()
    scribble(location, first_page_of(location, table) if table else 0)
    damaged = {location.name: location.read_bytes()}
    outcome = restore_pads(location, file)
    assert files_in(outcome.set_aside) == damaged
    with closing(Database(location)) as restored:
        assert every_row(restored) == saved


@only_sqlite
def test_a_damaged_file_is_not_moved_from_under_a_server(location, database, saved, file):
    database.engine.dispose()
    with outside(location):
        scribble(location, 0)
        damaged = files_in(location.parent)
        with pytest.raises(DamagedFileInUse):
            restore_pads(location, file)
        assert files_in(location.parent) == damaged
