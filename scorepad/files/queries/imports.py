"""Storing an import, or taking one back: all of it or nothing. `files/logic/` decides."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.files.logic import receipts, taking_back
from scorepad.files.logic.bringing_in import bring_in, fill_new_pad
from scorepad.files.logic.contents import Contents
from scorepad.files.logic.plan import Choices, PadRecords, Plan, pad_records_of, plan_import
from scorepad.files.logic.receipts import Import
from scorepad.files.logic.taking_back import TakeBackPlan
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import imports, past_results, players, rubbers
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.writes import Write
from scorepad.pad.starting import start_pad
from scorepad.web.language import _


@contextmanager
def _looking_at(database: Database, pad: Pad) -> Iterator[StoredDriveDraft]:
    """A draft that takes no lock, and is never saved."""
    with database.snapshot() as connection:
        yield StoredDriveDraft(connection, pad)


def _pad_records(draft: StoredDriveDraft, contents: Contents) -> PadRecords:
    return pad_records_of(draft, draft.stored.every_rubber(), contents)


def _rows(draft: StoredDriveDraft) -> set[Any]:
    """All that a plan rests on. A rubber's row changes with everything that is done to it."""
    chosen = (
        *(select(table) for table in (rubbers, past_results)),
        select(*players.c["id", "name", "spellings"]),
        select(*imports.c["id", "taken_back"]),
    )
    found = (draft.connection.execute(each.filter_by(pad_id=draft.pad.id)) for each in chosen)
    return {draft.next_player_id(), *(row for rows in found for row in rows)}


def read_plan(database: Database, pad: Pad | None, contents: Contents, chosen: Choices) -> Plan:
    """What importing would do to `pad`, or to a new pad if that is None."""
    pad_records = PadRecords()
    if pad:
        with _looking_at(database, pad) as draft:
            pad_records = _pad_records(draft, contents)
    return plan_import(pad_records, contents, chosen.same_as)


def read_kinds_of_results(database: Database, pad: Pad) -> set[bool]:
    """The values of `is_rubber` among the past results that count."""
    theirs = (past_results.c.pad_id == pad.id, ~past_results.c.struck)
    with database.reading() as connection:
        return set(connection.scalars(select(past_results.c.is_rubber).where(*theirs).distinct()))


def read_stored_among(database: Database, pad: Pad, write_ids: Iterable[str]) -> set[str]:
    with _looking_at(database, pad) as draft:
        return {each for each in write_ids if draft.fingerprint_of(each) is not None}


def import_file(
    database: Database, pad: Pad, write: Write, contents: Contents, chosen: Choices
) -> Import | None:
    """Add to the history, and make the changes. Returns None for a repeated write.

    An import that finds nothing to do is not listed, and has the id 0. It is planned before the
    pad is locked, and again under the lock only if more than other evenings has changed by then.
    """
    with _looking_at(database, pad) as before:
        pad_records, then = _pad_records(before, contents), _rows(before)
    planned = plan_import(pad_records, contents, chosen.same_as)

    def store(draft: StoredDriveDraft) -> Import:
        final, changed = planned, {getattr(row, "evening", None) for row in then ^ _rows(draft)}
        if changed & {None, *planned.dates}:
            final = plan_import(_pad_records(draft, contents), contents, chosen.same_as)
        receipt = bring_in(draft, final, chosen)
        if not (receipt.items or receipt.spellings):
            return Import(0, draft.now, False, receipt)
        taken = draft.connection.scalars(select(imports.c.id).filter_by(pad_id=pad.id))
        done = Import(draft.pad.next_id(*taken), draft.now, False, receipt)
        row = {"id": done.id, "at": done.at, "taken_back": False}
        draft.stored.insert(imports, [row | {"receipt": receipts.encode(receipt)}])
        return done

    with editing(database, pad, StoredDriveDraft) as draft:
        return draft.apply_unless_duplicate(write, "import", store)


def start_pad_from(database: Database, contents: Contents, key: str, chosen: Choices) -> Pad:
    planned = plan_import(PadRecords(), contents, chosen.same_as)
    stand_ins = [_("Player %(number)s", number=number) for number in range(1, 5)]
    fill = partial(fill_new_pad, plan=planned, chosen=chosen, stand_ins=stand_ins)
    return start_pad(database, key, contents.name, contents.time_zone, StoredDriveDraft, fill)


def _select_imports(connection: Connection, pad: Pad) -> list[Import]:
    found = connection.execute(
        select(imports).filter_by(pad_id=pad.id).order_by(imports.c.id.desc())
    )
    return [Import(row.id, row.at, row.taken_back, receipts.decode(row.receipt)) for row in found]


def read_imports(database: Database, pad: Pad) -> list[Import]:
    """Newest first."""
    with database.reading() as connection:
        return _select_imports(connection, pad)


def read_take_back_plan(database: Database, pad: Pad, done: Import) -> TakeBackPlan:
    with _looking_at(database, pad) as draft:
        every = _select_imports(draft.connection, pad)
        return taking_back.plan_take_back(draft, draft.stored.every_rubber(), done, every)


def take_back_import(
    database: Database, pad: Pad, write: Write, import_id: int, *, corrected: bool = False
) -> int | None:
    """Returns how many of its records stay, or None for a repeated write."""

    def take_back(draft: StoredDriveDraft) -> int:
        every = _select_imports(draft.connection, pad)
        done = next((each for each in every if each.id == import_id), None)
        if done is None:
            raise Stale({})
        staying = taking_back.take_back(draft, draft.stored.every_rubber(), done, every, corrected)
        draft.stored.update(imports, {"taken_back": True}, id=import_id)
        return staying

    with editing(database, pad, StoredDriveDraft) as draft:
        return draft.apply_unless_duplicate(write, f"take back import {import_id}", take_back)
