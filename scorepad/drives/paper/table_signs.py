"""The number that stands on each table, with the way to the next tables. A face is half a page."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice

from scorepad.drives.logic.calling import hand_in_play
from scorepad.drives.logic.records import Drive, Scoring
from scorepad.drives.paper import common
from scorepad.drives.rules.movement import Movement, above, below
from scorepad.drives.rules.rota import in_groups
from scorepad.drives.words.view import DriveView
from scorepad.paper.pdf.sketch import FELT, Box, Part, Qr, Sketch, Type
from scorepad.web.language import _

_MOST_CHANGES = 2
_MARGIN = 12
"""Between a face and the line that is cut or folded."""
_WORDS_HEIGHT = 76
_WAY_HEIGHT = 32
_GAP = 8
_NARROW = 300
"""Beside a QR code, the number has less than this width."""


def sign_pages(
    view: DriveView, urls: Mapping[int, str], empty: Sketch, *, stands: bool
) -> Iterator[Sketch]:
    """A sign for each table whose link is given: folded to stand, or else two to a page."""
    hand, half = hand_in_play(view.state), empty.height / 2
    for tables in in_groups(list(urls), 1 if stands else 2):
        page = empty.blank()
        for index, table in enumerate(tables):
            face = empty.blank(height=half)
            _face(face, view, table, urls[table], hand)
            if stands:
                page.add(Part(0, 0, face, is_back=True))
            page.add(Part(0, half if stands or index else 0, face))
        page.add(common.cutting_line((0, half), (page.width, half)))
        yield page


def _face(face: Sketch, view: DriveView, table: int, url: str, hand: int) -> None:
    """It shows the ring of tables as it is now, and says when that changes."""
    drive, movement = view.drive, view.setup.movement
    to_come = [h for h in range(hand, drive.last_hand + 1) if drive.tables_in(h) >= table]
    tables = drive.tables_in(to_come[0]) if to_come else max(drive.most_tables, table)
    ways = _ways(movement, table, tables)
    top = common.drive_head(face, view, _MARGIN)
    foot = face.height - _MARGIN - _WORDS_HEIGHT
    y = foot - (_WAY_HEIGHT + 2 if ways else 0)
    tall = y - top - 2
    if drive.setup.scoring is Scoring.TABLES:
        x = face.width - tall - 100
        _number(face, table, Box(0, top, x, tall))
        face.add(Qr(x, top, tall, url, _("QR code of table %(table)s", table=table)))
        caption = _("Scan this with a phone’s camera. After each hand, tap the tricks.")
        face.within(Box(x + tall, top, 100, tall), caption, Type(13))
    else:
        _number(face, table, Box(0, top, face.width, tall))
    for index, way in enumerate(ways):
        stride = (face.width + _GAP) / len(ways)
        box = Box(index * stride, y, stride - _GAP, _WAY_HEIGHT, edge=FELT, radius=8, thickness=1.4)
        face.add(box)
        face.within(box, way, Type(20, True, FELT), "centre")
    moves = common.movement_in(movement, tables)
    face.within(Box(0, foot, face.width, 36), moves, Type(14, bold=True), "centre")
    notes = " ".join([*_seats(movement), *_changes(drive, table, to_come)])
    face.within(Box(0, foot + 36, face.width, _WORDS_HEIGHT - 36), notes, Type(11), "centre")


def _number(sketch: Sketch, number: int, room: Box) -> None:
    word = Type(20, True, FELT)
    figure = Type(min(room.height * 1.3, 175 if room.width < _NARROW else 230), bold=True)
    before = sketch.measure(_("Table"), word) + 4
    wide = min(sketch.measure(str(number), figure), room.width - before)
    x, baseline = (room.width - before - wide) / 2, room.y + (room.height + figure.size * 0.64) / 2
    sketch.line(x, baseline - word.size * 0.92, before, _("Table"), word)
    sketch.line(x + before, baseline - figure.size * 0.92, wide, str(number), figure)


def _changes(drive: Drive, table: int, hands: list[int]) -> Iterator[str]:
    spells = groupby(hands, lambda hand: _ways(drive.setup.movement, table, drive.tables_in(hand)))
    for ways, spell in islice(spells, 1, 1 + _MOST_CHANGES):
        said = " · ".join(ways) or _("One table")
        yield _("From hand %(hand)s: %(ways)s.", hand=next(spell), ways=said)


def _ways(movement: Movement, table: int, tables: int) -> list[str]:
    if tables == 1:
        return []
    up = "↑ " + _("Up to table %(table)s", table=above(table, tables))
    down = "↓ " + _("Down to table %(table)s", table=below(table, tables))
    return [up] if movement.keeps_partners else [up, down]


def _seats(movement: Movement) -> Iterator[str]:
    if movement is Movement.WINNERS:
        yield _(
            "Of the losers, the up player keeps the seat, and the other takes the seat on that "
            "player’s right."
        )
    if movement is Movement.LOSERS:
        yield _(
            "Of the winners, the up player keeps the seat, and the other takes the seat on that "
            "player’s right."
        )
    if not movement.keeps_partners:
        yield _("An up player always partners a down player.")
    yield _("Partners sit opposite each other. East sits on North’s left.")
