"""The score sheet, drawn as a PDF."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorepad.paper.logic.sheet import Paper, Sheet, Totals
from scorepad.paper.logic.sheet_layout import Card, Evening, evenings
from scorepad.paper.pdf import lettering
from scorepad.paper.pdf.card import SMALL, STRONG, TEXT, CardDrawing, edge_of_card
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import code_in_corner, four_suits, key_to_names
from scorepad.paper.pdf.pages import Drawn, Later, make_pdf, on_one_page, text_width
from scorepad.paper.pdf.sketch import EDGE, FELT, GOLD, RULE, WHITE, Box, Sketch, Type
from scorepad.web.language import _

_CODE_SIZE = 28 * mm
_GAP = 7
_TITLE, _DATES = Type(20, True, WHITE), Type(12, True, GOLD)
_WINNER, _HEADING = Type(16, True, FELT), Type(12, True, FELT)
_TOTAL, _LEADER, _NOTE = Type(11), Type(11, bold=True), Type(9.5)
_FIGURE_WIDTH = 80
_MOST_ON_A_PAGE = 9
_MOST_PAYMENTS_BESIDE = 10
_TALLEST_TOTALS = 500


def sheet_pdf(sheet: Sheet, paper: Paper) -> bytes:
    name = " · ".join(filter(None, (sheet.title, sheet.dates)))
    story = list(_Story(text_width(paper), NameKey(sheet.players)).of(sheet))
    if len(sheet.rubbers) <= _MOST_ON_A_PAGE:
        story = on_one_page([p.make() if isinstance(p, Later) else p for p in story], paper)
    return make_pdf(story, paper, title=name, foot=name, first_foot="Scorepad")


class _Story:
    """The parts of a sheet in order. A page can break only between two of them."""

    def __init__(self, width: float, key: NameKey) -> None:
        self.width, self.key = width, key

    def of(self, sheet: Sheet) -> Iterator[Flowable]:
        yield self._head(sheet)
        for totals in sheet.all_totals:
            yield from self._totals(totals, with_winner=totals is not sheet.totals)
        if self.key.numbers:
            sketch = Sketch(self.width, self.key)
            sketch.height = key_to_names(sketch, 0, 0, self.width, _NOTE)
            yield Drawn(sketch, _GAP / 2)
        for evening in evenings(sheet):
            yield from self._evening(evening)

    def _said(self, text: str, style: Type = TEXT, space: float = 1) -> Flowable:
        sketch = Sketch(self.width, self.key)
        sketch.height = sketch.lines(0, 0, self.width, text, style)
        return Drawn(sketch, space)

    def _head(self, sheet: Sheet) -> Flowable:
        width = self.width - (_CODE_SIZE if sheet.code else 0)
        sketch = Sketch(self.width, self.key)
        y = sketch.lines(12, 4, width - 120, sheet.title, _TITLE)
        y = sketch.lines(12, y - 1, width - 120, sheet.dates, _DATES) + 6
        sketch.underlay(Box(0, 0, width, y, FELT, radius=8))
        four_suits(sketch, width - 56, y / 2 - 8, 16, GOLD)
        y += 2
        if sheet.totals and sheet.totals.winner:
            y = sketch.lines(0, y + 2, width, sheet.totals.winner, _WINNER)
        facts = list(sheet.facts)
        typed = (sheet.title, *(said for part in sheet.rubbers for said in part.small_print))
        if any(lettering.STAND_IN in self.key.lettered(text) for text in typed):
            apology = _(
                "%(sign)s stands for a character that this PDF cannot show. "
                "To get it, print the page from the browser.",
                sign=lettering.STAND_IN,
            )
            facts.append(apology)
        sketch.height = sketch.lines(0, y, width, " ".join(facts), _NOTE)
        if sheet.code:
            sketch.height = max(sketch.height, code_in_corner(sketch, sheet.code, _CODE_SIZE))
        return Drawn(sketch)

    def _totals(self, totals: Totals, *, with_winner: bool) -> Iterator[Flowable]:
        if with_winner and totals.winner:
            yield self._said(totals.winner, _WINNER, _GAP)
        is_beside = 0 < len(totals.payments) <= _MOST_PAYMENTS_BESIDE
        width = self.width * 2 / 3 - _GAP / 3 if is_beside else self.width
        shown = 0
        while shown < len(totals.rows):
            sketch = Sketch(self.width, self.key)
            is_first, shown = not shown, _table(sketch, totals, shown, width)
            if is_first and is_beside:
                _payments(sketch, totals, width + _GAP)
            yield Drawn(sketch, _GAP / 2)
        if totals.payments and not is_beside:
            yield self._said(f"{_('Who pays whom')} · {totals.stake}", _HEADING, _GAP)
            yield from map(self._said, totals.payments)

    def _evening(self, evening: Evening) -> Iterator[Flowable]:
        for band in evening.bands:
            yield Later(partial(self._band, evening, band))
        notes = list(evening.marks.items())
        for first in range(0, len(notes), 2):
            yield Later(partial(self._notes, notes[first : first + 2], 1 if first else 4))
        for index, said in enumerate(evening.without_deals):
            yield Later(partial(self._without_deals, evening, said, is_first=not index))

    def _opened(self, evening: Evening) -> Sketch:
        """A part that starts with the evening's heading, which so never ends a page."""
        sketch = Sketch(self.width, self.key)
        if evening.title:
            sketch.line(0, 4, self.width, evening.title, _HEADING)
            x = sketch.measure(evening.title, _HEADING) + 10
            y = sketch.lines(x, 5.4, self.width - x, evening.winner, TEXT)
            sketch.height = max(y, 18) + 3
        return sketch

    def _band(self, evening: Evening, band: Sequence[Card]) -> Flowable:
        sketch = self._opened(evening) if band is evening.bands[0] else Sketch(self.width, self.key)
        top, stride = sketch.height, (self.width + _GAP) / evening.across
        lefts, width = [index * stride for index in range(len(band))], stride - _GAP
        for left, card in zip(lefts, band, strict=True):
            end = CardDrawing(sketch, card, left, width).draw(top, evening.marks)
            sketch.height = max(sketch.height, end)
        sketch.add(*(edge_of_card(left, top, width, sketch.height) for left in lefts))
        return Drawn(sketch, _GAP)

    def _notes(self, notes: Sequence[tuple[str, str]], space: float) -> Flowable:
        sketch, half = Sketch(self.width, self.key), self.width / 2
        for left, (said, mark) in zip((0, half), notes, strict=False):
            sketch.line(left, 0, 11, mark, Type(_NOTE.size, bold=True))
            sketch.height = max(sketch.height, sketch.lines(left + 12, 0, half - 16, said, _NOTE))
        return Drawn(sketch, space)

    def _without_deals(self, evening: Evening, said: str, *, is_first: bool) -> Flowable:
        opens = is_first and not evening.bands
        sketch = self._opened(evening) if opens else Sketch(self.width, self.key)
        if is_first and not (opens and evening.title):
            sketch.height = sketch.line(0, 0, self.width, _("Results without deals"), STRONG)
        sketch.height = sketch.lines(0, sketch.height, self.width, said, TEXT)
        return Drawn(sketch, _GAP if is_first else 1)


def _table(sketch: Sketch, totals: Totals, first: int, width: float) -> int:
    """Draw rows from the first, for less than a page. Return the number of the next row."""
    headings = totals.headings[1:]
    room = width - _FIGURE_WIDTH * len(headings)
    lefts = [room + index * _FIGURE_WIDTH for index in range(len(headings))]
    y = sketch.lines(5, 0, room - 5, totals.title, _HEADING) + 1
    for left, heading in zip(lefts, headings, strict=True):
        sketch.line(left + 4, y - 12.4, _FIGURE_WIDTH - 8, heading, SMALL, "right")
    sketch.rule(0, y, width, FELT, 1)
    while first < len(totals.rows) and y < _TALLEST_TOTALS:
        name, *figures = totals.rows[first]
        leads = first < totals.leaders
        end = sketch.lines(5, y, room - 5, name, _LEADER if leads else _TOTAL) + 0.2
        for left, figure in zip(lefts, figures, strict=True):
            style = _LEADER if left == lefts[-1] else _TOTAL
            sketch.line(left, y, _FIGURE_WIDTH - 4, figure, style, "right")
        if leads:
            sketch.underlay(Box(0, y, width, end - y, GOLD))
        sketch.rule(0, end, width, RULE, 0.4)
        y, first = end, first + 1
    sketch.height = y
    return first


def _payments(sketch: Sketch, totals: Totals, left: float) -> None:
    width = sketch.width - left
    y = sketch.line(left + 7, 3, width - 14, _("Who pays whom"), _HEADING)
    y = sketch.lines(left + 7, y, width - 14, totals.stake, SMALL) + 1
    for payment in totals.payments:
        y = sketch.lines(left + 7, y, width - 14, payment, TEXT)
    sketch.height = max(sketch.height, y + 4)
    sketch.add(Box(left, 0, width, sketch.height, edge=EDGE, radius=6))
