"""What all of a drive's sheets share."""

from collections.abc import Sequence
from copy import copy
from math import ceil
from typing import TypeVar

from scorepad.drives.logic.records import Drive, Entrant
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.rota import in_groups
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.pad.logic.records import Player
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.ornaments import draw_head, key_to_names
from scorepad.paper.pdf.sketch import EDGE, Point, Sketch, Stroke, Text, Type
from scorepad.web.language import _
from scorepad.web.words.words import long_date

T = TypeVar("T")


def named_players(view: DriveView) -> list[Player]:
    """The players who have names. A PDF numbers those whose names its font cannot show."""
    named = (each for each in view.drive.entrants if view.own_name(each.card))
    return [Player(each.player_id, view.own_name(each.card)) for each in named]


def drive_head(sketch: Sketch, view: DriveView, y: float = 0, width: float = 0) -> float:
    return draw_head(sketch, view.title, long_date(view.setup.evening), y, width)


def taking_part(drive: Drive) -> list[Entrant]:
    return [each for each in drive.entrants if drive.first_hand_of(each)]


def without_a_seat(view: DriveView, card: int) -> str:
    """The words that replace the table and seat of a player who is not in hand 1."""
    hand = view.drive.first_hand_of(view.drive.entrant(card))
    return _("Joins at hand %(hand)s", hand=hand) if hand > 1 else _("Sits out hand 1")


def movement_in(movement: Movement, tables: int) -> str:
    """The movement in words. With one table there is no other to go up or down to."""
    if tables > 1:
        return words.movement_sentence(movement)
    if movement.keeps_partners:
        return _("There is one table, so partners stay together and keep their seats.")
    return _("There is one table. Change partners after each hand.")


def key_to_shown(
    sketch: Sketch, x: float, y: float, width: float, style: Type, most_lines: int = 12
) -> float:
    """The key to only those numbered names that the sketch has. Return where it ends."""
    said, whole = " ".join(m.text for m in sketch.marks if isinstance(m, Text)), sketch.key
    shown = copy(whole)
    shown.numbers = {name: number for name, number in whole.numbers.items() if number in said}
    sketch.key = shown if shown.numbers else NameKey()
    end = key_to_names(sketch, x, y, width, style, most_lines)
    sketch.key = whole
    return end


def cutting_line(start: Point, end: Point) -> Stroke:
    return Stroke((start, end), EDGE, 0.6, (4, 3))


def in_columns(items: Sequence[T], columns: int) -> list[tuple[T, ...]]:
    """Cut the items into columns, of which only the last can be shorter."""
    return in_groups(items, ceil(len(items) / columns) or 1)
