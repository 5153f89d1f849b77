"""One rubber of the score sheet, drawn as a card."""

from collections.abc import Mapping

from scorepad.paper.logic.sheet_layout import Card
from scorepad.paper.logic.sheet_rows import Column, DealRow
from scorepad.paper.pdf.ornaments import colour_of
from scorepad.paper.pdf.sketch import EDGE, FELT, INK, RULE, SHADE, WHITE, Align, Box, Sketch, Type
from scorepad.whist.seats import Side

TEXT, STRONG, SMALL = Type(10.5), Type(10.5, bold=True), Type(9)
_TITLE, _POINTS, _MARK = Type(10.5, True, WHITE), Type(13, bold=True), Type(9.5, bold=True)
_ROW, _PADDING, _GAP, _RADIUS = 12, 4, 3.5, 6
_SCORE_SHARE = 0.125


class CardDrawing:
    """Draws from the top down. Each side's name lies on a step that leads into its column."""

    def __init__(self, sketch: Sketch, card: Card, left: float, width: float) -> None:
        self.sketch, self.card, self.left, self.width = sketch, card, left, width
        self.score_width = width * _SCORE_SHARE
        self.scores_at = left + width - 2 * self.score_width
        self.inner = left + _PADDING
        self.room = self.scores_at - self.inner - _GAP

    def draw(self, top: float, marks: Mapping[str, str]) -> float:
        """Return where the card ends. The caller draws its edge, level with its neighbours'."""
        sketch, card = self.sketch, self.card
        columns = self._columns(marks)
        y = tinted_from = self._names(top)
        for column, (x, width) in columns.items():
            if not column.speaks_for_itself:
                sketch.line(x, y, width + self.score_width, column.heading, SMALL)
        y += SMALL.leading + 1
        sketch.rule(self.left, y, self.width, EDGE, 0.6)
        for row in card.rows:
            y = self._row(y, row, columns, marks.get(row.remark, ""))
        if card.outcome:
            end = max(sketch.lines(self.inner, y + 2, self.room, card.outcome, SMALL), y + 17) + 2
            self._scores((y + end - _POINTS.leading) / 2, *((p, _POINTS) for p in card.part.points))
            y = end
        sketch.underlay(
            Box(self.scores_at, tinted_from - 1, self.score_width, y - tinted_from + 1, SHADE)
        )
        for said in card.small_print:
            y = sketch.lines(self.inner, y, self.width - 2 * _PADDING, said, SMALL) + 2
        return y

    def _names(self, top: float) -> float:
        sketch, title = self.sketch, self.card.title
        ns, ew = self.card.part.names.partners.map(" & ".join)
        tab = min(sketch.measure(title, _TITLE) + 2 * _PADDING + 2, self.width)
        sketch.add(Box(self.left, top, tab, 15, FELT, radius=_RADIUS))
        sketch.add(Box(self.left + tab - _RADIUS, top, _RADIUS, _RADIUS, FELT))
        sketch.add(Box(self.left, top + 15 - _RADIUS, _RADIUS, _RADIUS, FELT))
        sketch.line(self.inner + 1, top + 1, tab - _PADDING, title, _TITLE)
        full = self.width - 2 * _PADDING
        if sketch.measure(ew, STRONG) * 0.88 < full - tab:
            sketch.line(self.inner + tab, top + 1.5, full - tab, ew, STRONG, "right")
            step = top + 16.5
        else:
            step = sketch.lines(self.inner, top + 15, full, ew, STRONG, "right") + 1
        y = sketch.lines(self.inner, step, full - self.score_width, ns, STRONG, "right") + 1
        sketch.underlay(Box(self.left, step, self.width - self.score_width, y - step, SHADE))
        return y

    def _columns(self, marks: Mapping[str, str]) -> dict[Column, tuple[float, float]]:
        """Where each column starts, and its width. The dealer's takes what the others leave."""
        measure, rows, columns = self.sketch.measure, self.card.rows, self.card.part.columns
        mark = max((measure(marks.get(row.remark, ""), _MARK) for row in rows), default=0)
        widths = {}
        for column in columns:
            cells = [self._cell(row, column) for row in rows]
            widest = max((measure(cell, TEXT) for cell in cells), default=0)
            heading = 0 if column.speaks_for_itself else measure(column.heading, SMALL)
            # The last heading may reach over the scores, which have none.
            is_last = column is columns[-1]
            widths[column] = widest + mark + _GAP if is_last else max(widest, heading)
        spare = self.room - sum(widths.values()) - _GAP * (len(columns) - 1)
        widths[Column.DEALER] += min(spare, 0)
        placed, x = {}, self.inner
        for column, width in widths.items():
            placed[column] = x, width
            x += width + _GAP + max(spare, 0) / len(columns)
        return placed

    def _cell(self, row: DealRow, column: Column) -> str:
        if column is Column.DEALER and row.dealer:
            return self.sketch.key.numbers.get(row.dealer) or self.card.dealers[row.dealer]
        return row.cell(column)

    def _row(
        self, y: float, row: DealRow, columns: Mapping[Column, tuple[float, float]], mark: str
    ) -> float:
        sketch = self.sketch
        if row.deal:
            trump = Type(TEXT.size, colour=colour_of(row.trump))
            for column, (x, width) in columns.items():
                style = trump if column is Column.TRUMP else TEXT
                align: Align = "right" if column is Column.DEAL else "left"
                sketch.line(x, y, width, self._cell(row, column), style, align)
            sketch.line(self.inner, y + 0.8, self.room + 1, mark, _MARK, "right")
            self._scores(y, *((row.score[s], STRONG if row.scored[s] else TEXT) for s in Side))
            if row.game_to:
                x = self.scores_at + (row.game_to is Side.EW) * self.score_width
                ring = min(sketch.measure(row.score[row.game_to], STRONG) + 9, self.score_width)
                x += (self.score_width - ring) / 2
                sketch.add(Box(x, y + 0.9, ring, _ROW - 1.6, WHITE, INK, (_ROW - 1.6) / 2))
            y += _ROW
        else:
            y = sketch.lines(self.inner, y + 1, self.room, row.remark, SMALL) + 1
        sketch.rule(self.left, y, self.width, *((INK, 1) if row.games else (RULE, 0.4)))
        return y

    def _scores(self, y: float, *scores: tuple[str, Type]) -> None:
        for index, (score, style) in enumerate(scores):
            x = self.scores_at + index * self.score_width
            self.sketch.line(x + 1, y, self.score_width - 2, score, style, "centre")


def edge_of_card(left: float, top: float, width: float, bottom: float) -> Box:
    return Box(left, top, width, bottom - top, edge=FELT, radius=_RADIUS)
