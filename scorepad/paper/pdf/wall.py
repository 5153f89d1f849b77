"""A season's sheet for the wall. Each league has a page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil

from scorepad.paper.logic.keepsake import Keepsake, Place, Plaque, plaques
from scorepad.paper.pdf.ornaments import HEADING, draw_head, key_to_names
from scorepad.paper.pdf.sketch import EDGE, FAINT, FELT, RULE, Box, Sketch, Stroke, Type
from scorepad.records.logic.chart import Frame, chart
from scorepad.records.logic.ranking import LeagueTable
from scorepad.web.language import _

_ROWS_IN_ONE_COLUMN = 12
_LINES_IN_A_CROWD = 5
_RECORDS_HEIGHT = 92
_GAP = 10
_SMALL, _HOLDER, _LABEL = Type(11, colour=FAINT), Type(11), Type(11, bold=True)
_LINES = (
    ("#14463a", 3.0, ()),
    ("#962420", 1.6, (6, 2)),
    ("#17488c", 1.6, (1.5, 2)),
    ("#1f1d1a", 1.0, ()),
    ("#9a6a00", 1.6, (8, 2, 2, 2)),
    ("#6b3f8f", 1.2, (3, 3)),
    ("#8d9488", 2.2, ()),
    ("#00727a", 1.0, (12, 3)),
)
"""The colour, thickness and dashes of the chart's lines. They differ in black and white too."""


def wall_pages(
    keepsakes: Sequence[Keepsake], tables: Sequence[LeagueTable], empty: Sketch
) -> Iterator[Sketch]:
    """A period without results has a keepsake that says so, and no table."""
    for keepsake, table in zip_longest(keepsakes, tables):
        page = empty.blank()
        y = _champion(page, keepsake, draw_head(page, keepsake.title, keepsake.period))
        if table:
            y = _places(page, keepsake, y)
            records = plaques(table)
            bottom = page.height - 1 - (_RECORDS_HEIGHT if records else 0)
            has_chart = _chart(page, table, y + 6, bottom - _GAP / 2)
            _records(page, records, bottom if has_chart else min(y + _GAP, bottom))
        yield page


def ranking_table(
    sketch: Sketch, headings: Sequence[str], places: Sequence[Place], row: Box
) -> float:
    """Draw the last figures, one for each heading, in rows of that size. Return the end.

    The leaders' rows have the row's fill, if it has one.
    """
    x, y, width, height = row[:4]
    size = min(17, height * 0.74)
    plain, strong = Type(size), Type(size, bold=True)
    step = max(size * 3.7, width * 0.15)
    lefts = [x + width - 6 - step * n for n in range(len(headings), 0, -1)]
    small = Type(max(_SMALL.size, size * 0.66), colour=FAINT)
    for left, heading in zip(lefts, headings, strict=True):
        start = x if left == lefts[0] else left + 2
        sketch.line(start, y, left + step - start, heading, small, "right")
    y += small.leading + 2
    sketch.rule(x, y, width, FELT, 1.2)
    for place in places:
        if place.leads and row.fill:
            sketch.add(Box(x, y + 0.6, width, height - 0.6, row.fill))
        top, indent = y + (height - plain.leading) / 2, size * 2.1
        sketch.line(x, top, size * 1.5, place.rank, plain, "right")
        name = Box(x + indent, y, lefts[0] - x - indent + step / 6, height)
        sketch.within(name, place.name, strong if place.leads else plain)
        for left, figure in zip(lefts, place.figures[-len(lefts) :], strict=True):
            sketch.line(left, top, step, figure, strong if left == lefts[-1] else plain, "right")
        y += height
        sketch.rule(x, y, width, RULE, 0.5)
    return y


def _champion(page: Sketch, keepsake: Keepsake, y: float) -> float:
    y = page.lines(0, y + 8, page.width, keepsake.honour, Type(17, colour=FELT), "centre")
    page.within(Box(0, y, page.width, 48), keepsake.leaders, Type(40, bold=True), "centre")
    return page.line(0, y + 48, page.width, keepsake.margin, Type(17), "centre") + _GAP


def _places(page: Sketch, keepsake: Keepsake, top: float) -> float:
    """The ranking, which is cut in two if it is long. Return where its small print ends."""
    places = keepsake.places
    across = 1 if len(places) <= _ROWS_IN_ONE_COLUMN else 2
    headings = keepsake.headings if across == 1 else keepsake.headings[-2:]
    rows, stride = ceil(len(places) / across), (page.width + _GAP) / across
    y = top
    for index in range(across):
        row = Box(index * stride, top, stride - _GAP, min(30, max(15, 220 // rows)))
        y = max(y, ranking_table(page, headings, places[index * rows : (index + 1) * rows], row))
    y = page.lines(0, y + 2, page.width, keepsake.small_print, _SMALL)
    return key_to_names(page, 0, y, page.width, _SMALL, most_lines=2)


def _chart(page: Sketch, table: LeagueTable, y: float, bottom: float) -> bool:
    """Draw the running totals, and return whether there are any."""
    everyone = table.ranking.everyone
    charted = everyone if len(everyone) <= len(_LINES) else everyone[:_LINES_IN_A_CROWD]
    names = min(170, 15 + max(page.measure(record.name, _LABEL) for record in charted))
    top, end = round(y + HEADING.leading + 8), round(bottom)
    frame = Frame(round(page.width), end, 34, int(page.width - names), top, end - 18)
    drawn = chart(table.standings, charted, frame)
    if not drawn:
        return False
    page.line(0, y, page.width, _("Running totals"), HEADING)
    plot = frame.right - frame.left
    for level, label in drawn.grid:
        page.rule(frame.left, level, plot, *((EDGE, 0.8) if label == "0" else (RULE, 0.5)))
        page.line(0, level - 7, frame.left - 4, label, _SMALL, "right")
    page.line(frame.left, frame.bottom + 4, plot / 2, drawn.ends[0], _SMALL)
    page.line(frame.left + plot / 2, frame.bottom + 4, plot / 2, drawn.ends[1], _SMALL, "right")
    for trace, (colour, thickness, dashes) in zip(drawn.traces, _LINES, strict=False):
        page.add(Stroke(trace.line, colour, thickness, dashes))
        page.add(Stroke((trace.line[-1], (frame.right + 12, trace.label_y)), EDGE, 0.5))
        page.within(Box(frame.right + 14, trace.label_y - 7.5, names - 14, 15), trace.name, _LABEL)
    return True


def _records(sketch: Sketch, records: Sequence[Plaque], top: float) -> None:
    for index, record in enumerate(records):
        stride = (sketch.width + _GAP) / len(records)
        x, width = index * stride + 6, stride - _GAP - 12
        sketch.add(Box(x - 6, top, width + 12, _RECORDS_HEIGHT, edge=FELT, radius=8))
        sketch.line(x, top + 4, width, record.title, Type(11, True, FELT), "centre")
        sketch.within(Box(x, top + 17, width, 27), record.figure, Type(14, bold=True), "centre")
        lines = [ceil(sketch.measure(said, _HOLDER) / width) for said in record.holders]
        y = top + 44
        for said, needed in zip(record.holders, lines, strict=True):
            height = needed * min(_HOLDER.leading + 0.1, 44 / sum(lines))
            sketch.within(Box(x, y, width, height), said, _HOLDER, "centre")
            y += height
