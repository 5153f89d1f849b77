"""A drive's rows: read a hand at a time, and written when an action has decided."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from scorepad.pad.draft import Draft
from scorepad.pad.drive.hall import Hall
from scorepad.pad.drive.records import Sitting
from scorepad.pad.drive.scores import finals_of
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Pad
from scorepad.storage.at_table import LARGEST_ID
from scorepad.storage.db import drive_rows
from scorepad.storage.db.rows import AnyRow
from scorepad.storage.db.tables import drive_sittings, drive_tables, drives
from scorepad.storage.drive_lists import has_card
from scorepad.storage.keys import new_key

# Built once: making a statement costs more than running it.
_ITS_ROW = (drives.c.pad_id == bindparam("pad"), drives.c.id == bindparam("drive"))
_ITS_SITTINGS, _ITS_TABLES = (
    (table.c.pad_id == bindparam("pad"), table.c.drive_id == bindparam("drive"))
    for table in (drive_sittings, drive_tables)
)
_ONE_SITTING = (
    *_ITS_SITTINGS,
    drive_sittings.c.hand == bindparam("in_hand"),
    drive_sittings.c.table_number == bindparam("at_table"),
)
_TOP_HAND = select(func.max(drive_sittings.c.hand)).where(*_ITS_SITTINGS).scalar_subquery()
_DRIVE = select(drives.c.facts, drives.c.finals, _TOP_HAND).where(*_ITS_ROW)
_EVERY_SITTING = select(drive_sittings).where(*_ITS_SITTINGS)
_IN_HAND = _EVERY_SITTING.where(drive_sittings.c.hand == bindparam("in_hand"))
_UPDATE_DRIVE = update(drives).where(*_ITS_ROW)
_INSERT_SITTING = insert(drive_sittings)
_UPDATE_SITTING = update(drive_sittings).where(*_ONE_SITTING)
_DELETE_SITTING = delete(drive_sittings).where(*_ONE_SITTING)
_TOUCH_ALL = update(drive_tables).where(*_ITS_TABLES)
_TOUCH_SOME = _TOUCH_ALL.where(drive_tables.c.number.in_(bindparam("tables", expanding=True)))


class StoredSittings:
    """A drive's sittings in the database. Each hand is read once, and decoded on demand."""

    def __init__(self, connection: Connection, keys: dict[str, int], top_hand: int) -> None:
        self.connection, self.keys = connection, keys
        self._top = top_hand
        self._rows: dict[int, dict[int, AnyRow]] = {}
        self._decoded: dict[tuple[int, int], Sitting | None] = {}
        self._has_all = False

    def one(self, hand: int, table: int) -> Sitting | None:
        if (hand, table) not in self._decoded:
            if hand not in self._rows and 0 < hand <= self._top and not self._has_all:
                found = self.connection.execute(_IN_HAND, self.keys | {"in_hand": hand}).all()
                self._rows[hand] = {row[3]: row for row in found}
            row = self._rows.get(hand, {}).get(table)
            self._decoded[hand, table] = drive_rows.to_sitting(row) if row else None
        return self._decoded[hand, table]

    def every(self) -> Iterable[Sitting]:
        if not self._has_all:
            found = map(drive_rows.to_sitting, self.connection.execute(_EVERY_SITTING, self.keys))
            self._decoded = {(each.hand, each.table): each for each in found}
            self._rows, self._has_all = {}, True
        return list(filter(None, self._decoded.values()))

    def top_hand(self) -> int:
        return self._top


class StoredHall(Hall):
    """A drive from the database. It knows its stored finals, so that most taps skip that row."""

    def __init__(self, connection: Connection, keys: dict[str, int], row: AnyRow) -> None:
        facts, finals, top_hand = row
        sittings = StoredSittings(connection, keys, top_hand or 0)
        super().__init__(drive_rows.to_drive(facts), sittings)
        self.stored_finals: str = finals


def select_hall(connection: Connection, pad_id: int, drive_id: int) -> Hall:
    """Open a drive. Its hands are read from this connection as they are asked for."""
    keys = {"pad": pad_id, "drive": drive_id}
    row = connection.execute(_DRIVE, keys).first() if 0 < drive_id <= LARGEST_ID else None
    if row is None:
        raise Refused(WhyRefused.NO_SUCH_DRIVE)
    return StoredHall(connection, keys, row)


def select_drive_ids(connection: Connection, pad_id: int, player_ids: Iterable[int]) -> list[int]:
    """The drives in which all these players have cards, in the order begun."""
    chosen = select(drives.c.id).where(drives.c.pad_id == pad_id, *map(has_card, player_ids))
    return list(connection.scalars(chosen.order_by(drives.c.id)))


def save_drives(connection: Connection, draft: Draft) -> None:
    """Write each drive that the draft has changed, and delete those that it has removed."""
    for hall in draft.opened_halls.values():
        if hall.has_changed:
            _save_hall(connection, draft.pad, hall)
    _delete_drives(connection, draft.pad.id, draft.removed_drives)


def _save_hall(connection: Connection, pad: Pad, hall: Hall) -> None:
    drive, old = hall.drive, hall.stored_drive
    keys = {"pad": pad.id, "drive": drive.id}
    # Worked out before anything is written, since it reads what is stored.
    columns: dict[str, Any] = {"finals": drive_rows.from_finals(finals_of(hall))}
    if drive is not old:
        columns |= drive_rows.from_drive(drive)
    if not isinstance(hall, StoredHall):
        connection.execute(insert(drives), {"pad_id": pad.id, "id": drive.id} | columns)
    elif columns != {"finals": hall.stored_finals}:
        connection.execute(_UPDATE_DRIVE, keys | columns)
    _save_sittings(connection, keys, hall)
    if drive is not old:
        _add_tables(connection, pad, hall)
    _touch_tables(connection, keys | {"revision": pad.revision}, hall)


def _save_sittings(connection: Connection, keys: dict[str, int], hall: Hall) -> None:
    new, changed, blank = [], [], []
    for (hand, table), sitting in hall.changed.items():
        row, place = drive_rows.from_sitting(sitting), keys | {"in_hand": hand, "at_table": table}
        if hall.stored.one(hand, table) is None:
            own = {"pad_id": keys["pad"], "drive_id": keys["drive"]}
            new += [] if sitting.is_blank else [own | {"hand": hand, "table_number": table} | row]
        elif sitting.is_blank:
            blank.append(place)
        else:
            changed.append(place | row)
    statements = (_INSERT_SITTING, _UPDATE_SITTING, _DELETE_SITTING)
    for statement, values in zip(statements, (new, changed, blank), strict=True):
        if values:
            connection.execute(statement, values)


def _add_tables(connection: Connection, pad: Pad, hall: Hall) -> None:
    """Give each new table a link. A table that closes keeps its own, in case it opens again."""
    own = {"pad_id": pad.id, "drive_id": hall.drive.id, "revision": pad.revision}
    counted = select(func.count()).where(*_ITS_TABLES)
    known = connection.scalar(counted, {"pad": pad.id, "drive": hall.drive.id}) or 0
    numbers = range(known + 1, hall.drive.most_tables + 1)
    if numbers:
        links = [own | {"number": number, "key": new_key()} for number in numbers]
        connection.execute(insert(drive_tables), links)


def _touch_tables(connection: Connection, values: dict[str, int], hall: Hall) -> None:
    """Raise the revision of the tables whose pages have changed, so that they are fetched."""
    if few := hall.tables_affected():
        connection.execute(_TOUCH_SOME, {**values, "tables": few})
    else:
        connection.execute(_TOUCH_ALL, values)


def _delete_drives(connection: Connection, pad_id: int, ids: Collection[int]) -> None:
    for drive_id in ids:
        keys = {"pad": pad_id, "drive": drive_id}
        connection.execute(delete(drive_sittings).where(*_ITS_SITTINGS), keys)
        connection.execute(delete(drive_tables).where(*_ITS_TABLES), keys)
        connection.execute(delete(drives).where(*_ITS_ROW), keys)
