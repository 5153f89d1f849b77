"""A drive's result on one page. The ranking takes the room that the prizes leave."""

from collections.abc import Sequence

from scorepad.drives.paper.common import in_runs
from scorepad.drives.paper.result import Award, Result
from scorepad.drives.pdf import parts
from scorepad.paper.logic.keepsake import Place
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.pages import Drawn, make_pdf, text_height, text_width
from scorepad.paper.pdf.sketch import FAINT, FELT, GOLD, RED, RULE, Box, Sketch, Type
from scorepad.web.language import _

_GAP = 6
_TALLEST_ROW = 28
_KEY_HEIGHT = 42
_RANK_EMS, _FIGURE_EMS, _MOST_EMS = 2.1, 2.7, 17.5
"""The widths of a place, a total and a whole row, in units of the size of their type."""
_SMALL = Type(9, colour=FAINT)


def result_pdf(result: Result, paper: Paper) -> bytes:
    page = Drawn(result_sketch(result, paper))
    return make_pdf([page], paper, title=parts.name_of(result.head), foot="Scorepad")


def result_sketch(result: Result, paper: Paper) -> Sketch:
    sketch, width = Sketch(text_width(paper), parts.key_for(result.head)), text_width(paper)
    sketch.height = text_height(paper)
    y = parts.draw_header(sketch, result.head, 0, width, result.facts) + 4
    y = sketch.lines(0, y, width, " ".join(result.warnings), Type(12, True, RED))
    if result.awards:
        y = _prizes(sketch, result, y + 2)
    if result.places:
        y = _ranking(sketch, result, y + 2, sketch.height - _KEY_HEIGHT * bool(sketch.key.numbers))
    parts.key_to_shown(sketch, 0, y + 2, width, _SMALL, most_lines=2)
    return sketch


def _prizes(sketch: Sketch, result: Result, y: float) -> float:
    y = sketch.line(0, y, sketch.width, result.prizes_title, parts.HEADING) + 2
    height, gap = (37, 3) if result.has_many_prizes else (64, _GAP)
    stride = (sketch.width + gap) / result.prizes_across
    for row in in_runs(result.awards, result.prizes_across):
        for index, award in enumerate(row):
            fill = GOLD if award.is_first else None
            _award(sketch, award, Box(index * stride, y, stride - gap, height, fill, FELT, 6))
        y += height + gap
    return y


def _award(sketch: Sketch, award: Award, box: Box) -> None:
    x, width, size = box.x + 4, box.width - 8, min(10.5, box.height * 0.22)
    sketch.add(box)
    top = sketch.line(x, box.y + size / 5, width, award.title, Type(size, True, FELT), "centre")
    foot = box.y + box.height - size * 1.4
    sketch.within(Box(x, top, width, foot - top), award.in_short, Type(size * 1.5, True), "centre")
    sketch.line(x, foot, width, award.figure, Type(size), "centre")


def _ranking(sketch: Sketch, result: Result, y: float, bottom: float) -> float:
    columns = result.columns
    sketch.line(0, y + 4, sketch.width, _("Tricks"), _SMALL, "right")
    top = sketch.line(0, y, sketch.width, _("Ranking"), parts.HEADING) + 2
    height = min(_TALLEST_ROW, (bottom - top) / len(columns[0]))
    gap = 2 * _GAP if len(columns) < 4 else _GAP
    stride = (sketch.width + gap) / len(columns)
    longest = max(sketch.measure(place.name, Type(1, bold=True)) for place in result.places)
    # A long name is set smaller than the rest, so it need not make them all small.
    ems = min(_RANK_EMS + _FIGURE_EMS + longest * 0.8, _MOST_EMS)
    size = min(15, height * 0.8, (stride - gap) / ems)
    for index, places in enumerate(columns):
        _column(sketch, places, Box(index * stride, top, stride - gap, height), size)
    return top + height * len(columns[0])


def _column(sketch: Sketch, places: Sequence[Place], row: Box, size: float) -> None:
    x, y, width, height = row[:4]
    plain, strong = Type(size), Type(size, bold=True)
    indent, figure = size * _RANK_EMS, size * _FIGURE_EMS
    sketch.rule(x, y, width, FELT, 1)
    for place in places:
        if place.leads:
            sketch.underlay(Box(x, y, width, height, GOLD))
        top = y + (height - plain.leading) / 2
        sketch.line(x, top, size * 1.7, place.rank, plain, "right")
        room = width - indent - figure
        sketch.line(x + indent, top, room, place.name, strong if place.leads else plain)
        sketch.line(x + width - figure, top, figure - 2, place.figures[0], strong, "right")
        y += height
        sketch.rule(x, y, width, RULE, 0.4)
