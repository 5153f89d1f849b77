"""The blank sheet, drawn as a PDF."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer, Table

from scorepad.paper.logic.blank_sheet import BlankSheet
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.logic.sheet_rows import Column
from scorepad.paper.pdf.lettering import BOLD, HEADING, SMALL, STRONG, TITLE, paragraph
from scorepad.paper.pdf.pages import (
    ALL,
    RULING,
    SHADE,
    THICK,
    THIN,
    UNPADDED,
    Command,
    make_pdf,
    text_width,
)

_MARGIN_WIDTH = 50 * mm
_GUTTER = 4 * mm
_LINE_HEIGHT = 7.2 * mm
_WIDTHS = {
    Column.DEAL: 28,
    Column.TRUMP: 56,
    Column.CONTRACT: 96,
    Column.TRICKS: 42,
    Column.HONOURS: 50,
}
_SCORE_WIDTH = 64
_RULE_HEADING = ParagraphStyle("rule heading", STRONG, spaceBefore=9)
_RULE = ParagraphStyle("rule", SMALL, fontSize=10, leading=12, spaceBefore=2)
_HEADINGS = ((0, 0), (-1, 0))
_GRID: list[Command] = [
    *RULING,
    ("GRID", *ALL, *THIN),
    ("FONT", *_HEADINGS, BOLD, SMALL.fontSize),
    ("BACKGROUND", *_HEADINGS, SHADE),
    ("LINEBELOW", *_HEADINGS, *THICK),
    ("LINEBEFORE", (-2, 0), (-2, -1), *THICK),
    ("BOX", *ALL, *THICK),
]


def blank_sheet_pdf(sheet: BlankSheet, paper: Paper) -> bytes:
    width = text_width(paper) - _MARGIN_WIDTH - _GUTTER
    gap = Spacer(0, _GUTTER)
    lines = [_blanks(sheet, width), gap, _deals(sheet, width), gap, _sum(sheet, width)]
    page = Table(
        [[[paragraph(sheet.title, TITLE), *lines], "", _margin(sheet)]],
        [width, _GUTTER, _MARGIN_WIDTH],
        style=[*UNPADDED, ("LEFTPADDING", (-1, 0), (-1, 0), _GUTTER / 2)],
    )
    return make_pdf([page], paper, title=f"{sheet.title} · {sheet.rules_name}", foot="Scorepad")


def _blanks(sheet: BlankSheet, width: float) -> Table:
    """The date, then the seats two to a line, which puts partners one above the other."""
    day, north, east, south, west = sheet.blanks
    label = 13 * mm
    return Table(
        [[day, "", "", ""], [north, "", east, ""], [south, "", west, ""]],
        [label, width / 2 - label] * 2,
        _LINE_HEIGHT,
        style=[
            *RULING,
            ("ALIGN", *ALL, "LEFT"),
            ("LEFTPADDING", (0, 0), (0, -1), 0),
            ("VALIGN", *ALL, "BOTTOM"),
            ("LINEBELOW", (1, 0), (1, -1), *THIN),
            ("LINEBELOW", (3, 1), (3, -1), *THIN),
        ],
    )


def _deals(sheet: BlankSheet, width: float) -> Table:
    dealer_width = width - 2 * _SCORE_WIDTH - sum(_WIDTHS.get(c, 0) for c in sheet.columns)
    widths = [_WIDTHS.get(column, dealer_width) for column in sheet.columns] + [_SCORE_WIDTH] * 2
    headings = [*(column.heading for column in sheet.columns), *sheet.sides]
    rows = [[*cells, "", ""] for cells in sheet.rows]
    return Table([headings, *rows], widths, _LINE_HEIGHT, style=_GRID)


def _sum(sheet: BlankSheet, width: float) -> Table:
    return Table(
        [[sheet.sum_title, *sheet.sides], *([label, "", ""] for label in sheet.sum_lines)],
        [width - 2 * _SCORE_WIDTH, _SCORE_WIDTH, _SCORE_WIDTH],
        _LINE_HEIGHT,
        style=[*_GRID, ("ALIGN", (0, 0), (0, -1), "LEFT"), ("FONTNAME", (0, -1), (-1, -1), BOLD)],
    )


def _margin(sheet: BlankSheet) -> list[Flowable]:
    said: list[Flowable] = [Spacer(0, 3 * mm), paragraph(sheet.rules_name, HEADING)]
    for rule in sheet.margin:
        said.append(paragraph(rule.heading, _RULE_HEADING))
        said += (paragraph(line, _RULE) for line in rule.lines)
    return said
