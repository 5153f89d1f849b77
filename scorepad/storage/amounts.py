"""How much a pad holds, counted by the database so that large work is known before it starts."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, func, select

from scorepad.pad.contents import Amount
from scorepad.pad.records import Pad
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import changes, drive_sittings, past_results, rubbers
from scorepad.storage.reading import Selection

_SCORES = past_results.c.scores
# A past result has one colon for each of its players.
_PLAYERS = func.char_length(_SCORES) - func.char_length(func.replace(_SCORES, ":", ""))
_FOURS = (_PLAYERS + 3) // 4


class Results(NamedTuple):
    rubbers: int
    past: int
    """An evening's totals count once for each four players, since they cost as much."""


def count_results(database: Database, pad: Pad, selection: Selection) -> Results:
    played, past = (
        select(func.coalesce(count, 0))
        .where(table.c.pad_id == pad.id, *selection.conditions(table))
        .scalar_subquery()
        for table, count in ((rubbers, func.count()), (past_results, func.sum(_FOURS)))
    )
    with database.reading() as connection:
        return Results(*connection.execute(select(played, past)).one())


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


def count_sittings(database: Database, pad: Pad) -> int:
    """Each table's each hand, in all the pad's drives."""
    with database.reading() as connection:
        return connection.scalar(select(func.count()).where(drive_sittings.c.pad_id == pad.id)) or 0


def read_amount(database: Database, pad: Pad) -> Amount:
    """How much of the pad an import has to hold in memory."""
    with database.reading() as connection:

        def total(table: Table, of: ColumnElement[int] | None = None) -> int:
            added_up = select(func.count() if of is None else func.sum(of)).select_from(table)
            return int(connection.scalar(added_up.where(table.c.pad_id == pad.id)) or 0)

        results = total(past_results), total(past_results, _PLAYERS)
        return Amount(total(changes), total(rubbers), *results, total(drive_sittings))
