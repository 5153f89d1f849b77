"""Looking for damage in every page and row of a database, however many there are."""

from sqlalchemy import select

from scorepad.pad import hooks
from scorepad.pad.db import faults, tables
from scorepad.pad.db.database import Database
from scorepad.pad.logic import facts, journal


def check(database: Database) -> None:
    """Raise `Unavailable` if it is damaged."""
    with database.snapshot() as connection, faults.bad_values_as_damage(database.place):
        database.check_file()
        for table in tables.metadata.sorted_tables:
            with connection.execute(select(table).execution_options(yield_per=2000)) as found:
                for row in found:
                    if table is tables.changes:
                        facts.decode(row.facts)
                    elif table is tables.rubbers:
                        journal.decode(row.journal or "")
                    else:
                        hooks.drives.check_row(table, row)
