"""Standings, a player's page, the wall sheet and the record book."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import pads, servers
from benchmarks.client import Client, require
from benchmarks.play import DEALS_ON_TABLE
from benchmarks.report import Row, ratio
from benchmarks.sizes import Sizes
from benchmarks.timing import medians
from scorepad.pad.records import Player, Rubber
from scorepad.reports.figures import signed

_MOST_TABLE_SCREENS = 3
_MOST_GROWTH = 11


class _Pad:
    """Each of its pages has a path, and a figure that must stand on it."""

    def __init__(self, folder: Path, deals: int) -> None:
        contents = pads.history(deals + DEALS_ON_TABLE)
        [self.link] = pads.store(folder, contents)
        [(year, _rubbers)] = Counter(r.evening.year for r in contents.counted).most_common(1)
        season = _points(rubber for rubber in contents.counted if rubber.evening.year == year)
        best, all_time = signed(max(season.values())), _points(contents.counted)
        player = contents.players[0]
        self.pages = {
            "The table screen": ("", 'name="tricks"'),
            "A season's standings": (f"/standings?period={year}", best),
            "The wall sheet": (f"/season?period={year}", best),
            "A player's page": (f"/players/{player.id}/record", f">{signed(all_time[player])}<"),
            "All-time standings": ("/standings?period=all", signed(max(all_time.values()))),
            "The record book": ("/records", f">{best}<"),
        }

    def open(self, phone: Client, page: str) -> float:
        path, figure = self.pages[page]
        answer = phone.get(self.link + path)
        require(figure in answer.text, f"{figure} on {path}")
        return answer.seconds


def _points(rubbers: Iterable[Rubber]) -> Counter[Player]:
    points: Counter[Player] = Counter()
    for rubber in rubbers:
        value, winner = rubber.score.value or 0, rubber.score.winner
        for seat, player in rubber.seats.items():
            points[player] += value if seat.side is winner else -value
    return points


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    small, large = (_Pad(folder, times * sizes.deals) for times in (1, 10))
    with servers.scorepad(folder) as server, Client(server.port) as phone:
        pages = ("A season's standings", "A player's page", "The wall sheet")
        table, *times = medians(
            *(partial(small.open, phone, page) for page in ("The table screen", *pages)),
            samples=sizes.samples // 5,
        )
        for page, seconds in zip(pages, times, strict=True):
            name = f"{page} at {sizes.deals:,} deals, against the table screen"
            yield ratio(name, seconds, table, _MOST_TABLE_SCREENS)
        for page in ("All-time standings", "The record book", "A player's page"):
            short, long = medians(
                *(partial(pad.open, phone, page) for pad in (small, large)),
                samples=10 * sizes.repeats,
            )
            name = f"{page}: {10 * sizes.deals:,} deals against {sizes.deals:,}"
            yield ratio(name, long, short, _MOST_GROWTH)
