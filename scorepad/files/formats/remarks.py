"""Sentences about how a file was read, and the place in it that a sentence is about."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scorepad.web.language import _, ngettext

_PLACES_NAMED = 6
_SHEETS_NAMED = 12


class Source(NamedTuple):
    """Where a table is. A text file has no sheet. The lines of a turned table are its columns."""

    sheet: str | None = None
    is_turned: bool = False


class Remarks:
    """Says each thing once, with all the places that it holds for."""

    def __init__(self) -> None:
        self.source = Source()
        """The table that is being read."""
        self._places: dict[str, dict[Source, list[int]]] = {}

    def add(self, sentence: str, line: int | None = None) -> None:
        places = self._places.setdefault(sentence, {})
        if line and places.setdefault(self.source, [])[-1:] != [line]:
            places[self.source].append(line)

    def sentences(self) -> Iterator[str]:
        for sentence, places in self._places.items():
            if len(places) > 1:
                yield _in_several_sheets(sentence, places)
            elif places:
                [(source, lines)] = places.items()
                yield placed(sentence, lines, source)
            else:
                yield sentence


def placed(sentence: str, lines: Sequence[int], source: Source) -> str:
    """A text file has lines, and a workbook's sheet has rows."""
    says = {"line": _numbers(lines), "cause": sentence, "sheet": source.sheet}
    if source.is_turned:
        says["columns"] = _within_sheet(lines, source)
        if source.sheet is None:
            return _("In %(columns)s: %(cause)s", **says)
        return _("Sheet “%(sheet)s”, %(columns)s: %(cause)s", **says)
    if source.sheet is None and len(lines) == 1:
        return _("Line %(line)s: %(cause)s", **says)
    if source.sheet is None:
        return _("Lines %(line)s: %(cause)s", **says)
    if len(lines) == 1:
        return _("Sheet “%(sheet)s”, row %(line)s: %(cause)s", **says)
    return _("Sheet “%(sheet)s”, rows %(line)s: %(cause)s", **says)


def _in_several_sheets(sentence: str, places: Mapping[Source, Sequence[int]]) -> str:
    named = [
        _("“%(sheet)s” (%(rows)s)", sheet=source.sheet, rows=_within_sheet(lines, source))
        for source, lines in places.items()
    ]
    return _("Sheets %(sheets)s: %(cause)s", sheets=_first(named, _SHEETS_NAMED), cause=sentence)


def _within_sheet(lines: Sequence[int], source: Source) -> str:
    count, line = len(lines), _numbers(lines)
    if source.is_turned:
        return ngettext(
            "column %(line)s, read as a row", "columns %(line)s, read as rows", count, line=line
        )
    return ngettext("row %(line)s", "rows %(line)s", count, line=line)


def _numbers(lines: Sequence[int]) -> str:
    return _first(lines, _PLACES_NAMED)


def _first(places: Sequence[object], most: int) -> str:
    return ", ".join(map(str, places[:most])) + " …" * (len(places) > most)
