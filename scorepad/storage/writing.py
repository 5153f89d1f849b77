"""The transaction in which every operation on a pad runs."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Connection,
    Table,
    bindparam,
    case,
    func,
    insert,
    select,
    update,
)

from scorepad.pad import limits
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.names import name_key, player_name
from scorepad.pad.records import Action, Change, Entry, OnTable, Pad, Player, Rubber
from scorepad.storage import clock
from scorepad.storage.db import rows
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import changes, pads, players, rubbers, writes
from scorepad.storage.reading import select_players, select_rubber
from scorepad.whist.deal import check_deal
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat


def new_id() -> str:
    return secrets.token_urlsafe(12)


def revision_at(moment: datetime) -> int:
    """Revisions follow the clock, so that one never comes again, even after a restore."""
    return int(moment.timestamp() * 1_000_000)


@dataclass(frozen=True, slots=True)
class Write:
    """Who sends an operation, and what they were looking at."""

    id: str = field(default_factory=new_id)
    phone: str = ""
    rubber_id: int | None = None
    seen: str = ""
    """The id of the last entry on the sender's screen."""
    at: datetime | None = None
    """When the finger tapped, if that was before the write arrived."""
    matched: Collection[str] = ()
    """Entries that the sender has already said are earlier deals of its own."""


_CLOCK = bindparam("clock", type_=BigInteger)
_LOCK_PAD = (
    update(pads)
    .where(pads.c.id == bindparam("pad"))
    .values(revision=case((pads.c.revision < _CLOCK, _CLOCK), else_=pads.c.revision + 1))
    .returning(pads)
)
_KNOWN_WRITE = select(writes.c.content).where(
    writes.c.pad_id == bindparam("pad"), writes.c.id == bindparam("write")
)
_UPDATE_PAD = update(pads).where(pads.c.id == bindparam("pad"))
_UPDATE_RUBBER = update(rubbers).where(
    rubbers.c.pad_id == bindparam("pad"), rubbers.c.id == bindparam("rubber")
)
_INSERT_CHANGE = insert(changes)
_INSERT_WRITE = insert(writes)


@dataclass
class OpenPad:
    """A pad that is locked for one operation."""

    connection: Connection
    pad: Pad
    write: Write
    now: datetime
    known_as: str | None
    """The content with which this write's id was carried out before, if it was."""

    @property
    def tapped_at(self) -> datetime:
        return self.write.at or self.now

    def rubber(self, rubber_id: int | None = None) -> Rubber:
        """That rubber, or the one on the table."""
        chosen = self.pad.current_rubber_id if rubber_id is None else rubber_id
        return select_rubber(self.connection, self.pad.id, chosen)

    def table(self, latest: Rubber) -> OnTable:
        """What the operation leaves on the table, given the rubber that it worked on."""
        return OnTable(
            self.pad, latest if latest.id == self.pad.current_rubber_id else self.rubber()
        )

    def players(self) -> dict[int, Player]:
        return select_players(self.connection, self.pad.id)

    def update_pad(self, **columns: Any) -> None:
        self.connection.execute(_UPDATE_PAD, {"pad": self.pad.id, **columns})
        self.pad = replace(self.pad, **columns)

    def note_play(self) -> None:
        """The group is at the table, so the evening goes on or a new one begins."""
        moment = self.tapped_at
        played_at = max(moment, self.pad.played_at) if self.write.at else moment
        self.update_pad(evening=self.pad.evening_at(moment), played_at=played_at, finished=False)

    def play_in(self, rubber: Rubber) -> Rubber:
        """Note play in the rubber on the table. One left empty begins now, not when it was made."""
        was_idle = self.pad.is_idle(self.tapped_at)
        self.note_play()
        if rubber.entries:
            return rubber
        evening = self.pad.evening if was_idle else rubber.evening
        return self.update(rubber, first_dealer=rubber.dealer, evening=evening)

    def update(self, rubber: Rubber, **fields: Any) -> Rubber:
        """Change a rubber's seats, date, note or deal in hand. Entries go by `append`."""
        changed = replace(rubber, **fields)
        if columns := rows.from_rubber(changed).items() - rows.from_rubber(rubber).items():
            keys = {"pad": self.pad.id, "rubber": rubber.id}
            self.connection.execute(_UPDATE_RUBBER, keys | dict(sorted(columns)))
        return changed

    def append(
        self, rubber: Rubber, action: Action, entry: Entry, *, removed: bool = False
    ) -> Rubber:
        """Store one change to a rubber's entries."""
        change = Change(self.write.id, action, entry, removed, self.tapped_at, self.write.phone)
        changed = with_change(rubber, change)
        row = rows.from_change(self.pad.id, rubber.id, changed.version, change)
        self.connection.execute(_INSERT_CHANGE, row)
        # Honours noted ahead are shown, and taken back, beside the last deal.
        return changed if changed.entries else self.update(changed, honours=None)

    def next_id(self, table: Table) -> int:
        highest = select(func.max(table.c.id)).where(table.c.pad_id == self.pad.id)
        return (self.connection.scalar(highest) or 0) + 1

    def add_rubber(
        self, seats: BySeat[Player], dealer: Seat, rules: Rules, evening: date
    ) -> Rubber:
        if len({player.id for player in seats}) < len(Seat):
            raise Refused(WhyRefused.SEATED_TWICE)
        rubber = Rubber(self.next_id(rubbers), seats, dealer, rules, evening, dealer)
        keys = {"pad_id": self.pad.id, "id": rubber.id}
        self.connection.execute(insert(rubbers), keys | rows.from_rubber(rubber))
        return rubber

    def players_named(self, names: Sequence[str]) -> list[Player]:
        """The pad's players of these names, added where they are new."""
        known = {name_key(player.name): player for player in self.players().values()}
        for name in map(player_name, names):
            if name_key(name) not in known:
                if len(known) >= limits.PLAYERS:
                    raise Refused(WhyRefused.TOO_MANY_PLAYERS)
                player = known[name_key(name)] = Player(self.next_id(players), name)
                row = {"pad_id": self.pad.id, "id": player.id, "name": name, "waiting": False}
                self.connection.execute(insert(players), row)
        return [known[name_key(name)] for name in names]


def with_change(rubber: Rubber, change: Change) -> Rubber:
    """The rubber as it would be after a change, or `Refused` or `Impossible`. Stores nothing."""
    changed = replace(rubber, changes=(*rubber.changes, change))
    if len(changed.entries) > limits.DEALS_PER_RUBBER:
        raise Refused(WhyRefused.TOO_MANY_DEALS)
    if changed.version > limits.CHANGES_PER_RUBBER:
        raise Refused(WhyRefused.TOO_MANY_CHANGES)
    for index, entry in enumerate(changed.entries):
        check_deal(entry.deal, rubber.rules, first=index == 0)
    return changed


def is_known(database: Database, pad: Pad, write_id: str) -> bool:
    with database.reading() as connection:
        return connection.scalar(_KNOWN_WRITE, {"pad": pad.id, "write": write_id}) is not None


@contextmanager
def writing(
    database: Database, pad: Pad, content: str, write: Write | None = None
) -> Iterator[OpenPad]:
    """Lock a pad, run one operation, and log it under its write's id and `content`.

    The pad's row is updated first. That takes the lock on both databases, so all that the
    operation reads stays true until it commits. An exception stores nothing.
    """
    with database.transaction() as connection, lock_pad(connection, pad, content, write) as opened:
        yield opened


@contextmanager
def lock_pad(
    connection: Connection, pad: Pad, content: str, write: Write | None = None
) -> Iterator[OpenPad]:
    """`writing`, inside a transaction that has already begun."""
    now, write = clock.now(), write or Write()
    row = connection.execute(_LOCK_PAD, {"pad": pad.id, "clock": revision_at(now)}).first()
    if row is None or row.scoring_key != pad.scoring_key:
        raise Refused(WhyRefused.NO_SUCH_PAD)
    known_as = connection.scalar(_KNOWN_WRITE, {"pad": pad.id, "write": write.id})
    if known_as is None:
        sender = {"pad_id": pad.id, "id": write.id, "rubber_id": write.rubber_id, "at": now}
        connection.execute(_INSERT_WRITE, sender | {"content": content, "seen": write.seen})
    yield OpenPad(connection, rows.to_pad(row), write, now, known_as)
