"""Storing an import, or taking one back: all of it or nothing. `pad/importing/` decides."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from sqlalchemy import select

from scorepad.language import _
from scorepad.pad.contents import Contents
from scorepad.pad.draft import Draft
from scorepad.pad.errors import Stale
from scorepad.pad.importing import plan, receipts, taking_back
from scorepad.pad.importing.bringing_in import bring_in, fill_new_pad
from scorepad.pad.importing.plan import (
    EMPTY,
    NO_CHOICES,
    Choices,
    Plan,
    as_chosen,
    holdings_of,
    plan_import,
)
from scorepad.pad.importing.receipts import Import, Kind
from scorepad.pad.importing.taking_back import Reversal
from scorepad.pad.records import Pad, Rubber
from scorepad.pad.writes import Write
from scorepad.storage import clock
from scorepad.storage.db import plain
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import imports, past_results
from scorepad.storage.pads import make_pad
from scorepad.storage.stored_pad import StoredPad
from scorepad.storage.working_copy import on_working_copy
from scorepad.storage.writing import OpenPad, drafting

with_deals = plan.with_deals
"""Release 1.0 offered it here."""


@contextmanager
def looking_at(database: Database, pad: Pad) -> Iterator[tuple[Draft, StoredPad]]:
    """A draft that takes no lock, and is never saved."""
    with database.snapshot() as connection:
        stored = StoredPad(connection, pad)
        yield Draft(stored, pad, clock.now()), stored


def read_plan(
    database: Database, pad: Pad | None, contents: Contents, chosen: Choices = NO_CHOICES
) -> Plan:
    """What importing would do to `pad`, or to a new pad if that is None."""
    if pad is None:
        return plan_import(EMPTY, contents, chosen.same_as)
    with looking_at(database, pad) as (draft, stored):
        holdings = holdings_of(draft, stored.every_rubber(), with_drives=bool(contents.drives))
    return plan_import(holdings, contents, chosen.same_as)


def read_kinds_of_results(database: Database, pad: Pad) -> set[bool]:
    """The values of `is_rubber` among the past results that count."""
    theirs = (past_results.c.pad_id == pad.id, ~past_results.c.struck)
    with database.reading() as connection:
        return set(connection.scalars(select(past_results.c.is_rubber).where(*theirs).distinct()))


def already_there(database: Database, pad: Pad, rubbers: Sequence[Rubber]) -> set[int]:
    """The ids of those rubbers that the pad has, though one of the two may have changed since.

    Each stored rubber is matched with at most one from the file.
    """
    found = as_chosen(read_plan(database, pad, Contents(rubbers, ())), Choices(only_add=True))
    return {rubber.id for rubber in found.records} - {rubber.id for rubber in found.new}


def import_file(
    database: Database, pad: Pad, write: Write, contents: Contents, chosen: Choices = NO_CHOICES
) -> Import | None:
    """Add to the history, and make the changes. Returns None for a repeated write.

    An import that finds nothing to do is not listed, and has the id 0.
    """
    return on_working_copy(
        database, pad.id, lambda copy: _import_file(copy, pad, write, contents, chosen)
    )


def _import_file(
    database: Database, pad: Pad, write: Write, contents: Contents, chosen: Choices
) -> Import | None:
    with drafting(database, pad) as draft:
        stored = cast(StoredPad, draft.stored)
        # Planned afresh, so that two phones with the same file do not both find it new.
        receipt = draft.once(
            write, "import", lambda: bring_in(draft, stored.every_rubber(), contents, chosen)
        )
        if receipt is None:
            return None
        if not (receipt.items or receipt.spellings):
            return Import(0, draft.now, False, receipt)
        done = Import(draft.pad.next_id(stored.last_id(imports.name)), draft.now, False, receipt)
        row = {"id": done.id, "at": done.at, "taken_back": False}
        text = receipts.encode(receipt)
        plain.insert(stored.connection, imports.name, [{"pad_id": pad.id, "receipt": text, **row}])
    return done


def import_rubbers(
    database: Database, pad: Pad, write: Write, contents: Contents, *, skip_known: bool
) -> int | None:
    """As `import_file`, but it changes nothing stored, and returns how many rubbers it added."""
    done = import_file(
        database, pad, write, contents, Choices(everything=not skip_known, only_add=True)
    )
    return done.receipt.added(Kind.RUBBER) if done else None


def start_pad_from(
    database: Database, contents: Contents, key: str = "", chosen: Choices = NO_CHOICES
) -> Pad:
    def fill(opened: OpenPad) -> None:
        stand_ins = [_("Player %(number)s", number=number) for number in range(1, 5)]
        fill_new_pad(opened, contents, chosen, stand_ins)

    return make_pad(database, contents.name, contents.time_zone, key, fill, is_long=True)


def _select_imports(connection: plain.AnyConnection, pad: Pad) -> list[Import]:
    chosen = "SELECT id, at, taken_back, receipt FROM imports WHERE pad_id = :pad ORDER BY id DESC"
    found = plain.ask(connection, chosen, {"pad": pad.id})
    return [Import(row.id, row.at, row.taken_back, receipts.decode(row.receipt)) for row in found]


def read_imports(database: Database, pad: Pad) -> list[Import]:
    """Newest first."""
    with database.reading() as connection:
        return _select_imports(connection, pad)


def read_reversal(database: Database, pad: Pad, done: Import) -> Reversal:
    with looking_at(database, pad) as (draft, stored):
        every = _select_imports(stored.connection, pad)
        return taking_back.plan_reversal(draft, stored.every_rubber(), done, every)


def take_back_import(
    database: Database, pad: Pad, write: Write, import_id: int, *, corrected: bool = False
) -> int | None:
    """Returns how many of its records stay, or None for a repeated write."""
    return on_working_copy(
        database, pad.id, lambda copy: _take_back(copy, pad, write, import_id, corrected)
    )


def _take_back(
    database: Database, pad: Pad, write: Write, import_id: int, corrected: bool
) -> int | None:
    def take_back() -> int:
        every = _select_imports(stored.connection, pad)
        done = next((each for each in every if each.id == import_id), None)
        if done is None:
            raise Stale({})
        staying = taking_back.take_back(draft, stored.every_rubber(), done, every, corrected)
        its_row = {"pad_id": pad.id, "id": import_id}
        plain.update(stored.connection, imports.name, its_row, {"taken_back": True})
        return staying

    with drafting(database, pad) as draft:
        stored = cast(StoredPad, draft.stored)
        return draft.once(write, f"take back import {import_id}", take_back)
