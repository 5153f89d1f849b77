"""The paper, its margins and its numbered foot, and the writer that puts marks into a PDF."""

import threading
from collections.abc import Callable, Iterable
from functools import cache
from io import BytesIO

import segno
from PIL import Image
from reportlab import rl_config
from reportlab.lib import colors, pagesizes
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, KeepInFrame, PageTemplate

from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.lettering import REGULAR
from scorepad.paper.pdf.sketch import Box, Inset, Part, Point, Qr, Shape, Sketch, Stroke, Text
from scorepad.web import language
from scorepad.web.qr import QUIET_ZONE

MARGIN = 15 * mm

_PIXELS = 10
_FOOT_SIZE, _FOOT_AT = 11, MARGIN / 2 + 2
_SIZES = {Paper.A4: pagesizes.A4, Paper.LETTER: pagesizes.LETTER}
# Documents share the fonts, and embedding one seeks in its file, so only one may save at a time.
_EMBEDDING = threading.Lock()
# ReportLab is slow to read a colour's name, and would read it again for every mark.
_colour = cache(colors.HexColor)
# A PDF need not be ASCII, and is smaller and sooner made if it is not.
rl_config.useA85 = 0


def text_width(paper: Paper) -> float:
    return _SIZES[paper][0] - 2 * MARGIN


def text_height(paper: Paper) -> float:
    return _SIZES[paper][1] - 2 * MARGIN


class LazyFlowable(Flowable):
    """A part that is made when its turn comes, so that years of tables are never all in memory."""

    def __init__(self, make: Callable[[], Flowable]) -> None:
        super().__init__()
        self.make = make


class SketchFlowable(Flowable):
    """A sketch on the page. It is never split."""

    def __init__(self, sketch: Sketch, space_before: float = 0) -> None:
        super().__init__()
        self.sketch, self.spaceBefore = sketch, space_before
        self.width, self.height = sketch.width, sketch.height

    def draw(self) -> None:
        self.canv.setLineJoin(1)
        _draw_sketch(self.canv, self.sketch)


def _draw_sketch(canvas: Canvas, sketch: Sketch) -> None:
    texts: list[Text] = []
    for mark in sketch.in_order():
        if isinstance(mark, Text):
            texts.append(mark)
            continue
        if texts:
            _write(canvas, texts, sketch.height)
            texts = []
        _draw(canvas, mark, sketch.height)
    _write(canvas, texts, sketch.height)


def _write(canvas: Canvas, marks: Iterable[Text], top: float) -> None:
    texts, style = canvas.beginText(), ("", 0.0, "")
    for mark in marks:
        texts.setTextOrigin(mark.x, top - mark.baseline)
        if style != (mark.font, mark.size, mark.colour):
            style = mark.font, mark.size, mark.colour
            texts.setFont(mark.font, mark.size)
            texts.setFillColor(_colour(mark.colour))
        # Without the space, text that is copied out of the PDF runs together.
        texts.textOut(f"{mark.text} ")
    canvas.drawText(texts)


def _draw(canvas: Canvas, mark: Box | Stroke | Shape | Inset | Qr | Part, top: float) -> None:
    match mark:
        case Box(x, y, width, height, fill, edge, radius, thickness):
            if fill:
                canvas.setFillColor(_colour(fill))
            if edge:
                canvas.setStrokeColor(_colour(edge))
                canvas.setLineWidth(thickness)
            place, paint = (x, top - y - height, width, height), (bool(edge), bool(fill))
            if radius:
                canvas.roundRect(*place, radius, *paint)
            else:
                canvas.rect(*place, *paint)
        case Stroke(points, colour, thickness, dashes):
            canvas.setStrokeColor(_colour(colour))
            canvas.setLineWidth(thickness)
            if dashes:
                canvas.setDash(list(dashes))
            canvas.drawPath(_path(canvas, points, top))
            if dashes:
                canvas.setDash()
        case Shape(points, fill):
            canvas.setFillColor(_colour(fill))
            canvas.drawPath(_path(canvas, points, top), stroke=0, fill=1)
        case Inset(x, y, width, height, image):
            canvas.drawImage(ImageReader(image), x, top - y - height, width, height)
        case Qr(x, y, size, url):
            canvas.drawImage(ImageReader(_qr_image(url)), x, top - y - size, size, size)
        case Part(x, y, sketch, is_back):
            canvas.saveState()
            canvas.translate(x, top - y - sketch.height)
            if is_back:
                canvas.transform(-1, 0, 0, -1, sketch.width, sketch.height)
            _draw_sketch(canvas, sketch)
            canvas.restoreState()


def _qr_image(url: str) -> Image.Image:
    """It is enlarged here, since a PDF reader would blur it."""
    rows = list(segno.make_qr(url, error="m").matrix_iter(scale=1, border=QUIET_ZONE))
    pixels = bytes(0 if dark else 255 for row in rows for dark in row)
    image = Image.frombytes("L", (len(rows),) * 2, pixels)
    return image.resize((len(rows) * _PIXELS,) * 2, Image.Resampling.NEAREST)


def _path(canvas: Canvas, points: Iterable[Point], top: float) -> PDFPathObject:
    path = canvas.beginPath()
    for index, (x, y) in enumerate(points):
        (path.lineTo if index else path.moveTo)(x, top - y)
    return path


class _Document(BaseDocTemplate):
    def filterFlowables(self, flowables: list[Flowable]) -> None:
        if isinstance(flowables[0], LazyFlowable):
            flowables[0] = flowables[0].make()
        # Only the longest names with the longest note can make a sketch taller than a page.
        width, height = (side - 2 * MARGIN for side in self.pagesize)
        if isinstance(flowables[0], SketchFlowable) and flowables[0].height > height:
            flowables[0] = KeepInFrame(width, height, [flowables[0]], mode="shrink")


class _NumberedCanvas(Canvas):
    """Each page has a placeholder for its foot, which says "2 / 5" once the total is known."""

    def showPage(self) -> None:
        self.doForm(f"number{self.getPageNumber()}")
        super().showPage()

    def save(self) -> None:
        pages = self.getPageNumber() - 1
        right = self._pagesize[0] - MARGIN  # type: ignore[attr-defined]
        for page in range(1, pages + 1):
            self.beginForm(f"number{page}")
            self.setFont(REGULAR, _FOOT_SIZE)
            self.drawString(MARGIN, _FOOT_AT, "Scorepad ")
            self.drawRightString(right, _FOOT_AT, f"{page} / {pages}")
            self.endForm()
        with _EMBEDDING:
            super().save()


def make_pdf(story: Iterable[Flowable], paper: Paper, *, title: str) -> bytes:
    width, height = _SIZES[paper]
    frame = Frame(MARGIN, MARGIN, text_width(paper), text_height(paper), 0, 0, 0, 0)
    pages = PageTemplate(frames=[frame])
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
