"""Everyday screens, which must not slow down as a pad or a server fills up."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks import pads, servers
from benchmarks.client import Client, require
from benchmarks.play import DEALS_ON_TABLE, DEALS_PER_RUBBER
from benchmarks.report import Row, ratio
from benchmarks.scorer import Scorer
from benchmarks.sizes import Sizes
from benchmarks.timing import medians
from scorepad.reports.evening_list import EVENINGS_AT_FIRST

_MOST = 1.2


class _Pad:
    """A pad on a server of its own."""

    def __init__(self, stack: ExitStack, folder: Path, deals: int) -> None:
        contents = pads.history(deals)
        self.evenings = len({rubber.evening for rubber in contents.counted})
        [self.link] = pads.store(folder, contents)
        server = stack.enter_context(servers.scorepad(folder))
        self.phone = stack.enter_context(Client(server.port))

    def table(self) -> float:
        answer = self.phone.get(self.link)
        require(
            Scorer(answer.text).played == DEALS_ON_TABLE, f"{DEALS_ON_TABLE} deals on the table"
        )
        return answer.seconds

    def history(self) -> float:
        answer = self.phone.get(f"{self.link}/history")
        evenings = min(self.evenings, EVENINGS_AT_FIRST)
        require(answer.text.count('class="evening"') == evenings, f"{evenings} evenings")
        return answer.seconds


def measure_big_pads(folder: Path, sizes: Sizes) -> Iterator[Row]:
    big = (sizes.deals, 10 * sizes.deals)
    an_evening = pads.RUBBERS_PER_EVENING * DEALS_PER_RUBBER
    earlier = (0, an_evening, EVENINGS_AT_FIRST * an_evening, *big)
    with ExitStack() as stack:
        new, after_evening, page_full, *old = (
            _Pad(stack, folder / str(deals), deals)
            for deals in (before + DEALS_ON_TABLE for before in earlier)
        )
        samples = sizes.samples // 2
        new_table, evenings_table, *tables = medians(
            *(pad.table for pad in (new, after_evening, *old)), samples=samples
        )
        one_line, full_page, *histories = medians(
            *(pad.history for pad in (after_evening, page_full, *old)), samples=samples
        )
    for deals, seconds in zip(big, tables, strict=True):
        name = f"The table screen at {deals:,} deals, against a new pad's"
        yield ratio(name, seconds, new_table, _MOST)
        yield ratio("The same against a pad's after one evening", seconds, evenings_table)
    for deals, seconds in zip(big, histories, strict=True):
        name = f"The first history page at {deals:,} deals, against a pad that just fills it"
        yield ratio(name, seconds, full_page, _MOST)
        yield ratio("The same against a pad's after one evening", seconds, one_line)


def measure_many_pads(folder: Path, sizes: Sizes) -> Iterator[Row]:
    other = pads.history(DEALS_PER_RUBBER + DEALS_ON_TABLE)
    pads.store(folder / "full", *[other] * sizes.other_pads)
    with ExitStack() as stack:
        full, empty = (_Pad(stack, folder / name, DEALS_ON_TABLE) for name in ("full", "empty"))
        crowded, alone = medians(full.table, empty.table, samples=sizes.samples // 2)
    name = f"The table screen with {sizes.other_pads:,} other pads, against an empty server's"
    yield ratio(name, crowded, alone, _MOST)
