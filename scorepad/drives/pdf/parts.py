"""What a drive's PDFs share: the head, the names and cutting lines."""

from copy import copy

from scorepad.drives.paper.common import Head
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import four_suits, key_to_names
from scorepad.paper.pdf.sketch import (
    EDGE,
    FELT,
    GOLD,
    WHITE,
    Box,
    Point,
    Sketch,
    Stroke,
    Text,
    Type,
)

HEAD_HEIGHT = 50
HEADING = Type(13, True, FELT)


def key_for(head: Head) -> NameKey:
    return NameKey(head.players)


def name_of(head: Head) -> str:
    return f"{head.title} · {head.date}"


def draw_header(sketch: Sketch, head: Head, y: float, width: float, facts: str = "") -> float:
    """The drive's name and date on green. Return where it ends."""
    sketch.add(Box(0, y, width, HEAD_HEIGHT, FELT, radius=8))
    sketch.within(Box(12, y + 3, width - 120, 27), head.title, Type(20, True, WHITE))
    below = " · ".join(filter(None, (head.date, facts)))
    sketch.line(12, y + 30, width - 120, below, Type(12, True, GOLD))
    four_suits(sketch, width - 56, y + HEAD_HEIGHT / 2 - 8, 16, GOLD)
    return y + HEAD_HEIGHT


def key_to_shown(
    sketch: Sketch, x: float, y: float, width: float, style: Type, most_lines: int = 12
) -> float:
    """The key to only those numbered names that the sketch has. Return where it ends."""
    said, whole = " ".join(m.text for m in sketch.marks if isinstance(m, Text)), sketch.key
    shown = copy(whole)
    shown.numbers = {name: number for name, number in whole.numbers.items() if number in said}
    sketch.key = shown if shown.numbers else NameKey()
    end = key_to_names(sketch, x, y, width, style, most_lines)
    sketch.key = whole
    return end


def cutting_line(start: Point, end: Point) -> Stroke:
    return Stroke((start, end), EDGE, 0.6, (4, 3))
