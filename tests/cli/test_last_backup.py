"""The latest backup has the whole evening, and is the one offered when the pads are lost."""

import os
import signal
import subprocess
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.support.hosts import SCOREPAD, phone_at, running, variables
from tests.support.laptop import (
    HostsPages,
    command,
    daily_backup,
    deals,
    listed_links,
    replace_link,
    start_pad,
)
from tests.support.phone import Phone
from tests.support.remote import Remote, Server
from tests.support.server import free_port
from tests.support.stored import only_posix

pytestmark = [pytest.mark.slow, only_posix]


def heed_signals():
    """A test run in the background ignores Ctrl-C, and so would its server."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def assert_all_is_backed_up(location):
    assert "nothing new" in daily_backup(location)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_makes_a_backup_though_the_signal_is_repeated(prepared, location, name):
    with Server(location.parent, preexec_fn=heed_signals) as server:
        phone = Phone(Remote(server))
        phone.open(start_pad(phone)).press("tricks=9")
        while server.process.poll() is None:
            server.process.send_signal(getattr(signal, name))
            time.sleep(0.01)
    assert_all_is_backed_up(location)
    assert "Scorepad has stopped" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()


def test_closing_the_terminal_makes_a_backup(prepared, location, tmp_path):
    import fcntl
    import termios

    def own_the_terminal():
        heed_signals()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    port, (window, terminal) = free_port(), os.openpty()
    env = variables(host="127.0.0.1", port=port, data=location.parent)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    session = {"start_new_session": True, "preexec_fn": own_the_terminal}
    with running(SCOREPAD, port, tmp_path / "log", env=env, **streams, **session) as process:
        os.close(terminal)
        start_pad(phone_at(port))
        os.close(window)
        process.wait(60)
    assert_all_is_backed_up(location)


def test_under_nohup_it_outlives_its_terminal_and_a_last_backup_that_fails_is_told(prepared):
    def as_nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with Server(prepared.parent, preexec_fn=as_nohup) as server:
        server.process.send_signal(signal.SIGHUP)
        prepared.with_name("backups").write_text("A file in the folder's place")
        start_pad(Phone(Remote(server)))
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert "The last backup was not made" in server.log.read_text()


@pytest.mark.parametrize("lose", [lambda file: file.write_bytes(b""), os.remove])
def test_an_empty_database_beside_backups_is_no_new_start(prepared, location, lose):
    with closing(HostsPages(location)) as host:
        scoring = start_pad(host.phone())
    backup = daily_backup(location).rpartition(" to ")[2].strip()
    lose(location)
    assert "damaged" in command(location, "list", status=1)
    assert "cannot know" in command(location, "restore", backup)
    assert scoring in listed_links(location)


def test_after_damage_the_last_backup_made_is_offered_and_then_new_links(
    clock, prepared, location, monkeypatch
):
    """The earlier backup was made while the clock was a century ahead, and its file says so."""
    monkeypatch.setattr(os, "fsync", lambda file: os.utime(file, (clock.time.timestamp(),) * 2))
    with closing(HostsPages(location)) as host:
        phone = host.phone()
        scoring = start_pad(phone)
        for tricks, days in ((7, 36_500), (8, -36_500)):
            phone.open(scoring).press(f"tricks={tricks}")
            clock.advance(days=days)
            daily_backup(location)
        replace_link(phone, scoring)
    location.write_bytes(b"")

    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    env = variables(host="127.0.0.1", port=0, data=location.parent) | {"BROWSER": "echo %s"}
    streams = {"stdin": terminal, "stdout": subprocess.PIPE}
    with subprocess.Popen([*SCOREPAD, "--open"], env=env, text=True, **streams) as process:
        try:
            url = urlsplit(next(line for line in process.stdout if "/host/" in line).strip())
            phone = phone_at(url.port)
            assert deals(phone, scoring) == 2
            page = phone.open(f"{url.path}?{url.query}")
            assert "cannot know whether one was replaced" in page.text
            page.follow("Make new links").press("Replace the scoring link")
            assert phone.open(scoring).status == 404
            assert "Make new links" not in phone.open(page.path).text
        finally:
            process.terminate()
            os.close(keyboard)
            os.close(terminal)
