"""Running the migrations."""

from itertools import groupby
from pathlib import Path

from alembic import command, config
from sqlalchemy import Connection, bindparam, select, update

from scorepad.pad.tallies import encode, tally_of
from scorepad.storage.db import rows
from scorepad.storage.db.tables import changes, pads, players, rubbers


def run_migrations(connection: Connection, folder: Path) -> None:
    settings = config.Config()
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    settings.attributes["connection"] = connection
    command.upgrade(settings, "head")
    _renew_tallies(connection)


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
