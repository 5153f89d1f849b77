"""The writer that puts marks into a web page, as SVG whose text can be read aloud and copied."""

from collections.abc import Callable, Iterable
from functools import cache
from html import escape

from markupsafe import Markup

from scorepad.paper.pdf.lettering import BOLD, ems, is_in_font
from scorepad.paper.pdf.sketch import (
    ALONG,
    INK,
    Box,
    Mark,
    Part,
    Point,
    Qr,
    Shape,
    Sketch,
    Stroke,
    Text,
)
from scorepad.web.language import _
from scorepad.web.qr import qr_svg
from scorepad.whist.cards import Suit

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_NOT_AS_EMOJI = {suit.sign: f"{suit.sign}\ufe0e" for suit in Suit}


def svg_pages(pages: Iterable[Sketch]) -> list[Markup]:
    @cache
    def elements(sketch: Sketch) -> str:
        return "".join([_element(mark, elements) for mark in sketch.in_order()])

    return [_page(page, number, elements(page)) for number, page in enumerate(pages, 1)]


def _page(page: Sketch, number: int, elements: str) -> Markup:
    """Its size is rounded down, so that no browser finds it too tall for its paper."""
    label = escape(_("Page %(number)s", number=number))
    return Markup(
        f'<svg role="group" aria-label="{label}" '
        f'width="{int(page.width)}pt" height="{int(page.height)}pt" '
        f'viewBox="0 0 {page.width:.1f} {page.height:.1f}" '
        f'fill="{INK}" stroke-linejoin="round">{elements}</svg>'
    )


def _element(mark: Mark, elements: Callable[[Sketch], str]) -> str:
    match mark:
        case Text():
            return _text(mark)
        case Stroke(points, colour, thickness, dashes):
            dashed = f' stroke-dasharray="{" ".join(map(str, dashes))}"' if dashes else ""
            paint = f'fill="none" stroke="{colour}" stroke-width="{thickness}"{dashed}'
            return f'<path d="{_path(points)}" {paint}/>'
        case Shape(points, fill):
            return f'<path d="{_path(points)}" fill="{fill}"/>'
        case Box(x, y, width, height, fill, edge, radius, thickness):
            paint = f'fill="{fill or "none"}" stroke="{edge or "none"}" stroke-width="{thickness}"'
            return f'<rect {_place(x, y, width, height)} rx="{radius}" {paint}/>'
        case Qr(x, y, size, url, label):
            return f'<svg role="none" {_place(x, y, size, size)}>{qr_svg(url, label)}</svg>'
        case Part(x, y, sketch, is_back=False):
            return f'<g transform="translate({x:.1f} {y:.1f})">{elements(sketch)}</g>'
        case Part(x, y, sketch):
            turn = f"translate({x + sketch.width:.1f} {y + sketch.height:.1f}) rotate(180)"
            return f'<g transform="{turn}" aria-hidden="true">{elements(sketch)}</g>'
    raise TypeError("Only a numbered name is drawn as an image, and a web page has none.")


def _text(mark: Text) -> str:
    """Text keeps to the width that it was measured at, whichever font the browser has."""
    width = ems(mark.text, mark.font) * mark.size
    said = _NOT_AS_EMOJI.get(mark.text) or escape(mark.text)
    look = f'y="{mark.baseline:.1f}" font-size="{mark.size:.3g}"'
    if mark.font == BOLD:
        look += ' font-weight="bold"'
    if mark.colour != INK:
        look += f' fill="{mark.colour}"'
    if mark.is_heading:
        look += ' role="heading" aria-level="2"'
    if is_in_font(mark.text):
        fit = f'textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs"'
        return f'<text x="{mark.x:.1f}" {look} {fit}>{said}</text>'
    # This width is only a generous guess, so the text is fenced in by it and not stretched to it.
    at = f'x="{width * ALONG[mark.align]:.1f}" text-anchor="{_ANCHORS[mark.align]}"'
    fence = f'role="none" x="{mark.x:.1f}" width="{width:.1f}"'
    return f"<svg {fence}><text {at} {look}>{said}</text></svg>"


def _place(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in points])
