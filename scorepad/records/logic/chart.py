"""Each player's running total of rubber points: lines for an SVG, and the same as a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from math import ceil, floor
from operator import itemgetter

from scorepad.pad.logic.records import Player
from scorepad.records.logic.standings import Record, Standings
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.figures import signed

MOST_POINTS = 80
MOST_EVENINGS = 16
"""The most evenings that each get a row in the table. More go by month, or by year."""
MOST_MONTHS = 24
MOST_GRID_STEPS = 6
MOST_LINES = 8
LABEL_HEIGHT = 15

_Step = tuple[date, Sequence[Player], Sequence[int]]
"""A won rubber or an evening's totals: when, who, and what each won or lost."""


@dataclass(frozen=True, slots=True)
class Frame:
    """The drawing's size, and the edges of the plot within it."""

    width: int = 340
    height: int = 210
    left: int = 42
    right: int = 268
    top: int = 10
    bottom: int = 180


FRAME = Frame()
ON_A_PHONE = Frame(width=340, height=220, left=46, right=332, top=10, bottom=210)
"""The names stand below it, where they can wrap and be enlarged."""


@dataclass(frozen=True, slots=True)
class Trace:
    name: str
    total: str
    points: str
    """The line as an SVG polyline takes it."""
    label_y: int
    """A height near the line's end that is clear of the other names."""
    line: list[tuple[int, int]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Chart:
    traces: list[Trace]
    grid: list[tuple[int, str]]
    """The y coordinate and the label of each horizontal grid line."""
    ends: tuple[str, str]
    """The labels at the left and right ends of the x axis."""
    heading: str
    rows: list[tuple[str, list[str]]]
    frame: Frame = FRAME
    by_rubber: bool = False
    """It is of a single evening."""


@dataclass(frozen=True, slots=True)
class _Scale:
    levels: range
    frame: Frame

    def y(self, points: int) -> int:
        share = (points - self.levels.start) / (self.levels[-1] - self.levels.start)
        return round(self.frame.bottom - share * (self.frame.bottom - self.frame.top))


def chart(
    table: Standings, records: Sequence[Record] | None = None, frame: Frame = FRAME
) -> Chart | None:
    """Chart these players, or all. The scale holds everyone. There is none until points are won.

    One evening goes rubber by rubber, and a longer time evening by evening.
    """
    steps = _steps(table)
    if not steps:
        return None
    records = table.players if records is None else records
    evenings = {evening: done for done, (evening, _who, _won) in enumerate(steps, start=1)}
    if by_rubber := len(evenings) == 1:
        plotted = _thinned(range(len(steps) + 1))
        heading, stops = _("After"), _rubber_stops(plotted[1:], totals=len(table.totals))
        ends = (_("Start"), stops[len(steps)])
    else:
        plotted = _thinned([0, *evenings.values()])
        heading, stops = _evening_stops(evenings)
        ends = (words.short_date(steps[0][0]), words.short_date(steps[-1][0]))
    totals = _totals_after({*plotted, *stops}, steps)
    along = [totals[stop] for stop in plotted]
    scale = _scale_for([0, *(points for total in along for points in total.values())], frame)
    grid = [(scale.y(level), signed(level)) for level in scale.levels]
    rows = [
        (label, [signed(totals[stop][record.players[0].id]) for record in records])
        for stop, label in stops.items()
    ]
    return Chart(_traces(records, along, scale), grid, ends, heading, rows, frame, by_rubber)


def season_chart(table: Standings, ranked: Sequence[Record]) -> Chart | None:
    """The chart of the standings, if they hold several evenings. Rare guests may be left out."""
    regulars = sorted(ranked, key=lambda record: -len(record.evenings))[:MOST_LINES]
    shown = {record.players for record in regulars}
    drawn = chart(table, [record for record in ranked if record.players in shown], ON_A_PHONE)
    return None if drawn and drawn.by_rubber else drawn


def _steps(table: Standings) -> list[_Step]:
    steps: list[_Step] = [(each.evening, each.players, each.points) for each in table.totals]
    steps += (
        (won.evening, won.winners + won.losers, (won.value, won.value, -won.value, -won.value))
        for won in table.outcomes
    )
    return sorted(steps, key=itemgetter(0))


def _thinned(stops: Sequence[int]) -> list[int]:
    """Choose the stops to plot: evenly spread from the first to the last, and not too many."""
    strides = min(len(stops) - 1, MOST_POINTS)
    return [stops[(len(stops) - 1) * stride // strides] for stride in range(strides + 1)]


def _rubber_stops(stops: Iterable[int], *, totals: int) -> dict[int, str]:
    """The row labels of one evening, whose totals come before its rubbers."""
    return {
        stop: _("Rubber %(number)s", number=stop - totals) if stop > totals else _("Totals")
        for stop in stops
    }


def _evening_stops(evenings: dict[date, int]) -> tuple[str, dict[int, str]]:
    """The heading and row labels of a longer time, keyed by the steps taken so far."""
    month_ends = {(evening.year, evening.month): evening for evening in evenings}
    if len(month_ends) > MOST_MONTHS:
        years = {evening.year: done for evening, done in evenings.items()}
        return _("Year"), {done: str(year) for year, done in years.items()}
    shown = evenings if len(evenings) <= MOST_EVENINGS else month_ends.values()
    return _("Evening"), {evenings[evening]: words.short_date(evening) for evening in shown}


def _totals_after(stops: set[int], steps: Iterable[_Step]) -> dict[int, Counter[int]]:
    """The totals by player id, after each of these counts of steps."""
    running: dict[int, int] = {}
    totals: dict[int, Counter[int]] = {0: Counter()}
    for done, (_evening, players, points) in enumerate(steps, start=1):
        for player, won in zip(players, points, strict=True):
            running[player.id] = running.get(player.id, 0) + won
        if done in stops:
            totals[done] = Counter(running)
    return totals


def _scale_for(totals: Sequence[int], frame: Frame) -> _Scale:
    """Choose grid levels at round numbers, so that every total lies within them."""
    low, high = min(*totals, -1), max(*totals, 1)
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_steps if high - low <= step * MOST_GRID_STEPS)
    return _Scale(range(floor(low / step) * step, ceil(high / step) * step + 1, step), frame)


def _traces(records: Sequence[Record], along: Sequence[Counter[int]], scale: _Scale) -> list[Trace]:
    frame = scale.frame
    stride = (frame.right - frame.left) / (len(along) - 1)
    xs = [frame.left + round(stop * stride) for stop in range(len(along))]
    label_ys = _spread_labels([scale.y(record.net) for record in records], frame)
    traces = []
    for record, label_y in zip(records, label_ys, strict=True):
        name, player_id = record.name, record.players[0].id
        line = [(x, scale.y(total[player_id])) for x, total in zip(xs, along, strict=True)]
        points = " ".join([f"{x},{y}" for x, y in line])
        traces.append(Trace(name, signed(record.net), points, label_y, line))
    return traces


def _spread_labels(heights: Sequence[int], frame: Frame) -> list[int]:
    """Move labels apart, top one first, within the plot. Partners often end on the same total."""
    spread = list(heights)
    highest = frame.top
    for above, index in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        lowest = frame.bottom - (len(heights) - 1 - above) * LABEL_HEIGHT
        spread[index] = max(highest, min(heights[index], lowest))
        highest = spread[index] + LABEL_HEIGHT
    return spread
