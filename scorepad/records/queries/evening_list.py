"""Reading the history: a page of evenings, and one evening's results in full."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from sqlalchemy import select

from scorepad.pad import hooks
from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import past_results, rubbers
from scorepad.pad.logic.records import AnyRecord, OnTable, Pad
from scorepad.pad.logic.tallies import Result
from scorepad.pad.queries.pads import select_players, with_changes
from scorepad.pad.queries.results import read_results
from scorepad.pad.queries.rubbers import Selection
from scorepad.records.logic.evening import Evening, is_over
from scorepad.records.queries.evenings import read_latest_evenings, read_year_ends

_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class EveningsPage:
    evenings: Sequence[Evening] = ()
    ahead: Sequence[Evening] = ()
    """Those whose date has not come yet."""
    continues_before: date | None = None
    """The page's last evening, if there are older ones."""
    years: Sequence[int] = ()
    """All years of the whole history."""


def evenings_page(
    database: Database, table: OnTable, selection: Selection, now: datetime, most: int
) -> EveningsPage:
    """Read at most `most` evenings, newest first. The cost does not grow with the pad's age."""
    pad = table.pad
    ends, today = read_year_ends(database, pad), pad.last_day(now)
    have_come = replace(selection, last=min(selection.last or today, today))
    days, ahead = read_latest_evenings(database, pad, have_come, most + 1), []
    if ends and ends[0] > today:
        to_come = replace(selection, first=max(selection.first or today, today + _DAY))
        ahead = read_latest_evenings(database, pad, to_come, most)
    found = read_days(database, table, [*ahead, *days[:most]], now)
    return EveningsPage(
        found[len(ahead) :],
        found[: len(ahead)],
        days[most - 1] if days[most:] else None,
        [day.year for day in ends],
    )


def read_days(database: Database, table: OnTable, days: list[date], now: datetime) -> list[Evening]:
    """An evening for each of these days, even one that has nothing."""
    (pad, on_table), chosen = table, Selection(struck=True, evenings=tuple(days))
    results = defaultdict(list)
    for result in read_results(database, pad, chosen):
        results[result.evening].append(result)
    drives = hooks.drives.by_day(database, pad, chosen)
    return [
        Evening(day, results[day], drives.get(day, ()), is_over(pad, on_table, day, now))
        for day in days
    ]


def read_in_full(database: Database, pad: Pad, results: Sequence[Result]) -> list[AnyRecord]:
    """These results with their notes, deals and journals. Past results come first."""

    def stored(*, is_past: bool) -> Sequence[rows.AnyRow]:
        table = past_results if is_past else rubbers
        ids = [result.id for result in results if result.is_past == is_past]
        chosen = select(table).where(table.c.pad_id == pad.id, table.c.id.in_(ids))
        return connection.execute(chosen.order_by(table.c.id)).all() if ids else ()

    with database.snapshot() as connection:
        known = select_players(connection, pad.id)
        past = [rows.to_past_result(row, known) for row in stored(is_past=True)]
        return [*past, *with_changes(connection, pad, stored(is_past=False), known)]
