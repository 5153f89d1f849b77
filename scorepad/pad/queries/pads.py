"""Reading a pad, its players and one of its rubbers. No read takes a write lock."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import changes, pads, players, rubbers
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.limits import LARGEST_ID
from scorepad.pad.logic.records import Pad, Player, Rubber
from scorepad.whist.house import read_rules
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Seat

# The statements that every tap runs are built once, since that costs more than running them.
_HAS_KEY = {
    True: pads.c.scoring_key == bindparam("key"),
    False: pads.c.viewing_key == bindparam("key"),
}
_PAD = {scoring: select(pads).where(has_key) for scoring, has_key in _HAS_KEY.items()}
_REVISION = {scoring: each.with_only_columns(pads.c.revision) for scoring, each in _PAD.items()}
_PLAYERS = select(players).filter_by(pad_id=bindparam("pad")).order_by(players.c.id)
_RUBBER = select(rubbers).filter_by(pad_id=bindparam("pad"), id=bindparam("rubber"))
_SEATED = _PLAYERS.where(players.c.id.in_([bindparam(seat.value) for seat in Seat]))
_CHANGES = (
    select(changes)
    .filter_by(pad_id=bindparam("pad"))
    .order_by(changes.c.rubber_id, changes.c.number)
)
_ITS_CHANGES = _CHANGES.filter_by(rubber_id=bindparam("rubber"))


def find_pad(database: Database, key: str, *, scoring: bool) -> Pad | None:
    with database.reading() as connection:
        row = connection.execute(_PAD[scoring], {"key": key}).first()
    return rows.to_pad(row) if row else None


def read_revision(database: Database, key: str, *, scoring: bool) -> int | None:
    with database.reading() as connection:
        revision: int | None = connection.scalar(_REVISION[scoring], {"key": key})
    return revision


def pad_exists(database: Database, pad_id: int) -> bool:
    with database.reading() as connection:
        return pad_id < 2**63 and bool(connection.scalar(select(pads.c.id).filter_by(id=pad_id)))


def read_players(database: Database, pad: Pad) -> dict[int, Player]:
    with database.reading() as connection:
        return select_players(connection, pad.id)


def select_players(connection: Connection, pad_id: int) -> dict[int, Player]:
    return {row.id: rows.to_player(row) for row in connection.execute(_PLAYERS, {"pad": pad_id})}


def read_rubber(database: Database, pad: Pad, rubber_id: int) -> Rubber:
    with database.snapshot() as connection:
        return select_rubber(connection, pad.id, rubber_id)


def select_rubber(connection: Connection, pad_id: int, rubber_id: int) -> Rubber:
    keys = {"pad": pad_id, "rubber": rubber_id}
    if not (0 < rubber_id <= LARGEST_ID and (row := connection.execute(_RUBBER, keys).first())):
        raise Refused(WhyRefused.NO_SUCH_RUBBER)
    seats = {seat.value: getattr(row, seat) for seat in Seat}
    seated = {each.id: rows.to_player(each) for each in connection.execute(_SEATED, keys | seats)}
    return rows.to_rubber(row, seated, connection.execute(_ITS_CHANGES, keys))


def with_changes(
    connection: Connection, pad: Pad, found: Sequence[rows.AnyRow], seated: dict[int, Player]
) -> list[Rubber]:
    """The rubbers in these rows, each with its changes."""
    changes_of = defaultdict(list)
    theirs = _CHANGES.where(changes.c.rubber_id.in_([row.id for row in found]))
    for change in connection.execute(theirs, {"pad": pad.id}).all():
        changes_of[change.rubber_id].append(change)
    return [rows.to_rubber(row, seated, changes_of[row.id]) for row in found]


def read_rules_of(database: Database, pad: Pad, rubber_id: int) -> Rules | None:
    chosen = select(rubbers.c.rules).filter_by(pad_id=pad.id, id=min(rubber_id, LARGEST_ID))
    with database.reading() as connection:
        name = connection.scalar(chosen)
    return read_rules(name) if name else None
