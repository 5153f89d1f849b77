"""Reading every row, to find values that Scorepad cannot have written."""

from sqlalchemy import Connection, select

from scorepad.pad import facts, journal
from scorepad.storage.db import drive_rows, tables


def read_every_row(connection: Connection) -> None:
    for table in tables.metadata.sorted_tables:
        with connection.execute(select(table).execution_options(yield_per=2000)) as found:
            for row in found:
                if table is tables.changes:
                    facts.decode(row.facts)
                elif table is tables.rubbers:
                    journal.decode(row.journal or "")
                elif table is tables.drives:
                    drive_rows.to_drive(row.facts)
                elif table is tables.drive_sittings:
                    drive_rows.to_sitting(row)
