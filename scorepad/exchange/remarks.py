"""Sentences about how a file was read, and the place in it that a sentence is about."""

from collections.abc import Iterator, Sequence

from scorepad.language import _

_PLACES_NAMED = 6


class Remarks:
    """Says each thing once, with all the lines that it holds for."""

    def __init__(self) -> None:
        self._lines: dict[str, list[int]] = {}

    def add(self, sentence: str, line: int | None = None) -> None:
        self._lines.setdefault(sentence, []).extend([line] if line else [])

    def sentences(self, sheet: str | None) -> Iterator[str]:
        for sentence, lines in self._lines.items():
            yield placed(sentence, lines, sheet) if lines else sentence


def placed(sentence: str, lines: Sequence[int], sheet: str | None) -> str:
    """A text file has lines, and a workbook's sheet has rows."""
    numbers = ", ".join(map(str, lines[:_PLACES_NAMED])) + " …" * (len(lines) > _PLACES_NAMED)
    says = {"line": numbers, "cause": sentence, "sheet": sheet}
    if sheet is None and len(lines) == 1:
        return _("Line %(line)s: %(cause)s", **says)
    if sheet is None:
        return _("Lines %(line)s: %(cause)s", **says)
    if len(lines) == 1:
        return _("Sheet “%(sheet)s”, row %(line)s: %(cause)s", **says)
    return _("Sheet “%(sheet)s”, rows %(line)s: %(cause)s", **says)
