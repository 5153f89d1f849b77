"""The schema as it stands after the last migration.

Players and rubbers are numbered within their pad, so a pad's rows move between databases
unchanged and no id can reach into another pad.
"""

import re
from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    TypeDecorator,
    false,
    text,
    types,
)

from scorepad.whist.seats import Seat

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class UtcTime(TypeDecorator[datetime]):
    """An aware time, stored as UTC without a zone so that both databases agree."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Text(TypeDecorator[str]):
    """U+FFFD takes the place of a NUL, which PostgreSQL refuses, and of a lone surrogate."""

    impl = types.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", value)


metadata = MetaData()
_EMPTY = text("''")


def _pad_id() -> Column[int]:
    return Column("pad_id", BigInteger, ForeignKey("pads.id"), primary_key=True)


pads = Table(
    "pads",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("scoring_key", Text, nullable=False, unique=True),
    Column("viewing_key", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("time_zone", Text),
    Column("stake", Text),
    Column("revision", BigInteger, nullable=False),
    Column("current_rubber_id", Integer, nullable=False),
    Column("evening", Date, nullable=False),
    Column("played_at", UtcTime, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("last_removed_player_id", Integer, nullable=False, server_default="0"),
    Column("earlier_stakes", Text, nullable=False, server_default=_EMPTY),
    Column("season_month", Integer, nullable=False, server_default="1"),
    Column("our_rules", Text, nullable=False, server_default=_EMPTY),
    Column("least_rubbers", Integer, nullable=False, server_default="0"),
    Column("last_removed_rubber_id", Integer, nullable=False, server_default="0"),
    Column("last_removed_result_id", Integer, nullable=False, server_default="0"),
    Column("last_drive_id", Integer, nullable=False, server_default="0"),
    Column("open_drive_id", Integer, nullable=False, server_default="0"),
    Column("id_floor", Integer, nullable=False, server_default="0"),
)

players = Table(
    "players",
    metadata,
    _pad_id(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("waiting", Boolean, nullable=False),
    Column("retired", Boolean, nullable=False, server_default=false()),
    # One to a line.
    Column("spellings", Text, nullable=False, server_default=_EMPTY),
    Column("leaving", Boolean, nullable=False, server_default=false()),
)

rubbers = Table(
    "rubbers",
    metadata,
    _pad_id(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    *(Column(seat.value, Integer, nullable=False) for seat in Seat),
    Column("first_dealer", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("evening", Date, nullable=False),
    Column("note", Text, nullable=False),
    Column("struck", Boolean, nullable=False),
    # The deal in hand: who holds the cards, and what was noted before its tricks.
    Column("dealer", Text, nullable=False),
    Column("trump", Text),
    Column("honours", Text),
    Column("bid", Text),
    # What was done to the rubber, for Undo: see `pad/logic/journal.py`.
    Column("journal", Text),
    # Derived from the rubber's changes: see `pad/logic/tallies.py`.
    Column("tally", Text, nullable=False, server_default=_EMPTY),
    Column("source", Text, nullable=False, server_default=_EMPTY),
    *(ForeignKeyConstraint(["pad_id", seat], ["players.pad_id", "players.id"]) for seat in Seat),
    Index("rubbers_by_evening", "pad_id", "evening", "id"),
)

# A row is one entry as it stood after one change. Rows are appended, and removed only with
# an import that is taken back. Only `place` and `dealer` are ever rewritten, when a change to an
# earlier deal moves them.
changes = Table(
    "changes",
    metadata,
    _pad_id(),
    Column("rubber_id", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("write_id", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("at", UtcTime),
    Column("phone", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("entry_id", Text, nullable=False),
    Column("place", Double, nullable=False),
    Column("dealer", Text, nullable=False),
    Column("trump", Text),
    Column("facts", Text, nullable=False),
    ForeignKeyConstraint(["pad_id", "rubber_id"], ["rubbers.pad_id", "rubbers.id"]),
)

past_results = Table(
    "past_results",
    metadata,
    _pad_id(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("evening", Date, nullable=False),
    # Each player's id and points, such as "3:7 1:7 2:-7 4:-7".
    Column("scores", Text, nullable=False),
    Column("is_rubber", Boolean, nullable=False),
    Column("rules", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("struck", Boolean, nullable=False),
    Column("source", Text, nullable=False),
    Index("past_results_by_evening", "pad_id", "evening", "id"),
)

imports = Table(
    "imports",
    metadata,
    _pad_id(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", UtcTime, nullable=False),
    Column("taken_back", Boolean, nullable=False),
    # What it added and changed: see `files/logic/receipts.py`.
    Column("receipt", Text, nullable=False),
)

drives = Table(
    "drives",
    metadata,
    _pad_id(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    # The drive itself: see `drives/logic/facts.py`.
    Column("facts", Text, nullable=False),
    # The rest is derived, so that lists of drives read neither facts nor sittings.
    Column("evening", Date, nullable=False),
    Column("name", Text, nullable=False),
    Column("struck", Boolean, nullable=False),
    # The final ranking, or empty while the drive goes on.
    Column("finals", Text, nullable=False),
)

# One hand at one table.
drive_sittings = Table(
    "drive_sittings",
    metadata,
    _pad_id(),
    Column("drive_id", Integer, primary_key=True, autoincrement=False),
    Column("hand", Integer, primary_key=True, autoincrement=False),
    Column("table_number", Integer, primary_key=True, autoincrement=False),
    # The four cards from North, and the two seats that move up: "1 2 3 4 north east".
    Column("seating", Text, nullable=False),
    # North–South's tricks, or "none" for a hand that was not played out.
    Column("outcome", Text),
    Column("movers", Text, nullable=False),
    # In microseconds since 1970. A tap reads whole hands, and a number is read much faster.
    Column("at", BigInteger),
    Column("phone", Text, nullable=False),
    ForeignKeyConstraint(["pad_id", "drive_id"], ["drives.pad_id", "drives.id"]),
)

# Each table's own link. Its revision changes with the drive, but not with taps far from the table.
drive_tables = Table(
    "drive_tables",
    metadata,
    _pad_id(),
    Column("drive_id", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, nullable=False, unique=True),
    Column("revision", BigInteger, nullable=False),
    ForeignKeyConstraint(["pad_id", "drive_id"], ["drives.pad_id", "drives.id"]),
)

# One row for every operation on a pad, kept for good. By it a tap that comes again is known, and
# a restore tells what is newer. `rubber_id` and `seen` record what the sender was looking at.
writes = Table(
    "writes",
    metadata,
    _pad_id(),
    Column("id", Text, primary_key=True),
    # The write's fingerprint.
    Column("content", Text, nullable=False),
    Column("rubber_id", Integer),
    Column("seen", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
)

# The last hour's new pads, by a keyed hash of the address that asked.
pad_starts = Table(
    "pad_starts",
    metadata,
    Column("address", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
    Index("pad_starts_by_address", "address"),
    Index("pad_starts_by_time", "at"),
)

server_values = Table(
    "server_values",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The tables that hold pads, each after those that it refers to. The server's secret and its
# rate limit belong to no pad.
PAD_TABLES = [table for table in metadata.sorted_tables if table is pads or "pad_id" in table.c]


def pad_id_in(table: Table) -> Column[int]:
    """The column that says which pad a row of one of `PAD_TABLES` belongs to."""
    return pads.c.id if table is pads else table.c.pad_id
