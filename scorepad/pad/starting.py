"""Starting a pad, and counting the starts from each address.

The count is in the database, so that every process sees the same one.
"""

import secrets
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from scorepad.pad import clock
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import pad_starts, server_values
from scorepad.pad.editing import D, editing
from scorepad.pad.keys import new_key
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Pad, known_zone, local_time
from scorepad.pad.logic.writes import Write
from scorepad.pad.queries.pads import find_pad


def start_pad(
    database: Database,
    key: str,
    name: str,
    time_zone: str | None,
    kind: type[D],
    fill: Callable[[D], None],
) -> Pad:
    """A new pad, to which `fill` gives its players and a rubber, or the one that has this key."""
    now, zone = clock.now(), known_zone(time_zone)
    pad = Pad(
        id=secrets.randbits(63),
        scoring_key=key,
        viewing_key=new_key(),
        name=name,
        time_zone=zone,
        stake=None,
        revision=0,
        current_rubber_id=1,
        evening=local_time(now, zone).date(),
        played_at=now,
        finished=False,
    )
    try:
        with editing(database, pad, kind, is_new=True) as draft:
            draft.apply_unless_duplicate(Write(), "start pad", fill)
    except IntegrityError:
        if started := find_pad(database, key, scoring=True):
            return started
        raise
    return draft.pad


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
