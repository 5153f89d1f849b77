"""A deleted pad can be put back for 30 days, or be erased for good."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from scorepad.hosting.queries import deleted_pads
from scorepad.hosting.queries.safety_copies import remove_old_copies
from scorepad.pad.logic.errors import Refused
from tests.support.laptop import (
    HostsPages,
    command,
    daily_backup,
    deals,
    delete_pad,
    listed_links,
    start_pad,
)
from tests.support.postgres import DATABASES, only_postgresql
from tests.support.stored import outside

both_databases = pytest.mark.parametrize("location", DATABASES, indirect=True)
NAME = "Secret society"
SAMPLES = Path(__file__).parents[1] / "pad" / "samples"
A_SECOND_PAD = "".join(
    f"CREATE TEMP TABLE twin AS SELECT * FROM {table}; UPDATE twin SET {changes};"
    f"INSERT INTO {table} SELECT * FROM twin; DROP TABLE twin;"
    for table, changes in {
        "pads": f"id = id / 2, scoring_key = '{'s' * 26}', viewing_key = '{'v' * 26}'",
        "players": "pad_id = pad_id / 2",
        "rubbers": "pad_id = pad_id / 2",
    }.items()
)


@pytest.fixture
def host(prepared):
    with closing(HostsPages(prepared)) as host:
        yield host


@pytest.fixture
def phone(host):
    return host.phone()


@pytest.fixture
def scoring(phone):
    return start_pad(phone, NAME)


@pytest.fixture
def back_up(location):
    return lambda: daily_backup(location)


def copy_of_deleted(location):
    found = re.search(r"Its copy +(.+)", command(location, "list"))
    return found and Path(found[1])


def files_with(folder, text):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if text.encode() in path.read_bytes()]


@both_databases
def test_a_deleted_pad_is_put_back_by_name_with_every_deal(host, phone, scoring, back_up):
    back_up()
    phone.open(scoring).press("tricks=9")
    assert "For 30 days" in phone.open(f"{scoring}/delete").text
    delete_pad(phone, scoring)
    assert NAME in host.page().words("#deleted")
    assert "choose it under Deleted pads" in host.page().follow("Daily backup").text
    page = host.page().follow("Put the pad back").press("Put back the backup")
    assert deals(phone, scoring) == 1
    assert "1 pad has been put back" in page.text
    assert "Make new links" not in page.text
    assert not page.words("#deleted")


def test_a_pad_is_not_deleted_if_its_copy_fails(phone, location, scoring):
    location.with_name("backups").write_text("A file in the folder's place")
    refused = delete_pad(phone, scoring).press("Delete the pad", sure="yes")
    assert "no copy could be kept. Scorepad cannot write" in refused.words("[role=alert]")
    assert phone.open(scoring).status == 200


def test_a_pad_is_not_deleted_if_a_deal_arrives_after_its_copy(database, club):
    as_copied = club.pad
    deleted_pads.keep_before_deleting(database, as_copied)
    club.play("9")
    with pytest.raises(Refused):
        deleted_pads.delete_pad(database, as_copied)
    assert len(club.rubber().entries) == 1


def test_a_server_that_keeps_no_backups_says_so_first(other_phone, club, location):
    question = other_phone.open(f"{club.scoring}/delete")
    assert "will keep no copy" in question.text
    assert "has been deleted" in question.press("Delete the pad", sure="yes").text
    assert not copy_of_deleted(location)


@pytest.fixture
def copies(clock, tmp_path):
    """Only their names count."""
    names = ("backups/deleted/deleted-2025-04-03-190000-pad7", "before-restore-2025-04-03-190000")
    files = [tmp_path / f"{name}.sqlite3" for name in names]
    files[0].parent.mkdir(parents=True)
    for file in files:
        file.touch()
    return files


@pytest.mark.parametrize(
    "wrong_days",
    [{}, {0: 365}, {3: 365, 4: 365, 5: 365}, {29: 365}, {0: -20_000}, {9: -20_000}, {9: 40}],
    ids=str,
)
def test_copies_stay_for_30_days_whatever_the_clock_says(clock, copies, tmp_path, wrong_days):
    for day in range(36):
        clock.advance(days=wrong_days.get(day, 0))
        remove_old_copies(tmp_path)
        clock.advance(days=1 - wrong_days.get(day, 0))
        if day == 30:
            assert [path.exists() for path in copies] == [True, True]
    assert [path.exists() for path in copies] == [False, False]


def test_a_clock_that_is_old_at_every_start_removes_nothing_early(clock, copies, tmp_path):
    today = clock.time
    for day in range(29):
        for clock.time in (today - timedelta(days=900), today + timedelta(days=day)):
            remove_old_copies(tmp_path)
    assert [path.exists() for path in copies] == [True, True]


@both_databases
def test_a_pad_that_was_deleted_twice_is_listed_once_with_all_its_deals(
    host, phone, scoring, location
):
    delete_pad(phone, scoring)
    command(location, "restore", copy_of_deleted(location))
    phone.open(scoring).press("tricks=9")
    delete_pad(phone, scoring)
    assert command(location, "list").count(NAME) == 1
    host.page().follow("Put the pad back").press("Put")
    assert deals(phone, scoring) == 1


def test_a_deleted_pad_outlasts_the_daily_backups_but_not_for_ever(clock, phone, scoring, location):
    other = start_pad(phone)
    delete_pad(phone, scoring)
    for week in range(7):
        assert NAME in command(location, "list")
        phone.open(f"{other}/settings").press("Save", name=f"Week {week}")
        daily_backup(location, days=1)
        clock.advance(weeks=1)
    assert NAME not in command(location, "list")


def test_a_weekly_laptop_removes_old_copies_but_not_a_renamed_one(clock, copies, tmp_path):
    kept = copies[0].rename(copies[0].with_stem(f"{copies[0].stem} keep"))
    for _week in range(7):
        remove_old_copies(tmp_path)
        clock.advance(weeks=1)
    assert (kept.exists(), copies[1].exists()) == (True, False)


@both_databases
def test_erasing_leaves_no_trace_and_the_other_pads_in_their_backups(
    host, phone, scoring, location, back_up, tmp_path
):
    other = start_pad(phone)
    back_up()
    earlier = min(host.folder.glob("backups/daily-*"))
    phone.open(scoring).press("tricks=9")
    command(location, "restore", earlier, "--overwrite-newer")
    delete_pad(phone, scoring)
    back_up()
    question = host.page().follow("Erase it for good")
    assert "tick the box first" in question.press("Erase it for good").text
    assert len(files_with(host.folder, NAME)) >= 3

    for _click in range(2):
        assert (
            question.press("Erase it for good", sure="yes").words("h1") == "The pad has been erased"
        )
    for private in (NAME, scoring.removeprefix("/p/")):
        assert files_with(host.folder, private) == []
    assert phone.open(other).press("tricks=9").status == 200
    new = tmp_path / "new" / "scorepad.sqlite3"
    command(new, "restore", earlier)
    assert listed_links(new)[::2] == [other]
    daily_backup(location, days=1)
    assert len(list(host.folder.glob("backups/daily-*"))) == 2


@only_postgresql
def test_erasing_leaves_no_dead_row_in_postgresqls_files(phone, scoring, location):
    def is_in_the_file():
        with outside(location) as connection:
            connection.execute("CHECKPOINT")
            read = "SELECT pg_read_binary_file(pg_relation_filepath('pads'))"
            return NAME.encode() in connection.execute(read).fetchone()[0]

    delete_pad(phone, scoring)
    assert is_in_the_file()
    assert "erased from the database" in command(
        location, "erase", copy_of_deleted(location), "--yes"
    )
    assert not is_in_the_file()


def test_erasing_names_the_hosts_own_files_that_hold_the_pad(phone, scoring, location):
    own = location.with_name("backups") / "christmas.sqlite3"
    own.parent.mkdir(exist_ok=True)
    command(location, "backup", own)
    before = own.read_bytes()
    delete_pad(phone, scoring)
    command(location, "backup", own.with_name("easter.sqlite3"))
    copy = copy_of_deleted(location)
    command(location, "erase", copy, typed="n\n", status=1)
    assert copy.exists()
    said = command(location, "erase", copy, typed="y\n")
    assert re.findall(r"\w+\.sqlite3", said) == [own.name]
    assert files_with(location.parent, NAME) == [own]
    assert own.read_bytes() == before


def test_a_pad_that_has_been_put_back_cannot_be_erased(host, phone, scoring, location):
    delete_pad(phone, scoring)
    copy, old_page = copy_of_deleted(location), host.page().follow("Erase it for good")
    command(location, "restore", copy)
    assert old_page.press("Erase it for good", sure="yes").status == 404
    assert "no deleted pad's copy" in command(location, "erase", copy, "--yes", status=1)
    assert copy.exists()


def test_the_copy_from_before_an_upgrade_loses_the_pad_and_stays_the_older_releases(location):
    location.parent.mkdir()
    shutil.copy(SAMPLES / "0001.sqlite3", location)
    with closing(sqlite3.connect(location)) as older:
        older.executescript(A_SECOND_PAD)
    with closing(HostsPages(location)) as host:
        delete_pad(host.phone(), f"/p/{'s' * 26}")
    command(location, "erase", copy_of_deleted(location), "--yes")
    assert files_with(location.parent, "s" * 26) == []
    [copy] = location.parent.glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as older:
        assert older.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
        assert older.execute("SELECT count(*) FROM pads").fetchall() == [(1,)]
