"""The tables' numbers. Each face takes half a page."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from scorepad.drives.paper.common import Head
from scorepad.drives.paper.table_signs import TableSign, TableSigns
from scorepad.drives.pdf.parts import cutting_line, draw_header, name_of
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import qr_code
from scorepad.paper.pdf.pages import Drawn, make_pdf, text_height, text_width
from scorepad.paper.pdf.sketch import FELT, Box, Sketch, Type
from scorepad.web.language import _

_MARGIN = 12
"""Between a face and the line that is cut or folded."""
_WORDS_HEIGHT = 76
_WAY_HEIGHT = 32
_GAP = 8
_NARROW = 300
"""Beside a QR code, the number has less than this width."""


class _UpsideDown(Drawn):
    """The face that is upright once the page is folded."""

    def draw(self) -> None:
        self.canv.translate(self.width, self.height)
        self.canv.rotate(180)
        super().draw()


def table_signs_pdf(signs: TableSigns, paper: Paper) -> bytes:
    title = f"{_('Table numbers')} · {name_of(signs.head)}"
    return make_pdf(_faces(signs, paper), paper, title=title, foot="Scorepad")


def _faces(signs: TableSigns, paper: Paper) -> Iterator[Flowable]:
    for index, sign in enumerate(signs.signs):
        sketch = _face(signs.head, sign, paper)
        if signs.stands:
            yield _UpsideDown(sketch)
            sketch = _face(signs.head, sign, paper)
        y = 0 if signs.stands or index % 2 else sketch.height
        if y or signs.stands:
            sketch.add(cutting_line((0, y), (sketch.width, y)))
        yield Drawn(sketch)


def _face(head: Head, sign: TableSign, paper: Paper) -> Sketch:
    sketch, width = Sketch(text_width(paper), NameKey()), text_width(paper)
    sketch.height = text_height(paper) / 2 - 0.01
    top = draw_header(sketch, head, _MARGIN, width) + 2
    y = sketch.height - _MARGIN - _WORDS_HEIGHT
    sketch.within(Box(0, y, width, 36), sign.movement, Type(14, bold=True), "centre")
    sketch.within(
        Box(0, y + 36, width, _WORDS_HEIGHT - 36), " ".join(sign.notes), Type(11), "centre"
    )
    if sign.ways:
        y -= _WAY_HEIGHT + 2
    for index, way in enumerate(sign.ways):
        stride = (width + _GAP) / len(sign.ways)
        box = Box(index * stride, y, stride - _GAP, _WAY_HEIGHT, edge=FELT, radius=8, thickness=1.4)
        sketch.add(box)
        sketch.within(box, way, Type(20, True, FELT), "centre")
    tall = y - top - 2
    if sign.url:
        width -= tall + 100
        sketch.add(qr_code(sign.url, width, top, tall))
        sketch.within(Box(width + tall, top, 100, tall), sign.caption, Type(13))
    _number(sketch, sign.number, Box(0, top, width, tall))
    return sketch


def _number(sketch: Sketch, number: int, room: Box) -> None:
    word = Type(20, True, FELT)
    figure = Type(min(room.height * 1.3, 175 if room.width < _NARROW else 230), bold=True)
    before = sketch.measure(_("Table"), word) + 4
    wide = min(sketch.measure(str(number), figure), room.width - before)
    x, baseline = (room.width - before - wide) / 2, room.y + (room.height + figure.size * 0.64) / 2
    sketch.line(x, baseline - word.size * 0.92, before, _("Table"), word)
    sketch.line(x + before, baseline - figure.size * 0.92, wide, str(number), figure)
