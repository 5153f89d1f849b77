"""A paper's layout, read before it is written into a PDF or a page."""

from contextlib import contextmanager
from itertools import combinations

from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.lettering import ems
from scorepad.paper.pdf.name_key import NameKey, RealNames
from scorepad.paper.pdf.pages import text_height, text_width
from scorepad.paper.pdf.sketch import Part, Sketch, Text
from scorepad.web import language


@contextmanager
def speaking(code):
    token = language.current.set(code)
    try:
        yield
    finally:
        language.current.reset(token)


def empty_page(paper=Paper.A4, numbering=()):
    """As for a web page, or for a PDF if there are players to number."""
    key = NameKey(numbering) if numbering else RealNames()
    return Sketch(text_width(paper), key, text_height(paper))


def texts_in(sketch, x=0, y=0):
    """Each text in reading order, at its place on the page."""
    for mark in sketch.marks:
        if isinstance(mark, Text):
            yield mark._replace(x=x + mark.x, baseline=y + mark.baseline)
        elif isinstance(mark, Part):
            yield from texts_in(mark.sketch, x + mark.x, y + mark.y)


def said_in(sketch):
    return " ".join(text.text for text in texts_in(sketch))


def assert_tidy(page, smallest=7):
    """No text is too small, falls off the page or lies on other text."""
    assert min(text.size for text in texts_in(page)) >= smallest
    boxes = [
        (t.text, t.x, t.x + ems(t.text, t.font) * t.size, t.baseline - 0.7 * t.size, t.baseline)
        for t in texts_in(page)
    ]
    for said, left, right, top, bottom in boxes:
        assert min(left, top, page.width - right, page.height - bottom) > -0.1, said
    for one, other in combinations(boxes, 2):
        across = min(one[2], other[2]) - max(one[1], other[1])
        down = min(one[4], other[4]) - max(one[3], other[3])
        assert min(across, down) < 0.1, (one, other)
