"""Work on a whole pad, which must grow no faster than the pad does."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.request import urlopen

from pypdf import PdfReader
from werkzeug.datastructures import FileStorage

from benchmarks import pads, servers
from benchmarks.client import Client, require
from benchmarks.report import Row, duration, ratio
from benchmarks.scorer import token_in
from benchmarks.sizes import Sizes
from benchmarks.timing import medians
from scorepad.cli.options import DATABASE_FILE
from scorepad.storage.db.sqlite import connect
from scorepad.storage.writing import new_id

_MOST = 11
# Each export's path, and a text that it has once for every deal.
_EXPORTS = {"CSV": ("deals.csv", b",short,"), "JSON": ("pad.json", b'"score":')}
_MOST_DEALS_ON_PAGE = 100


class _Pad:
    """Each method does one job, checks its result and returns its time."""

    def __init__(self, folder: Path, deals: int) -> None:
        contents = pads.history(deals)
        self.folder, self.deals = folder, deals
        [self.link] = pads.store(folder, contents)
        self.files: dict[str, bytes] = {}
        self.downloads: dict[str, list[tuple[float, float]]] = {kind: [] for kind in _EXPORTS}

    def pdf(self, port: int) -> float:
        with Client(port) as phone:
            answer = phone.get(f"{self.link}/sheet.pdf?from=&to=")
        pages = len(PdfReader(BytesIO(answer.body)).pages)
        require(pages * _MOST_DEALS_ON_PAGE >= self.deals, f"more than {pages} pages")
        return answer.seconds

    def export(self, port: int, kind: str) -> float:
        path, per_deal = _EXPORTS[kind]
        with closing(HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
            start = perf_counter()
            connection.request("GET", f"{self.link}/{path}")
            answer = connection.getresponse()
            # Past the headings, which are sent before any deal is read.
            beginning = answer.read(1000)
            first = perf_counter() - start
            rest = answer.read()
            seconds = perf_counter() - start
        self.files[kind] = beginning + rest
        self.downloads[kind].append((first, seconds))
        require(answer.status == 200, f"200, not {answer.status}")
        require(self.files[kind].count(per_deal) == self.deals, f"{self.deals} deals in the file")
        return seconds

    def import_(self, port: int, kind: str) -> float:
        """A new pad from its export: the preview, and then the confirmation."""
        before = self._stored_deals()
        with Client(port) as phone:
            form = {"csrf_token": token_in(phone.get("/import").text), "rules": "short"}
            file = FileStorage(BytesIO(self.files[kind]), _EXPORTS[kind][0])
            preview = phone.send(phone.upload("/import", {**form, "file": file}))
            [carried] = re.findall(r'name="carried" value="([^"]+)"', preview.text)
            form |= {"carried": carried, "write": new_id(), "confirm": "new"}
            confirmed = phone.send(phone.upload("/import", form), 303)
        require(self._stored_deals() == before + self.deals, f"{self.deals} more deals stored")
        return preview.seconds + confirmed.seconds

    def _stored_deals(self) -> int:
        with closing(connect(self.folder / DATABASE_FILE, "ro")) as database:
            return int(database.execute("SELECT count(*) FROM changes").fetchone()[0])


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    small, large = (_Pad(folder, times * sizes.deals) for times in (1, 10))
    printed = [_Pad(folder, times * sizes.pdf_deals) for times in (1, 10)]

    def compare(name: str, job: Callable[[_Pad], float], few: _Pad, many: _Pad) -> Row:
        job(few)  # To warm up.
        short, long = medians(partial(job, few), partial(job, many), samples=sizes.repeats)
        return ratio(f"{name}: {many.deals:,} deals against {few.deals:,}", long, short, _MOST)

    for kind in _EXPORTS:
        # A server of its own, so that the peak of its memory is this export's.
        with servers.scorepad(folder) as server:
            export = partial(_Pad.export, port=server.port, kind=kind)
            # An empty export loads the code, which is no part of a file's cost.
            urlopen(f"http://127.0.0.1:{server.port}{small.link}/results.csv").close()
            before = server.megabytes()
            yield compare(f"{kind} export", export, small, large)
            yield _streaming(large, kind, server.megabytes(peak=True) - before)
    with servers.scorepad(folder) as server:
        port = server.port
        yield compare("PDF", partial(_Pad.pdf, port=port), *printed)
        for kind in _EXPORTS:
            job = partial(_Pad.import_, port=port, kind=kind)
            yield compare(f"{kind} import", job, small, large)


def _streaming(pad: _Pad, kind: str, growth: float) -> Row:
    first, whole = map(median, zip(*pad.downloads[kind], strict=True))
    size = len(pad.files[kind]) / 1e6
    return Row(
        f"The {kind} export of {pad.deals:,} deals, {size:.1f} MB",
        f"first kB after {duration(first)} of {duration(whole)}; memory grew {growth:.1f} MB",
        "streams",
        first < whole / 10 and growth < size,
    )
