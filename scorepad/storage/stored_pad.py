"""A locked pad's rows: read as an action asks for them, and written when it has decided."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sqlalchemy import (
    Column,
    Connection,
    Table,
    delete,
    func,
    select,
    update,
)

from scorepad.pad.draft import Draft
from scorepad.pad.records import Pad, PastResult, Player, Rubber
from scorepad.storage.at_table import select_players, select_rubber
from scorepad.storage.db import plain, rows
from scorepad.storage.db.tables import changes, pads, past_results, players, rubbers, writes
from scorepad.storage.reading import Selection, with_changes
from scorepad.storage.results import select_past_results
from scorepad.whist.seats import Seat

if TYPE_CHECKING:  # A plain rubber never loads the drive's modules.
    from scorepad.pad.drive.hall import Hall

T = TypeVar("T")
KNOWN_WRITE = "SELECT content, rubber_id FROM writes WHERE pad_id = :pad AND id = :write"
_ROWS_AT_ONCE = 900


class StoredPad:
    """Each row is read once, since the lock keeps it as it is, unless `remembers` is off."""

    def __init__(self, connection: Connection, pad: Pad, *, remembers: bool = True) -> None:
        self.connection, self.pad, self.remembers = connection, pad, remembers
        self._read: dict[object, Any] = {}

    def _once(self, key: object, read: Callable[[], T]) -> T:
        if key not in self._read or not self.remembers:
            self._read[key] = read()
        return cast(T, self._read[key])

    def rubber(self, rubber_id: int) -> Rubber:
        return self._once(rubber_id, lambda: select_rubber(self.connection, self.pad.id, rubber_id))

    def take_as_read(self, rubber: Rubber) -> None:
        self._read[rubber.id] = rubber

    def every_rubber(self) -> list[Rubber]:
        """With their journals, in the order begun."""
        chosen = select(rubbers).where(rubbers.c.pad_id == self.pad.id).order_by(rubbers.c.id)
        known, found = self.players(), []
        for batch in _batches(self.connection.execute(chosen).all()):
            found += with_changes(self.connection, self.pad, batch, known)
        self._read |= {rubber.id: rubber for rubber in found}
        return found

    def players(self) -> dict[int, Player]:
        return self._once(None, lambda: select_players(self.connection, self.pad.id))

    def past_results(self) -> dict[int, PastResult]:
        def read() -> dict[int, PastResult]:
            every = Selection(struck=True)
            found = select_past_results(self.connection, self.pad, self.players(), every)
            return {result.id: result for result in found}

        return self._once(past_results, read)

    def _write(self, write_id: str) -> rows.AnyRow | None:
        keys = {"pad": self.pad.id, "write": write_id}
        found = self._once(write_id, lambda: plain.ask(self.connection, KNOWN_WRITE, keys))
        return found[0] if found else None

    def content_of(self, write_id: str) -> str | None:
        return write.content if (write := self._write(write_id)) else None

    def rubber_id_of(self, write_id: str) -> int | None:
        return write.rubber_id if (write := self._write(write_id)) else None

    def last_id(self, table: Table) -> int:
        highest = select(func.max(table.c.id)).where(table.c.pad_id == self.pad.id)
        return self.connection.scalar(highest) or 0

    def last_rubber_id(self) -> int:
        return self.last_id(rubbers)

    def rubber_ids(self, *player_ids: int) -> Iterable[int]:
        theirs = (Selection(player_id=player_id, struck=True) for player_id in player_ids)
        return select_ids_newest_first(self.connection, self.pad, *theirs)

    def hall(self, drive_id: int) -> Hall:
        from scorepad.storage.stored_drive import select_hall

        return select_hall(self.connection, self.pad.id, drive_id)

    def drive_ids(self, *player_ids: int) -> list[int]:
        from scorepad.storage.stored_drive import select_drive_ids

        return select_drive_ids(self.connection, self.pad.id, player_ids)

    def save(self, draft: Draft) -> None:
        """Write all that the draft has changed, and empty it."""
        known = self.players() if draft.changed_players else {}
        for player_id, player in draft.changed_players.items():
            if player and player.id == player_id:
                self._save_player(player, is_new=player_id not in known)
        self._save_rubbers(draft.changed_rubbers.values())
        self._delete(changes.c.rubber_id, draft.removed_rubbers)
        self._delete(rubbers.c.id, draft.removed_rubbers)
        self._delete(past_results.c.id, draft.removed_results)
        if draft.changed_results:
            self._save_results(draft.changed_results.values())
        if draft.opened_halls or draft.removed_drives:
            from scorepad.storage.stored_drive import save_drives

            save_drives(self.connection, draft)
        for player_id, heir in draft.changed_players.items():
            if not heir or heir.id != player_id:
                self._remove_player(player_id, heir)
        changed = _changed(rows.from_pad(self.pad), rows.from_pad(draft.pad))
        plain.update(self.connection, pads.name, {"id": self.pad.id}, changed)
        logged = draft.writes.values()
        self._insert(writes, (rows.from_write(self.pad.id, *each, draft.now) for each in logged))
        self.pad, self._read = draft.pad, {}
        draft.changed_players, draft.changed_rubbers, draft.writes = {}, {}, {}
        draft.changed_results, draft.opened_halls = {}, {}
        draft.removed_rubbers = draft.removed_results = draft.removed_drives = frozenset()

    def _update(self, table: Table, changed: dict[str, Any], **keys: int) -> None:
        plain.update(self.connection, table.name, {"pad_id": self.pad.id, **keys}, changed)

    def _save_player(self, player: Player, *, is_new: bool) -> None:
        row = rows.from_player(player)
        if not is_new:
            self._update(players, row, id=player.id)
        else:
            self._insert(players, [{"pad_id": self.pad.id, "id": player.id} | row])

    def _save_results(self, results: Iterable[PastResult]) -> None:
        its_ids = select(past_results.c.id).where(past_results.c.pad_id == self.pad.id)
        known = set(self.connection.scalars(its_ids))
        new = []
        for result in results:
            row = rows.from_past_result(result)
            if result.id in known:
                self._update(past_results, row, id=result.id)
            else:
                new.append({"pad_id": self.pad.id, "id": result.id} | row)
        self._insert(past_results, new)

    def _insert(self, table: Table, new: Iterable[dict[str, Any]]) -> None:
        for batch in _batches(new):
            plain.insert(self.connection, table.name, batch)

    def _delete(self, column: Column[int], ids: Iterable[int]) -> None:
        for batch in _batches(ids):
            table = column.table
            self.connection.execute(
                delete(table).where(table.c.pad_id == self.pad.id, column.in_(batch))
            )

    def _remove_player(self, player_id: int, heir: Player | None) -> None:
        for seat in Seat if heir else ():
            theirs = (rubbers.c.pad_id == self.pad.id, rubbers.c[seat] == player_id)
            self.connection.execute(update(rubbers).where(*theirs), {seat.value: heir and heir.id})
        row = (players.c.pad_id == self.pad.id, players.c.id == player_id)
        self.connection.execute(delete(players).where(*row))

    def _save_rubbers(self, changed: Collection[Rubber]) -> None:
        pad_id, olds = self.pad.id, {each.id: self._read.get(each.id) for each in changed}
        for rubber in changed:
            if old := olds[rubber.id]:
                self._update_rubber(old, rubber)
        new = (each for each in changed if not olds[each.id])
        new_rows = ({"pad_id": pad_id, "id": each.id} | rows.from_rubber(each) for each in new)
        self._insert(rubbers, new_rows)
        known = {key: old.version if old else 0 for key, old in olds.items()}
        change_rows = (
            rows.from_change(pad_id, each.id, number, change)
            for each in changed
            for number, change in enumerate(each.changes[known[each.id] :], known[each.id] + 1)
        )
        self._insert(changes, change_rows)

    def _update_rubber(self, old: Rubber, rubber: Rubber) -> None:
        """Everything but its new changes."""
        changed = _changed(rows.plain_columns(old), rows.from_rubber(rubber))
        self._update(rubbers, changed, id=rubber.id)
        for number, (was, change) in enumerate(zip(old.changes, rubber.changes, strict=False), 1):
            if change is not was:
                moved = {"place": change.entry.place, "dealer": change.entry.dealer.value}
                self._update(changes, moved, rubber_id=rubber.id, number=number)
        if rubber.version < old.version:
            its_own = (changes.c.pad_id == self.pad.id, changes.c.rubber_id == rubber.id)
            self.connection.execute(
                delete(changes).where(*its_own, changes.c.number > rubber.version)
            )


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if value != old.get(name)}


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch


def select_ids_newest_first(connection: Connection, pad: Pad, *selections: Selection) -> list[int]:
    """The rubbers in all these selections, even empty ones."""
    conditions = (each for selection in selections for each in selection.conditions())
    chosen = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id, *conditions)
    return list(connection.scalars(chosen.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())))
