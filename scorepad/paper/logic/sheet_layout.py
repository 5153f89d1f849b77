"""How large the score sheet is set, and which rubbers lie side by side.

The server cannot measure a browser's print, so heights are estimated from the number of letters,
for a font as wide as Arial. The PDF's is narrower. Measures are in points.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from scorepad.paper.logic.sheet import Card, Paper, Section, Sheet
from scorepad.web.words.ledger import Ledger, Row

GAP = 12
"""Between two rubbers that lie side by side."""
LEADING = 1.08
"""The height of a ledger's line, in units of its size."""
MOST_TOTALS_ACROSS = 6
PAIR_SHARE = 0.37
"""Of a ledger's width, for each pair's column."""
_WIDTH, _HEIGHTS = 510, {Paper.A4: 748, Paper.LETTER: 698}
"""Within the margins, with a little to spare."""
_CODE_WIDTH = 90
_FEW_ROWS, _SHORT_PAIR = 12, 30
"""A rubber with no more rows, and no more letters in a pair's names, always fits a column."""
_TALLEST_CARD = 500
"""It then fits under the sheet's head."""
_LETTER, _BOLD_LETTER = 0.46, 0.51
"""An average letter's width, in units of its size."""


class Typesetting(NamedTuple):
    across: int
    size: int
    padding: int
    """Above and below each row's text, together."""

    @property
    def width(self) -> float:
        return (_WIDTH + GAP) / self.across - GAP

    @property
    def space(self) -> float:
        """Above each rubber."""
        return 6 + 2 * self.padding

    @property
    def pair_width(self) -> float:
        return self.width * PAIR_SHARE


# From the largest to the closest. sheet.css has a class for each size and each padding.
_TYPESETTINGS = (
    *(Typesetting(1, 18, padding) for padding in (18, 11, 7, 3)),
    *(Typesetting(1, 16, padding) for padding in (7, 5, 3)),
    *(Typesetting(1, 14, padding) for padding in (5, 3, 1)),
    Typesetting(1, 13, 1),
    *(Typesetting(2, 11, padding) for padding in (11, 9, 7, 5, 3, 1)),
)


def largest_typesetting(sheet: Sheet, paper: Paper) -> Typesetting:
    """The largest at which an evening fits one page, or else the closest."""
    if len(sheet.sections) == 1:
        [section] = sheet.sections
        room = _HEIGHTS[paper] - _head_height(sheet)
        for setting in _TYPESETTINGS:
            if _fits(section, setting, room):
                return setting
    return _TYPESETTINGS[-1]


def _fits(section: Section, setting: Typesetting, room: float) -> bool:
    for said in section.without_deals:
        room -= _lines(said, _WIDTH, setting.size) * setting.size * LEADING + setting.space
    for band in bands(section.cards, setting):
        room -= setting.space + max(_height(card, setting) for card in band)
        if room < 0:
            break
    return room >= 0


def bands(rubbers: Sequence[Card], setting: Typesetting) -> list[Sequence[Card]]:
    """The cards that lie side by side. A page breaks only between two bands."""
    if setting.across == 1:
        return [[card] for card in rubbers]
    cards = [card for rubber in rubbers for card in _in_columns(rubber, setting)]
    return [cards[first : first + 2] for first in range(0, len(cards), 2)]


def _in_columns(rubber: Card, setting: Typesetting) -> Iterator[Card]:
    """A long rubber goes on in the next column, under its heading again."""
    ledger = rubber.ledger
    if len(ledger.rows) <= _FEW_ROWS and max(map(len, ledger.sides)) <= _SHORT_PAIR:
        yield rubber
        return
    heights = _row_heights(ledger, setting)
    share = sum(heights) / (ceil(sum(heights) / _TALLEST_CARD) or 1)
    first, filled = 0, 0.0
    for index, height in enumerate(heights):
        if filled >= share:
            yield Card(ledger._replace(rows=ledger.rows[first:index], ending=None))
            first, filled = index, 0
        filled += height
    yield Card(ledger._replace(rows=ledger.rows[first:]), rubber.notes)


def _lines(text: str, width: float, size: float, letter: float = _LETTER) -> int:
    """A capital counts as a letter and a half."""
    return ceil((len(text) + sum(map(str.isupper, text)) / 2) * letter * size / width)


def _head_height(sheet: Sheet) -> float:
    width = _WIDTH - (_CODE_WIDTH if sheet.code else 0)
    height = 8 + 26 * _lines(sheet.title, width - 240, 22, _BOLD_LETTER)
    for totals in sheet.totals:
        across = min(len(totals.players), MOST_TOTALS_ACROSS)
        names = max(_lines(total.name, width / across - 12, 12) for total in totals.players)
        height += 10 + 21 * _lines(totals.heading, width, 18, _BOLD_LETTER)
        height += ceil(len(totals.players) / across) * (30 + 14 * names)
        height += 13 * _lines(" · ".join(totals.payments), width, 11)
    return height + 13 * _lines(sheet.facts, width, 11)


def _row_heights(ledger: Ledger, setting: Typesetting) -> list[float]:
    size, pair = setting.size, setting.pair_width
    beside_score = pair - 1.6 * size

    def height(row: Row) -> float:
        lines = max(
            _lines(f"{row.number} {row.dealer}{row.trump}", setting.width - 2 * pair, size),
            _lines(row.remark, 2 * pair, size),
            1,
        )
        for cell in row.cells:
            if cell.marks:
                said = [f"{mark.what} {mark.worth}" for mark in cell.marks]
                if _lines("  ".join(said), beside_score, size) > 1:
                    lines = max(lines, sum(_lines(each, beside_score, size) for each in said))
        for game in row.games:
            lines += _lines(f"{game.said} {game.worth}", setting.width, size, _BOLD_LETTER)
        return lines * size * LEADING + (1 + len(row.games)) * (setting.padding + 0.75)

    return list(map(height, ledger.rows))


def _height(card: Card, setting: Typesetting) -> float:
    ledger, size, width = card.ledger, setting.size, setting.width
    pair = setting.pair_width
    lines = max(_lines(side, pair - size / 2, size, _BOLD_LETTER) for side in ledger.sides)
    if ending := ledger.ending:
        room = width - 2.5 * size
        lines += _lines(ending.said, room, size, _BOLD_LETTER) + _lines(ending.sum, room, size)
    lines += sum(_lines(note, width, size) for note in card.notes)
    return lines * size * LEADING + 2 * (setting.padding + 3) + sum(_row_heights(ledger, setting))
