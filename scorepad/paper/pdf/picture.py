"""A result as a picture for a group chat. It is slow to load, so import it only to make one."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont, ImageOps

from scorepad.paper.logic.keepsake import Keepsake
from scorepad.paper.pdf.lettering import FILES
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import four_suits, key_to_names
from scorepad.paper.pdf.sketch import (
    FAINT,
    FELT,
    GOLD,
    INK,
    PAPER,
    WHITE,
    Box,
    Inset,
    Shape,
    Sketch,
    Stroke,
    Text,
    Type,
)
from scorepad.paper.pdf.wall import ranking_table
from scorepad.web.language import _

WIDTH = 360
"""As wide as a phone, so that type has the size that it would have on a page there."""
SCALE = 3
HEAD_HEIGHT = 184
_SMOOTHING = 4
_SMALL = Type(13, colour=FAINT)
# Pictures share the fonts, and a small server has the memory for only one at a time.
_PAINTING = threading.Lock()


def result_png(keepsakes: Sequence[Keepsake]) -> bytes:
    return png_of(result_sketch(keepsakes))


def png_of(sketch: Sketch) -> bytes:
    """The file holds the pixels and nothing else."""
    file = BytesIO()
    with _PAINTING:
        _painted(sketch).save(file, "PNG")
    return file.getvalue()


def result_sketch(keepsakes: Sequence[Keepsake]) -> Sketch:
    """Each league's result, one below the other."""
    sketch = Sketch(WIDTH, NameKey(player for each in keepsakes for player in each.players))
    for keepsake in keepsakes:
        honours_board(sketch, keepsake, Box(4, sketch.height + 4, WIDTH - 8, HEAD_HEIGHT))
        sketch.height += HEAD_HEIGHT + 8
        if keepsake.places:
            sketch.height = _card(sketch, keepsake, with_key=keepsake is keepsakes[-1]) + 10
    return sketch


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


def _card(sketch: Sketch, keepsake: Keepsake, *, with_key: bool) -> float:
    top, x, width = sketch.height, 20, WIDTH - 40
    row = Box(x, top + 8, width, 27, GOLD)
    y = ranking_table(sketch, keepsake.headings[-2:], keepsake.places, row)
    y = sketch.lines(x, y + 4, width, keepsake.small_print, _SMALL)
    if keepsake.payments:
        y = sketch.line(x, y + 5, width, _("Who pays whom"), Type(16, True, FELT))
    for payment in keepsake.payments:
        y = sketch.lines(x, y + 1, width, payment, Type(16))
    if with_key and sketch.key.numbers:
        y = key_to_names(sketch, x, y + 6, width, _SMALL)
    sketch.underlay(Box(10, top, WIDTH - 20, y + 8 - top, PAPER, radius=8))
    return y + 8


def _painted(sketch: Sketch) -> Image.Image:
    image = Image.new("RGB", (WIDTH * SCALE, ceil(sketch.height * SCALE)), FELT)
    pen = ImageDraw.Draw(image)
    for mark in sketch.in_order():
        match mark:
            case Box(x, y, width, height, fill, edge, radius, thickness):
                corners = [round(at * SCALE) for at in (x, y, x + width, y + height)]
                pen.rounded_rectangle(corners, radius * SCALE, fill, edge, ceil(thickness * SCALE))
            case Stroke(points, colour, thickness):
                line = [(x * SCALE, y * SCALE) for x, y in points]
                pen.line(line, colour, ceil(thickness * SCALE))
            case Shape():
                _paint_shape(image, mark)
            case Inset(x, y, width, height, inset):
                ink = ImageOps.invert(inset).resize((ceil(width * SCALE), ceil(height * SCALE)))
                image.paste(INK, (round(x * SCALE), round(y * SCALE)), ink)
            case Text():
                at, font = (mark.x * SCALE, mark.baseline * SCALE), _font(mark.font, mark.size)
                pen.text(at, mark.text, mark.colour, font, anchor="ls")
    return image


def _paint_shape(image: Image.Image, shape: Shape) -> None:
    """Pillow's polygons have jagged edges, so each is drawn large and then reduced."""
    xs, ys = ([at * SCALE for at in each] for each in zip(*shape.points, strict=True))
    left, top = int(min(xs)), int(min(ys))
    size = (ceil(max(xs)) - left + 1) * _SMOOTHING, (ceil(max(ys)) - top + 1) * _SMOOTHING
    mask = Image.new("L", size)
    large = [((x - left) * _SMOOTHING, (y - top) * _SMOOTHING) for x, y in zip(xs, ys, strict=True)]
    ImageDraw.Draw(mask).polygon(large, 255)
    image.paste(shape.fill, (left, top), mask.reduce(_SMOOTHING))


@lru_cache(maxsize=32)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FILES[name], size * SCALE)
