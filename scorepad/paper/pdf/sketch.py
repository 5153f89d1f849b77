"""A drawing as a list of marks, which can be put into a PDF or painted as a picture.

Measures are in points, from the top left corner. All text passes through one `NameKey`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from PIL.Image import Image

from scorepad.paper.pdf.lettering import BOLD, REGULAR, ems
from scorepad.paper.pdf.name_key import NameKey

# The colours of scorepad.css. Each is either dark or pale, so that they print in black and white.
FELT, INK, FAINT, EDGE = "#14463a", "#1f1d1a", "#5a554a", "#7d755f"
WHITE, PAPER, SHADE, RULE, GOLD = "#ffffff", "#fbf7ea", "#efe7cf", "#d9d0b6", "#f4d77a"
RED = "#962420"

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
_LEADING = 1.18
_SMALLEST = 0.75
"""Text that must keep to one line shrinks to this share of its size before it is cut short."""


@dataclass(frozen=True, slots=True)
class Type:
    size: float
    bold: bool = False
    colour: str = INK

    @property
    def font(self) -> str:
        return BOLD if self.bold else REGULAR

    @property
    def leading(self) -> float:
        return self.size * _LEADING


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    font: str
    size: float
    colour: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    edge: str | None = None
    radius: float = 0
    thickness: float = 0.8


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str
    thickness: float
    dashes: Sequence[float] = ()


class Shape(NamedTuple):
    points: Sequence[Point]
    fill: str


class Inset(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    image: Image


Mark = Text | Box | Stroke | Shape | Inset


class Sketch:
    """Text lies on top of all other marks, whichever came first."""

    def __init__(self, width: float, key: NameKey) -> None:
        self.width, self.key = width, key
        self.height = 0.0
        self.marks: list[Mark] = []

    def add(self, *marks: Mark) -> None:
        self.marks += marks

    def underlay(self, mark: Mark) -> None:
        """Add a mark beneath all that are there."""
        self.marks.insert(0, mark)

    def in_order(self) -> list[Mark]:
        return sorted(self.marks, key=lambda mark: isinstance(mark, Text))

    def rule(self, x: float, y: float, width: float, colour: str, thickness: float) -> None:
        self.add(Stroke(((x, y), (x + width, y)), colour, thickness))

    def measure(self, text: str, style: Type) -> float:
        return ems(self.key.lettered(text), style.font) * style.size

    def line(
        self, x: float, y: float, width: float, text: str, style: Type, align: Align = "left"
    ) -> float:
        """Set text on one line, shrunk or cut to the width. Return where the next line starts."""
        text, size = self.key.lettered(text), style.size
        if ems(text, style.font) * size > width:
            size = max(width / ems(text, style.font), size * _SMALLEST)
        # The middle goes, since names that are alike mostly differ at their ends.
        whole, kept = text, len(text)
        while kept > 1 and ems(text, style.font) * size > width + 0.01:
            kept -= 1
            text = f"{whole[: kept - kept // 3]}…{whole[len(whole) - kept // 3 :]}"
        if text:
            spare = width - ems(text, style.font) * size
            left = x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
            self.add(Text(left, y + style.size * 0.92, text, style.font, size, style.colour))
        return y + style.leading

    def lines(
        self, x: float, y: float, width: float, text: str, style: Type, align: Align = "left"
    ) -> float:
        """Set text on as many lines as it needs. Return where the next line starts."""
        for line in self.wrapped(text, width, style):
            y = self.line(x, y, width, line, style, align)
        return y

    def within(self, box: Box, text: str, style: Type, align: Align = "left") -> None:
        """Set all the text in the box, midway down, as large as fits up to the style's size."""
        while True:
            lines = list(self.wrapped(text, box.width, style))
            if (spare := box.height - len(lines) * style.leading) >= 0:
                break
            style = replace(style, size=style.size * 0.94)
        self.lines(box.x, box.y + spare / 2, box.width, text, style, align)

    def wrapped(self, text: str, width: float, style: Type) -> Iterator[str]:
        """Break between words, and within a word only if it is wider than a line."""
        room, line = width / style.size, ""
        for word in self.key.lettered(text).split():
            if line and ems(f"{line} {word}", style.font) <= room:
                line = f"{line} {word}"
                continue
            if line:
                yield line
            line = word
            while len(line) > 1 and ems(line, style.font) > room:
                fits = 1
                while ems(line[: fits + 1], style.font) <= room:
                    fits += 1
                yield line[:fits]
                line = line[fits:]
        if line:
            yield line
