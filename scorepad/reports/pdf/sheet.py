"""The score sheet, drawn as a PDF."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.graphics.barcode.qr import QrCode
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Table

from scorepad.language import _
from scorepad.reports import words
from scorepad.reports.pdf import lettering
from scorepad.reports.pdf.lettering import BOLD, CENTRED, HEADING, SMALL, STRONG, cell, paragraph
from scorepad.reports.pdf.pages import (
    PADDING,
    RULING,
    SHADE,
    THICK,
    THIN,
    UNPADDED,
    Command,
    Later,
    make_pdf,
    text_width,
)
from scorepad.reports.sheet import Column, Paper, Row, RubberPart, Sheet, Totals

_CODE_SIZE = 28 * mm
_GAP = 5 * mm
_SCORES = (-2, -1)
_SCORE_WIDTH = 92
_IN_WORDS = (Column.DEALER, Column.TRUMP)
# The columns that a rubber uses share the rest of the line in these proportions.
_SHARES = dict(zip(Column, (32, 112, 74, 48, 58), strict=True))


def sheet_pdf(sheet: Sheet, paper: Paper) -> bytes:
    name = " · ".join(filter(None, (sheet.title, sheet.dates)))
    return make_pdf(_story(sheet, text_width(paper)), paper, title=name, foot=name)


def _story(sheet: Sheet, width: float) -> Iterator[Flowable]:
    yield _head(sheet, width)
    # The first rubber starts under the head however long it is. The others keep to one page.
    yield from (_rubber(part, width) for part in sheet.rubbers[:1])
    yield from (Later(partial(_whole_rubber, part, width)) for part in sheet.rubbers[1:])
    if sheet.totals:
        yield KeepTogether([_totals(sheet.totals, width)])


def _head(sheet: Sheet, width: float) -> Table:
    said = [paragraph(sheet.title, lettering.TITLE), paragraph(sheet.dates, HEADING)]
    said += map(paragraph, sheet.facts)
    typed = (text for part in sheet.rubbers for text in (part.seats, *part.small_print))
    if any(map(lettering.loses_characters, (sheet.title, *typed))):
        apology = _(
            "%(sign)s stands for a character that this PDF cannot show. "
            "To get it, print the page from the browser.",
            sign=lettering.STAND_IN,
        )
        said.append(paragraph(apology, SMALL))
    if not sheet.code:
        return Table([[said]], [width], style=UNPADDED)
    code = QrCode(sheet.code.url, width=_CODE_SIZE, height=_CODE_SIZE, qrLevel="M")
    captioned = [code, paragraph(sheet.code.caption, lettering.CAPTION)]
    return Table([[said, captioned]], [width - _CODE_SIZE, _CODE_SIZE], style=UNPADDED)


class _TableBuilder:
    """A table that is built from the top down."""

    def __init__(self, widths: Sequence[float]) -> None:
        self.widths = widths
        self.rows: list[list[object]] = []
        self.style: list[Command] = list(RULING)

    @property
    def last(self) -> int:
        return len(self.rows) - 1

    def add(self, *cells: object) -> None:
        """Add a row. If it has too few cells, the last one spans to the right-hand edge."""
        self.rows.append([*cells, *[""] * (len(self.widths) - len(cells))])
        if len(cells) < len(self.widths):
            self.style.append(("SPAN", (len(cells) - 1, self.last), (-1, self.last)))

    def mark(self, command: str, *values: object, columns: tuple[int, int] = (0, -1)) -> None:
        """Style the last row, from one column to another."""
        self.style.append((command, (columns[0], self.last), (columns[1], self.last), *values))

    def title(self, title: str, *small_print: str) -> None:
        self.add([paragraph(title, HEADING), *(paragraph(line, SMALL) for line in small_print)])
        self.mark("LEFTPADDING", 0)
        self.mark("LINEBELOW", *THICK)

    def keep_from(self, row: int) -> None:
        """Forbid a page break between that row and the last row added."""
        if row < self.last:
            self.style.append(("NOSPLIT", (0, row), (-1, self.last)))

    def table(self, headings: int) -> Table:
        return Table(
            self.rows, self.widths, style=self.style, repeatRows=headings, spaceBefore=_GAP
        )


def _whole_rubber(part: RubberPart, width: float) -> Flowable:
    return KeepTogether([_rubber(part, width)])


def _rubber(part: RubberPart, width: float) -> Table:
    share = (width - 2 * _SCORE_WIDTH) / sum(_SHARES[column] for column in part.columns)
    dealer_width = share * _SHARES[Column.DEALER]
    ruled = _TableBuilder(
        [*(share * _SHARES[column] for column in part.columns), *[_SCORE_WIDTH] * 2]
    )
    _add_headings(ruled, part)
    headings = top = len(ruled.rows)
    for row in part.rows:
        top = len(ruled.rows)
        _add_deal(ruled, row, part.columns, dealer_width - 2 * PADDING)
        ruled.keep_from(top)
    result = paragraph(part.result, HEADING)
    ruled.add([result, *map(paragraph, part.small_print)])
    ruled.mark("TOPPADDING", 3)
    # The result stays with the last deal, unless a remark might make the two too long for a page.
    if part.rows and not part.rows[-1].remark:
        ruled.keep_from(top)
    return ruled.table(headings)


def _add_headings(ruled: _TableBuilder, part: RubberPart) -> None:
    ruled.title(f"{part.title} · {part.occasion}", part.seats)
    partners = ([paragraph(name, CENTRED) for name in pair] for pair in part.names.partners)
    ruled.add(*(column.heading for column in part.columns), *partners)
    ruled.mark("FONTNAME", BOLD)
    ruled.mark("LINEBELOW", *THICK)
    ruled.mark("LINEBEFORE", *THIN, columns=_SCORES)
    in_words = [i for i, column in enumerate(part.columns) if column in _IN_WORDS]
    ruled.style.append(("ALIGN", (in_words[0], 0), (in_words[-1], -1), "LEFT"))


def _add_deal(
    ruled: _TableBuilder, row: Row, columns: tuple[Column, ...], dealer_width: float
) -> None:
    trump = paragraph(f"{row.trump.sign} {words.suit_name(row.trump)}") if row.trump else ""
    said = (row.deal, cell(row.dealer, dealer_width), trump, row.tricks, row.honours)
    cells = dict(zip(Column, said, strict=True))
    if row.deal:
        ruled.add(*(cells[column] for column in columns), *row.score)
        ruled.mark("LINEBEFORE", *THIN, columns=_SCORES)
    for column, scored in zip(_SCORES, row.scored, strict=True):
        if scored:
            ruled.mark("FONTNAME", BOLD, columns=(column, column))
    if row.remark:
        ruled.add("", paragraph(row.remark, SMALL))
    ruled.mark("LINEBELOW", *THIN)
    for game in row.games:
        ruled.add(paragraph(game, STRONG))
        ruled.mark("BACKGROUND", SHADE)
        ruled.mark("LINEBELOW", *THICK)


def _totals(totals: Totals, width: float) -> Table:
    figures = [_SCORE_WIDTH + 10.0] * (len(totals.headings) - 1)
    name_width = width - sum(figures)
    ruled = _TableBuilder([name_width, *figures])
    ruled.title(totals.title)
    player, *counts = totals.headings
    ruled.add(paragraph(player, STRONG), *(paragraph(heading, CENTRED) for heading in counts))
    ruled.mark("LINEBELOW", *THICK)
    for name, *row in totals.rows:
        ruled.add(paragraph(name), *row)
        ruled.mark("LINEBELOW", *THIN)
    ruled.style.append(("FONTNAME", (-1, 2), (-1, -1), BOLD))
    return ruled.table(headings=2)
