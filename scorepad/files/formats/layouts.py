"""The shapes that a table can have, and what each of its columns means."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from scorepad.files.formats.vocabulary import NORDIC_COLUMNS, Column, Meaning, OtherColumn


class Shape(StrEnum):
    """What one row of a table is."""

    DEALS = auto()
    RUBBERS = auto()
    EVENINGS = auto()
    PLAYERS = auto()
    """One player's points on one evening."""


TRICKS = frozenset({Column.NS_TRICKS, Column.EW_TRICKS})
WHEN = (Column.DATE, OtherColumn.YEAR)
WINNERS = (OtherColumn.WINNER_1, OtherColumn.WINNER_2, OtherColumn.WINNERS)
LOSERS = (OtherColumn.LOSER_1, OtherColumn.LOSER_2, OtherColumn.LOSERS)
"""A pair is named in the first two of these columns, or together in the third."""

MEANINGS: dict[Shape, tuple[Meaning, ...]] = {
    Shape.DEALS: tuple(dict.fromkeys([*WHEN, *Column, *NORDIC_COLUMNS])),
    Shape.RUBBERS: (*WHEN, *WINNERS, *LOSERS, OtherColumn.POINTS, Column.RULES, Column.RUBBER_NOTE),
    Shape.EVENINGS: (*WHEN, OtherColumn.PLAYER, Column.RULES, Column.RUBBER_NOTE),
    Shape.PLAYERS: (*WHEN, OtherColumn.NAME, OtherColumn.POINTS, Column.RULES),
}
"""The columns that a table of each shape can have."""


@dataclass(frozen=True, slots=True)
class Layout:
    shape: Shape
    meanings: tuple[Meaning | None, ...]
    """One for each column. None is a column that is not read."""
    fingerprint: str = ""
    """Of the headings that the user was asked about, so that the answer is used for no others.

    It is empty if nobody was asked.
    """
    not_players: tuple[int, ...] = ()
    """The columns that look like players', but without which the rows add up to zero."""

    @property
    def is_complete(self) -> bool:
        """Whether it has the columns that its shape cannot do without."""
        has = set(self.meanings)
        if self.shape is Shape.DEALS:
            return bool(TRICKS & has)
        if self.shape is Shape.EVENINGS:
            return OtherColumn.PLAYER in has and not has.isdisjoint(WHEN)
        if self.shape is Shape.PLAYERS:
            return {OtherColumn.NAME, OtherColumn.POINTS} <= has and not has.isdisjoint(WHEN)
        pairs = (has.intersection(p) in ({p[0], p[1]}, {p[2]}) for p in (WINNERS, LOSERS))
        return OtherColumn.POINTS in has and all(pairs)

    @property
    def doubled(self) -> tuple[int, int] | None:
        """The first two columns with a meaning that only one can have."""
        for index, meaning in enumerate(self.meanings):
            if meaning not in (None, OtherColumn.PLAYER) and meaning in self.meanings[:index]:
                return self.meanings.index(meaning), index
        return None


def fingerprint(headings: Sequence[str]) -> str:
    return str(zlib.crc32(ascii(list(headings)).encode()))
