"""Which evenings and years a pad has play in. No read grows with the number of rubbers."""

from datetime import date
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Date,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    func,
    select,
    union,
)

from scorepad.pad import hooks
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import past_results, rubbers
from scorepad.pad.logic.records import Pad
from scorepad.pad.queries.rubbers import Selection

# SQLite keeps a date as text, and would make a number of anything that is cast to a date.
_DATE = Date().with_variant(Text(), "sqlite")


def _newest_first(table: Table) -> Select[date]:
    dates = select(table.c.evening).where(table.c.pad_id == bindparam("pad"))
    played = dates.where(rubbers.c.tally != "") if table is rubbers else dates
    return played.order_by(table.c.evening.desc())


def _last_of_each_year(table: Table) -> Select[Any]:
    """A query for each year's last evening. It steps back through the index by years."""

    def latest(*conditions: ColumnElement[bool]) -> ColumnElement[date]:
        return _DATES[table].where(*conditions).limit(1).scalar_subquery().label("day")

    found = select(latest()).cte(f"years_of_{table.name}", recursive=True)
    new_year = cast(func.substr(cast(found.c.day, Text), 1, 4).concat("-01-01"), _DATE)
    earlier = select(latest(table.c.evening < new_year)).where(found.c.day.is_not(None))
    return select(found.union_all(earlier).c.day)


# Built once: making a statement costs more than running it.
_DATES = {table: _newest_first(table) for table in (rubbers, past_results)}
_LAST_OF_EACH_YEAR = union(*map(_last_of_each_year, _DATES))


def read_latest_evenings(
    database: Database, pad: Pad, selection: Selection, most: int
) -> list[date]:
    """The latest dates with a rubber, a past result or a drive in the selection, newest first."""
    found = set(hooks.drives.dates(database, pad, selection).values())
    with database.reading() as connection:
        for table, dates in _DATES.items():
            chosen = dates.where(*selection.conditions(table)).distinct().limit(most)
            found.update(connection.scalars(chosen, {"pad": pad.id}))
    return sorted(found, reverse=True)[:most]


def read_year_ends(database: Database, pad: Pad) -> list[date]:
    """The last evening of each year in the history, newest first."""
    found = list(hooks.drives.dates(database, pad, Selection(struck=True)).values())
    with database.reading() as connection:
        found += filter(None, connection.scalars(_LAST_OF_EACH_YEAR, {"pad": pad.id}))
    return list({day.year: day for day in sorted(found)}.values())[::-1]
