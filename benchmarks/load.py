"""The measures of a server that has much to do."""

import os
import resource
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from statistics import quantiles

from benchmarks.phone import AS_THE_SCRIPT, Phone, Scorer, WrongAnswer, require
from benchmarks.report import Row, duration
from benchmarks.rubbers import weekly_evenings
from benchmarks.servers import Run, Server
from benchmarks.timings import ALL_TIME_PDF, importing, opening

_STALLED = 20
_TABLES_WANTED, _PHONES = 200, 4
_SECONDS_A_DEAL = 10
_SLOWEST_P99 = 0.25


def taps_during_long_jobs(run: Run) -> Iterator[Row]:
    deals = run.ten_years
    with run.with_pad(deals) as server:
        load_file = partial(importing, server.phone(), weekly_evenings(deals), deals)
        jobs = {
            f"an import of {deals:,} deals": load_file,
            f"a PDF of {deals:,} deals": opening(server, ALL_TIME_PDF),
            f"{_STALLED} stalled downloads of them": partial(_stall_downloads, server),
        }
        for name, job in jobs.items():
            seconds = slowest_tap_during(server, job)
            measure = f"Another pad's slowest tap during {name}"
            yield Row(measure, duration(seconds), "under 1 s", seconds < 1)


def slowest_tap_during(server: Server, job: Callable[[], object]) -> float:
    phone = server.phone()
    scorer = Scorer(phone, phone.start_pad())
    scorer.deal()
    phone.slowest = 0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(job)
        while not running.done():
            scorer.deal()
            time.sleep(0.1)
        running.result()
    return phone.slowest


def _stall_downloads(server: Server) -> None:
    """Each phone reads only the beginning, and stays connected. There are more than threads."""
    for phone in (server.phone() for _ in range(_STALLED)):
        phone.connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        phone.connection.sendall(phone.request(f"{server.link}/pad.json"))
        require(phone.connection.recv(12).endswith(b"200"), "the download to begin")
    time.sleep(1)


def tables(run: Run) -> Iterator[Row]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))  # Each phone has a connection.
    cores, most, steps = os.sched_getaffinity(0), 0, []
    for count in run.size((100, 200, 300), (2,)):
        with _pinned(max(cores)), run.empty() as server, _pinned(min(cores)):
            try:
                waits = _play_at(server, count, run.size(_SECONDS_A_DEAL, 2))
            except (OSError, WrongAnswer) as error:
                steps.append(f"{error!r} at {count}")
                break
        p99 = quantiles(waits, n=100, method="inclusive")[-1]
        steps.append(f"{duration(p99)} at {count}")
        if p99 >= _SLOWEST_P99:
            break
        most = count
    yield Row(
        f"Tables of four live phones on one core, with p99 under {duration(_SLOWEST_P99)}",
        f"{most} (p99 {', '.join(steps)})",
        str(_TABLES_WANTED),
        most >= _TABLES_WANTED,
    )


@contextmanager
def _pinned(core: int) -> Iterator[None]:
    """A process or a thread that is started meanwhile stays on that core."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def _play_at(server: Server, count: int, seconds: int) -> list[float]:
    """Every phone checks once a second, and one at each table records a deal. Returns the waits."""
    random, phones = Random(0), []
    for _ in range(count):
        phone = server.phone()
        link = phone.start_pad()
        phones.append((phone, link, Scorer(phone, link), random.randrange(seconds)))
        phones += [(server.phone(), link, None, None) for _ in range(_PHONES - 1)]
    revisions = [phone.get(f"{link}/revision").text for phone, link, *_ in phones]
    start = time.perf_counter() + 1

    def play(
        phone: Phone, link: str, scorer: Scorer | None, deal_at: int | None, revision: str
    ) -> Iterator[float]:
        """A wait is counted from when its request was due, however late it could be sent."""
        offset = random.random()
        for second in range(seconds):
            due = start + offset + second
            time.sleep(max(0, due - time.perf_counter()))
            if scorer and second == deal_at:
                scorer.deal()
            elif revision != (revision := phone.get(f"{link}/revision").text):
                phone.get(link, AS_THE_SCRIPT)
            yield time.perf_counter() - due

    playing = [play(*each, revision) for each, revision in zip(phones, revisions, strict=True)]
    with ThreadPoolExecutor(len(playing)) as pool:
        return [wait for waits in pool.map(list, playing) for wait in waits]


def largest_requests(run: Run) -> Iterator[Row]:
    """The most deals that a file may hold, and the most that a sheet may."""
    in_file, on_sheet = run.size((200_000, 25_000), (200, 50))
    with run.empty() as server:
        phone = server.phone()
        server.link, _seconds = phone.import_file(weekly_evenings(in_file))
        for path in ("/standings?period=all", "/records", "/season.pdf?period=all", "/deals.csv"):
            opening(server, path)()
        importing(phone, phone.get(f"{server.link}/pad.json").content, in_file)
        server.link, _seconds = phone.import_file(weekly_evenings(on_sheet))
        for path in ("/sheet?from=&to=", ALL_TIME_PDF):
            opening(server, path)()
        peak = server.megabytes(peak=True)
    measure = f"Peak memory, with files of {in_file:,} deals and a sheet of {on_sheet:,}"
    yield Row(measure, f"{peak:.0f} MB", "512 MB", peak <= 512)
