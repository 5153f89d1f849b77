import threading

import pytest

from scorepad.cli import backup_timer
from scorepad.cli.backup_timer import BackupTimer, back_up_if_due
from scorepad.hosting.queries.daily_backups import saved_backups
from scorepad.hosting.queries.restore import restore_pads
from scorepad.pad.db.disk import backups_folder


def test_a_backup_is_made_by_another_process_and_only_once(database, location, club, tmp_path):
    assert [back_up_if_due(database, location, 5) for _ in range(2)] == ["", ""]
    [backup] = saved_backups(location)
    [restored] = restore_pads(tmp_path / "new" / location.name, backup).restored
    assert restored.scoring_key == club.pad.scoring_key


def test_a_failure_is_told_in_words(database, location, club):
    backups_folder(location).write_text("A file in the folder's place")
    assert back_up_if_due(database, location, 5).startswith("Nothing was saved to")


def test_the_timer_tries_again_after_a_failure_and_logs_it(database, location, monkeypatch, caplog):
    tries, tried_again = [], threading.Event()

    def fail(*_):
        tries.append(True)
        if len(tries) > 1:
            tried_again.set()
        return "The disk is nearly full"

    monkeypatch.setattr(backup_timer, "back_up_if_due", fail)
    for pause in ("SECONDS_TO_FIRST", "SECONDS_BETWEEN"):
        monkeypatch.setattr(backup_timer, pause, 0)
    with BackupTimer(database, location, 5) as timer:
        tried_again.wait()
    assert timer.failure == "The disk is nearly full"
    assert "not made. The disk is nearly full" in caplog.text


@pytest.mark.parametrize(("place", "days"), [("postgresql:///scorepad", 5), (None, 0)])
def test_no_timer_runs_for_postgresql_or_for_no_days(database, location, place, days):
    before = set(threading.enumerate())
    with BackupTimer(database, place or location, days):
        assert set(threading.enumerate()) <= before
