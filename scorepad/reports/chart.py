"""Each player's running total of rubber points: lines for an SVG, and the same as a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from scorepad.language import _
from scorepad.reports import words
from scorepad.reports.standings import Outcome, Record, Standings, signed

# More than six lines are hard to tell apart on a phone, so a larger group gets several charts.
LINES_PER_CHART = 6
MOST_POINTS = 80
MOST_EVENINGS = 60
MOST_GRID_STEPS = 6
LABEL_LETTERS = 7
LABEL_HEIGHT = 15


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


@dataclass(frozen=True, slots=True)
class Trace:
    name: str
    total: str
    points: str
    label: str
    label_y: int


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


@dataclass(frozen=True, slots=True)
class _Scale:
    levels: range

    def y(self, points: int) -> int:
        share = (points - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return round(FRAME.bottom - share * (FRAME.bottom - FRAME.top))


def charts(table: Standings) -> list[Chart]:
    """Chart the players in ranking order, all on one scale. There is none until a rubber is won."""
    outcomes = table.outcomes
    if not outcomes:
        return []
    plotted, (heading, stops) = _plotted_counts(len(outcomes)), _table_stops(outcomes)
    totals = _totals_after({*plotted, *stops}, outcomes)
    scale = _scale_for([0, *(points for stop in plotted for points in totals[stop].values())])
    grid = [(scale.y(level), signed(level)) for level in scale.levels]
    ends = (_("Start"), stops[len(outcomes)])
    if outcomes[0].evening != outcomes[-1].evening:
        ends = (words.short_date(outcomes[0].evening), words.short_date(outcomes[-1].evening))

    def chart(records: Sequence[Record]) -> Chart:
        traces = _traces(records, {stop: totals[stop] for stop in plotted}, scale)
        rows = [
            (label, [signed(totals[stop][record.players[0].id]) for record in records])
            for stop, label in stops.items()
        ]
        return Chart(traces, grid, ends, heading, rows)

    players = table.players
    size = ceil(len(players) / ceil(len(players) / LINES_PER_CHART))
    return [chart(players[first : first + size]) for first in range(0, len(players), size)]


def _plotted_counts(rubbers: int) -> list[int]:
    """Choose the counts of rubbers to plot: evenly spread from none to all, and not too many."""
    steps = min(rubbers, MOST_POINTS)
    return [rubbers * step // steps for step in range(steps + 1)]


def _table_stops(outcomes: Sequence[Outcome]) -> tuple[str, dict[int, str]]:
    """The heading and row labels (rubbers, evenings or years), keyed by rubbers played so far."""
    evenings = {outcome.evening: played for played, outcome in enumerate(outcomes, start=1)}
    years = {evening.year: played for evening, played in evenings.items()}
    if len(evenings) == 1:
        stops = _plotted_counts(len(outcomes))[1:]
        return _("After"), {n: _("Rubber %(number)s", number=n) for n in stops}
    if len(evenings) <= MOST_EVENINGS or len(years) == 1:
        return _("Evening"), {played: words.short_date(day) for day, played in evenings.items()}
    return _("Year"), {played: str(year) for year, played in years.items()}


def _totals_after(stops: set[int], outcomes: Iterable[Outcome]) -> dict[int, Counter[int]]:
    """The totals by player id, after each of these counts of rubbers."""
    running: Counter[int] = Counter()
    totals = {0: running.copy()}
    for played, outcome in enumerate(outcomes, start=1):
        for winner, loser in zip(outcome.winners, outcome.losers, strict=True):
            running[winner.id] += outcome.value
            running[loser.id] -= outcome.value
        if played in stops:
            totals[played] = running.copy()
    return totals


def _scale_for(totals: Sequence[int]) -> _Scale:
    """Choose grid levels at round numbers, so that every total lies within them."""
    low, high = min(*totals, -1), max(*totals, 1)
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_steps if high - low <= step * MOST_GRID_STEPS)
    return _Scale(range(floor(low / step) * step, ceil(high / step) * step + 1, step))


def _traces(
    records: Sequence[Record], totals: dict[int, Counter[int]], scale: _Scale
) -> list[Trace]:
    stride = (FRAME.right - FRAME.left) / max(totals)
    label_ys = _spread_labels([scale.y(record.net) for record in records])
    traces = []
    for record, label_y in zip(records, label_ys, strict=True):
        points = (
            f"{FRAME.left + round(played * stride)},{scale.y(total[record.players[0].id])}"
            for played, total in totals.items()
        )
        name = record.name
        label = name if len(name) <= LABEL_LETTERS else name[: LABEL_LETTERS - 1] + "…"
        traces.append(Trace(name, signed(record.net), " ".join(points), label, label_y))
    return traces


def _spread_labels(heights: Sequence[int]) -> list[int]:
    """Move labels apart, top one first, within the plot. Partners often end on the same total."""
    spread: list[int] = []
    for index, height in enumerate(heights):
        lowest = FRAME.bottom - (len(heights) - 1 - index) * LABEL_HEIGHT
        highest = spread[-1] + LABEL_HEIGHT if spread else FRAME.top
        spread.append(max(highest, min(height, lowest)))
    return spread
