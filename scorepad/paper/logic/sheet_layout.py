"""How rubbers lie on paper: as cards side by side, with the reasons as notes under each evening."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from scorepad.paper.logic.sheet import RubberPart, Sheet
from scorepad.paper.logic.sheet_rows import DealRow
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.short_names import short_names

ROWS_PER_CARD = 20
DEALER_LETTERS = 9


@dataclass(frozen=True, slots=True)
class Card:
    """A rubber, or as much of a long one as goes on a card."""

    title: str
    part: RubberPart
    rows: Sequence[DealRow]
    dealers: dict[str, str]
    """What the narrow dealer's column calls each player."""
    outcome: str
    """What stands beside the points. It and the small print are on a rubber's last card only."""
    small_print: Sequence[str]


@dataclass(frozen=True, slots=True)
class Evening:
    title: str
    """Empty, like the winner, if the sheet's head has said it."""
    winner: str
    without_deals: Sequence[str]
    across: int
    bands: Sequence[Sequence[Card]]
    """The cards that lie side by side. A page breaks only between two bands."""
    marks: dict[str, str]
    """The letter for each remark. A reason that comes up again is printed once."""


def evenings(sheet: Sheet) -> Iterator[Evening]:
    parts: dict[date, list[RubberPart]] = defaultdict(list)
    for part in sheet.rubbers:
        parts[part.evening or date.min].append(part)
    days = sorted({*parts, *sheet.without_deals})
    for day in days:
        cards = [card for part in parts[day] for card in _cards(part)]
        across = 2 if len(days) == 1 and len(cards) in (1, 2, 4) else 3
        remarks = (row.remark for part in parts[day] for row in part.rows if row.deal)
        yield Evening(
            words.long_date(day) if len(days) > 1 else "",
            sheet.winners.get(day, ""),
            sheet.without_deals.get(day, ()),
            across,
            [cards[first : first + across] for first in range(0, len(cards), across)],
            {said: _mark(n) for n, said in enumerate(dict.fromkeys(filter(None, remarks)))},
        )


def _mark(index: int) -> str:
    """Letters, since a number would be read as a score. After z comes aa."""
    letters = _("abcdefghijklmnopqrstuvwxyz")
    rounds, letter = divmod(index, len(letters))
    return (_mark(rounds - 1) if rounds else "") + letters[letter]


def _cards(part: RubberPart) -> Iterator[Card]:
    count = ceil(len(part.rows) / ROWS_PER_CARD) or 1
    size = ceil(len(part.rows) / count)
    small_print = list(part.small_print)
    # A won rubber's sum says all that its result does, and the points show who won.
    is_won = part.points.ns != part.points.ew
    outcome = small_print.pop(0) if is_won else part.result
    names = tuple(part.names)
    dealers = dict(zip(names, short_names(names, DEALER_LETTERS, _letters), strict=True))
    if part.rules:
        small_print.insert(0, f"{part.rules}.")
    for index in range(count):
        title = _("%(rubber)s, continued", rubber=part.title) if index else part.title
        rows = part.rows[index * size : (index + 1) * size]
        is_last = index == count - 1
        yield Card(title, part, rows, dealers, *((outcome, small_print) if is_last else ("", ())))


def _letters(text: str) -> int:
    """An ellipsis is as wide as three letters."""
    return len(text) + 2 * text.count("…")
