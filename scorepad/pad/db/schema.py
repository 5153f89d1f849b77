"""Which version of the tables a database holds, and bringing it up to this release's."""

import threading
from itertools import groupby
from pathlib import Path

from sqlalchemy import Connection, bindparam, inspect, select, text, update

from scorepad.pad.db import rows
from scorepad.pad.db.faults import WhyUnavailable, reported
from scorepad.pad.db.tables import changes, metadata, pads, players, rubbers
from scorepad.pad.logic.tallies import encode, tally_of

MIGRATIONS = Path(__file__).with_name("migrations")
VERSIONS = tuple(sorted(path.name[:4] for path in MIGRATIONS.glob("versions/0*.py")))
# Alembic keeps the connection that it migrates in a global variable.
_ALEMBIC = threading.Lock()


def stored_version(connection: Connection, place: object) -> str | None:
    """None if the database is empty. One that this release must leave alone is refused."""
    names = set(inspect(connection).get_table_names())
    # A PostgreSQL database may be shared with other tables. A file is one program's own.
    if connection.dialect.name != "sqlite":
        names &= {*metadata.tables, "alembic_version"}
    if not names:
        return None
    if names >= {"alembic_version", "server_values"}:
        stored = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if stored and stored not in VERSIONS:
            cause = f"its tables are version {stored}, and this release knows {VERSIONS[-1]}"
            raise reported(WhyUnavailable.NEWER_RELEASE, place, cause)
        if stored in VERSIONS[:-1] or (stored and names >= set(metadata.tables)):
            return str(stored)
    raise reported(
        WhyUnavailable.DAMAGED, place, "its tables are not Scorepad's, or some are missing"
    )


def is_current(version: str | None) -> bool:
    return version == VERSIONS[-1]


def migrate(connection: Connection, version: str) -> None:
    """Run the migrations up to that version, inside the caller's transaction."""
    from alembic import command, config  # It takes 11 MB, and most starts have nothing to migrate.

    settings = config.Config()
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    settings.attributes["connection"] = connection
    with _ALEMBIC:
        command.upgrade(settings, version)


def upgrade(connection: Connection) -> None:
    """Bring the tables up to this release's, and with them all that is derived from the facts."""
    from scorepad.pad import hooks  # It imports the database, which imports this.

    migrate(connection, VERSIONS[-1])
    _renew_tallies(connection)
    hooks.drives.renew_finals(connection)


def _renew_tallies(connection: Connection) -> None:
    """Count every rubber again, so that no stored tally rests on an earlier release's scoring."""
    its_row = (rubbers.c.pad_id == bindparam("pad"), rubbers.c.id == bindparam("rubber"))
    for pad_id in connection.scalars(select(pads.c.id)).all():
        seated = connection.execute(select(players).where(players.c.pad_id == pad_id))
        known = {row.id: rows.to_player(row) for row in seated}
        made = select(changes).where(changes.c.pad_id == pad_id)
        in_order = connection.execute(made.order_by(changes.c.rubber_id, changes.c.number)).all()
        changes_of = {key: list(its) for key, its in groupby(in_order, lambda row: row.rubber_id)}
        found = connection.execute(select(rubbers).where(rubbers.c.pad_id == pad_id)).all()
        read = (rows.to_rubber(row, known, changes_of.get(row.id, ())) for row in found)
        if counted := [
            {"pad": pad_id, "rubber": rubber.id, "tally": encode(tally_of(rubber))}
            for rubber in read
        ]:
            connection.execute(update(rubbers).where(*its_row), counted)
