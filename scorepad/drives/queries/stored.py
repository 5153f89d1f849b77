"""A drive's rows: read a hand at a time, and written when an action has decided."""

from collections.abc import Collection, Iterable

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    cast,
    func,
    literal,
    select,
    types,
    update,
)

from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import Sitting
from scorepad.drives.logic.scores import finals_of
from scorepad.drives.logic.state import DriveState, Sittings
from scorepad.drives.queries import rows as drive_rows
from scorepad.pad.db.rows import AnyRow
from scorepad.pad.db.tables import drive_sittings, drive_tables, drives
from scorepad.pad.editing import StoredDraft
from scorepad.pad.keys import new_key
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.limits import LARGEST_ID

_EVERY_SITTING = select(drive_sittings).filter_by(
    pad_id=bindparam("pad"), drive_id=bindparam("drive")
)
_IN_HAND = _EVERY_SITTING.filter_by(hand=bindparam("hand"))
_TOP_HAND = _EVERY_SITTING.with_only_columns(func.max(drive_sittings.c.hand)).scalar_subquery()
_DRIVE = select(drives.c.facts, drives.c.finals, _TOP_HAND).filter_by(
    pad_id=bindparam("pad"), id=bindparam("drive")
)


class StoredSittings(Sittings):
    """A drive's sittings in the database. Each hand is read once, and decoded on demand."""

    def __init__(
        self, connection: Connection, keys: dict[str, int], top_hand: int, finals: str
    ) -> None:
        self.connection, self.keys, self.top_hand, self.by_place = connection, keys, top_hand, {}
        self.finals = finals
        """The ranking that is stored with them."""
        self._rows: dict[int, dict[int, AnyRow]] = {}

    def one(self, hand: int, table: int) -> Sitting | None:
        if hand not in self._rows and 0 < hand <= self.top_hand:
            found = self.connection.execute(_IN_HAND, self.keys | {"hand": hand}).all()
            self._rows[hand] = {row.table_number: row for row in found}
        if row := self._rows.get(hand, {}).pop(table, None):
            self.by_place[hand, table] = drive_rows.to_sitting(row)
        return super().one(hand, table)

    def every(self) -> Iterable[Sitting]:
        return map(drive_rows.to_sitting, self.connection.execute(_EVERY_SITTING, self.keys).all())


def select_drive(connection: Connection, pad_id: int, drive_id: int) -> DriveState:
    """Open a drive. Its hands are read from this connection as they are asked for."""
    keys = {"pad": pad_id, "drive": drive_id}
    if not (0 < drive_id <= LARGEST_ID and (row := connection.execute(_DRIVE, keys).first())):
        raise Refused(WhyRefused.NO_SUCH_DRIVE)
    facts, finals, top_hand = row
    stored = StoredSittings(connection, keys, top_hand or 0, finals)
    return DriveState(drive_rows.to_drive(facts), stored)


def renew_finals(connection: Connection) -> None:
    for pad_id, drive_id in connection.execute(select(drives.c.pad_id, drives.c.id)).all():
        finals = drive_rows.from_finals(finals_of(select_drive(connection, pad_id, drive_id)))
        connection.execute(update(drives).filter_by(pad_id=pad_id, id=drive_id), {"finals": finals})


def has_card(player_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    """A condition on `drives`: the player holds a card, by a search in the drive's JSON.

    The finals would miss a drive that goes on. No name can match, since its quotes are escaped.
    """
    as_text = literal(str(player_id)) if isinstance(player_id, int) else cast(player_id, types.Text)
    return drives.c.facts.contains(literal('"player_id":').concat(as_text).concat(","))


class StoredDriveDraft(DriveDraft, StoredDraft):
    """The kind of draft to ask `editing` for, if an action reads or changes a drive."""

    def stored_drive_state(self, drive_id: int) -> DriveState:
        return select_drive(self.connection, self.pad.id, drive_id)

    def stored_drive_ids(self, player_ids: Collection[int]) -> Iterable[int]:
        theirs = select(drives.c.id).filter_by(pad_id=self.pad.id).where(*map(has_card, player_ids))
        return self.connection.scalars(theirs).all()

    def save(self) -> None:
        super().save()
        self.save_drives()

    def save_drives(self) -> None:
        for state in self.opened_drives.values():
            if state.has_changed:
                self._save_drive(state)
                self._save_sittings(state)
                self._save_tables(state)
        self.stored.delete(drive_sittings, "drive_id", self.removed_drives)
        self.stored.delete(drive_tables, "drive_id", self.removed_drives)
        self.stored.delete(drives, "id", self.removed_drives)

    def _save_drive(self, state: DriveState) -> None:
        # The finals are worked out before anything is written, since that reads what is stored.
        finals = drive_rows.from_finals(finals_of(state))
        columns = {} if state.drive is state.stored_drive else drive_rows.from_drive(state.drive)
        if isinstance(state.stored, StoredSittings):
            columns |= {} if finals == state.stored.finals else {"finals": finals}
            self.stored.update(drives, columns, id=state.drive.id)
        else:
            self.stored.insert(drives, [{"id": state.drive.id, "finals": finals} | columns])

    def _save_sittings(self, state: DriveState) -> None:
        new = []
        for (hand, table), sitting in state.changed.items():
            row, keys = drive_rows.from_sitting(sitting), {"drive_id": state.drive.id, "hand": hand}
            if state.stored.one(hand, table) is None:
                new += [] if sitting.is_blank else [keys | {"table_number": table} | row]
            elif sitting.is_blank:
                self.stored.delete(drive_sittings, "table_number", [table], **keys)
            else:
                self.stored.update(drive_sittings, row, table_number=table, **keys)
        self.stored.insert(drive_sittings, new)

    def _save_tables(self, state: DriveState) -> None:
        """Give each new table a link, and raise the revision of those whose pages have changed.

        A table that closes keeps its link, in case it opens again.
        """
        keys, revision = {"pad_id": self.pad.id, "drive_id": state.drive.id}, self.pad.revision
        if state.drive is not state.stored_drive:
            counted = select(func.count()).select_from(drive_tables).filter_by(**keys)
            numbers = range((self.connection.scalar(counted) or 0) + 1, state.drive.most_tables + 1)
            links = (keys | {"number": n, "key": new_key(), "revision": revision} for n in numbers)
            self.stored.insert(drive_tables, links)
        touched = update(drive_tables).filter_by(**keys).values(revision=revision)
        if few := state.tables_affected():
            touched = touched.where(drive_tables.c.number.in_(few))
        self.connection.execute(touched)
