import pytest
from click.testing import CliRunner

from scorepad.cli import main
from scorepad.pad.db import sqlite
from tests.support.stored import outside, scribble


@pytest.fixture
def run(location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words, data=location.parent):
        return CliRunner().invoke(main, [*words.split(), "--data", data], catch_exceptions=False)

    return run


def refusal(result):
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


def test_a_backup_is_restored_to_a_new_folder(run, club, tmp_path):
    assert run("backup whist").output == f"Saved 1 pad to {tmp_path / 'whist'}\n"
    assert run("restore whist", data="new").output.startswith("Restored 1 pad to ")
    assert club.pad.scoring_key in run("list", data="new").output


def test_a_backup_goes_to_the_home_folder_where_no_shell_expands_it(
    run, club, tmp_path, monkeypatch
):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "data"))
    assert run("backup ~/whist").output == f"Saved 1 pad to {tmp_path / 'data' / 'whist'}\n"


def test_a_folder_of_backups_gets_one_only_when_there_is_news(run, club, tmp_path):
    saved = run("backup --days 3 stick").output
    [file] = (tmp_path / "stick").glob("*.sqlite3")
    assert saved == f"Saved 1 pad to {file}\n"
    assert "nothing new" in run("backup --days 3 stick").output


def test_newer_pads_are_named_and_need_a_flag(run, club):
    run("backup whist")
    club.play("9")
    stopped = run("restore whist")
    assert stopped.exit_code == 1
    assert "Thursday whist (Anna, Bo, Calle, David)" in stopped.output
    assert club.pad.scoring_key not in stopped.output
    assert "Newer, and kept:\n  Thursday whist" in run("restore whist --keep-newer").output
    assert club.rubber().entries

    overwritten = run("restore whist --overwrite-newer").output
    assert not club.rubber().entries
    run(f"restore {overwritten.split()[-1]}")
    assert club.rubber().entries


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("backup letter", "letter is there already"),
        ("backup data", "data is a folder"),
        ("backup missing/whist", "whist: No such file"),
        ("restore missing", "missing: No such file"),
        ("restore data", "Nothing was restored from"),
        ("restore letter", "letter is damaged, or is not a Scorepad backup"),
        ("restore letter --keep-newer --overwrite-newer", "Choose one"),
    ],
)
def test_a_wrong_file_gets_one_line(run, club, tmp_path, caplog, words, cause):
    (tmp_path / "letter").write_text("Dear Anna")
    assert cause in refusal(run(words))
    assert (tmp_path / "letter").read_text() == "Dear Anna"
    assert not caplog.records


def test_a_pads_export_is_no_backup_and_the_way_on_is_named(run, phone, scoring, tmp_path):
    (tmp_path / "pad.json").write_bytes(phone.client.get(f"{scoring}/pad.json").data)
    assert 'choose "Start from a file"' in refusal(run("restore pad.json"))


def test_a_full_memory_stick_is_named_and_not_the_database(run, club, tmp_path, monkeypatch):
    def on_a_small_disk(path, *mode):
        connection = connect(path, *mode)
        if tmp_path / "stick" in path.parents:
            connection.execute("PRAGMA max_page_count = 3")
        return connection

    connect = sqlite.connect
    monkeypatch.setattr(sqlite, "connect", on_a_small_disk)
    (tmp_path / "stick").mkdir()
    assert "whist: No space left on device" in refusal(run("backup stick/whist"))
    assert not list((tmp_path / "stick").iterdir())


def test_a_mistyped_folder_is_not_backed_up(run, tmp_path):
    assert "There are no pads in" in refusal(run("backup whist", data="dtaa"))
    assert not list(tmp_path.iterdir())


def test_a_newer_releases_backup_is_refused(run, club, tmp_path):
    run("backup whist")
    with outside(tmp_path / "whist") as connection:
        connection.execute("UPDATE alembic_version SET version_num = 'next'")
    assert "Upgrade Scorepad" in refusal(run("restore whist"))


def test_the_way_back_from_a_damaged_file(run, location, database, club):
    run("backup whist")
    database.close()
    club.close()
    scribble(location, 0)
    assert "Restore a backup" in refusal(run("backup later"))
    assert "The damaged database has been moved to" in run("restore whist").output
    assert club.pad.scoring_key in run("list").output


def test_a_backup_in_the_folder_that_an_upgrade_replaces_is_warned_of(
    run, club, tmp_path, monkeypatch
):
    monkeypatch.setattr("scorepad.cli.backup._OWN_FOLDER", tmp_path)
    assert "which an upgrade replaces" in run("backup whist").output
