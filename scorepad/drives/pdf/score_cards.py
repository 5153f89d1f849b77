"""A drive's score cards, several to a page."""

from collections.abc import Sequence
from functools import partial

from scorepad.drives.paper.score_cards import Kind, Line, ScoreCard, ScoreCards
from scorepad.drives.pdf.parts import cutting_line, key_for, name_of
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.pdf.name_key import NameKey, drawn
from scorepad.paper.pdf.ornaments import colour_of
from scorepad.paper.pdf.pages import Drawn, Later, make_pdf, text_height, text_width
from scorepad.paper.pdf.sketch import (
    EDGE,
    FELT,
    INK,
    SHADE,
    WHITE,
    Box,
    Inset,
    Sketch,
    Stroke,
    Type,
)
from scorepad.web.language import _

_MARGIN = 7
_NUMBER = 36
_GAP = 4
_TALLEST_LINE = 34
_SMALL, _STRONG = Type(9), Type(11, bold=True)
_TITLE = Type(10.5, True, FELT)
_NARROW = 140
"""A block under this width has smaller type, and gives more of its width to the trumps."""


def score_cards_pdf(cards: ScoreCards, paper: Paper) -> bytes:
    key = key_for(cards.head)
    pages = (Later(partial(_page, cards, page, key, paper)) for page in cards.pages)
    title = f"{_('Score cards')} · {name_of(cards.head)}"
    return make_pdf(pages, paper, title=title, foot="Scorepad")


def _page(cards: ScoreCards, page: Sequence[ScoreCard], key: NameKey, paper: Paper) -> Drawn:
    sketch, layout = Sketch(text_width(paper), key), cards.layout
    sketch.height = text_height(paper)
    width, height = sketch.width / layout.across, sketch.height / layout.down
    for index, card in enumerate(page):
        x, y = index % layout.across * width, index // layout.across * height
        room = Box(x + _MARGIN, y + _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
        _card(sketch, cards, card, room)
    for x in (width * n for n in range(layout.across + 1)):
        sketch.add(cutting_line((x, 0), (x, sketch.height)))
    for y in (height * n for n in range(layout.down + 1)):
        sketch.add(cutting_line((0, y), (sketch.width, y)))
    return Drawn(sketch)


def _card(sketch: Sketch, cards: ScoreCards, card: ScoreCard, room: Box) -> None:
    x, y, width, height = room[:4]
    _number_and_name(sketch, card, room)
    y += _NUMBER + 2
    title = Box(x, y, width, 13 if sketch.measure(cards.head.title, _TITLE) <= width else 22)
    sketch.within(title, cards.head.title, _TITLE)
    y = sketch.line(x, y + title.height, width, cards.head.date, _SMALL)
    y = _start(sketch, card, x, y, width)
    said = " ".join([cards.movement, *card.notes])
    foot = room.y + height - len(list(sketch.wrapped(said, width, _SMALL))) * _SMALL.leading
    sketch.lines(x, foot, width, said, _SMALL)
    stride = (width + _GAP) / len(card.blocks)
    lines = max(map(len, card.blocks))
    tall = min(_TALLEST_LINE, (foot - y - _SMALL.leading - 7) / lines)
    for index, block in enumerate(card.blocks):
        _block(sketch, block, Box(x + index * stride, y + 2, stride - _GAP, tall))


def _number_and_name(sketch: Sketch, card: ScoreCard, room: Box) -> None:
    x, y, width = room[:3]
    tab = Box(x, y, _NUMBER + 4, _NUMBER, FELT if card.number else None, FELT, 6)
    sketch.add(tab)
    if card.number:
        sketch.within(tab, str(card.number), Type(23, True, WHITE), "centre")
    name = Box(x + tab.width + 5, y, width - tab.width - 5, _NUMBER)
    is_numbered = card.name in sketch.key.numbers
    if is_numbered and (image := drawn(card.name)):
        wide = min(name.width, 26 * image.width / image.height)
        tall = wide * image.height / image.width
        sketch.add(Inset(name.x, y + (_NUMBER - tall) / 2, wide, tall, image))
    elif card.name and not is_numbered:
        sketch.within(name, card.name, Type(15, bold=True))
    else:
        sketch.line(name.x, y, name.width, card.name or _("Name"), _SMALL)
        sketch.rule(name.x, y + _NUMBER, name.width, INK, 0.6)


def _start(sketch: Sketch, card: ScoreCard, x: float, y: float, width: float) -> float:
    if not card.start:
        label = _("Start at table")
        left = sketch.measure(label, _STRONG) + 3
        end = sketch.line(x, y + 6, width, label, _STRONG)
        sketch.rule(x + left, end - 2, width - left, INK, 0.6)
        return end
    end = sketch.line(x, y + 1, width, card.start, _STRONG)
    if sketch.measure(f"{card.start}  {card.direction}", _STRONG) > width:
        return sketch.line(x, end, width, card.direction, _STRONG)
    return sketch.line(x, y + 1, width, card.direction, _STRONG, "right")


def _block(sketch: Sketch, lines: Sequence[Line], row: Box) -> None:
    x, y, width, height = row[:4]
    is_narrow = width < _NARROW
    text = Type(9 if is_narrow else 10.5)
    tricks, total = (x + width * share for share in ((0.52, 0.74) if is_narrow else (0.5, 0.73)))
    right = x + width
    sketch.line(x, y, tricks - x - 4, _("Hand and trumps"), _SMALL)
    sketch.line(tricks + 1, y, total - tricks - 2, _("Tricks"), _SMALL, "centre")
    top = y = sketch.line(total + 1, y, right - total - 2, _("Total"), _SMALL, "centre") + 1
    bottom = top + height * len(lines)
    sketch.add(*(Stroke(((at, top), (at, bottom)), EDGE, 0.5) for at in (tricks, total)))
    for line in lines:
        middle = y + (height - text.leading) / 2
        if line.kind is Kind.TOTAL:
            sketch.add(Box(x, y, total - x, height, SHADE, EDGE, thickness=0.5))
            sketch.line(x + 3, middle, total - x - 6, line.label, Type(text.size, True), "right")
            sketch.add(Box(total, y, right - total, height, edge=INK, thickness=1.6))
        else:
            if line.tricks:
                sketch.underlay(Box(x, y, total - x, height, SHADE))
                box = Box(tricks, y, total - tricks, height)
                sketch.within(box, line.tricks, Type(13, bold=True), "centre")
            _hand(sketch, line, Box(x, middle, tricks - x, height), text)
            sketch.rule(x, y + height, width, EDGE, 0.5)
        y += height
    sketch.add(Box(x, top, width, bottom - top, edge=FELT, thickness=1))


def _hand(sketch: Sketch, line: Line, room: Box, text: Type) -> None:
    x, y, size = room.x, room.y, text.size
    sketch.line(x, y, size * 1.35, str(line.hand), Type(size, bold=True), "right")
    left = x + size * 1.55
    if line.trump:
        colour = colour_of(line.trump)
        sketch.line(left, y - size * 0.2, size, line.trump.sign, Type(size * 1.2, colour=colour))
        left += size * 1.15
    sketch.line(left, y, x + room.width - left - 1, line.label, text)
