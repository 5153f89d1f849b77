"""Reading what rubbers and past results came to, without reading any deal."""

from collections.abc import Iterator, Mapping
from datetime import date
from operator import attrgetter

from sqlalchemy import Connection, bindparam, func, select, union

from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import past_results, rubbers
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.limits import LARGEST_ID
from scorepad.pad.logic.records import Pad, PastResult, Player
from scorepad.pad.logic.tallies import Result, result_of
from scorepad.pad.queries.pads import select_players
from scorepad.pad.queries.rubbers import ALL_THAT_COUNT, Selection

_EVENINGS = union(
    select(rubbers.c.evening).where(
        rubbers.c.pad_id == bindparam("pad"), rubbers.c.tally != "", ~rubbers.c.struck
    ),
    select(past_results.c.evening).where(
        past_results.c.pad_id == bindparam("pad"), ~past_results.c.struck
    ),
)


def read_evenings(database: Database, pad: Pad) -> list[date]:
    """The days that have a result which counts, oldest first."""
    with database.reading() as connection:
        return sorted(connection.scalars(_EVENINGS, {"pad": pad.id}).all())


def read_results(
    database: Database, pad: Pad, selection: Selection = ALL_THAT_COUNT
) -> list[Result]:
    """The selected results, oldest first. Within an evening, past results come first."""
    with database.snapshot() as connection:
        known = select_players(connection, pad.id)
        past = map(result_of, select_past_results(connection, pad, known, selection))
        found = [*past, *_select_tallied(connection, pad, known, selection)]
    return sorted(found, key=attrgetter("evening"))


def _select_tallied(
    connection: Connection, pad: Pad, known: Mapping[int, Player], selection: Selection
) -> Iterator[Result]:
    chosen = (
        select(*rubbers.c[rows.TALLIED])
        .where(rubbers.c.pad_id == pad.id, rubbers.c.tally != "", *selection.conditions())
        .order_by(rubbers.c.evening, rubbers.c.id)
    )
    return rows.to_results(connection.execute(chosen).all(), known)


def read_past_result(database: Database, pad: Pad, result_id: int) -> PastResult:
    chosen = select(past_results).filter_by(pad_id=pad.id, id=result_id)
    with database.snapshot() as connection:
        row = connection.execute(chosen).first() if result_id <= LARGEST_ID else None
        if row is None:
            raise Refused(WhyRefused.NO_SUCH_RESULT)
        return rows.to_past_result(row, select_players(connection, pad.id))


def read_past_results(
    database: Database, pad: Pad, selection: Selection = ALL_THAT_COUNT
) -> list[PastResult]:
    with database.snapshot() as connection:
        return select_past_results(connection, pad, select_players(connection, pad.id), selection)


def select_past_results(
    connection: Connection, pad: Pad, known: Mapping[int, Player], selection: Selection
) -> list[PastResult]:
    """The selected past results by evening, and then in the order entered."""
    chosen = (
        select(past_results)
        .where(past_results.c.pad_id == pad.id, *selection.conditions(past_results))
        .order_by(past_results.c.evening, past_results.c.id)
    )
    return [rows.to_past_result(row, known) for row in connection.execute(chosen).all()]


def count_results(database: Database, pad: Pad, selection: Selection) -> tuple[int, int]:
    """The rubbers and the past results. An evening's totals count once for each four players."""
    scores = past_results.c.scores
    players = func.char_length(scores) - func.char_length(func.replace(scores, ":", ""))
    counts = (
        select(func.coalesce(count, 0))
        .where(table.c.pad_id == pad.id, *selection.conditions(table))
        .scalar_subquery()
        for table, count in ((rubbers, func.count()), (past_results, func.sum((players + 3) // 4)))
    )
    with database.reading() as connection:
        played, past = connection.execute(select(*counts)).one()
    return played, past
