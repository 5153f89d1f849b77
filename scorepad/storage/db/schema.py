"""Which version of the tables a database holds, and bringing it up to this release's."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from scorepad.storage.db.faults import reported
from scorepad.storage.db.tables import metadata, server_values
from scorepad.storage.errors import WhyUnavailable

MIGRATIONS = Path(__file__).with_name("migrations")
# Every migration, oldest first. Named here, since Alembic takes as long to load as Flask.
VERSIONS = ("0001", "0002")


def stored_version(connection: Connection, place: object) -> str | None:
    """None if the database is empty. One that this release must leave alone is refused."""
    names = set(inspect(connection).get_table_names())
    if "alembic_version" not in names:
        # A PostgreSQL database may be shared with other tables. A file is one program's own.
        taken = names if connection.dialect.name == "sqlite" else names & set(metadata.tables)
        if not taken:
            return None
    elif server_values.name in names:
        stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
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


def upgrade(connection: Connection) -> None:
    """Run the migrations that are due, inside the caller's transaction."""
    from alembic import command, config

    settings = config.Config()
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    settings.attributes["connection"] = connection
    command.upgrade(settings, "head")
