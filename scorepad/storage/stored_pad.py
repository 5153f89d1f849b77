"""A locked pad's rows: read as an action asks for them, and written when it has decided."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sqlalchemy import (
    Column,
    Connection,
    Insert,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from scorepad.pad.draft import Draft
from scorepad.pad.records import Pad, PastResult, Player, Rubber
from scorepad.storage.db import rows
from scorepad.storage.db.tables import changes, pads, past_results, players, rubbers, writes
from scorepad.storage.reading import Selection, select_players, select_rubber, with_changes
from scorepad.storage.results import select_past_results
from scorepad.whist.seats import Seat

if TYPE_CHECKING:  # A plain rubber never loads the drive's modules.
    from scorepad.pad.drive.hall import Hall

T = TypeVar("T")
# Built once: making a statement costs more than running it.
KNOWN_WRITE = select(writes.c.content).where(
    writes.c.pad_id == bindparam("pad"), writes.c.id == bindparam("write")
)
_UPDATE_PAD = update(pads).where(pads.c.id == bindparam("pad"))
_UPDATE_RUBBER, _UPDATE_PLAYER, _UPDATE_RESULT = (
    update(table).where(table.c.pad_id == bindparam("pad"), table.c.id == bindparam("row"))
    for table in (rubbers, players, past_results)
)
_UPDATE_CHANGE = update(changes).where(
    changes.c.pad_id == bindparam("pad"),
    changes.c.rubber_id == bindparam("rubber"),
    changes.c.number == bindparam("row"),
)
_INSERT_RUBBER, _INSERT_CHANGE, _INSERT_WRITE = insert(rubbers), insert(changes), insert(writes)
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

    def content_of(self, write_id: str) -> str | None:
        keys = {"pad": self.pad.id, "write": write_id}
        content: str | None = self._once(
            write_id, lambda: self.connection.scalar(KNOWN_WRITE, keys)
        )
        return content

    def rubber_id_of(self, write_id: str) -> int | None:
        keys = {"pad": self.pad.id, "write": write_id}
        found = self.connection.execute(KNOWN_WRITE.with_only_columns(writes.c.rubber_id), keys)
        return cast(int | None, found.scalar())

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
        self._update(_UPDATE_PAD, rows.from_pad(self.pad), rows.from_pad(draft.pad))
        if logged := [
            rows.from_write(self.pad.id, *each, draft.now) for each in draft.writes.values()
        ]:
            self.connection.execute(_INSERT_WRITE, logged)
        self.pad, self._read = draft.pad, {}
        draft.changed_players, draft.changed_rubbers, draft.writes = {}, {}, {}
        draft.changed_results, draft.opened_halls = {}, {}
        draft.removed_rubbers = draft.removed_results = draft.removed_drives = frozenset()

    def _update(
        self, statement: Any, old: dict[str, Any], new: dict[str, Any], **keys: int
    ) -> None:
        if changed := {name: value for name, value in new.items() if value != old.get(name)}:
            self.connection.execute(statement, {"pad": self.pad.id, **keys, **changed})

    def _save_player(self, player: Player, *, is_new: bool) -> None:
        row = rows.from_player(player)
        if not is_new:
            self._update(_UPDATE_PLAYER, {}, row, row=player.id)
        else:
            self.connection.execute(insert(players), {"pad_id": self.pad.id, "id": player.id} | row)

    def _save_results(self, results: Iterable[PastResult]) -> None:
        its_ids = select(past_results.c.id).where(past_results.c.pad_id == self.pad.id)
        known = set(self.connection.scalars(its_ids))
        new = []
        for result in results:
            row = rows.from_past_result(result)
            if result.id in known:
                self._update(_UPDATE_RESULT, {}, row, row=result.id)
            else:
                new.append({"pad_id": self.pad.id, "id": result.id} | row)
        self._insert(insert(past_results), new)

    def _insert(self, statement: Insert, new: Iterable[dict[str, Any]]) -> None:
        for batch in _batches(new):
            self.connection.execute(statement, batch)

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
        self._insert(_INSERT_RUBBER, new_rows)
        known = {key: old.version if old else 0 for key, old in olds.items()}
        change_rows = (
            rows.from_change(pad_id, each.id, number, change)
            for each in changed
            for number, change in enumerate(each.changes[known[each.id] :], known[each.id] + 1)
        )
        self._insert(_INSERT_CHANGE, change_rows)

    def _update_rubber(self, old: Rubber, rubber: Rubber) -> None:
        """Everything but its new changes."""
        self._update(_UPDATE_RUBBER, rows.from_rubber(old), rows.from_rubber(rubber), row=rubber.id)
        for number, (was, change) in enumerate(zip(old.changes, rubber.changes, strict=False), 1):
            if change is not was:
                moved = {"place": change.entry.place, "dealer": change.entry.dealer.value}
                self._update(_UPDATE_CHANGE, {}, moved, rubber=rubber.id, row=number)
        if rubber.version < old.version:
            its_own = (changes.c.pad_id == self.pad.id, changes.c.rubber_id == rubber.id)
            self.connection.execute(
                delete(changes).where(*its_own, changes.c.number > rubber.version)
            )


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch


def select_ids_newest_first(connection: Connection, pad: Pad, *selections: Selection) -> list[int]:
    """The rubbers in all these selections, even empty ones."""
    conditions = (each for selection in selections for each in selection.conditions())
    chosen = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id, *conditions)
    return list(connection.scalars(chosen.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())))
