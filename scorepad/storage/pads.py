"""Starting a pad."""

import secrets
from collections.abc import Callable
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, insert
from sqlalchemy.exc import IntegrityError

from scorepad.pad.records import Pad, local_time
from scorepad.storage import clock
from scorepad.storage.at_table import find_pad
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import pads
from scorepad.storage.keys import KEY_PATTERN, key_from, new_key
from scorepad.storage.working_copy import NEW_PAD, on_working_copy
from scorepad.storage.writing import OpenPad, lock_pad
from scorepad.whist.rules import SHORT, Rules
from scorepad.whist.seats import BySeat, Seat


def known_zone(name: str | None) -> str | None:
    """The time zone's name, if there is such a zone."""
    try:
        return ZoneInfo(name).key if name else None
    except (KeyError, ValueError, OSError):
        return None


def _insert_pad(connection: Connection, name: str, time_zone: str | None, key: str) -> Pad:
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
    connection.execute(insert(pads), rows.from_pad(pad))
    return pad


def start_pad(
    database: Database,
    names: BySeat[str],
    *,
    name: str = "",
    dealer: Seat = Seat.NORTH,
    rules: Rules = SHORT,
    time_zone: str | None = None,
    key: str = "",
) -> Pad:
    def seat_the_four(opened: OpenPad) -> None:
        seats = BySeat(*opened.players_named(list(names)))
        opened.remember_rules(opened.add_rubber(seats, dealer, rules, opened.pad.evening))

    return make_pad(database, name, time_zone, key, seat_the_four)


def make_pad(
    database: Database,
    name: str,
    time_zone: str | None,
    key: str,
    fill: Callable[[OpenPad], None],
    *,
    is_long: bool = False,
) -> Pad:
    """A pad that `fill` gives its players and rubbers, or the one that has this scoring key.

    With `is_long`, other pads do not wait while it is filled.
    """

    def start(within: Database) -> Pad:
        with within.transaction() as connection:
            pad = _insert_pad(connection, name, time_zone, key)
            with lock_pad(connection, pad, "start pad") as opened:
                fill(opened)
        return opened.pad

    try:
        return on_working_copy(database, NEW_PAD, start) if is_long else start(database)
    except IntegrityError:
        if started := find_pad(database, key, scoring=True):
            return started
        raise
