"""The live check of a pad that has not changed."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import pads, servers
from benchmarks.client import Client, require
from benchmarks.play import DEALS_ON_TABLE
from benchmarks.report import Row
from benchmarks.scorer import revision_in
from benchmarks.sizes import Sizes
from benchmarks.timing import medians

_IN_A_BURST = 50
_LEAST = 1


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    [link] = pads.store(folder, pads.history(DEALS_ON_TABLE))
    with (
        servers.scorepad(folder) as ours,
        servers.baseline(folder) as theirs,
        Client(ours.port) as phone,
        Client(theirs.port) as plain,
    ):
        revision = str(revision_in(phone.get(link).text))
        check, page = medians(
            partial(_burst, phone, f"{link}/revision", revision),
            partial(_burst, plain, "/", plain.get("/").text),
            samples=sizes.samples // 10,
        )
    yield Row(
        "Unchanged live checks a second, against the baseline's page",
        f"{page / check:.2f}× ({1 / check:,.0f} against {1 / page:,.0f})",
        f"at least {_LEAST}×",
        page / check >= _LEAST,
    )


def _burst(client: Client, path: str, expected: str) -> float:
    """The mean time of requests sent back to back."""
    request = client.request(path)
    answers = [client.send(request) for _ in range(_IN_A_BURST)]
    require(all(answer.text == expected for answer in answers), repr(expected))
    return sum(answer.seconds for answer in answers) / _IN_A_BURST
