"""What all papers have in common: the head, suits, QR codes and the key to numbered names."""

from itertools import pairwise
from math import cos, pi, sin

from scorepad.paper.logic.sheet import Code
from scorepad.paper.pdf.name_key import drawn, spelled
from scorepad.paper.pdf.sketch import (
    FAINT,
    FELT,
    INK,
    RED,
    Box,
    Inset,
    Point,
    Qr,
    Shape,
    Sketch,
    Type,
)
from scorepad.web.language import _
from scorepad.whist.cards import Suit

HEADING = Type(15, True, FELT, is_heading=True)
_TITLE, _BESIDE = Type(26, True, FELT, is_heading=True), Type(14, colour=FELT)
_TITLE_HEIGHT, _SUIT = 34, 12
_CAPTION = Type(11, colour=FAINT)
_STEPS = 12
_STEM = [(0.5, 0.5), (0.53, 0.78), (0.58, 0.91), (0.67, 1.0)]
_STEM += [(1 - x, y) for x, y in reversed(_STEM)]


def _mirrored(*controls: Point) -> list[Point]:
    """A closed outline from its right half, which is a chain of cubic Bézier curves."""
    half = []
    for first in range(0, len(controls) - 1, 3):
        for step in range(_STEPS + 1):
            t, points = step / _STEPS, list(controls[first : first + 4])
            while len(points) > 1:
                points = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in pairwise(points)]
            half += points
    return half + [(1 - x, y) for x, y in reversed(half)]


def _leaf(x: float, y: float) -> list[Point]:
    turns = (pi * step / (2 * _STEPS) for step in range(4 * _STEPS))
    return [(x + 0.235 * cos(turn), y + 0.235 * sin(turn)) for turn in turns]


_HEART = _mirrored(
    (0.5, 0.24), (0.58, -0.08), (0.97, -0.04), (0.97, 0.3), (0.97, 0.56), (0.64, 0.74), (0.5, 1)
)
_OUTLINES = {
    Suit.SPADES: [[(0.5 + (x - 0.5) * 0.94, (1 - y) * 0.82) for x, y in _HEART], _STEM],
    Suit.HEARTS: [_HEART],
    Suit.DIAMONDS: [[(0.5, 0), (0.9, 0.5), (0.5, 1), (0.1, 0.5)]],
    Suit.CLUBS: [
        *(_leaf(x, y) for x, y in ((0.5, 0.235), (0.25, 0.58), (0.75, 0.58))),
        [(0.5, 0.3), (0.7, 0.6), (0.3, 0.6)],
        _STEM,
    ],
}


def suit_shapes(suit: Suit, x: float, y: float, size: float, colour: str) -> list[Shape]:
    outlines = _OUTLINES[suit]
    return [Shape([(x + a * size, y + b * size) for a, b in each], colour) for each in outlines]


def four_suits(sketch: Sketch, centre: float, y: float, size: float, colour: str = "") -> None:
    """All in one colour, or else green and red."""
    for index, suit in enumerate(Suit):
        own = colour or (RED if colour_of(suit) == RED else FELT)
        sketch.add(*suit_shapes(suit, centre + (1.2 * index - 2.3) * size, y, size, own))


def double_rule(sketch: Sketch, x: float, y: float, width: float) -> float:
    """Return where what follows can start."""
    sketch.rule(x, y, width, FELT, 0.7)
    sketch.rule(x, y + 2, width, FELT, 0.7)
    return y + 6


def draw_head(sketch: Sketch, title: str, beside: str, y: float = 0, width: float = 0) -> float:
    """The head of every paper: a title, a date and the suits over a double rule. Return its end."""
    width = width or sketch.width
    right = width - 4.6 * _SUIT - 8
    room = min(sketch.measure(beside, _BESIDE) + 1, right / 2)
    sketch.within(Box(0, y, right - room - 12, _TITLE_HEIGHT), title, _TITLE)
    sketch.within(Box(right - room, y + 6, room, _TITLE_HEIGHT - 6), beside, _BESIDE, "right")
    four_suits(sketch, width - 2.3 * _SUIT, y + 14, _SUIT)
    return double_rule(sketch, 0, y + _TITLE_HEIGHT + 2, width)


def colour_of(suit: Suit | None) -> str:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else INK


def code_in_corner(sketch: Sketch, code: Code, size: float) -> float:
    """Put it at the top right, above its caption. Return where that ends."""
    left = sketch.width - size
    sketch.add(Qr(left, 0, size, code.url, _("QR code of the viewing link")))
    return sketch.lines(left, size - 4, size, code.caption, _CAPTION, "centre")


def key_to_names(
    sketch: Sketch, x: float, y: float, width: float, style: Type, most_lines: int = 12
) -> float:
    """Say who the numbered players are, as far as there is room. Return where the key ends."""
    key, height = sketch.key, style.size * 1.5
    left, lines, is_whole = x, 0, True
    for name in key.numbers:
        image, label = drawn(name), f"{key.stand_in(name)}:"
        if not image:
            label, is_whole = f"{label} {spelled(name)}", False
        before = min(sketch.measure(label, style) + 2, width / 2 if image else width)
        after = min(height * image.width / image.height, width - before) if image else 0
        if not lines or left + before + after > x + width:
            if lines == most_lines:
                is_whole = False
                break
            left, lines = x, lines + 1
        top = y + (lines - 1) * height
        sketch.line(left, top + style.size * 0.18, before, label, style)
        if image:
            sketch.add(Inset(left + before, top, after, after * image.height / image.width, image))
        left += before + after + height
    y += lines * height
    if is_whole:
        return y
    where = _(
        "A number stands for a name that cannot be shown here. The Print page has it in full."
    )
    return sketch.lines(x, y, width, where, style)
