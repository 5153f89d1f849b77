"""A deleted pad can be put back for 30 days, or be erased for good."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.laptop import command, deals, delete_pad, laptop, listed_links, start_pad
from tests.support.stored import only_posix

pytestmark = [pytest.mark.slow, only_posix]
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
def host(location):
    with laptop(location) as host:
        yield host


@pytest.fixture
def phone(host):
    return host.phone()


@pytest.fixture
def scoring(phone):
    return start_pad(phone, NAME)


@pytest.fixture
def back_up(location):
    return lambda: command(location, "backup", "--days", 5, location.with_name("backups"))


def copy_of_deleted(location):
    found = re.search(r"Its copy +(.+)", command(location, "list"))
    return found and Path(found[1])


def files_with(folder, text):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if text.encode() in path.read_bytes()]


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


def test_a_server_that_keeps_no_copy_says_so_first(location):
    with laptop(location, "--backup-days", "0") as host:
        phone = host.phone()
        question = phone.open(f"{start_pad(phone)}/delete")
        assert "will keep no copy" in question.text
        assert "has been deleted" in question.press("Delete the pad", sure="yes").text


@pytest.fixture
def copies(clock, location, tmp_path):
    """A deleted pad's copy and the safety copy of a restore, beside another pad."""
    with laptop(location) as host:
        phone = host.phone()
        other = start_pad(phone)
        command(location, "backup", tmp_path / "earlier")
        phone.open(other).press("tricks=9")
        command(location, "restore", tmp_path / "earlier", "--overwrite-newer")
        delete_pad(phone, start_pad(phone, NAME))
    return [*location.parent.glob("backups/deleted/*"), *location.parent.glob("before-restore-*")]


@pytest.mark.parametrize(
    "wrong_days",
    [{}, {0: 365}, {3: 365, 4: 365, 5: 365}, {29: 365}, {0: -20_000}, {9: -20_000}, {9: 40}],
    ids=str,
)
def test_copies_stay_for_30_days_whatever_the_clock_says(clock, copies, back_up, wrong_days):
    for day in range(36):
        clock.advance(days=wrong_days.get(day, 0))
        back_up()
        clock.advance(days=1 - wrong_days.get(day, 0))
        if day == 30:
            assert [path.exists() for path in copies] == [True, True]
    assert [path.exists() for path in copies] == [False, False]


def test_a_clock_that_is_old_at_every_start_removes_nothing_early(clock, copies, back_up):
    today = clock.time
    for day in range(29):
        for clock.time in (today - timedelta(days=900), today + timedelta(days=day)):
            back_up()
    assert [path.exists() for path in copies] == [True, True]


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


def test_other_groups_play_does_not_push_a_deleted_pad_out(
    clock, host, phone, scoring, location, back_up
):
    other = start_pad(phone)
    delete_pad(phone, scoring)
    clock.time = datetime.now(UTC)
    for day in range(7):
        phone.open(f"{other}/settings").press("Save", name=f"Day {day}")
        clock.advance(days=1)
        back_up()
    assert NAME in command(location, "list")
    command(location, "restore", copy_of_deleted(location))
    assert scoring in listed_links(location)


def test_a_weekly_laptop_removes_old_copies_but_not_a_renamed_one(clock, copies, back_up):
    kept = copies[0].rename(copies[0].with_stem(f"{copies[0].stem} keep"))
    for _week in range(7):
        back_up()
        clock.advance(weeks=1)
    assert (kept.exists(), copies[1].exists()) == (True, False)


def test_erasing_leaves_no_trace_and_the_other_pads_in_their_backups(
    host, phone, scoring, location, back_up, tmp_path
):
    other = start_pad(phone)
    back_up()
    earlier = min(location.parent.glob("backups/daily-*"))
    phone.open(scoring).press("tricks=9")
    command(location, "restore", earlier, "--overwrite-newer")
    delete_pad(phone, scoring)
    back_up()
    question = host.page().follow("Erase it for good")
    assert "tick the box first" in question.press("Erase it for good").text
    assert len(files_with(location.parent, NAME)) >= 3

    for _click in range(2):
        assert (
            question.press("Erase it for good", sure="yes").words("h1") == "The pad has been erased"
        )
    for private in (NAME, scoring.removeprefix("/p/")):
        assert files_with(location.parent, private) == []
    assert phone.open(other).press("tricks=9").status == 200
    new = tmp_path / "new" / location.name
    command(new, "restore", earlier)
    assert listed_links(new)[::2] == [other]
    command(location, "backup", "--days", 1, location.with_name("backups"))
    assert len(list(location.parent.glob("backups/daily-*"))) == 2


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
    with laptop(location) as host:
        delete_pad(host.phone(), f"/p/{'s' * 26}")
    command(location, "erase", copy_of_deleted(location), "--yes")
    assert files_with(location.parent, "s" * 26) == []
    [copy] = location.parent.glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as older:
        assert older.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
        assert older.execute("SELECT count(*) FROM pads").fetchall() == [(1,)]
