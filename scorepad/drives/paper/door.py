"""The sheet for the door: who starts where, and who sits out when. It is read standing up."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from scorepad.drives.logic.records import Entrant
from scorepad.drives.paper import common
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.sheet import Code
from scorepad.paper.pdf.ornaments import HEADING, code_in_corner
from scorepad.paper.pdf.sketch import FAINT, FELT, RULE, Box, Sketch, Type
from scorepad.web.language import _, alphabetical
from scorepad.web.words.words import seat_name

T = TypeVar("T")
_CODE_SIZE = 84
_GAP = 14
_LOWEST_ROW, _TALLEST_ROW = 19, 36
_NUMBER_WIDTH = 26
_KEY_HEIGHT = 66
_TEXT, _SMALL = Type(12), Type(11, colour=FAINT)


def door_pages(view: DriveView, code: Code | None, empty: Sketch) -> list[Sketch]:
    door = _Door(view, empty)
    door.introduce(code)
    door.list_players()
    door.list_rota()
    for page in door.pages:
        common.key_to_shown(page, 0, door.bottom + 2, page.width, _SMALL, most_lines=3)
    return door.pages


class _Door:
    def __init__(self, view: DriveView, empty: Sketch) -> None:
        self.view, self.pages, self.y = view, [empty.blank()], 0.0
        self.bottom = empty.height - (_KEY_HEIGHT if empty.key.numbers else 1)
        self.column = (empty.width - _GAP) / 2
        drive = view.drive
        self.rota = [
            (hand, view.names(out))
            for hand, plan in enumerate(drive.rounds[: drive.last_hand], 1)
            if (out := [card for card in plan.sitting_out if not drive.entrant(card).misses(hand)])
        ]

    @property
    def page(self) -> Sketch:
        return self.pages[-1]

    def introduce(self, code: Code | None) -> None:
        page, drive = self.page, self.view.drive
        width = page.width - (_CODE_SIZE + 4 if code else 0)
        y = common.drive_head(page, self.view, 0, width)
        movement = common.movement_in(drive.setup.movement, drive.most_tables)
        self.y = page.lines(0, y, width, f"{words.length(drive.setup)}. {movement}", _TEXT)
        if code:
            # The first heading stands beside the code's caption.
            self.y = max(self.y, code_in_corner(page, code, _CODE_SIZE) - 30)

    def list_players(self) -> None:
        """They are sorted by name, and cards without a name come last. A few are set large."""
        view = self.view

        def by_name(entrant: Entrant) -> tuple[bool, tuple[str, str]]:
            name = view.own_name(entrant.card)
            return not name, alphabetical(name)

        entrants = sorted(common.taking_part(view.drive), key=by_name)
        room = self.bottom - self.y - 110 - len(self.rota) * self._rota_height() / 2
        height = min(max(_LOWEST_ROW, room / (len(entrants) / 2 + 1)), _TALLEST_ROW)
        name, seat = Type(min(16, height * 0.64), bold=True), 88
        for x, y, entrant in self._flow(_("Who starts where"), _("Card"), entrants, height):
            where = common.without_a_seat(view, entrant.card)
            if (start := view.cards.lines[entrant.card][0]).table:
                where = _(
                    "Table %(table)s, %(seat)s", table=start.table, seat=seat_name(start.seat)
                )
            right = x + self.column - seat
            self.page.within(Box(x, y, 20, height), str(entrant.card), _TEXT, "right")
            x += _NUMBER_WIDTH
            self.page.within(Box(x, y, right - x, height), view.name(entrant.card), name)
            self.page.within(Box(right, y, seat, height), where, _TEXT, "right")

    def list_rota(self) -> None:
        tricks, height = words.tricks(self.view.setup.credit), self._rota_height()
        credit = _("A hand sat out counts as %(credit)s tricks.", credit=tricks)
        rows = self._flow(_("Who sits out"), _("Hand"), self.rota, height, credit)
        for x, y, (hand, names) in rows:
            self.page.within(Box(x, y, 20, height), str(hand), Type(12, bold=True), "right")
            room = Box(x + _NUMBER_WIDTH, y, self.column - _NUMBER_WIDTH, height)
            self.page.within(room, names, _TEXT)

    def _rota_height(self) -> float:
        room = self.column - _NUMBER_WIDTH
        lines = (len(list(self.page.wrapped(names, room, _TEXT))) for _hand, names in self.rota)
        return max(lines, default=1) * _TEXT.leading + 3

    def _flow(
        self, title: str, heading: str, items: Sequence[T], height: float, note: str = ""
    ) -> Iterator[tuple[float, float, T]]:
        """Give each item its place in two columns. Each further page repeats the headings."""
        while items:
            if self.y + 60 + min(3, len(items)) * height > self.bottom:
                self.pages.append(self.page.blank())
                self.y = common.drive_head(self.page, self.view) - 6
            page = self.page
            y = page.line(0, self.y + 8, page.width, title, HEADING)
            y = page.lines(0, y, page.width, note, _TEXT)
            top = y + _SMALL.leading + 2
            fit = 2 * int((self.bottom - top) / height)
            columns, items = common.in_columns(items[:fit], 2), items[fit:]
            for x, column in zip((0, self.column + _GAP), columns, strict=False):
                page.line(x, y + 1, self.column, heading, _SMALL)
                page.rule(x, top, self.column, FELT, 1)
                for row, item in enumerate(column):
                    yield x, top + row * height, item
                    page.rule(x, top + (row + 1) * height, self.column, RULE, 0.5)
            self.y = top + len(columns[0]) * height
