import gc
import os
import shutil
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from scorepad.pad import clock as real_clock
from scorepad.pad.db.database import Database
from tests.support.caches import share_what_is_compiled
from tests.support.driver import Club, serving
from tests.support.memory import THURSDAY
from tests.support.phone import Phone
from tests.support.postgres import cluster

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    share_what_is_compiled()
    # Without cached bytecode, every server that a test starts would compile all of Scorepad.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "TMPDIR" not in os.environ and _has_room(memory := "/dev/shm"):
        os.environ["TMPDIR"] = tempfile.tempdir = memory


def _has_room(folder):
    """Whether the tests' files and programs can go there. On a disk, each commit would wait."""
    if not os.access(folder, os.W_OK):
        return False
    found = os.statvfs(folder)
    return found.f_bavail * found.f_frsize > 2e9 and not found.f_flag & os.ST_NOEXEC


def pytest_collection_finish():
    """Spare the garbage collector from going through all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@cache
def _as_migrated():
    """The option that makes a new PostgreSQL database a copy of one that has the tables."""
    cluster().execute("CREATE DATABASE migrated")
    Database(cluster().url("migrated")).close()
    return "TEMPLATE migrated"


@pytest.fixture
def location(request, tmp_path):
    """Where the pads are stored: a SQLite file, unless the test's parameter says "postgresql"."""
    if getattr(request, "param", None) == "postgresql":
        is_to_be_migrated = "prepared" in request.fixturenames
        with cluster().empty_database(_as_migrated() if is_to_be_migrated else "") as url:
            yield url
    else:
        yield tmp_path / "data" / "scorepad.sqlite3"


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database, which is quicker to copy than to make."""
    path = tmp_path_factory.mktemp("migrated") / "scorepad.sqlite3"
    Database(path).close()
    return path


@pytest.fixture
def prepared(location, migrated):
    """The location, with a migrated database already there if that saves time."""
    if isinstance(location, Path) and not location.parent.exists():
        location.parent.mkdir(0o700)
        shutil.copy(migrated, location)
    return location


@pytest.fixture
def database(prepared):
    with closing(Database(prepared)) as database:
        yield database


@pytest.fixture
def app(prepared):
    with serving(prepared) as app:
        yield app


@pytest.fixture
def club(app):
    """A started pad, with the driver that sets it up."""
    return Club.start(app, name="Thursday whist", time_zone="Europe/Oslo")


@pytest.fixture
def pad(club):
    """The club's pad as it was when the test began."""
    return club.pad


@pytest.fixture
def scoring(club):
    return club.scoring


@pytest.fixture
def viewing(club):
    return club.viewing


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def other_phone(app):
    return Phone(app)


class Clock:
    def __init__(self):
        self.time = THURSDAY

    def advance(self, **by):
        self.time += timedelta(**by)


@pytest.fixture
def clock(monkeypatch):
    """Time stands at a Thursday evening until a test moves it. Ask for it before `club`."""
    clock = Clock()
    monkeypatch.setattr(real_clock, "now", lambda: clock.time)
    return clock
