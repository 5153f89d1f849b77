"""A rubber's ledger, drawn on paper as `web/ledger.html` draws it on a page."""

from collections.abc import Iterable, Sequence

from scorepad.paper.logic.sheet import Card
from scorepad.paper.logic.sheet_layout import LEADING, PAIR_SHARE, Typesetting
from scorepad.paper.pdf.sketch import EDGE, FAINT, INK, RED, RULE, Box, Sketch, Stroke, Type
from scorepad.web.words.ledger import Cell, Mark, Row, Ruling

_INKS = ("#17488c", RED)
"""Those of the two pairs."""


class LedgerDrawing:
    """Each part is drawn from a given top, and returns where it ends."""

    def __init__(
        self, sketch: Sketch, card: Card, setting: Typesetting, left: float, width: float
    ) -> None:
        self.sketch, self.card, self.left, self.width = sketch, card, left, width
        size, ledger = setting.size, card.ledger
        self.text, self.faint, self.strong = Type(size), Type(size, colour=FAINT), Type(size, True)
        self.scores = [[Type(size * 1.15, bold, ink) for bold in (False, True)] for ink in _INKS]
        self.leading, self.padding, self.inset = size * LEADING, setting.padding + 0.5, size / 4
        # The dealers get what they need. Long names are broken, but never within a word.
        whole = max((sketch.measure(_dealt(row), self.text) for row in ledger.rows), default=0)
        word = sketch.widest_word({row.dealer for row in ledger.rows}, self.text)
        broken = max(width * (1 - 2 * PAIR_SHARE), min(word + size / 2, width * 0.4))
        title = sketch.measure(ledger.title, self.strong)
        self.first_width = max(min(whole + size / 2, broken), title + size / 2)
        self.pair_width = (width - self.first_width) / 2
        self.pairs_at = [left + self.first_width + index * self.pair_width for index in (0, 1)]

    def draw(self, top: float) -> float:
        ledger = self.card.ledger
        y = self._head(top)
        for row in ledger.rows:
            end = self._row(y, row)
            if row.remark:
                self._part(top, y)
                top = end
            if row.games:
                self._part(top, end)
            y = end
            for game in row.games:
                top = y = self._ruling(y, game, self.text)
                self.sketch.rule(self.left, y, self.width, INK, 0.7)
        self._part(top, y)
        if ledger.ending:
            self.sketch.rule(self.left, y, self.width, INK, 1.4)
            y = self._ruling(y + 1.5, ledger.ending, Type(self.text.size * 1.5, bold=True))
        for note in self.card.notes:
            y = self.sketch.lines(self.left, y, self.width, note, self.text)
        return y

    def _head(self, top: float) -> float:
        sketch, ledger, room = self.sketch, self.card.ledger, self.pair_width - 1.5 * self.inset
        names = [list(sketch.wrapped(side, room, self.strong)) for side in ledger.sides]
        end = top + max(map(len, names)) * self.leading + self.padding
        bottom = end - self.padding / 2
        self._set(self.left, bottom - self.leading, [ledger.title], self.strong)
        for x, lines, ink in zip(self.pairs_at, names, _INKS, strict=True):
            style = Type(self.text.size, True, ink)
            self._set(x + self.inset, bottom - len(lines) * self.leading, lines, style)
        end += 1.5
        sketch.rule(self.left, end, self.width, INK, 1.4)
        return end + 0.7

    def _row(self, top: float, row: Row) -> float:
        sketch, remark_width = self.sketch, 2 * self.pair_width - self.inset
        dealt = list(sketch.wrapped(_dealt(row), self.first_width - self.inset, self.faint))
        remark = list(sketch.wrapped(row.remark, remark_width, self.text))
        marks = list(map(self._set_marks, row.cells))
        height = max(len(dealt), len(remark), 1, *map(len, marks)) * self.leading + self.padding
        middle = top + height / 2
        self._dealer(middle - len(dealt) * self.leading / 2, row.number, dealt)
        self._set(self.pairs_at[0] + self.inset, top + self.padding / 2, remark, self.text)
        for side, cell in enumerate(row.cells):
            self._marks(self.pairs_at[side] + self.inset, middle, marks[side])
            self._score(side, middle, cell)
        sketch.rule(self.left, top + height, self.width, RULE, 0.6)
        return top + height

    def _dealer(self, y: float, number: str, lines: Sequence[str]) -> None:
        """The first line begins with the deal's number, which is set in bold."""
        self._set(self.left, y, [number], self.strong)
        x = self.left + self.sketch.measure(f"{number} ", self.strong)
        y = self._set(x, y, [line.removeprefix(number).strip() for line in lines[:1]], self.faint)
        self._set(self.left, y, lines[1:], self.faint)

    def _set_marks(self, cell: Cell) -> list[tuple[str, Mark | None]]:
        """Each line, with the mark that is struck through at its start."""
        room = self.pair_width - self.inset - self._ring_width(cell)
        said = [f"{mark.what} {mark.worth}" for mark in cell.marks]
        if len(said) > 1 and all(mark.counts for mark in cell.marks):
            together = "   ".join(said)
            if self.sketch.measure(together, self.text) <= room:
                return [(together, None)]
        return [
            (line, None if mark.counts or index else mark)
            for mark, whole in zip(cell.marks, said, strict=True)
            for index, line in enumerate(self._broken(mark, whole, room))
        ]

    def _broken(self, mark: Mark, whole: str, room: float) -> list[str]:
        """If a mark needs two lines, its worth goes whole on the second."""
        if self.sketch.measure(whole, self.text) <= room:
            return [whole]
        parts = (mark.what, mark.worth)
        return [line for part in parts for line in self.sketch.wrapped(part, room, self.text)]

    def _marks(self, x: float, middle: float, lines: Sequence[tuple[str, Mark | None]]) -> None:
        sketch, y = self.sketch, middle - len(lines) * self.leading / 2
        for line, struck in lines:
            if struck:
                length = min(sketch.measure(each, self.text) for each in (line, struck.what))
                sketch.rule(x, y + self.text.size * 0.6, length, INK, 0.6)
            y = self._set(x, y, [line], self.text)

    def _ring_width(self, cell: Cell) -> float:
        return self.text.size * (1 + 0.55 * len(cell.score))

    def _score(self, side: int, middle: float, cell: Cell) -> None:
        style, width = self.scores[side][cell.has_changed or cell.wins_game], self._ring_width(cell)
        x = self.pairs_at[side] + self.pair_width - width
        self.sketch.line(x, middle - style.leading / 2, width, cell.score, style, "centre")
        if cell.wins_game:
            height = min(self.leading + self.padding - 1, style.size * 1.2)
            ring = max(width - style.size * 0.15, height)
            x += (width - ring) / 2
            self.sketch.add(
                Box(x, middle - height / 2, ring, height, None, style.colour, height / 2)
            )

    def _ruling(self, top: float, ruling: Ruling, worth: Type) -> float:
        sketch = self.sketch
        room = self.width - sketch.measure(ruling.worth, worth) - 2 * self.inset
        end = top + self.padding / 2
        for said, style in ((ruling.said, self.strong), (ruling.sum, self.faint)):
            end = self._set(self.left, end, sketch.wrapped(said, room, style), style)
        end += self.padding / 2
        y = (top + end - worth.leading) / 2
        sketch.line(self.left, y, self.width - self.inset, ruling.worth, worth, "right")
        return end

    def _set(self, x: float, y: float, lines: Iterable[str], style: Type) -> float:
        """Set lines that are known to fit, closer together than a sketch would."""
        for line in lines:
            self.sketch.line(x, y - (style.leading - self.leading) / 2, self.width, line, style)
            y += self.leading
        return y

    def _part(self, top: float, bottom: float) -> None:
        """Draw the upright rules between the columns. A remark or a ruling interrupts them."""
        if top < bottom:
            for x in self.pairs_at:
                self.sketch.add(Stroke(((x, top), (x, bottom)), EDGE, 0.5))


def _dealt(row: Row) -> str:
    return f"{row.number} {row.dealer} {row.trump}".strip()
