"""Every server makes its own backups, on either database."""

import re
import time
from contextlib import closing

import pytest

from scorepad.cli import backup_timer
from scorepad.cli.backup_timer import BackupTimer
from scorepad.hosting.queries.daily_backups import is_due, saved_backups
from scorepad.pad.db import disk
from scorepad.pad.db.database import Database
from tests.support.hosts import hosting, phone_at
from tests.support.laptop import command, delete_pad, start_pad
from tests.support.postgres import DATABASES, only_postgresql


@pytest.fixture
def timers(database, monkeypatch):
    """Those of three workers, which look at once and then all the time."""
    monkeypatch.setattr(backup_timer, "SECONDS_TO_FIRST", 0)
    monkeypatch.setattr(backup_timer, "SECONDS_BETWEEN", 0.05)
    timers = [BackupTimer(database, 5) for _ in range(3)]
    yield timers
    for timer in timers:
        timer.finish()


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


@pytest.mark.parametrize("location", DATABASES, indirect=True)
def test_of_many_workers_one_makes_the_backup(club, database, timers, tmp_path):
    for timer in timers:
        timer.start()
    wait_until(lambda: saved_backups(database.folder))
    for timer in timers:
        timer.finish()
    [backup] = saved_backups(database.folder)
    command(new := tmp_path / "new" / "scorepad.sqlite3", "restore", backup)
    assert club.scoring in command(new, "list")


def test_a_failure_is_told_and_tried_again(club, database, timers, caplog):
    backups = disk.backups_folder(database.folder)
    backups.write_text("A file in the folder's place")
    timers[0].start()
    wait_until(lambda: "The daily backup was not made. Nothing was saved to" in caplog.text)
    assert timers[0].failure.startswith("Nothing was saved to")
    backups.unlink()
    timers[0].finish()
    assert (timers[0].failure, is_due(database, backups)) == ("", False)


def test_no_days_means_no_backup(club, database):
    BackupTimer(database, 0).finish()
    assert not saved_backups(database.folder)


@only_postgresql
def test_a_data_folder_that_cannot_be_made_is_told(location, club, tmp_path, caplog):
    (tmp_path / "file").touch()
    with closing(Database(location, tmp_path / "file" / "data")) as database:
        BackupTimer(database, 5).finish()
    assert "cannot make its data folder" in caplog.text
    assert re.search("The last backup was not made.*file.data", caplog.text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("location", "options"), [("postgresql", ""), ("sqlite", "--preload")], indirect=["location"]
)
def test_gunicorn_keeps_a_deleted_pad_and_makes_a_backup_as_it_stops(
    location, database, options, tmp_path, monkeypatch
):
    monkeypatch.setenv("GUNICORN_CMD_ARGS", options)
    where = {"data": database.folder, "database": location if isinstance(location, str) else ""}
    with hosting("gunicorn", tmp_path, workers=2, **where) as port:
        phone = phone_at(port)
        start_pad(phone)
        delete_pad(phone, start_pad(phone, "Friday club"))
    assert not is_due(database, disk.backups_folder(database.folder))
    assert re.search(r"Friday club.*\n  Deleted", command(location, "list"))
    assert "Traceback" not in (tmp_path / "server.log").read_text()
