"""A drive's rows: read a hand at a time, and written when an action has decided."""

from collections.abc import Collection, Iterable
from typing import Any

from scorepad.pad.draft import Draft
from scorepad.pad.drive.hall import Hall
from scorepad.pad.drive.records import Sitting
from scorepad.pad.drive.scores import finals_of
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Pad
from scorepad.storage.at_table import LARGEST_ID
from scorepad.storage.db import drive_rows, plain
from scorepad.storage.db.plain import AnyConnection
from scorepad.storage.db.rows import AnyRow
from scorepad.storage.keys import new_key

_ITS_OWN = "pad_id = :pad_id AND drive_id = :drive_id"
_DRIVE = f"""
    SELECT facts, finals, (SELECT max(hand) FROM drive_sittings WHERE {_ITS_OWN}) AS top_hand
    FROM drives WHERE pad_id = :pad_id AND id = :drive_id
"""
# A column named `at` would be read as a time.
_EVERY_SITTING = f"""
    SELECT pad_id, drive_id, hand, table_number, seating, outcome, movers, at AS microseconds, phone
    FROM drive_sittings WHERE {_ITS_OWN}
"""
_IN_HAND = f"{_EVERY_SITTING} AND hand = :hand"
_COUNT_TABLES = f"SELECT count(*) AS known FROM drive_tables WHERE {_ITS_OWN}"
_TOUCH_TABLES = f"UPDATE drive_tables SET revision = :revision WHERE {_ITS_OWN}"


class StoredSittings:
    """A drive's sittings in the database. Each hand is read once, and decoded on demand."""

    def __init__(self, connection: AnyConnection, keys: dict[str, int], top_hand: int) -> None:
        self.connection, self.keys = connection, keys
        self._top = top_hand
        self._rows: dict[int, dict[int, AnyRow]] = {}
        self._decoded: dict[tuple[int, int], Sitting | None] = {}
        self._has_all = False

    def one(self, hand: int, table: int) -> Sitting | None:
        if (hand, table) not in self._decoded:
            if hand not in self._rows and 0 < hand <= self._top and not self._has_all:
                found = plain.ask(self.connection, _IN_HAND, self.keys | {"hand": hand})
                self._rows[hand] = {row.table_number: row for row in found}
            row = self._rows.get(hand, {}).get(table)
            self._decoded[hand, table] = drive_rows.to_sitting(row) if row else None
        return self._decoded[hand, table]

    def every(self) -> Iterable[Sitting]:
        if not self._has_all:
            stored = plain.ask(self.connection, _EVERY_SITTING, self.keys)
            found = map(drive_rows.to_sitting, stored)
            self._decoded = {(each.hand, each.table): each for each in found}
            self._rows, self._has_all = {}, True
        return list(filter(None, self._decoded.values()))

    def top_hand(self) -> int:
        return self._top


class StoredHall(Hall):
    """A drive from the database. It knows its stored finals, so that most taps skip that row."""

    def __init__(self, connection: AnyConnection, keys: dict[str, int], row: AnyRow) -> None:
        facts, finals, top_hand = row
        sittings = StoredSittings(connection, keys, top_hand or 0)
        super().__init__(drive_rows.to_drive(facts), sittings)
        self.stored_finals: str = finals


def select_hall(connection: AnyConnection, pad_id: int, drive_id: int) -> Hall:
    """Open a drive. Its hands are read from this connection as they are asked for."""
    keys = _keys(pad_id, drive_id)
    if not (0 < drive_id <= LARGEST_ID and (found := plain.ask(connection, _DRIVE, keys))):
        raise Refused(WhyRefused.NO_SUCH_DRIVE)
    return StoredHall(connection, keys, found[0])


def select_drive_ids(
    connection: AnyConnection, pad_id: int, player_ids: Iterable[int]
) -> list[int]:
    """The drives in which all these players have cards, in the order begun. See `has_card`."""
    cards = {f"card{each:d}": f'%"player_id":{each:d},%' for each in player_ids}
    held = "".join(f" AND facts LIKE :{card}" for card in cards)
    theirs = f"SELECT id FROM drives WHERE pad_id = :pad{held} ORDER BY id"
    return [row.id for row in plain.ask(connection, theirs, {"pad": pad_id, **cards})]


def save_drives(connection: AnyConnection, draft: Draft) -> None:
    """Write each drive that the draft has changed, and delete those that it has removed."""
    for hall in draft.opened_halls.values():
        if hall.has_changed:
            _save_hall(connection, draft.pad, hall)
    _delete_drives(connection, draft.pad.id, draft.removed_drives)


def _save_hall(connection: AnyConnection, pad: Pad, hall: Hall) -> None:
    drive, old = hall.drive, hall.stored_drive
    its_row, keys = {"pad_id": pad.id, "id": drive.id}, _keys(pad.id, drive.id)
    # Worked out before anything is written, since it reads what is stored.
    columns: dict[str, Any] = {"finals": drive_rows.from_finals(finals_of(hall))}
    if drive is not old:
        columns |= drive_rows.from_drive(drive)
    if not isinstance(hall, StoredHall):
        plain.insert(connection, "drives", [its_row | columns])
    elif columns != {"finals": hall.stored_finals}:
        plain.update(connection, "drives", its_row, columns)
    _save_sittings(connection, keys, hall)
    if drive is not old:
        _add_tables(connection, keys | {"revision": pad.revision}, hall)
    _touch_tables(connection, keys | {"revision": pad.revision}, hall)


def _save_sittings(connection: AnyConnection, keys: dict[str, int], hall: Hall) -> None:
    new = []
    for (hand, table), sitting in hall.changed.items():
        row, place = drive_rows.from_sitting(sitting), keys | {"hand": hand, "table_number": table}
        if hall.stored.one(hand, table) is None:
            new += [] if sitting.is_blank else [place | row]
        elif sitting.is_blank:
            plain.delete(connection, "drive_sittings", [place])
        else:
            plain.update(connection, "drive_sittings", place, row)
    plain.insert(connection, "drive_sittings", new)


def _add_tables(connection: AnyConnection, values: dict[str, int], hall: Hall) -> None:
    """Give each new table a link. A table that closes keeps its own, in case it opens again."""
    [(known,)] = plain.ask(connection, _COUNT_TABLES, values)
    numbers = range(known + 1, hall.drive.most_tables + 1)
    links = [values | {"number": number, "key": new_key()} for number in numbers]
    plain.insert(connection, "drive_tables", links)


def _touch_tables(connection: AnyConnection, values: dict[str, int], hall: Hall) -> None:
    """Raise the revision of the tables whose pages have changed, so that they are fetched."""
    if few := hall.tables_affected():
        among, numbers = plain.listed(few)
        plain.write(connection, f"{_TOUCH_TABLES} AND number IN {among}", [values | numbers])
    else:
        plain.write(connection, _TOUCH_TABLES, [values])


def _delete_drives(connection: AnyConnection, pad_id: int, ids: Collection[int]) -> None:
    for table in ("drive_sittings", "drive_tables"):
        plain.delete(connection, table, [_keys(pad_id, drive_id) for drive_id in ids])
    plain.delete(connection, "drives", [{"pad_id": pad_id, "id": drive_id} for drive_id in ids])


def _keys(pad_id: int, drive_id: int) -> dict[str, int]:
    return {"pad_id": pad_id, "drive_id": drive_id}
