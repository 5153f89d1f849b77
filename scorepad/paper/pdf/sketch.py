"""A drawing as a list of marks, which can be put into a PDF or a web page, or painted as a picture.

Measures are in points, from the top left corner. All text passes through one `NameKey`, and is
read aloud in the order in which it was set.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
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
ALONG: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
_LEADING = 1.18
_LEGIBLE = 6
"""Text in a box shrinks to this size before a word is broken."""
_PIECES = re.compile(r"( ?)(\S+?(?:(?<=\w)-(?=\w)|(?= )|$))")
"""What a line can break between, each with the space before it: words and their hyphened parts."""


@dataclass(frozen=True, slots=True)
class Type:
    size: float
    bold: bool = False
    colour: str = INK
    is_heading: bool = False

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
    align: Align = "left"
    """`x` is always the left end. This says which end holds if another font is narrower."""
    is_heading: bool = False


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


class Qr(NamedTuple):
    """A QR code with its white margin."""

    x: float
    y: float
    size: float
    url: str
    label: str


class Part(NamedTuple):
    """Another sketch, which can be placed many times and is drawn only once."""

    x: float
    y: float
    sketch: "Sketch"
    is_back: bool = False
    """The back of a folded sheet is upside down, and is not read aloud."""


Mark = Text | Box | Stroke | Shape | Inset | Qr | Part
Layout = Callable[["Sketch"], Iterable["Sketch"]]
"""Given an empty page, it lays a paper out on as many like it as it needs."""


class Sketch:
    """Text lies on top of all other marks, whichever came first."""

    def __init__(self, width: float, key: NameKey, height: float = 0) -> None:
        self.width, self.key, self.height = width, key, height
        self.marks: list[Mark] = []

    def blank(self, width: float = 0, height: float = 0) -> "Sketch":
        """An empty sketch, of the same size unless another is given."""
        return Sketch(width or self.width, self.key, height or self.height)

    def add(self, *marks: Mark) -> None:
        self.marks += marks

    def underlay(self, mark: Mark) -> None:
        """Add a mark beneath all that are there."""
        self.marks.insert(0, mark)

    def in_order(self) -> list[Mark]:
        return sorted(self.marks, key=lambda mark: isinstance(mark, (Text, Part)))

    def rule(self, x: float, y: float, width: float, colour: str, thickness: float) -> None:
        self.add(Stroke(((x, y), (x + width, y)), colour, thickness))

    def measure(self, text: str, style: Type) -> float:
        return ems(self.key.lettered(text), style.font) * style.size

    def widest_word(self, texts: Iterable[str], style: Type) -> float:
        """The least room in which these texts break only at a hyphen or a space."""
        pieces = (piece for text in texts for _space, piece in self._pieces(text))
        return max((ems(piece, style.font) for piece in pieces), default=0) * style.size

    def line(
        self, x: float, y: float, width: float, text: str, style: Type, align: Align = "left"
    ) -> float:
        """Set text on one line, shrunk if it is too wide. Return where the next line starts."""
        text, size = self.key.lettered(text), style.size
        if ems(text, style.font) * size > width:
            size = width / ems(text, style.font)
        if text:
            spare = width - ems(text, style.font) * size
            left, baseline = x + spare * ALONG[align], y + style.size * 0.92
            self.add(
                Text(left, baseline, text, style.font, size, style.colour, align, style.is_heading)
            )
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
        widest = self.widest_word([text], style) / style.size
        whole = max(box.width / (widest + 0.01), _LEGIBLE)
        if whole < style.size:
            style = replace(style, size=whole)
        while True:
            lines = list(self.wrapped(text, box.width, style))
            if (spare := box.height - len(lines) * style.leading) >= 0:
                break
            style = replace(style, size=style.size * 0.96)
        self.lines(box.x, box.y + spare / 2, box.width, text, style, align)

    def wrapped(self, text: str, width: float, style: Type) -> Iterator[str]:
        """Break at a space or a hyphen, and within a word only if it is wider than a line."""
        room, line = width / style.size, ""
        for space, piece in self._pieces(text):
            if line and ems(line + space + piece, style.font) <= room:
                line += space + piece
                continue
            if line:
                yield line
            line = piece
            while len(line) > 1 and ems(line, style.font) > room:
                fits = 1
                while ems(line[: fits + 1], style.font) <= room:
                    fits += 1
                yield line[:fits]
                line = line[fits:]
        if line:
            yield line

    def _pieces(self, text: str) -> list[tuple[str, str]]:
        return _PIECES.findall(" ".join(self.key.lettered(text).split()))
