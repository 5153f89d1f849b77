"""What is said of a file that was read: how it was understood, and what was left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from scorepad.pad.logic.names import tidy
from scorepad.web.language import _, ngettext

_LINES_NAMED = 6


class Place(NamedTuple):
    """Where a table is. A text file has no sheet. The lines of a turned table are its columns."""

    sheet: str | None = None
    is_turned: bool = False


def excerpt(text: str, most: int = 40) -> str:
    """Shorten and tidy text from a file, so that a message can quote it."""
    return tidy(text[:most]) + "…" * (len(text) > most)


def quoted(cells: Iterable[str]) -> str:
    """A row's text. Words that are merged across several cells are given once."""
    runs = groupby(filter(str.strip, cells))
    said = (cell for text, run in runs for cell in ([text] if text[0].isalpha() else run))
    return excerpt(" · ".join(said), 200)


def placed(sentence: str, lines: Sequence[int], place: Place) -> str:
    """A text file has lines, and a workbook's sheet has rows."""
    count = len(lines)
    numbers = ", ".join(map(str, lines[:_LINES_NAMED])) + " …" * (count > _LINES_NAMED)
    where = [] if place.sheet is None else [_("Sheet “%(sheet)s”", sheet=excerpt(place.sheet))]
    if lines and place.is_turned:
        where += [ngettext("column %(numbers)s", "columns %(numbers)s", count, numbers=numbers)]
    elif lines and where:
        where += [ngettext("row %(numbers)s", "rows %(numbers)s", count, numbers=numbers)]
    elif lines:
        where += [ngettext("line %(numbers)s", "lines %(numbers)s", count, numbers=numbers)]
    said = ", ".join(where)
    return f"{said[0].upper()}{said[1:]}: {sentence}" if where else sentence


@dataclass
class Notes:
    left_out: list[str] = field(default_factory=list)
    _remarks: dict[tuple[str, Place], list[int]] = field(default_factory=dict)

    def remark(self, sentence: str, place: Place, line: int | None = None) -> None:
        """Each thing is said once, with all the lines that it holds for."""
        self._remarks.setdefault((sentence, place), []).extend([line] if line else [])

    @property
    def remarks(self) -> list[str]:
        return [placed(said, lines, place) for (said, place), lines in self._remarks.items()]
