"""The score cards that players fill in, and how many of them go on a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from scorepad.drives.logic.records import Drive, Entrant
from scorepad.drives.paper import common
from scorepad.drives.paper.common import Head, Start
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.web.language import _
from scorepad.web.words.rules_words import trump_name
from scorepad.web.words.words import seat_name
from scorepad.whist.cards import Suit

_DASH = "–"


class Kind(StrEnum):
    PLAYED = auto()
    OUT = auto()
    MISSED = auto()
    TOTAL = auto()


class Line(NamedTuple):
    """A hand, or the total at the break or the end."""

    kind: Kind
    label: str
    hand: int = 0
    trump: Suit | None = None
    tricks: str = ""
    """What is printed in the box, where the player has nothing to write."""


class Layout(NamedTuple):
    across: int
    down: int
    blocks: int
    """The lines of a card stand in so many blocks, side by side."""

    @property
    def per_page(self) -> int:
        return self.across * self.down


# Each key is the most lines that its layout holds. A line is about 7 mm tall, and never under 6.
_LAYOUTS = {8: Layout(2, 2, 1), 16: Layout(2, 2, 2), 26: Layout(3, 1, 1)}
_LONGEST = Layout(2, 1, 2)


@dataclass(frozen=True, slots=True)
class ScoreCard:
    blocks: Sequence[Sequence[Line]]
    number: int = 0
    """0 for a spare card."""
    name: str = ""
    start: str = ""
    """Empty on a spare card, which has a line for it."""
    direction: str = ""
    notes: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class ScoreCards:
    head: Head
    layout: Layout
    movement: str
    pages: Sequence[Sequence[ScoreCard]]


def score_cards(view: DriveView, numbers: Sequence[int], spare: int = 0) -> ScoreCards:
    """The cards with these numbers, and then `spare` cards with none."""
    drive, starts = view.drive, common.starts(view)
    blank = list(_lines(drive))
    layout = next((each for most, each in _LAYOUTS.items() if len(blank) <= most), _LONGEST)
    cards = [_card(view, drive.entrant(n), starts.get(n), blank, layout) for n in numbers]
    cards += [ScoreCard(_blocks(blank, layout))] * spare
    movement = common.movement_in(drive.setup.movement, drive.most_tables)
    pages = common.in_runs(cards, layout.per_page)
    return ScoreCards(common.head_of(view), layout, movement, pages)


def _lines(drive: Drive) -> Iterator[Line]:
    for hand in range(1, drive.last_hand + 1):
        trump = drive.setup.trump_in(hand)
        yield Line(Kind.PLAYED, trump_name(trump), hand, trump)
        if drive.has_break and hand == drive.setup.break_after:
            yield Line(Kind.TOTAL, _("Total at the break"))
    yield Line(Kind.TOTAL, _("Total at the end"))


def _blocks(lines: Sequence[Line], layout: Layout) -> list[Sequence[Line]]:
    """Cut a card's lines into its blocks. A total stays under the hand that it follows."""
    if layout.blocks == 1:
        return [lines]
    half = ceil(len(lines) / 2)
    half += lines[half].kind is Kind.TOTAL
    return [lines[:half], lines[half:]]


def _card(
    view: DriveView, entrant: Entrant, start: Start | None, blank: Sequence[Line], layout: Layout
) -> ScoreCard:
    drive = view.drive
    lines = [_filled(drive, entrant, line) for line in blank]
    where = common.without_a_seat(drive, entrant)
    if start:
        where = _(
            "Start at table %(table)s, %(seat)s", table=start.table, seat=seat_name(start.seat)
        )
    return ScoreCard(
        _blocks(lines, layout),
        entrant.card,
        view.own_name(entrant.card),
        where,
        _direction(drive, entrant, start),
        list(_notes(drive, {line.kind for line in lines})),
    )


def _filled(drive: Drive, entrant: Entrant, line: Line) -> Line:
    """The line with what is printed for a hand that the player sits out or misses.

    Any credit for a missed hand is added by the ranking, and so is not on the card.
    """
    if line.kind is Kind.TOTAL:
        return line
    if entrant.misses(line.hand):
        return line._replace(kind=Kind.MISSED, tricks=_DASH)
    if entrant.card in drive.rounds[line.hand - 1].sitting_out:
        return line._replace(kind=Kind.OUT, tricks=words.tricks(drive.setup.credit))
    return line


def _direction(drive: Drive, entrant: Entrant, start: Start | None) -> str:
    if entrant.stays:
        return _("You keep your table")
    if drive.setup.movement.keeps_partners or not start:
        return ""
    return "↑ " + _("You move up") if start.moves_up else "↓ " + _("You move down")


def _notes(drive: Drive, kinds: set[Kind]) -> Iterator[str]:
    if Kind.OUT in kinds:
        yield _(
            "Sit out where %(credit)s is printed, and add it.",
            credit=words.tricks(drive.setup.credit),
        )
        if drive.setup.movement.keeps_partners:
            yield _("Then take the seats of the next pair out.")
        else:
            yield _("Then take the seat and direction of the next one out.")
    if Kind.MISSED in kinds:
        yield _("Add nothing for a dash.")
