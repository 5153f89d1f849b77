"""The sheet for the door. It takes as many pages as it needs, to be read standing up."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from scorepad.drives.paper.common import in_columns
from scorepad.drives.paper.door import Arrival, Door
from scorepad.drives.pdf import parts
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.ornaments import code_in_corner
from scorepad.paper.pdf.pages import Drawn, make_pdf, text_height, text_width
from scorepad.paper.pdf.sketch import FAINT, FELT, RULE, Box, Sketch, Type
from scorepad.web.language import _

T = TypeVar("T")
_CODE_SIZE = 84
_GAP = 14
_ROW = 19
_KEY_HEIGHT = 56
_TEXT, _STRONG, _SMALL = Type(11), Type(12, bold=True), Type(9, colour=FAINT)


def door_pdf(door: Door, paper: Paper) -> bytes:
    name = parts.name_of(door.head)
    pages = map(Drawn, _Pages(door, paper).all())
    return make_pdf(pages, paper, title=name, foot=name, first_foot="Scorepad")


class _Pages:
    def __init__(self, door: Door, paper: Paper) -> None:
        self.door, self.paper, self.key = door, paper, parts.key_for(door.head)
        self.bottom = text_height(paper) - (_KEY_HEIGHT if self.key.numbers else 0)
        self.column = (text_width(paper) - _GAP) / 2
        self.sketches: list[Sketch] = []
        self.y = 0.0

    def all(self) -> list[Sketch]:
        door = self.door
        self._turn()
        self._head()
        for x, y, arrival in self._flow(_("Who starts where"), _("Card"), door.arrivals, _ROW):
            self._arrival(arrival, x, y)
        if door.rota:
            room = self.column - 26
            lines = max(len(list(self.sketch.wrapped(n, room, _TEXT))) for _hand, n in door.rota)
            height, title = min(lines, 2) * _TEXT.leading + 3, _("Who sits out")
            for x, y, (hand, names) in self._flow(title, _("Hand"), door.rota, height, door.credit):
                self.sketch.within(Box(x, y, 20, height), str(hand), _STRONG, "right")
                self.sketch.within(Box(x + 26, y, room, height), names, _TEXT)
        for sketch in self.sketches:
            parts.key_to_shown(sketch, 0, self.bottom + 2, sketch.width, _SMALL, most_lines=3)
        return self.sketches

    @property
    def sketch(self) -> Sketch:
        return self.sketches[-1]

    def _turn(self) -> None:
        self.sketches.append(Sketch(text_width(self.paper), self.key))
        self.sketch.height, self.y = text_height(self.paper), 0

    def _head(self) -> None:
        sketch, code = self.sketch, self.door.code
        width = sketch.width - (_CODE_SIZE + 4 if code else 0)
        y = parts.draw_header(sketch, self.door.head, 0, width)
        self.y = sketch.lines(0, y + 4, width, self.door.facts, _TEXT)
        if code:
            self.y = max(self.y, code_in_corner(sketch, code, _CODE_SIZE) - 8)

    def _flow(
        self, title: str, heading: str, items: Sequence[T], height: float, note: str = ""
    ) -> Iterator[tuple[float, float, T]]:
        """Give each item its place in two columns. Each further page repeats the headings."""
        while items:
            if self.y + 60 + 3 * height > self.bottom:
                self._turn()
            sketch = self.sketch
            y = sketch.line(0, self.y + 8, sketch.width, title, Type(16, True, FELT))
            y = sketch.lines(0, y, sketch.width, note, _TEXT)
            top = y + _SMALL.leading + 2
            fit = 2 * int((self.bottom - top) / height)
            columns, items = in_columns(items[:fit], 2), items[fit:]
            for x, column in zip((0, self.column + _GAP), columns, strict=False):
                sketch.line(x, y + 1, self.column, heading, _SMALL)
                sketch.rule(x, top, self.column, FELT, 1)
                for row, item in enumerate(column):
                    yield x, top + row * height, item
                    sketch.rule(x, top + (row + 1) * height, self.column, RULE, 0.5)
            self.y = top + len(columns[0]) * height

    def _arrival(self, arrival: Arrival, x: float, y: float) -> None:
        sketch, start = self.sketch, 80
        sketch.line(x, y + 3, 20, str(arrival.card), _TEXT, "right")
        sketch.within(Box(x + 26, y, self.column - start - 28, _ROW), arrival.name, _STRONG)
        sketch.line(x + self.column - start, y + 3, start, arrival.start, _TEXT, "right")
