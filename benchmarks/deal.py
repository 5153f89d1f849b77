"""Recording a deal and getting the new score."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks import pads, servers
from benchmarks.client import Client, require
from benchmarks.report import Row, duration, ratio
from benchmarks.scorer import Scorer
from benchmarks.sizes import Sizes
from benchmarks.timing import medians


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    links = pads.store(folder, pads.history(0), pads.history(0))
    with (
        servers.scorepad(folder) as ours,
        servers.baseline(folder) as theirs,
        Client(ours.port) as phone,
        Client(theirs.port) as plain,
    ):
        sides = (
            timed_deals(phone, links[0], script=True),
            _writes(plain),
            timed_deals(phone, links[1], script=False),
            _pages(plain),
        )
        times = medians(*(side.__next__ for side in sides), samples=sizes.samples)
    scripted, write, unscripted, page = times
    yield Row("The baseline's write and page", f"{duration(write)} + {duration(page)}")
    yield ratio("A deal and the new score, against the baseline", scripted, write + page, 3)
    yield ratio("The same with JavaScript off: POST, then GET", unscripted, write + page)


def timed_deals(phone: Client, link: str, *, script: bool) -> Iterator[float]:
    """The time of each tap on the tricks. The taps between them are made, but not timed."""
    scorer = Scorer(phone.get(link).text, script=script)

    def tap(form: dict[str, object]) -> float:
        request = phone.request(link, form, fragment=script)
        answers = [phone.send(request)] if script else [phone.send(request, 303), phone.get(link)]
        scorer.read(answers[-1].text)
        return sum(answer.seconds for answer in answers)

    while True:
        if scorer.is_asked:
            tap(scorer.no_honours())
        if scorer.rubber_is_won:
            tap(scorer.next_rubber())
        yield tap(scorer.deal())


def _writes(client: Client) -> Iterator[float]:
    for row in count(1):
        answer = client.send(client.request("/", {"tricks": 8}))
        require(answer.text == str(row), f"row {row}")
        yield answer.seconds


def _pages(client: Client) -> Iterator[float]:
    while True:
        answer = client.get("/")
        require("3 to 1" in answer.text, "the baseline's page")
        yield answer.seconds
