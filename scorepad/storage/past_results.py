"""Storing results that have no deals. `pad/past_results.py` decides what each action does."""

from sqlalchemy import select

from scorepad.pad import past_results as actions
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.past_results import Entered
from scorepad.pad.records import Pad, PastResult
from scorepad.pad.tallies import Result
from scorepad.pad.writes import Write, digest
from scorepad.storage.at_table import LARGEST_ID, select_players
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import past_results
from scorepad.storage.reading import Selection
from scorepad.storage.results import read_results
from scorepad.storage.working_copy import carry_out_on_copy


def read_past_result(database: Database, pad: Pad, result_id: int) -> PastResult:
    chosen = select(past_results).where(
        past_results.c.pad_id == pad.id, past_results.c.id == result_id
    )
    with database.snapshot() as connection:
        row = connection.execute(chosen).first() if result_id <= LARGEST_ID else None
        if row is None:
            raise Refused(WhyRefused.NO_SUCH_RESULT)
        return rows.to_past_result(row, select_players(connection, pad.id))


def add_result(
    database: Database, pad: Pad, entered: Entered, write: Write, accepted: str = ""
) -> PastResult | None:
    """Store a new result, or raise `Doubt`. Returns None for a repeated write."""
    content = f"add result {_digest(entered)}"
    played = _rubbers_that_evening(database, pad, entered)
    return carry_out_on_copy(database, pad, write, content, actions.add, entered, played, accepted)


def correct_result(
    database: Database, pad: Pad, result_id: int, entered: Entered, write: Write, accepted: str = ""
) -> None:
    content = f"correct result {result_id} {_digest(entered)}"
    played = _rubbers_that_evening(database, pad, entered)
    carry_out_on_copy(
        database, pad, write, content, actions.correct, result_id, entered, played, accepted
    )


def set_struck(database: Database, pad: Pad, result_id: int, write: Write, *, struck: bool) -> None:
    content = f"{'strike' if struck else 'restore'} result {result_id}"
    carry_out_on_copy(database, pad, write, content, actions.set_struck, result_id, struck)


def _rubbers_that_evening(database: Database, pad: Pad, entered: Entered) -> list[Result]:
    found = read_results(database, pad, Selection(first=entered.evening, last=entered.evening))
    return [result for result in found if not result.is_past]


def _digest(entered: Entered) -> str:
    return digest(entered.evening, entered.scores, entered.rules.name, entered.note)
