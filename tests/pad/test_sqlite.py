import os
import shutil
import stat
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import update

from scorepad.pad.db import engines, sqlite, tables
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import WhyUnavailable
from tests.support.driver import Club, serving
from tests.support.postgres import only_sqlite
from tests.support.stored import (
    files_in,
    first_page_of,
    only_posix,
    outside,
    scribble,
    told_unavailable,
    unavailable,
)

pytestmark = only_sqlite


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_every_commit_is_synced(database):
    with database.transaction() as connection:
        settings = ("journal_mode", "synchronous", "foreign_keys", "busy_timeout")
        found = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in settings]
    assert found == ["wal", 2, 1, 30_000]


def test_no_other_process_writes_until_a_commit_and_its_checkpoint_are_over(
    location, database, monkeypatch
):
    """SQLite's own lock is lifted first, so only Scorepad's can keep the other one out."""
    monkeypatch.setattr(engines, "SECONDS_TO_WAIT_FOR_LOCK", 0)
    with closing(Database(location)) as other, database.transaction() as connection:
        connection.exec_driver_sql("COMMIT")
        with unavailable(WhyUnavailable.LOCKED), other.transaction():
            pass


@only_posix
def test_the_folder_and_its_files_are_private(location, club):
    assert mode(location.parent) == 0o700
    assert [mode(path) for path in location.parent.iterdir()] == [0o600] * 4


@only_posix
@pytest.mark.parametrize(("has_other_uses", "expected"), [(False, 0o700), (True, 0o755)])
def test_a_folder_with_other_uses_stays_open(location, has_other_uses, expected):
    Database(location).close()
    location.chmod(0o644)
    location.parent.chmod(0o755)
    if has_other_uses:
        location.with_name("letter.txt").touch()
    Database(location).close()
    assert (mode(location), mode(location.parent)) == (0o600, expected)


@only_posix
@pytest.mark.parametrize("name", ["why?mode=ro", "100%25 %s", "two words", "blåbær #1", "\udce6"])
def test_any_folder_name_works(location, name):
    odd = location.parent / name / location.name
    with serving(odd) as app:
        club = Club.start(app)
    with closing(Database(odd)) as database:
        assert club.stored_in(database).pad
    assert sorted(location.parent.rglob("*")) == [odd.parent, odd, Path(f"{odd}-lock")]


def not_a_database(location):
    location.write_text("Dear Anna, " * 100)


def another_programs(location):
    location.unlink()
    with outside(location) as connection:
        connection.execute("CREATE TABLE recipes (name)")


def another_programs_with_migrations(location):
    another_programs(location)
    with outside(location) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '0001' AS version_num")


def cut_short(location):
    os.truncate(location, 10_000)


def with_a_bad_page(location):
    scribble(location, first_page_of(location, "changes"))


def with_bad_bytes_in_its_list_of_tables(location):
    location.write_bytes(location.read_bytes().replace(b"NOT NULL", b"NOT N\xd2LL"))


def without_a_table(location):
    with outside(location) as connection:
        connection.execute("DROP TABLE writes")


def emptied_beside_its_log(location):
    os.truncate(location, 0)
    sqlite.parts_of(location)[1].write_bytes(b"the last deals")


@pytest.mark.parametrize(
    "harm",
    [
        not_a_database,
        another_programs,
        another_programs_with_migrations,
        cut_short,
        with_a_bad_page,
        with_bad_bytes_in_its_list_of_tables,
        without_a_table,
        emptied_beside_its_log,
    ],
)
def test_a_damaged_or_foreign_file_is_refused_untouched(location, database, club, harm, caplog):
    club.play("9 8")
    database.close()
    harm(location)
    before = files_in(location.parent)
    with unavailable(WhyUnavailable.DAMAGED):
        Database(location)
    assert files_in(location.parent) == before
    assert str(location) in caplog.text


def test_after_damage_is_met_nothing_more_is_written(location, database, club, app):
    other = Club.start(app)
    club.play("9 8")
    database.engine.dispose()
    whole = location.read_bytes()
    scribble(location, first_page_of(location, "changes"))
    damaged = location.read_bytes()
    with unavailable(WhyUnavailable.DAMAGED):
        club.rubber()
    with told_unavailable(WhyUnavailable.DAMAGED):
        Club.start(app)
    database.engine.dispose()
    assert location.read_bytes() == damaged

    location.write_bytes(whole)
    assert len(other.play("7").entries) == 1


@only_posix
def test_no_deal_is_confirmed_into_a_deleted_file(location, club, app):
    shutil.rmtree(location.parent)
    with told_unavailable(WhyUnavailable.UNREACHABLE):
        Club.start(app)
    with unavailable(WhyUnavailable.UNREACHABLE):
        club.play("9")
    assert not location.exists()


@only_posix
def test_a_tap_reaches_the_file_that_was_put_back_in_place(location, database, club):
    club.rubber()
    database.engine.dispose()
    kept = location.read_bytes()
    club.play("7")
    for part in sqlite.parts_of(location):
        part.unlink()
    location.write_bytes(kept)
    with told_unavailable(WhyUnavailable.UNREACHABLE):
        club.add_player("Eli")
    assert len(club.play("9").entries) == 1


def test_a_query_that_fails_half_way_does_not_keep_taps_out(location, club):
    with outside(location) as connection:
        connection.execute("UPDATE players SET spellings = CAST(x'ff' AS TEXT) WHERE id = 2")
        with unavailable(WhyUnavailable.DAMAGED) as _kept_alive:
            club.players()
        connection.execute("UPDATE players SET spellings = ''")
    assert len(club.play("9").entries) == 1


def test_a_missing_column_is_damage_and_not_an_empty_journal(location, club):
    with outside(location) as connection:
        connection.execute("ALTER TABLE rubbers DROP COLUMN journal")
    with unavailable(WhyUnavailable.DAMAGED):
        club.rubber()


def test_a_file_in_place_of_the_folder_is_unwritable(location):
    location.parent.write_text("in the way")
    with unavailable(WhyUnavailable.UNWRITABLE):
        Database(location)


@pytest.mark.parametrize(
    ("pragma", "fault"),
    [("query_only = ON", WhyUnavailable.UNWRITABLE), ("max_page_count = 1", WhyUnavailable.FULL)],
)
def test_a_file_that_takes_no_more_says_why(database, club, pragma, fault):
    database.engine.dispose()
    with database.reading() as connection:
        connection.exec_driver_sql(f"PRAGMA {pragma}")
    with unavailable(fault), database.transaction() as connection:
        connection.execute(update(tables.pads).values(name="long " * 10_000))
    assert club.pad.name == "Thursday whist"
