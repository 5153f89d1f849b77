"""The number that stands on each table, with the way to the next tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from scorepad.drives.logic.calling import hand_in_play
from scorepad.drives.logic.records import Drive, Scoring
from scorepad.drives.paper import common
from scorepad.drives.paper.common import Head
from scorepad.drives.rules.movement import Movement, above, below
from scorepad.drives.words.view import DriveView
from scorepad.web.language import _

_MOST_CHANGES = 2


@dataclass(frozen=True, slots=True)
class TableSign:
    number: int
    ways: Sequence[str]
    """The table that is up from this one, and the one that is down if anyone goes there."""
    movement: str
    notes: Sequence[str]
    url: str
    """The table's own link, for its QR code. Empty for a drive on cards."""

    @property
    def caption(self) -> str:
        return _("Scan this with a phone’s camera. After each hand, tap the tricks.")


@dataclass(frozen=True, slots=True)
class TableSigns:
    head: Head
    signs: Sequence[TableSign]
    stands: bool
    """If true, each sign has its own page and is folded to stand. If not, two share a page."""

    @property
    def pages(self) -> list[Sequence[TableSign]]:
        return common.in_runs(self.signs, 1 if self.stands else 2)


def table_signs(view: DriveView, urls: Mapping[int, str], *, stands: bool) -> TableSigns:
    """A sign for each of the tables whose links are given."""
    hand = hand_in_play(view.state)
    signs = [_sign(view.drive, table, url, hand) for table, url in urls.items()]
    return TableSigns(common.head_of(view), signs, stands)


def _sign(drive: Drive, table: int, url: str, hand: int) -> TableSign:
    """One table's sign. It shows the ring of tables as it is now, and when that changes."""
    movement = drive.setup.movement
    to_come = [h for h in range(hand, drive.last_hand + 1) if drive.tables_in(h) >= table]
    spells = groupby(to_come, lambda each: _ways(movement, table, drive.tables_in(each)))
    changes = [(next(hands), ways) for ways, hands in spells][1 : 1 + _MOST_CHANGES]
    tables = drive.tables_in(to_come[0]) if to_come else max(drive.most_tables, table)
    notes = list(_seats(movement))
    for first, ways in changes:
        said = " · ".join(ways) or _("One table")
        notes.append(_("From hand %(hand)s: %(ways)s.", hand=first, ways=said))
    return TableSign(
        table,
        _ways(movement, table, tables),
        common.movement_in(movement, tables),
        notes,
        url if drive.setup.scoring is Scoring.TABLES else "",
    )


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
