"""A private PostgreSQL cluster on the loopback address, one for each test process."""

import atexit
import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from tests.support.server import free_port

try:
    import psycopg
except ImportError:
    psycopg = None


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    if initdb and psycopg:
        return Path(initdb).resolve().parent
    hint = "PostgreSQL is missing: apt-get install postgresql && pip install '.[postgres]'"
    return pytest.fail(hint) if os.environ.get("CI") else pytest.skip(hint)


class Cluster:
    def __init__(self):
        self.programs = _programs()
        self.port, self.password = free_port(), secrets.token_hex(8)
        # Not under pytest's own folder, which the postgres user cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="scorepad-postgres-"))
        (self.folder / "password").write_text(self.password)
        self.user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
            shutil.chown(self.folder / "password", self.user)
        login = ["--username=scorepad", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write("unix_socket_directories = ''\nfsync = off\n")

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata=data", *arguments]
        run = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True)
        assert run.returncode == 0, run.stderr.decode()

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        """Without a checkpoint, as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgresql://scorepad:{self.password}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def empty_database(self, options=""):
        """The URL of a new database, which is dropped afterwards."""
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def cluster():
    started = Cluster()
    started.start()
    atexit.register(started.remove)
    # Its databases' data folders go with it, and stay out of the user's own.
    os.environ["XDG_DATA_HOME"] = str(started.folder)
    return started


DATABASES = ["sqlite", "postgresql"]
only_sqlite = pytest.mark.parametrize("location", ["sqlite"], indirect=True)
only_postgresql = pytest.mark.parametrize("location", ["postgresql"], indirect=True)
