"""What the sums of a table show: its rows of totals, and columns that are no player's."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

Points = Mapping[int, int]
"""A row's points, by the index of their column."""

_AT_TABLE = 4


class Totals:
    """Knows a row of totals by its sums: of all rows, of its block, or since the last totals."""

    def __init__(self) -> None:
        self._all, self._latest, self._block = _Sums(), _Sums(), _Sums()

    def add(self, points: Points) -> None:
        for sums in (self._all, self._latest, self._block):
            sums.points.update(points)
            sums.rows += 1

    def are(self, points: Points, *, of_rows: int = 1) -> bool:
        return any(
            sums.rows >= of_rows and sums.points == Counter(points)
            for sums in (self._all, self._latest, self._block)
        )

    def begin_block(self) -> None:
        self._block = _Sums()

    def begin_again(self) -> None:
        self._latest, self._block = _Sums(), _Sums()


class _Sums:
    def __init__(self) -> None:
        self.points: Counter[int] = Counter()
        self.rows = 0


def not_players(rows: Sequence[Points]) -> tuple[int, ...]:
    """The columns without which the rows add up to zero, such as a raffle's takings.

    That is one column, or else all those that never show a loss. If it could be either of two,
    it is neither.
    """
    columns = sorted({index for row in rows for index in row})
    summed = [(row, sum(row.values())) for row in rows]
    alone = [index for index in columns if _spoil_the_sums([index], len(columns), summed)]
    if alone:
        return tuple(alone) if len(alone) == 1 else ()
    gaining = [index for index in columns if all(row.get(index, 0) >= 0 for row in rows)]
    return tuple(gaining) if _spoil_the_sums(gaining, len(columns), summed) else ()


def _spoil_the_sums(
    these: Collection[int], columns: int, summed: Sequence[tuple[Points, int]]
) -> bool:
    """A slip in a few rows does not hide it. Fewer than four players balance more often by luck."""
    mended = filled = balanced = 0
    for row, total in summed:
        part = sum(row.get(index, 0) for index in these)
        if part and not total:
            return False
        filled += bool(part)
        mended += bool(part) and part == total
        balanced += part == total
    least = 2 if columns - len(these) >= _AT_TABLE else 4
    return mended >= least and 3 * mended >= 2 * filled and 2 * balanced > len(summed)
