"""The score sheet, drawn as a PDF."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from scorepad.paper.logic.sheet import Card, Paper, Section, Sheet, Total, Totals
from scorepad.paper.logic.sheet_layout import GAP, MOST_TOTALS_ACROSS, bands, largest_typesetting
from scorepad.paper.pdf import lettering
from scorepad.paper.pdf.ledger import LedgerDrawing
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import code_in_corner, draw_head, key_to_names
from scorepad.paper.pdf.pages import LazyFlowable, SketchFlowable, make_pdf, text_width
from scorepad.paper.pdf.sketch import EDGE, FELT, Box, Sketch, Type
from scorepad.web.language import _

_HEADING, _EVENING, _TEXT = Type(19, bold=True), Type(13, True, FELT), Type(11)
_NAME, _POINTS = Type(12), Type(18, bold=True)
_CODE_SIZE, _TILE_GAP = 28 * mm, 5


def sheet_pdf(sheet: Sheet, paper: Paper) -> bytes:
    title = " · ".join(filter(None, (sheet.title, sheet.dates)))
    return make_pdf(_Story(sheet, paper).parts(), paper, title=title)


class _Story:
    """The parts of a sheet in order. A page can break only between two of them."""

    def __init__(self, sheet: Sheet, paper: Paper) -> None:
        self.sheet, self.setting = sheet, largest_typesetting(sheet, paper)
        self.width, self.key = text_width(paper), NameKey(sheet.players)
        self.head_width = self.width - (_CODE_SIZE + 10 if sheet.code else 0)

    def parts(self) -> Iterator[Flowable]:
        head = list(self._head())
        yield from head
        if self.sheet.code:
            beside = sum(part.height + part.spaceBefore for part in head)
            yield Spacer(0, max(0, _CODE_SIZE + 2 * _TEXT.leading - beside))
        for section in self.sheet.sections:
            for index, band in enumerate(bands(section.cards, self.setting)):
                yield LazyFlowable(partial(self._band, band, None if index else section))
            for index, said in enumerate(section.without_deals):
                opens = section if not (index or section.cards) else None
                yield LazyFlowable(partial(self._without_deals, said, opens, 2 if index else 10))

    def _head(self) -> Iterator[SketchFlowable]:
        """The title and the totals. The QR code hangs down beside them."""
        sheet = self.sheet
        yield SketchFlowable(self._title())
        for totals in sheet.totals:
            yield from self._totals(totals)
        yield self._said(sheet.facts, _TEXT, 1 if sheet.totals else 6)
        if self.key.numbers:
            sketch = Sketch(self.width, self.key)
            sketch.height = key_to_names(sketch, 0, 0, self.head_width, _TEXT)
            yield SketchFlowable(sketch, 2)
        typed = [sheet.title, *(note for card in sheet.cards for note in card.notes)]
        typed += (said for section in sheet.sections for said in section.without_deals)
        if any(lettering.STAND_IN in self.key.lettered(text) for text in typed):
            apology = _(
                "%(sign)s stands for a character that this PDF cannot show. "
                "To get it, print the page from the browser.",
                sign=lettering.STAND_IN,
            )
            yield self._said(apology, _TEXT, 1)

    def _said(self, text: str, style: Type, space: float) -> SketchFlowable:
        sketch = Sketch(self.width, self.key)
        sketch.height = sketch.lines(0, 0, self.head_width, text, style)
        return SketchFlowable(sketch, space)

    def _title(self) -> Sketch:
        sheet, sketch = self.sheet, Sketch(self.width, self.key)
        sketch.height = draw_head(sketch, sheet.title, sheet.dates, -6, self.head_width) - 5
        if sheet.code:
            code_in_corner(sketch, sheet.code, _CODE_SIZE)
        return sketch

    def _totals(self, totals: Totals) -> Iterator[SketchFlowable]:
        heading = self._said(totals.heading, _HEADING, 5)
        yield heading
        widest = heading.sketch.widest_word((total.name for total in totals.players), _NAME)
        room_for = max(1, int(self.head_width / (widest + 3 * _TILE_GAP)))
        across = min(len(totals.players), MOST_TOTALS_ACROSS, room_for)
        for first in range(0, len(totals.players), across):
            yield SketchFlowable(self._tiles(totals.players[first : first + across], across), 4)
        yield self._said(" · ".join(totals.payments), _TEXT, 3)

    def _tiles(self, totals: Sequence[Total], across: int) -> Sketch:
        sketch = Sketch(self.width, self.key)
        stride = (self.head_width + _TILE_GAP) / across
        width, room = stride - _TILE_GAP, stride - 2 * _TILE_GAP
        lines = [len(list(sketch.wrapped(total.name, room, _NAME))) for total in totals]
        sketch.height = max(lines) * _NAME.leading + _POINTS.leading + 3
        for index, total in enumerate(totals):
            x, y = index * stride, 2.5 + (max(lines) - lines[index]) * _NAME.leading
            y = sketch.lines(x + _TILE_GAP / 2, y, room, total.name, _NAME, "centre")
            sketch.line(x, y - 1.5, width, total.points, _POINTS, "centre")
            edge, thickness = (FELT, 2) if total.leads else (EDGE, 0.5)
            sketch.add(Box(x, 0, width, sketch.height, None, edge, 6, thickness))
        return sketch

    def _opening(self, section: Section | None) -> Sketch:
        """A part that starts with the evening's heading, which so never ends a page."""
        sketch = Sketch(self.width, self.key)
        if section and section.title:
            sketch.line(0, 2, self.width, section.title, _EVENING)
            x = sketch.measure(section.title, _EVENING) + 10
            sketch.height = max(sketch.lines(x, 3.8, self.width - x, section.winner, _TEXT), 17) + 3
        return sketch

    def _band(self, band: Sequence[Card], opens: Section | None) -> Flowable:
        sketch = self._opening(opens)
        top, stride = sketch.height, (self.width + GAP) / self.setting.across
        for index, card in enumerate(band):
            drawing = LedgerDrawing(sketch, card, self.setting, index * stride, stride - GAP)
            sketch.height = max(sketch.height, drawing.draw(top))
        return SketchFlowable(sketch, self.setting.space)

    def _without_deals(self, said: str, opens: Section | None, space: float) -> Flowable:
        sketch = self._opening(opens)
        sketch.height = sketch.lines(0, sketch.height, self.width, said, Type(self.setting.size))
        return SketchFlowable(sketch, space)
