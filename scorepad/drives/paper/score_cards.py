"""The score cards that players fill in, and how many of them go on a page."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from scorepad.drives.logic.lines import CardLine
from scorepad.drives.logic.records import Drive
from scorepad.drives.paper import common
from scorepad.drives.rules.rota import in_groups
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.paper.pdf.name_key import drawn
from scorepad.paper.pdf.ornaments import colour_of, double_rule
from scorepad.paper.pdf.sketch import (
    EDGE,
    FELT,
    INK,
    SHADE,
    WHITE,
    Box,
    Inset,
    Part,
    Sketch,
    Stroke,
    Type,
)
from scorepad.web.language import _
from scorepad.web.words.rules_words import trump_name
from scorepad.web.words.words import long_date, seat_name
from scorepad.whist.cards import Suit

_DASH = "–"
_MARGIN, _GAP = 7, 4
_NUMBER = 34
_ROOMY_LINE, _TALLEST_LINE = 22, 36
"""The words under the lines are set small if they would leave the lines less than roomy."""
_SMALL, _TEXT, _STRONG = Type(9), Type(11), Type(11, bold=True)
_TITLE = Type(11, True, FELT)
_NARROW = 140
"""A block under this width has smaller type, and gives more of its width to the trumps."""


class PrintedLine(NamedTuple):
    """A hand, or with no `hand` the total at the break or the end."""

    label: str
    hand: int = 0
    trump: Suit | None = None
    tricks: str = ""
    """What is printed in the box, where the player has nothing to write."""


class Grid(NamedTuple):
    """How many cards go on a page."""

    across: int
    down: int
    blocks: int
    """The lines of a card stand in so many blocks, side by side."""


# Each key is the most lines that its grid holds. A line is about 7 mm tall, and never under 6.
_GRIDS = {8: Grid(2, 2, 1), 16: Grid(2, 2, 2), 26: Grid(3, 1, 1)}
_LONGEST = Grid(2, 1, 2)


def card_pages(
    view: DriveView, numbers: Sequence[int], spare: int, empty: Sketch
) -> Iterator[Sketch]:
    """The cards with these numbers, and then `spare` cards with none."""
    drive = view.drive
    blank = tuple(_lines(drive))
    grid = next((each for most, each in _GRIDS.items() if len(blank) <= most), _LONGEST)
    width, height = empty.width / grid.across, empty.height / grid.down

    @cache
    def body(lines: tuple[PrintedLine, ...], top: float) -> Part:
        """Most cards have the same lines, which are then laid out only once."""
        sketch = empty.blank(width - 2 * _MARGIN, height - 2 * _MARGIN - top)
        _body(sketch, drive, _blocks(lines, grid))
        return Part(0, top, sketch)

    for run in in_groups([*numbers, *[0] * spare], grid.across * grid.down):
        page = empty.blank()
        for index, number in enumerate(run):
            card = empty.blank(width - 2 * _MARGIN, height - 2 * _MARGIN)
            y = _head(card, view, number)
            if number:
                lines = tuple(_filled(line, view.cards.lines[number]) for line in blank)
                card.add(body(lines, _start(card, view, number, y)))
            else:
                card.add(body(blank, _to_write(card, y + 6, _("Start at table"))))
            row, column = divmod(index, grid.across)
            page.add(Part(column * width + _MARGIN, row * height + _MARGIN, card))
        for x in (width * n for n in range(grid.across + 1)):
            page.add(common.cutting_line((x, 0), (x, page.height)))
        for y in (height * n for n in range(grid.down + 1)):
            page.add(common.cutting_line((0, y), (page.width, y)))
        yield page


def _lines(drive: Drive) -> Iterator[PrintedLine]:
    for hand in range(1, drive.last_hand + 1):
        trump = drive.setup.trump_in(hand)
        yield PrintedLine(trump_name(trump), hand, trump)
        if drive.has_break and hand == drive.setup.break_after:
            yield PrintedLine(_("Total at the break"))
    yield PrintedLine(_("Total at the end"))


def _blocks(lines: Sequence[PrintedLine], grid: Grid) -> list[Sequence[PrintedLine]]:
    """Cut a card's lines into its blocks. A total stays under the hand that it follows."""
    if grid.blocks == 1:
        return [lines]
    half = ceil(len(lines) / 2)
    half += not lines[half].hand
    return [lines[:half], lines[half:]]


def _filled(line: PrintedLine, own: Sequence[CardLine]) -> PrintedLine:
    """The line with what is printed for a hand that the player sits out or misses.

    A latecomer's credit is added by the ranking, and so is not on the card.
    """
    if not line.hand or (played := own[line.hand - 1]).is_played:
        return line
    return line._replace(tricks=words.tricks(played.score or 0) if played.is_there else _DASH)


def _notes(drive: Drive, printed: set[str]) -> Iterator[str]:
    if printed - {"", _DASH}:
        yield _(
            "Sit out where %(credit)s is printed, and add it.",
            credit=words.tricks(drive.setup.credit),
        )
        if drive.setup.movement.keeps_partners:
            yield _("Then take the seats of the next pair out.")
        else:
            yield _("Then take the seat and direction of the next one out.")
    if _DASH in printed:
        yield _("Add nothing for a dash.")


def _head(card: Sketch, view: DriveView, number: int) -> float:
    """The number and the name over a double rule, and then the drive. Return where they end."""
    tab = Box(0, 0, _NUMBER + 6, _NUMBER, edge=FELT, radius=6, thickness=1.4)
    card.add(tab)
    name, room = "", Box(tab.width + 5, 0, card.width - tab.width - 5, _NUMBER)
    if number:
        name = view.own_name(number)
        card.within(tab, str(number), Type(23, True, FELT, is_heading=True), "centre")
    if name in card.key.numbers and (image := drawn(name)):
        wide = min(room.width, 26 * image.width / image.height)
        tall = wide * image.height / image.width
        card.add(Inset(room.x, (_NUMBER - tall) / 2, wide, tall, image))
    elif name and name not in card.key.numbers:
        card.within(room, name, Type(17, bold=True))
    else:
        card.line(room.x, 0, room.width, name or _("Name"), _TEXT)
    y = double_rule(card, 0, _NUMBER + 3, card.width) - 2
    title = Box(0, y, card.width, 13 if card.measure(view.title, _TITLE) <= card.width else 22)
    card.within(title, view.title, _TITLE)
    return card.line(0, y + title.height, card.width, long_date(view.setup.evening), _TEXT)


def _start(card: Sketch, view: DriveView, number: int, y: float) -> float:
    where, direction = common.without_a_seat(view, number), ""
    if (start := view.cards.lines[number][0]).table:
        where = _(
            "Start at table %(table)s, %(seat)s", table=start.table, seat=seat_name(start.seat)
        )
    if number in view.drive.staying:
        direction = _("You keep your table")
    elif start.table and not view.setup.movement.keeps_partners:
        moves_up = start.seat in start.seating.ups
        direction = "↑ " + _("You move up") if moves_up else "↓ " + _("You move down")
    end = card.line(0, y, card.width, where, _STRONG)
    if card.measure(f"{where}  {direction}", _STRONG) > card.width:
        return card.line(0, end, card.width, direction, _STRONG)
    return card.line(0, y, card.width, direction, _STRONG, "right")


def _to_write(card: Sketch, y: float, label: str) -> float:
    left = card.measure(label, _STRONG) + 3
    end = card.line(0, y, card.width, label, _STRONG)
    card.rule(left, end - 2, card.width - left, INK, 0.6)
    return end


def _body(sketch: Sketch, drive: Drive, blocks: Sequence[Sequence[PrintedLine]]) -> None:
    """The lines to write in, and under them how to move."""
    notes = _notes(drive, {line.tricks for block in blocks for line in block})
    said = " ".join([common.movement_in(drive.setup.movement, drive.most_tables), *notes])
    for style in (_TEXT, _SMALL):
        foot = sketch.height - len(list(sketch.wrapped(said, sketch.width, style))) * style.leading
        tall = min(_TALLEST_LINE, (foot - _TEXT.leading - 6) / len(blocks[0]))
        if tall >= _ROOMY_LINE:
            break
    stride = (sketch.width + _GAP) / len(blocks)
    for index, block in enumerate(blocks):
        _block(sketch, block, Box(index * stride, 2, stride - _GAP, tall))
    sketch.lines(0, foot, sketch.width, said, style)


def _block(sketch: Sketch, lines: Sequence[PrintedLine], row: Box) -> None:
    x, y, width, height = row[:4]
    is_narrow = width < _NARROW
    text = _SMALL if is_narrow else _TEXT
    tricks, total = (x + width * share for share in ((0.52, 0.74) if is_narrow else (0.5, 0.73)))
    right = x + width
    sketch.line(x, y, tricks - x - 4, _("Hand and trumps"), text)
    sketch.line(tricks + 1, y, total - tricks - 2, _("Tricks"), text, "centre")
    top = y = sketch.line(total + 1, y, right - total - 2, _("Total"), text, "centre") + 1
    bottom = top + height * len(lines)
    sketch.add(*(Stroke(((at, top), (at, bottom)), EDGE, 0.5) for at in (tricks, total)))
    for line in lines:
        middle = y + (height - text.leading) / 2
        if not line.hand:
            sketch.add(Box(x, y, total - x, height, WHITE, EDGE, thickness=0.5))
            sketch.line(x + 3, middle, total - x - 6, line.label, Type(text.size, True), "right")
            sketch.add(Box(total, y, right - total, height, edge=INK, thickness=1.6))
        else:
            _hand(sketch, line, Box(x, middle, tricks - x, height), text)
            if line.tricks:
                sketch.underlay(Box(x, y, total - x, height, SHADE))
                box = Box(tricks, y, total - tricks, height)
                sketch.within(box, line.tricks, Type(13, bold=True), "centre")
            sketch.rule(x, y + height, width, EDGE, 0.5)
        y += height
    sketch.add(Box(x, top, width, bottom - top, edge=FELT, thickness=1))


def _hand(sketch: Sketch, line: PrintedLine, room: Box, text: Type) -> None:
    x, y, size = room.x, room.y, text.size
    sketch.line(x, y, size * 1.35, str(line.hand), Type(size, bold=True), "right")
    left = x + size * 1.55
    if line.trump:
        colour = colour_of(line.trump)
        sketch.line(left, y - size * 0.2, size, line.trump.sign, Type(size * 1.2, colour=colour))
        left += size * 1.15
    sketch.line(left, y, x + room.width - left - 1, line.label, text)
