"""A season's sheet for the wall, drawn as a PDF. Each league has a page."""

from collections.abc import Sequence
from math import ceil

from scorepad.paper.logic.keepsake import LINES, Keepsake, Place, Plaque, Wall
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import four_suits, key_to_names
from scorepad.paper.pdf.pages import Drawn, make_pdf, text_height, text_width
from scorepad.paper.pdf.sketch import (
    EDGE,
    FAINT,
    FELT,
    GOLD,
    RULE,
    WHITE,
    Box,
    Sketch,
    Stroke,
    Type,
)
from scorepad.records.logic.chart import Chart
from scorepad.web.language import _

_HEAD_HEIGHT = 164.0
_RECORDS_HEIGHT = 84
_GAP = 10
_SMALL, _HOLDER = Type(9.5, colour=FAINT), Type(10)


def wall_pdf(walls: Sequence[Wall], paper: Paper) -> bytes:
    first = walls[0].keepsake
    pages = (Drawn(_page(wall, paper)) for wall in walls)
    return make_pdf(pages, paper, title=f"{first.title} · {first.period}", foot="Scorepad")


def honours_board(sketch: Sketch, keepsake: Keepsake, box: Box) -> None:
    """The group, the period and the champion, in a gold frame on the baize."""
    x, y, width, height = box[:4]
    sketch.add(Box(x + 6, y + 6, width - 12, height - 12, edge=GOLD, radius=7, thickness=1))

    def put(top: float, tall: float, text: str, size: float, colour: str) -> None:
        room = Box(x + 20, y + top * height, width - 40, tall * height)
        sketch.within(room, text, Type(size, True, colour), "centre")

    put(0.07, 0.19, keepsake.title, 24, WHITE)
    put(0.25, 0.12, keepsake.period, 15, GOLD)
    four_suits(sketch, x + width / 2, y + 0.39 * height, 11, GOLD)
    if not keepsake.leaders:
        put(0.5, 0.4, keepsake.honour, 20, WHITE)
        return
    put(0.47, 0.11, keepsake.honour, 14, WHITE)
    put(0.585, 0.25, keepsake.leaders, 34, GOLD)
    put(0.825, 0.11, keepsake.margin, 14, WHITE)


def ranking_table(
    sketch: Sketch, headings: Sequence[str], places: Sequence[Place], row: Box
) -> float:
    """Draw the last figures, one for each heading, in rows of that size. Return the end."""
    x, y, width, height = row[:4]
    size = min(17, height * 0.68)
    plain, strong = Type(size), Type(size, bold=True)
    step = max(size * 3.7, width * 0.15)
    lefts = [x + width - 6 - step * n for n in range(len(headings), 0, -1)]
    small = Type(max(_SMALL.size, size * 0.66), colour=FAINT)
    for left, heading in zip(lefts, headings, strict=True):
        sketch.line(left + 2, y, step - 2, heading, small, "right")
    y += small.leading + 2
    sketch.rule(x, y, width, FELT, 1.2)
    for place in places:
        if place.leads:
            sketch.add(Box(x, y + 0.6, width, height - 0.6, GOLD))
        top, indent = y + (height - plain.leading) / 2, size * 2.1
        sketch.line(x, top, size * 1.5, place.rank, plain, "right")
        name = Box(x + indent, y, lefts[0] - x - indent + step / 6, height)
        sketch.within(name, place.name, strong if place.leads else plain)
        for left, figure in zip(lefts, place.figures[-len(lefts) :], strict=True):
            sketch.line(left, top, step, figure, strong if left == lefts[-1] else plain, "right")
        y += height
        sketch.rule(x, y, width, RULE, 0.5)
    return y


def _page(wall: Wall, paper: Paper) -> Sketch:
    keepsake, width = wall.keepsake, text_width(paper)
    sketch = Sketch(width, NameKey(keepsake.players))
    sketch.height = bottom = text_height(paper)
    head = Box(0, 0, width, _HEAD_HEIGHT, FELT, radius=12)
    sketch.add(head)
    honours_board(sketch, keepsake, head)

    top = y = _HEAD_HEIGHT + _GAP
    headings = keepsake.headings[-2:] if len(wall.columns) > 1 else keepsake.headings
    for index, places in enumerate(wall.columns):
        stride = (width + _GAP) / len(wall.columns)
        row = Box(index * stride, top, stride - _GAP, wall.row_height)
        y = max(y, ranking_table(sketch, headings, places, row))
    y = sketch.lines(0, y + 2, width, keepsake.small_print, _SMALL)
    y = key_to_names(sketch, 0, y, width, _SMALL, most_lines=2)
    if wall.records:
        bottom -= _RECORDS_HEIGHT
        _records(sketch, wall.records, bottom)
    if wall.chart:
        y = sketch.line(0, y + 5, width, _("Running totals"), Type(13, True, FELT))
        _chart(sketch, wall.chart, y, bottom - y - _GAP / 2)
    return sketch


def _chart(sketch: Sketch, chart: Chart, top: float, height: float) -> None:
    frame = chart.frame
    stretch = height / frame.height
    plot = frame.right - frame.left
    for level, label in chart.grid:
        y = top + level * stretch
        sketch.rule(frame.left, y, plot, *((EDGE, 0.8) if label == "0" else (RULE, 0.5)))
        sketch.line(0, y - 6, frame.left - 4, label, _SMALL, "right")
    below = top + frame.bottom * stretch + 4
    sketch.line(frame.left, below, plot / 2, chart.ends[0], _SMALL)
    sketch.line(frame.left + plot / 2, below, plot / 2, chart.ends[1], _SMALL, "right")
    for trace, (colour, thickness, dashes) in zip(chart.traces, LINES, strict=False):
        line = [(x, top + y * stretch) for x, y in trace.line]
        at = top + trace.label_y * stretch
        sketch.add(Stroke(line, colour, thickness, dashes))
        sketch.add(Stroke((line[-1], (frame.right + 12, at)), EDGE, 0.5))
        left = frame.right + 14
        sketch.line(left, at - 6.5, sketch.width - left, trace.name, Type(10.5, bold=True))


def _records(sketch: Sketch, records: Sequence[Plaque], top: float) -> None:
    stride = (sketch.width + _GAP) / len(records)
    for index, record in enumerate(records):
        x, width = index * stride + 6, stride - _GAP - 12
        sketch.add(Box(x - 6, top, width + 12, _RECORDS_HEIGHT, edge=FELT, radius=8))
        sketch.line(x, top + 4, width, record.title, Type(11, True, FELT), "centre")
        sketch.within(Box(x, top + 17, width, 27), record.figure, Type(14, bold=True), "centre")
        lines = [ceil(sketch.measure(said, _HOLDER) / width) for said in record.holders]
        y = top + 44
        for said, needed in zip(record.holders, lines, strict=True):
            height = needed * min(_HOLDER.leading + 0.1, 36 / sum(lines))
            sketch.within(Box(x, y, width, height), said, _HOLDER, "centre")
            y += height
