"""The paper, its margins and its numbered foot, and the ruling that all tables share."""

import threading
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

from reportlab.lib import colors, pagesizes
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from scorepad import language
from scorepad.reports.pdf.lettering import REGULAR, SMALL, TEXT, paragraph
from scorepad.reports.sheet import Paper

MARGIN = 15 * mm
PADDING = 4
SHADE = colors.Color(0.92, 0.92, 0.92)
THIN = (0.4, colors.Color(0.55, 0.55, 0.55))
THICK = (1.1, colors.black)

Command = tuple[Any, ...]
"""One of ReportLab's table style commands."""
ALL = ((0, 0), (-1, -1))
RULING: list[Command] = [
    ("FONT", *ALL, REGULAR, TEXT.fontSize, TEXT.leading),
    ("ALIGN", *ALL, "CENTER"),
    ("VALIGN", *ALL, "MIDDLE"),
    ("TOPPADDING", *ALL, 0.5),
    ("BOTTOMPADDING", *ALL, 2.5),
    ("LEFTPADDING", *ALL, PADDING),
    ("RIGHTPADDING", *ALL, PADDING),
]
UNPADDED: list[Command] = [
    ("VALIGN", *ALL, "TOP"),
    ("FONT", *ALL, REGULAR),
    *((f"{edge}PADDING", *ALL, 0) for edge in ("TOP", "BOTTOM", "LEFT", "RIGHT")),
]

_SIZES = {Paper.A4: pagesizes.A4, Paper.LETTER: pagesizes.LETTER}
# Documents share the fonts, and embedding one seeks in its file, so only one may save at a time.
_EMBEDDING = threading.Lock()


def text_width(paper: Paper) -> float:
    return _SIZES[paper][0] - 2 * MARGIN


class Later(Flowable):
    """A part that is made when its turn comes, so that years of tables are never all in memory."""

    def __init__(self, make: Callable[[], Flowable]) -> None:
        super().__init__()
        self.make = make


class _Document(BaseDocTemplate):
    def filterFlowables(self, flowables: list[Flowable]) -> None:
        if isinstance(flowables[0], Later):
            flowables[0] = flowables[0].make()


class _NumberedCanvas(Canvas):
    """Numbers the pages as "2 / 5". Each has a placeholder, filled in once the total is known."""

    def showPage(self) -> None:
        self.doForm(f"number{self.getPageNumber()}")
        super().showPage()

    def save(self) -> None:
        pages = self.getPageNumber() - 1
        right = self._pagesize[0] - MARGIN  # type: ignore[attr-defined]
        for page in range(1, pages + 1):
            self.beginForm(f"number{page}")
            self.setFont(REGULAR, SMALL.fontSize)
            self.drawRightString(right, MARGIN / 2 + 2, f"{page} / {pages}")
            self.endForm()
        with _EMBEDDING:
            super().save()


def make_pdf(story: Iterable[Flowable], paper: Paper, *, title: str, foot: str) -> bytes:
    width, height = _SIZES[paper]
    footing = paragraph(foot, SMALL)
    footing.wrap(text_width(paper) - 20 * mm, MARGIN)
    frame = Frame(MARGIN, MARGIN, text_width(paper), height - 2 * MARGIN, 0, 0, 0, 0)
    pages = PageTemplate(
        frames=[frame], onPageEnd=lambda canvas, _: footing.drawOn(canvas, MARGIN, MARGIN / 2)
    )
    file = BytesIO()
    document = _Document(
        file,
        pagesize=(width, height),
        pageTemplates=[pages],
        initialFontName=REGULAR,
        title=title,
        author="",
        subject="",
        creator="Scorepad",
        lang=language.current.get(),
    )
    document.build(list(story), canvasmaker=_NumberedCanvas)
    return file.getvalue()
