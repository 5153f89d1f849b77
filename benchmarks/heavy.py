"""Heavy work, while another pad's scorer goes on tapping. Each case has a server of its own."""

import re
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from io import BytesIO
from pathlib import Path
from threading import Event
from typing import TypeVar

from werkzeug.datastructures import FileStorage

from benchmarks import pads, servers
from benchmarks.client import Answer, Client, require
from benchmarks.deal import timed_deals
from benchmarks.report import Row, duration
from benchmarks.scorer import token_in
from benchmarks.sizes import Sizes
from scorepad.exchange.csv_out import write_csv
from scorepad.pad.writes import new_id

T = TypeVar("T")
_READERS, _PREVIEWS = 8, 3
_CAP = 512 * 2**20
_ALL_TIME = "?from=&to="
_PAGES = (
    *(f"sheet{_ALL_TIME}", f"sheet.pdf{_ALL_TIME}", "deals.csv", "pad.json", "records"),
    *("players/1/record", "standings?period=all", "season.pdf?period=all", "result.png?period=all"),
)
_NAMES_A_LIMIT = re.compile(r'role="alert">[^<]*\d')
_A_SECOND = "every tap under 1 s"


@dataclass
class _Stage:
    """A server with the tapping going on."""

    server: servers.Server
    slowest_tap: float = 0

    @contextmanager
    def asking(self, path: str) -> Iterator[HTTPConnection]:
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=600)) as connection:
            connection.request("GET", path)
            yield connection

    def download(self, path: str) -> Answer:
        """Unlike a `Client`, it takes an answer that has no length."""
        start = time.perf_counter()
        with self.asking(path) as connection:
            got = connection.getresponse()
            return Answer(b"HTTP/1.1 %d" % got.status, got.read(), time.perf_counter() - start)

    def row(self, measure: str, figure: str, target: str = "", met: bool = True) -> Row:
        figure = f"{duration(self.slowest_tap)} for the slowest tap; {figure}"
        targets = "; ".join(filter(None, (_A_SECOND, target)))
        return Row(measure, figure, targets, met and self.slowest_tap < 1)


@contextmanager
def _staged(folder: Path, *, capped: bool = False) -> Iterator[_Stage]:
    [link] = pads.store(folder, pads.history(0))
    done = Event()
    with servers.scorepad(folder) as server, Client(server.port) as phone:
        if capped:
            resource.prlimit(server.process.pid, resource.RLIMIT_AS, (_CAP, _CAP))
        stage, taps = _Stage(server), timed_deals(phone, link, script=True)
        next(taps)  # To warm up.

        def tap() -> None:
            phone.slowest = 0
            while next(taps) and not done.wait(0.1):
                pass
            stage.slowest_tap = phone.slowest

        with ThreadPoolExecutor(1) as pool:
            tapping = pool.submit(tap)
            try:
                yield stage
            finally:
                done.set()
            tapping.result()


def _at_once(count: int, job: Callable[[], T]) -> list[T]:
    with ThreadPoolExecutor(count) as pool:
        return [each.result() for each in [pool.submit(job) for _ in range(count)]]


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    ten_years, century = pads.store(folder, *(pads.history(n * sizes.deals) for n in (1, 10)))
    yield _sleeping_readers(folder, century, 10 * sizes.deals)
    yield from _many_pdfs(folder, ten_years, sizes.deals)
    row, exported = _large_import(folder, 16 * sizes.deals)
    yield row
    for link, deals in ((ten_years, sizes.deals), (century, 10 * sizes.deals)):
        yield _pages_under_cap(folder, link, deals, may_refuse=link == century)
    large = exported.ljust(sizes.json_bytes)
    keys = b'{"format":"scorepad",%s}' % b",".join(b'"%x":0' % n for n in range(sizes.json_keys))
    name = f"a pad's JSON of {len(large) / 2**20:.0f} MiB"
    yield _preview_under_cap(folder, name, large)
    yield _preview_under_cap(folder, f"a JSON object with {sizes.json_keys:,} keys", keys)
    yield _previews_at_once(folder, name, large)


def _sleeping_readers(folder: Path, link: str, deals: int) -> Row:
    """Each phone asks until its download begins, and then reads no more."""
    with _staged(folder) as stage, ExitStack() as asleep:
        before = stage.server.megabytes()

        def begun() -> HTTPResponse:
            while True:
                got = asleep.enter_context(stage.asking(f"{link}/pad.json")).getresponse()
                if got.status != 503:
                    require(got.status == 200, f"200, not {got.status}")
                    return got

        for _ in range(_READERS):
            begun()
        require(begun().read().count(b'"score":') == deals, f"{deals} deals in the next download")
        growth = stage.server.megabytes(peak=True) - before
    measure = f"{_READERS} downloads of a JSON of {deals:,} deals stop reading"
    return stage.row(measure, f"the next came whole; memory grew {growth:.0f} MB")


def _many_pdfs(folder: Path, link: str, deals: int) -> Iterator[Row]:
    path, measure = f"{link}/sheet.pdf{_ALL_TIME}", f"{_READERS} PDFs of {deals:,} deals at once"
    with _staged(folder) as stage:
        answers = _at_once(_READERS, lambda: stage.download(path))
    made, busy = _made_and_busy(answers)
    require(all(each.body.startswith(b"%PDF") for each in made), "PDFs")
    yield stage.row(measure, _shares(made, busy))

    with _staged(folder) as stage:
        start = time.perf_counter()
        for _ in range(_READERS):
            with stage.asking(path):
                time.sleep(0.05)
        while (answer := stage.download(path)).status == 503:
            pass
        require(answer.status == 200, f"200, not {answer.status}")
        times = (time.perf_counter() - start) / min(each.seconds for each in made)
    figure = f"the next was ready after {times:.2f}× the time of one"
    yield stage.row("The same, each closed at once", figure, "under 2×", times < 2)


def _made_and_busy(answers: list[Answer]) -> tuple[list[Answer], list[Answer]]:
    busy = [each for each in answers if each.status == 503]
    made = [each for each in answers if each.status == 200]
    require(made and len(made) + len(busy) == len(answers), "each to be made or to be told busy")
    return made, busy


def _shares(made: list[Answer], busy: list[Answer]) -> str:
    within = f" within {duration(max(each.seconds for each in busy))}" if busy else ""
    return f"{len(made)} made, {len(busy)} told “busy”{within}"


def _preview(phone: Client, path: str, name: str, content: bytes) -> Answer:
    form = {"csrf_token": token_in(phone.get(path).text), "rules": "short"}
    file = FileStorage(BytesIO(content), name)
    return phone.send(phone.upload(path, {**form, "file": file}), None)


def _large_import(folder: Path, deals: int) -> tuple[Row, bytes]:
    """Also returns the JSON of the pad that it has filled."""
    content = "".join(write_csv(pads.history(deals).counted)).encode()
    [link] = pads.store(folder, pads.history(0))
    with _staged(folder) as stage, Client(stage.server.port) as phone:
        preview = _preview(phone, f"{link}/files", "deals.csv", content)
        require(preview.status == 200, f"a preview, not {preview.status}")
        form = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', preview.text))
        form |= {"write": new_id(), "confirm": "all"}
        confirmed = phone.send(phone.upload(f"{link}/files", form), 303)
        exported = stage.download(f"{link}/pad.json").body
        require(exported.count(b'"score":') == deals, f"{deals} deals stored")
    figure = f"{duration(preview.seconds)} to preview and {duration(confirmed.seconds)} to store"
    return stage.row(f"Another pad imports {deals:,} deals", figure), exported


def _is_refused_by_name(answer: Answer) -> bool:
    return answer.status in (400, 413) and bool(_NAMES_A_LIMIT.search(answer.text))


def _pages_under_cap(folder: Path, link: str, deals: int, *, may_refuse: bool) -> Row:
    with _staged(folder, capped=True) as stage:
        answers = [stage.download(f"{link}/{page}") for page in _PAGES]
        peak = stage.server.megabytes(peak=True)
    made = sum(each.status == 200 for each in answers)
    refused = [each.seconds for each in answers if may_refuse and _is_refused_by_name(each)]
    within = f", {len(refused)} refused within {duration(max(refused))}" if refused else ""
    return stage.row(
        f"Under 512 MB: {len(_PAGES)} all-time pages and files of {deals:,} deals",
        f"{made} made{within}; peak {peak:.0f} MB",
        "each made, or its limit named" if may_refuse else "all made",
        made + len(refused) == len(answers),
    )


def _preview_under_cap(folder: Path, name: str, content: bytes) -> Row:
    with _staged(folder, capped=True) as stage, Client(stage.server.port) as phone:
        answer = _preview(phone, "/import", "pad.json", content)
        peak = stage.server.megabytes(peak=True)
    is_refused = _is_refused_by_name(answer)
    outcome = "refused" if is_refused else "shown" if answer.status == 200 else answer.status
    return stage.row(
        f"Under 512 MB: the preview of {name}",
        f"{outcome} after {duration(answer.seconds)}; peak {peak:.0f} MB",
        "shown, or its limit named",
        is_refused or answer.status == 200,
    )


def _previews_at_once(folder: Path, name: str, content: bytes) -> Row:
    with _staged(folder) as stage:

        def preview() -> Answer:
            with Client(stage.server.port) as phone:
                return _preview(phone, "/import", "pad.json", content)

        answers = _at_once(_PREVIEWS, preview)
        peak = stage.server.megabytes(peak=True)
    return stage.row(
        f"{_PREVIEWS} previews of {name} at once, with no cap",
        f"{_shares(*_made_and_busy(answers))}; peak {peak:.0f} MB",
        "under 512 MB",
        peak * 1e6 < _CAP,
    )
