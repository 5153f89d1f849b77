"""Starting a pad."""

import secrets
from collections.abc import Callable

from sqlalchemy.exc import IntegrityError

from scorepad.pad.records import Pad, known_zone, local_time
from scorepad.pad.writes import Write
from scorepad.storage import clock
from scorepad.storage.at_table import find_pad
from scorepad.storage.db.database import Database
from scorepad.storage.keys import new_key
from scorepad.storage.writing import D, editing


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
        scoring_key=key or new_key(),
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
