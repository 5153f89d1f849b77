"""Counting new pads by address, in the database so that every process sees the same count."""

from datetime import timedelta

from sqlalchemy import delete, func, insert, select, update

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.storage import clock
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import pad_starts, server_values

_TAKE_TURN = (
    update(server_values)
    .where(server_values.c.name == "secret_key")
    .values(name=server_values.c.name)
)


def count_pad_start(database: Database, address: str, most_in_an_hour: int) -> None:
    """Count one more from this address, or refuse it."""
    now = clock.now()
    from_there = select(func.count()).where(pad_starts.c.address == address)
    with database.transaction() as connection:
        # Holding one row makes racing requests count one after the other.
        connection.execute(_TAKE_TURN)
        connection.execute(delete(pad_starts).where(pad_starts.c.at <= now - timedelta(hours=1)))
        if connection.execute(from_there).scalar_one() >= most_in_an_hour:
            raise Refused(WhyRefused.TOO_MANY_PADS)
        connection.execute(insert(pad_starts), {"address": address, "at": now})
