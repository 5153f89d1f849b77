"""Mishaps at a real server, with the table screen's own forms and JavaScript off."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Barrier, Event

import pytest

from scorepad.pad.db import engines
from scorepad.pad.db.database import Database
from scorepad.pad.db.sqlite import parts_of
from tests.support.driver import Club, serving
from tests.support.hosts import ROOT, SCOREPAD
from tests.support.laptop import command
from tests.support.phone import Phone
from tests.support.postgres import cluster, only_postgresql, only_sqlite
from tests.support.remote import Persistent, Remote, Server
from tests.support.stored import first_page_of, locked, scribble
from tests.support.sweeps import few_and_many

NEXT_MORNING = """
import datetime, time
from scorepad.pad import clock
now, seconds = clock.now, time.time
clock.now = lambda: now() + datetime.timedelta(hours=14)
time.time = lambda: seconds() + 14 * 3600
"""


def where(location):
    return ["--data", location.parent] if isinstance(location, Path) else ["--database", location]


@pytest.fixture
def new_server(location, tmp_path, tmp_path_factory):
    """Python runs `prelude` first, for what a test cannot wait for."""

    def new_server(prelude=""):
        folder = tmp_path_factory.mktemp("prelude")
        (folder / "sitecustomize.py").write_text(prelude)
        variables = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
        return Server(tmp_path / "data", *where(location), env=variables)

    return new_server


@pytest.fixture
def server(new_server):
    with new_server() as server:
        yield server


@pytest.fixture
def pad(prepared, location):
    """With no connection left open, which would spare a killed server its recovery."""
    with serving(location) as app:
        return Club.start(app).pad


def open_table(remote, pad):
    return Phone(remote).open(f"/p/{pad.scoring_key}")


def stored(location, pad):
    """North–South's tricks in every deal of the pad."""
    with closing(Database(location)) as database:
        rubbers = Club(None, f"/p/{pad.scoring_key}", database=database).rubbers()
        return [entry.deal.ns_tricks for rubber in rubbers for entry in rubber.entries]


def scorepad(*words):
    return subprocess.run([*SCOREPAD, *words], capture_output=True, text=True)


class Scorer:
    """Taps deal after deal, and remembers each that the server confirmed."""

    def __init__(self, server, pad):
        self.remote, self.pad, self.confirmed = Persistent(server), pad, []

    def score(self, until):
        page, cards = open_table(self.remote, self.pad), random.Random(1)
        while not until.is_set():
            if page.html.select_one(".won"):
                page = page.press("next=same")
            tricks = cards.randint(4, 9)
            page = page.press(f"tricks={tricks}")
            assert page.status == 200, page.text
            self.confirmed.append(tricks)


@contextmanager
def scoring(scorers):
    """Gives a function that waits for one more deal to be confirmed."""
    done = Event()

    def next_deal():
        before = [len(scorer.confirmed) for scorer in scorers]
        while before == [len(scorer.confirmed) for scorer in scorers]:
            for table in tables:
                assert not table.done(), table.result()
            time.sleep(0.002)

    with ThreadPoolExecutor(len(scorers)) as threads:
        tables = [threads.submit(scorer.score, done) for scorer in scorers]
        try:
            yield next_deal
        finally:
            done.set()
    for table in tables:
        table.result()


def assert_kept(page, cause):
    assert page.status == 503
    assert cause in page.text
    assert page.html.select_one("input[name=tricks]")["value"] == "8"


@only_sqlite
@few_and_many("kills", 3, 50)
def test_kills_lose_no_deal_and_double_none(location, new_server, kills):
    with serving(location) as app:
        pads = [Club.start(app).pad for _ in range(4)]
    moments = random.Random(50)
    with new_server() as server:
        scorers = [Scorer(server, pad) for pad in pads]
        with scoring(scorers) as next_deal:
            for _ in range(kills):
                next_deal()
                time.sleep(moments.uniform(0, 0.05))
                server.kill()
                server.start()
    for scorer in scorers:
        assert stored(location, scorer.pad) == scorer.confirmed
    assert kills < 50 or sum(scorer.remote.cut_off for scorer in scorers) > 0


def test_twenty_phones_race_through_two_servers(location, pad, server, new_server):
    together = Barrier(20)

    def race(page, label):
        together.wait(60)
        return page.press(label)

    def insist(question, answer):
        """A phone is asked again if a deal was added meanwhile, which happens ten times at most."""
        page = race(question, answer)
        for _ in range(10):
            if page.status == 409:
                page = page.press(answer)
        return page

    with new_server() as second, ThreadPoolExecutor(20) as threads:
        remotes = [Remote(server) for _ in range(20)]
        pages = [open_table(remote, pad) for remote in remotes]
        # These send the first server's form, with its token, to the second.
        for remote in remotes[::2]:
            remote.server = second
        tapped = list(threads.map(race, pages, ["tricks=7"] * 20))
        assert sorted(page.status for page in tapped) == [200] + [409] * 19
        assert stored(location, pad) == [7]

        asked = [page for page in tapped if page.status == 409]
        together = Barrier(19)
        answered = threads.map(insist, asked, ["answer=another"] * 10 + ["answer=same"] * 9)
        assert [page.status for page in answered] == [200] * 19
    assert stored(location, pad) == [7] * 11


def test_one_tap_sent_twenty_times_at_once_is_one_deal(location, pad, app):
    page = open_table(app, pad)
    with ThreadPoolExecutor(20) as threads:
        assert {sent.status for sent in threads.map(page.press, ["tricks=8"] * 20)} == {200}
    assert stored(location, pad) == [8]


@only_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limit")
def test_a_full_disk_keeps_the_entry(location, pad, server):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    page = open_table(Remote(server), pad).press("tricks=7")
    room = parts_of(location)[1].stat().st_size + 5000
    prlimit(server.process.pid, RLIMIT_FSIZE, (room, RLIM_INFINITY))
    page = page.press("tricks=8").press("Try again")
    assert_kept(page, "is full")
    assert page.follow("Back to the score").status == 200
    assert stored(location, pad) == [7]

    prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    assert page.press("Try again").status == 200
    assert stored(location, pad) == [7, 8]
    assert "SQLITE_IOERR_WRITE" in server.log.read_text()
    assert pad.scoring_key not in server.log.read_text()


def test_a_locked_database_keeps_the_entry(location, pad, monkeypatch):
    monkeypatch.setattr(engines, "SECONDS_TO_WAIT_FOR_LOCK", 0.2)
    with serving(location) as app:
        page = open_table(app, pad)
        with locked(location):
            page = page.press("tricks=8")
            assert_kept(page, "Another program")
            assert page.follow("Back to the score").status == 200
        assert page.press("Try again").status == 200
    assert stored(location, pad) == [8]


@only_sqlite
def test_a_damaged_database_keeps_the_entry_until_it_is_restored(location, pad, server, tmp_path):
    page = open_table(Remote(server), pad).press("tricks=7")
    restore = ["restore", tmp_path / "backup", *where(location)]
    scorepad("backup", *restore[1:])
    scribble(location, first_page_of(location, "changes"))
    damaged = location.read_bytes()

    page = page.press("tricks=8")
    assert_kept(page, "is damaged")
    assert "Stop Scorepad" in scorepad(*restore).stderr
    server.kill()
    assert scorepad(*restore).returncode == 0
    [set_aside] = location.parent.glob(f"damaged-*/{location.name}")
    assert set_aside.read_bytes() == damaged

    server.start()
    # The new file has a new secret, so this counts as a second phone, just after the first's deal.
    assert page.press("Try again").press("Save my entry").press("answer=another").status == 200
    assert stored(location, pad) == [7, 8]


@only_postgresql
def test_a_database_restart_keeps_the_entry(location, pad, server):
    phone = Phone(Remote(server))
    page = phone.open(f"/p/{pad.scoring_key}").press("tricks=7")
    checks = ("/healthz", f"/v/{pad.viewing_key}/revision")
    cluster().stop()
    try:
        page = page.press("tricks=8").press("Try again")
        assert_kept(page, "cannot reach its database")
        assert [phone.open(path).status for path in checks] == [503, 503]
    finally:
        cluster().start()
    assert page.press("Try again").status == 200
    assert [phone.open(path).status for path in checks] == [200, 200]
    assert stored(location, pad) == [7, 8]
    log = server.log.read_text()
    assert "PostgreSQL database" in log
    assert not any(word in log for word in (cluster().password, pad.scoring_key, "Traceback"))


@only_sqlite
def test_a_page_left_overnight_and_across_a_restart_still_scores(location, pad, new_server):
    with new_server() as server:
        remote = Remote(server)
        page = open_table(remote, pad).press("tricks=7")
    with new_server(NEXT_MORNING) as remote.server:
        assert page.press("tricks=8").status == 200
    assert stored(location, pad) == [7, 8]


@only_sqlite
def test_a_page_whose_cookie_is_gone_needs_one_more_tap(location, pad, app):
    page = open_table(app, pad)
    page.client.delete_cookie("scorepad")
    page = page.press("tricks=8")
    assert "Your entry is kept" in page.text
    assert stored(location, pad) == []
    assert page.press("Save my entry").status == 200
    assert stored(location, pad) == [8]


def test_a_backup_while_scoring_then_a_restore_while_serving(location, pad, server, tmp_path):
    file, scorer = tmp_path / "backup", Scorer(server, pad)
    with scoring([scorer]) as next_deal:
        next_deal()
        before = len(scorer.confirmed)
        command(location, "backup", file)
        next_deal()
        next_deal()
    assert "newer changes" in command(location, "restore", file, status=1)
    assert stored(location, pad) == scorer.confirmed

    command(location, "restore", file, "--overwrite-newer")
    restored = stored(location, pad)
    assert before <= len(restored) < len(scorer.confirmed)
    assert restored == scorer.confirmed[: len(restored)]

    assert Phone(Remote(server)).open(f"/v/{pad.viewing_key}").status == 200
    page = open_table(Remote(server), pad)
    if page.html.select_one(".won"):
        page = page.press("next=same")
    page = page.press("tricks=8")
    if page.status == 409:
        page.press("answer=another")
    assert stored(location, pad) == [*restored, 8]
