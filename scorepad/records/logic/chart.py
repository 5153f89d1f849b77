"""Each player's running total of rubber points: lines for an SVG, and the same as a table."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count, groupby
from math import ceil, floor
from operator import attrgetter

from scorepad.pad.logic.tallies import Result, totals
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


@dataclass(frozen=True, slots=True)
class Frame:
    """The drawing's size, and the edges of the plot within it."""

    width: int
    height: int
    left: int
    right: int
    top: int
    bottom: int


ON_A_PHONE = Frame(width=340, height=220, left=46, right=332, top=10, bottom=210)
"""The names stand below it, where they can wrap and be enlarged."""


@dataclass(frozen=True, slots=True)
class Trace:
    name: str
    line: list[tuple[int, int]]
    label_y: int
    """A height near the line's end that is clear of the other names."""

    @property
    def points(self) -> str:
        """The line as an SVG polyline takes it."""
        return " ".join([f"{x},{y}" for x, y in self.line])


@dataclass(frozen=True, slots=True)
class Chart:
    traces: list[Trace]
    grid: list[tuple[int, str]]
    """The y coordinate and the label of each horizontal grid line."""
    ends: tuple[str, str]
    """The labels at the left and right ends of the x axis."""
    heading: str
    rows: list[tuple[str, list[str]]]
    frame: Frame


@dataclass(frozen=True, slots=True)
class _Scale:
    levels: range
    frame: Frame

    def y(self, points: int) -> int:
        share = (points - self.levels.start) / (self.levels[-1] - self.levels.start)
        return round(self.frame.bottom - share * (self.frame.bottom - self.frame.top))


def chart(table: Standings, records: Sequence[Record], frame: Frame) -> Chart | None:
    """Chart these players on a scale that holds everyone, once two evenings have given points."""
    scored = [result for result in table.results if not result.tally or result.tally.winner]
    evenings = list(dict.fromkeys(result.evening for result in scored))
    if len(evenings) < 2:
        return None
    plotted, (heading, labels) = _thinned(evenings), _row_labels(evenings)
    after = _totals_after({*plotted, *labels}, scored)
    along = [Counter[int](), *(after[evening] for evening in plotted)]
    scale = _scale_for([0, *(points for total in along for points in total.values())], frame)
    grid = [(scale.y(level), signed(level)) for level in scale.levels]
    ends = words.short_date(evenings[0]), words.short_date(evenings[-1])
    rows = [
        (label, [signed(after[evening][record.players[0].id]) for record in records])
        for evening, label in labels.items()
    ]
    return Chart(_traces(records, along, scale), grid, ends, heading, rows, frame)


def season_chart(table: Standings, ranked: Sequence[Record]) -> Chart | None:
    """The chart of the standings' page. Rare guests may be left out."""
    regulars = sorted(ranked, key=lambda record: -len(record.evenings))[:MOST_LINES]
    shown = {record.players for record in regulars}
    return chart(table, [record for record in ranked if record.players in shown], ON_A_PHONE)


def _thinned(evenings: Sequence[date]) -> list[date]:
    """Choose the evenings to plot: evenly spread up to the last, and not too many."""
    strides = min(len(evenings), MOST_POINTS)
    return [evenings[len(evenings) * stride // strides - 1] for stride in range(1, strides + 1)]


def _row_labels(evenings: Sequence[date]) -> tuple[str, dict[date, str]]:
    """The table's first heading, and a label for each evening that gets a row."""
    month_ends = {(evening.year, evening.month): evening for evening in evenings}
    if len(month_ends) > MOST_MONTHS:
        year_ends = {evening.year: evening for evening in evenings}
        return _("Year"), {evening: str(year) for year, evening in year_ends.items()}
    shown = evenings if len(evenings) <= MOST_EVENINGS else month_ends.values()
    return _("Evening"), {evening: words.short_date(evening) for evening in shown}


def _totals_after(wanted: Collection[date], results: Iterable[Result]) -> dict[date, Counter[int]]:
    """The running totals by player id, after each of these evenings."""
    running, after = Counter[int](), {}
    for evening, played in groupby(results, attrgetter("evening")):
        running.update(totals(played))
        if evening in wanted:
            after[evening] = running.copy()
    return after


def _scale_for(points: Sequence[int], frame: Frame) -> _Scale:
    """Choose grid levels at round numbers, so that every total lies within them."""
    low, high = min(*points, -1), max(*points, 1)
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
        heights = (scale.y(total[record.players[0].id]) for total in along)
        traces.append(Trace(record.name, list(zip(xs, heights, strict=True)), label_y))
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
