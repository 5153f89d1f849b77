"""Reading a pad's rubbers, many at a time. No read takes a write lock."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Table, false, func, or_, select, tuple_

from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import changes, rubbers
from scorepad.pad.logic.limits import LARGEST_ID
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.queries.pads import select_players, with_changes
from scorepad.whist.house import read_rules
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat

_WITHOUT_JOURNAL = [column for column in rubbers.c if column is not rubbers.c.journal]
_RUBBERS_AT_ONCE = 100


def read_rules_played(database: Database, pad: Pad) -> list[Rules]:
    chosen = select(rubbers.c.rules).where(rubbers.c.pad_id == pad.id).distinct()
    with database.reading() as connection:
        return list(map(read_rules, connection.scalars(chosen)))


@dataclass(frozen=True, slots=True)
class Selection:
    """Which of a pad's rubbers to read. By default, all that count."""

    first: date | None = None
    last: date | None = None
    player_id: int | None = None
    struck: bool = False
    """Also those that are struck out."""
    empty: bool = False
    """Also those with no deal standing."""
    evenings: tuple[date, ...] | None = None
    """Only those of these dates."""

    def conditions(self, table: Table = rubbers) -> Iterator[ColumnElement[bool]]:
        """The conditions on `rubbers`, or on `past_results`."""
        if self.first:
            yield table.c.evening >= self.first
        if self.last:
            yield table.c.evening <= self.last
        if self.evenings is not None:
            yield table.c.evening.in_(self.evenings)
        if self.player_id is not None:
            yield has_player(table, self.player_id)
        if not self.struck:
            yield ~table.c.struck


def has_player(table: Table, player_id: int) -> ColumnElement[bool]:
    if not 0 < player_id <= LARGEST_ID:
        return false()
    if table is rubbers:
        return or_(*(rubbers.c[seat] == player_id for seat in Seat))
    return (" " + table.c.scores).contains(f" {player_id}:")


ALL_THAT_COUNT = Selection()


def read_rubbers(
    database: Database, pad: Pad, selection: Selection = ALL_THAT_COUNT
) -> Iterator[Rubber]:
    """Rubbers by evening, then in the order begun.

    They are read a batch at a time, so that an export does not fill the memory. Their journals
    are left out.
    """
    order = (rubbers.c.evening, rubbers.c.id)
    statement = (
        select(*_WITHOUT_JOURNAL)
        .where(rubbers.c.pad_id == pad.id, *selection.conditions())
        .order_by(*order)
        .limit(_RUBBERS_AT_ONCE)
    )
    page = statement
    while True:
        with database.snapshot() as connection:
            found = connection.execute(page).all()
            read = with_changes(connection, pad, found, select_players(connection, pad.id))
        yield from (rubber for rubber in read if selection.empty or rubber.entries)
        if len(found) < _RUBBERS_AT_ONCE:
            return
        page = statement.where(tuple_(*order) > (found[-1].evening, found[-1].id))


def count_deals(database: Database, pad: Pad, selection: Selection, most: int) -> int:
    """Stop counting at `most`. A deal that was entered and then removed counts too."""
    chosen = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id, *selection.conditions())
    entries = (
        select(changes.c.rubber_id, changes.c.entry_id)
        .where(changes.c.pad_id == pad.id, changes.c.rubber_id.in_(chosen))
        .distinct()
        .limit(most)
    )
    with database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(entries.subquery())) or 0
