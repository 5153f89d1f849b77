import os
import shutil

import pytest

from scorepad.hosting.queries import daily_backups
from scorepad.hosting.queries.daily_backups import add_backup, is_due
from scorepad.hosting.queries.deleted_pads import keep_before_deleting
from scorepad.hosting.queries.restore import IfNewer, restore_pads
from scorepad.pad.db import disk
from tests.support.driver import Club
from tests.support.laptop import daily_backup
from tests.support.postgres import DATABASES


@pytest.fixture
def folder(database):
    return disk.backups_folder(database.folder)


@pytest.fixture
def back_up(clock, database, club, folder):
    def back_up(days=2, **later):
        clock.advance(**later)
        return add_backup(database, folder, days)[0]

    return back_up


def files(folder):
    return set(folder.glob("*.sqlite3"))


def test_none_is_due_while_there_are_no_pads(database, folder):
    assert not is_due(database, folder)


@pytest.mark.parametrize(
    "change",
    [lambda club: club.play("9"), Club.replace_viewing_link, Club.another, Club.delete],
)
def test_one_is_due_after_a_change_and_not_after_idle_weeks(
    clock, back_up, database, club, folder, change, app
):
    Club.start(app)
    back_up()
    clock.advance(days=70)
    assert not is_due(database, folder)
    change(club)
    assert is_due(database, folder)


def test_one_is_due_again_if_the_latest_is_removed(back_up, database, folder):
    back_up().unlink()
    assert is_due(database, folder)


def test_the_first_and_the_latest_of_the_last_days_of_play_are_kept(back_up, folder):
    evenings = [
        [back_up(days=2, weeks=5), back_up(minutes=1), back_up(minutes=1)] for _ in range(3)
    ]
    assert files(folder) == {evening[which] for evening in evenings[1:] for which in (0, -1)}


def test_the_newest_is_kept_when_the_clock_has_gone_back(back_up, folder):
    back_up(days=1)
    newest = back_up(days=1, weeks=-900)
    assert files(folder) == {newest}


def test_a_pad_deleted_tonight_comes_back(back_up, club, location, app):
    Club.start(app)
    club.play("9")
    first = back_up()
    club.delete()
    back_up(minutes=1)
    back_up(minutes=1)
    restore_pads(location, first, IfNewer.KEEP)
    assert club.rubber().entries


def test_no_file_that_someone_else_made_is_removed(back_up, folder):
    replaced, renamed = back_up(), back_up(minutes=1)
    theirs = {replaced, folder / "mine.sqlite3", folder / "daily-2001-01-01-000000.sqlite3"}
    for path in theirs:
        shutil.copyfile(renamed, path)
    theirs.add(renamed.rename(folder / "daily-keep.sqlite3"))
    back_up(days=1, weeks=1)
    latest = back_up(days=1, weeks=1)
    assert files(folder) == {*theirs, latest}


@pytest.mark.parametrize("text", ["", "[1]", '{"a": 1}', '[{"name": "../x"}]'])
def test_a_spoilt_ledger_costs_no_backup(back_up, folder, text):
    earlier = back_up()
    (folder / daily_backups._LEDGER).write_text(text)
    latest = back_up(days=1, weeks=1)
    assert files(folder) == {earlier, latest}


@pytest.mark.parametrize("location", DATABASES, indirect=True)
def test_a_backup_leaves_room_for_the_deals(back_up, folder, monkeypatch):
    earlier, usage = back_up(), shutil.disk_usage(folder)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1_000_000))
    with pytest.raises(OSError, match="nearly full"):
        back_up(days=1, weeks=1)
    assert files(folder) == {earlier}


def test_the_first_backup_leaves_that_room_too(back_up, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=daily_backups._SPARE_BYTES + 1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(OSError, match="nearly full"):
        back_up()


@pytest.mark.parametrize("place", [".", "backups", "backups/deleted"])
def test_a_draft_from_a_computer_switched_off_is_cleared_but_not_one_in_hand(
    clock, club, location, place
):
    old, fresh = (location.parent / place / f".scorepad-unfinished-{name}" for name in "ab")
    for draft, time in ((old, 0), (fresh, clock.time.timestamp())):
        draft.mkdir(parents=True)
        os.utime(draft, (time, time))
    daily_backup(location)
    assert (old.exists(), fresh.exists()) == (False, True)


def test_two_pads_that_are_deleted_at_once_both_get_a_copy(
    clock, database, club, folder, monkeypatch, app
):
    other, publish = club.another().pad, disk.publish

    def overtaken(draft, path):
        monkeypatch.setattr(disk, "publish", publish)
        keep_before_deleting(database, other)
        publish(draft, path)

    monkeypatch.setattr(disk, "publish", overtaken)
    keep_before_deleting(database, club.pad)
    assert len(files(folder / "deleted")) == 2


def test_a_second_tap_on_delete_leaves_no_empty_copy(database, club, folder):
    pad = club.pad
    club.delete()
    keep_before_deleting(database, pad)
    assert not files(folder / "deleted")
