"""`scorepad --open`, with a browser that only says which address it was given."""

import os
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import click
import pytest

from scorepad.cli.double_click import listen_on_a_free_port
from scorepad.cli.serve import serve
from scorepad.hosting.queries.daily_backups import add_backup
from scorepad.pad.db.disk import backups_folder
from tests.support.hosts import SCOREPAD, hosting, phone_at, variables
from tests.support.stored import only_posix, scribble

pytestmark = [pytest.mark.slow, only_posix]


@pytest.fixture
def settings(prepared):
    browser = shlex.join([sys.executable, "-c", "import sys; print('Opened', sys.argv[1])", "%s"])
    return variables(host="127.0.0.1", port=0, data=prepared.parent) | {"BROWSER": browser}


@pytest.fixture
def double_click(settings):
    @contextmanager
    def started(*arguments, **popen):
        """Yields the address that the browser was given, and what was said before that."""
        command = [*SCOREPAD, "--open", *arguments]
        with subprocess.Popen(
            command, env=settings, stdout=subprocess.PIPE, encoding="utf-8", **popen
        ) as process:
            try:
                said = ""
                while not (line := process.stdout.readline()).startswith("Opened"):
                    assert line, said
                    said += line
                yield urlsplit(line.split()[1]), said
            finally:
                process.terminate()

    return started


def test_each_double_click_opens_the_pads_and_no_log_gets_the_secret(double_click, location, club):
    with double_click() as (url, said), double_click() as (second, said_second):
        page = phone_at(url.port).open(url.path)
    assert club.pad.name in page.text
    assert str(backups_folder(location.parent)) in page.text
    assert str(backups_folder(location.parent)) in said
    assert url.path.removeprefix("/host/") not in said
    assert (location.parent / "server.json").stat().st_mode & 0o077 == 0
    assert (second, "already running" in said_second) == (url, True)


def test_a_server_that_was_started_otherwise_has_no_such_page(double_click, location, tmp_path):
    with hosting("waitress", tmp_path, data=location.parent) as port:
        assert phone_at(port).open("/host/a").words("h1") == "Not found"
        with double_click() as (url, _):
            assert url.geturl() == f"http://127.0.0.1:{port}"


def test_behind_a_proxy_there_is_no_such_page(double_click):
    with double_click("--trusted-proxy", "127.0.0.1") as (url, _):
        assert url.path == ""


def test_the_last_port_is_kept_and_gives_way_only_while_it_is_taken(double_click, settings, club):
    with double_click() as (first, _):
        phone_at(first.port).open(first.path)
    club.another()
    del settings["SCOREPAD_PORT"]
    with double_click() as (second, _):
        page = phone_at(second.port).open(second.path)
        earlier = phone_at(second.port).open(first.path)
    assert (earlier.status, earlier.words("h1")) == (404, "This page is from an earlier start")
    assert (second.port, page.words("#change")) == (first.port, "")
    assert page.words(".code .address").endswith(club.scoring)
    with socket.create_server(("127.0.0.1", first.port)), double_click() as (third, _):
        told = phone_at(third.port).open(third.path).words("#change")
    assert f"It was http://{first.netloc}, and is now http://{third.netloc}." in told


def test_a_port_that_was_asked_for_does_not_give_way():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with (
            serve.make_context("serve", [f"--port={taken}"]),
            pytest.raises(click.ClickException, match="is taken"),
        ):
            listen_on_a_free_port("127.0.0.1", taken, last=8052)


@pytest.fixture
def damaged(database, location, club):
    """A damaged database with a sound backup, and a later file that is none."""
    add_backup(database, backups_folder(location.parent), 5)
    (backups_folder(location.parent) / "daily-later.sqlite3").write_text("Dear Anna")
    database.close()
    club.close()
    scribble(location, 0)


@contextmanager
def typed(text):
    keyboard, terminal = os.openpty()
    os.write(keyboard, text.encode())
    yield terminal
    os.close(keyboard)
    os.close(terminal)


def test_a_damaged_database_is_left_alone_on_a_no(damaged, settings, location):
    before = location.read_bytes()
    with typed("n\n") as terminal:
        ended = subprocess.run(
            [*SCOREPAD, "--open"], env=settings, stdin=terminal, capture_output=True, text=True
        )
    assert (ended.returncode, location.read_bytes()) == (1, before)
    assert "Put the backup back?" in ended.stdout
    assert "daily-later" not in ended.stdout
