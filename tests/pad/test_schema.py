import errno
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from scorepad.hosting.queries.backup import back_up
from scorepad.hosting.queries.restore import restore_pads
from scorepad.pad.db import disk, schema
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import WhyUnavailable
from scorepad.pad.db.tables import metadata
from tests.support.postgres import only_postgresql, only_sqlite
from tests.support.stored import every_row, files_in, outside, unavailable

# It makes anew a table that others refer to, and counts how often it has run.
FURTHER_MIGRATION = f"""
import os

import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{schema.VERSIONS[-1]}"


def upgrade():
    with op.batch_alter_table("players") as players:
        players.add_column(sa.Column("nickname", sa.Text))
        players.alter_column("waiting", nullable=True)
    op.execute("UPDATE pads SET name = name || '+'")
    if os.environ.get("MIGRATION_ENDS") == "in an error":
        raise ZeroDivisionError
    if statement := os.environ.get("MIGRATION_RUNS"):
        op.execute(statement)
    if os.environ.get("MIGRATION_ENDS") == "in a power cut":
        os._exit(9)
"""

# It loads everything first, so that all processes set off together when their input closes.
OPEN_AS_NEXT_RELEASE = """
import sys
from pathlib import Path

import alembic.command
import scorepad.app
from scorepad.pad.db import schema
from scorepad.pad.db.database import Database

location, migrations = sys.argv[1:]
schema.MIGRATIONS, schema.VERSIONS = Path(migrations), (*schema.VERSIONS, "next")
print("ready", flush=True)
sys.stdin.read()
print(Database(location if "://" in location else Path(location)).secret_key())
"""


@pytest.fixture
def migrations(tmp_path):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "100% new")
    (folder / "versions" / "next.py").write_text(FURTHER_MIGRATION)
    return folder


@pytest.fixture
def next_release(monkeypatch, migrations):
    def install():
        monkeypatch.setattr(schema, "MIGRATIONS", migrations)
        monkeypatch.setattr(schema, "VERSIONS", (*schema.VERSIONS, "next"))

    return install


def open_at_once(location, migrations, processes, **variables):
    """Each process's exit code, and the secret that it found."""
    command = [sys.executable, "-c", OPEN_AS_NEXT_RELEASE, str(location), str(migrations)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    started = [
        subprocess.Popen(command, env=os.environ | variables, **pipes) for _ in range(processes)
    ]
    for process in started:
        assert process.stdout.readline() == "ready\n"
    for process in started:
        process.stdin.close()
    return [(process.wait(), process.stdout.read()) for process in started]


def stored(location, query):
    with outside(location) as connection:
        return connection.execute(query).fetchall()


def test_the_known_versions_are_alembics():
    found = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert tuple(script.revision for script in found)[::-1] == schema.VERSIONS


def test_the_migrations_give_exactly_the_tables(database):
    with database.reading() as connection:
        options = {"compare_type": True, "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
        # Alembic does not compare primary keys.
        for name, table in metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_processes_that_start_together_make_one_database(location, migrations):
    results = open_at_once(location, migrations, 2)
    [(secret,)] = stored(location, "SELECT value FROM server_values")
    assert results == [(0, f"{secret}\n")] * 2


def test_processes_that_start_together_upgrade_once(location, migrations, club):
    before = club.play("9+ns3 8")
    assert [code for code, _ in open_at_once(location, migrations, 2)] == [0] * 2
    assert stored(location, "SELECT name FROM pads") == [("Thursday whist+",)]
    assert club.rubber() == before


@pytest.mark.parametrize(("end", "code"), [("in an error", 1), ("in a power cut", 9)])
def test_a_migration_is_all_or_nothing(location, migrations, database, club, end, code):
    before = every_row(database)
    assert open_at_once(location, migrations, 1, MIGRATION_ENDS=end) == [(code, "")]
    with closing(Database(location)) as again, again.reading() as connection:
        assert every_row(again) == before
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_pads_are_copied_before_a_migration(
    location, database, club, next_release, monkeypatch
):
    club.play("9+ns3 8")
    before = every_row(database)
    next_release()
    for _ in range(2):
        with closing(Database(location)) as upgraded, upgraded.reading() as connection:
            if upgraded.engine.name == "sqlite":
                assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar()
    monkeypatch.undo()

    [copy] = database.folder.glob("before-upgrade-*")
    with closing(Database(copy)) as old:
        assert every_row(old) == before != every_row(database)


def test_nothing_is_upgraded_without_its_copy(
    location, database, club, next_release, monkeypatch, caplog
):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    before = every_row(database)
    next_release()
    monkeypatch.setattr(disk, "publish", refuse)
    with unavailable(WhyUnavailable.UNWRITABLE):
        Database(location)
    assert "not upgraded, since no copy could be made first" in caplog.text
    assert every_row(database) == before


def test_an_upgrade_that_meets_damage_says_so_and_leaves_no_copy(location, club, next_release):
    club.play("9")
    with outside(location) as connection:
        connection.execute("UPDATE changes SET facts = '{'")
    next_release()
    with unavailable(WhyUnavailable.DAMAGED):
        Database(location)
    assert list(club.database.folder.glob("before-upgrade-*")) == []


def test_an_upgrade_that_the_database_refuses_leaves_no_copy(
    location, club, next_release, monkeypatch
):
    monkeypatch.setenv("MIGRATION_RUNS", "SELECT * FROM missing")
    next_release()
    with unavailable(WhyUnavailable.DAMAGED):
        Database(location)
    assert list(club.database.folder.glob("before-upgrade-*")) == []


@only_postgresql
def test_an_upgrade_that_loses_its_connection_keeps_its_copy(
    location, club, next_release, monkeypatch
):
    monkeypatch.setenv("MIGRATION_RUNS", "SELECT pg_terminate_backend(pg_backend_pid())")
    next_release()
    with unavailable(WhyUnavailable.UNREACHABLE):
        Database(location)
    assert len(list(club.database.folder.glob("before-upgrade-*"))) == 1


@only_sqlite
@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="needs root")
def test_root_leaves_the_lock_to_the_folders_owner(location):
    location.parent.mkdir()
    os.chown(location.parent, 8052, 8052)
    Database(location).close()
    assert location.with_name(f"{location.name}-lock").stat().st_uid == 8052


def test_an_older_releases_backup_is_restored(location, database, club, next_release, tmp_path):
    rubber = club.play("9+ns3 8")
    back_up(database, tmp_path / "old.backup")
    next_release()
    restore_pads(tmp_path / "new" / "pads", tmp_path / "old.backup")
    assert stored(tmp_path / "new" / "pads", "SELECT name FROM pads") == [("Thursday whist+",)]
    with closing(Database(tmp_path / "new" / "pads")) as restored:
        assert club.stored_in(restored).rubber() == rubber


def test_a_newer_releases_database_is_refused(location, migrations, database, club):
    open_at_once(location, migrations, 1)
    before = every_row(database)
    with unavailable(WhyUnavailable.NEWER_RELEASE):
        Database(location)
    assert every_row(database) == before


@only_sqlite
@pytest.mark.parametrize("was_killed", [False, True])
def test_a_newer_releases_file_is_untouched(location, database, club, tmp_path, was_killed):
    with outside(location) as connection:
        connection.execute("UPDATE alembic_version SET version_num = 'next'")
    if not was_killed:
        database.close()
    folder = shutil.copytree(location.parent, tmp_path / "copy")
    # The log's index holds no data, and every reader writes to it.
    index = {f"{location.name}-shm": None} if was_killed else {}
    before = files_in(folder) | index
    with unavailable(WhyUnavailable.NEWER_RELEASE):
        Database(folder / location.name)
    assert files_in(folder) | index == before
