"""A drive's result as a picture. It is slow to load, so import it only to make one."""

from scorepad.drives.paper.result import Result, keepsake_of, result_of
from scorepad.drives.pdf.parts import key_for, key_to_shown
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.keepsake import Keepsake
from scorepad.paper.pdf.picture import HEAD_HEIGHT, WIDTH, png_of
from scorepad.paper.pdf.sketch import FAINT, FELT, PAPER, RED, RULE, Box, Sketch, Type
from scorepad.paper.pdf.wall import honours_board, ranking_table

_LEFT, _ROOM = 20, WIDTH - 40
_SMALL = Type(13, colour=FAINT)


def result_png(view: DriveView) -> bytes:
    return png_of(result_sketch(view))


def result_sketch(view: DriveView) -> Sketch:
    result = result_of(view)
    keepsake = keepsake_of(view, result)
    sketch = Sketch(WIDTH, key_for(result.head))
    honours_board(sketch, keepsake, Box(4, 4, WIDTH - 8, HEAD_HEIGHT))
    sketch.height = top = HEAD_HEIGHT + 8
    if result.places:
        end = _card(sketch, result, keepsake, top + 8) + 8
        sketch.underlay(Box(10, top, WIDTH - 20, end - top, PAPER, radius=8))
        sketch.height = end + 10
    return sketch


def _card(sketch: Sketch, result: Result, keepsake: Keepsake, y: float) -> float:
    for warning in result.warnings:
        y = sketch.lines(_LEFT, y, _ROOM, warning, Type(15, True, RED)) + 3
    if result.awards:
        y = sketch.line(_LEFT, y, _ROOM, result.prizes_title, Type(18, True, FELT)) + 2
    for award in result.awards:
        sketch.rule(_LEFT, y, _ROOM, RULE, 0.5)
        y = sketch.lines(_LEFT, y + 3, _ROOM, f"{award.title} · {award.figure}", _SMALL)
        y = sketch.lines(_LEFT, y, _ROOM, award.in_short, Type(17, bold=True)) + 4
    if keepsake.places:
        y = ranking_table(sketch, keepsake.headings, keepsake.places, Box(_LEFT, y + 4, _ROOM, 27))
    y = sketch.lines(_LEFT, y + 4, _ROOM, keepsake.small_print, _SMALL)
    return key_to_shown(sketch, _LEFT, y, _ROOM, _SMALL)
