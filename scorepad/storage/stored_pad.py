"""A locked pad's rows: read as an action asks for them, and written when it has decided.

It is all plain SQL, so that a tap needs no SQLAlchemy.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar, cast

from scorepad.pad.draft import Draft
from scorepad.pad.records import Pad, PastResult, Player, Rubber
from scorepad.storage.at_table import RUBBER_COLUMNS, select_players, select_rubber, with_changes
from scorepad.storage.db import plain, rows
from scorepad.whist.seats import Seat

if TYPE_CHECKING:  # A plain rubber never loads the drive's modules.
    from scorepad.pad.drive.hall import Hall

T = TypeVar("T")
KNOWN_WRITE = "SELECT content, rubber_id FROM writes WHERE pad_id = :pad AND id = :write"
_EVERY_RUBBER = f"SELECT {RUBBER_COLUMNS} FROM rubbers WHERE pad_id = :pad ORDER BY id"
_EVERY_RESULT = """
    SELECT pad_id, id, evening, scores, is_rubber, rules, note, struck, source
    FROM past_results WHERE pad_id = :pad ORDER BY evening, id
"""
_DELETE_LATER_CHANGES = """
    DELETE FROM changes WHERE pad_id = :pad AND rubber_id = :rubber AND number > :version
"""
_ROWS_AT_ONCE = 900


class StoredPad:
    """Each row is read once, since the lock keeps it as it is, unless `remembers` is off."""

    def __init__(
        self, connection: plain.AnyConnection, pad: Pad, *, remembers: bool = True
    ) -> None:
        self.connection, self.pad, self.remembers = connection, pad, remembers
        self._read: dict[object, Any] = {}

    def _once(self, key: object, read: Callable[[], T]) -> T:
        if key not in self._read or not self.remembers:
            self._read[key] = read()
        return cast(T, self._read[key])

    def _ask(self, sql: str, **values: object) -> list[rows.AnyRow]:
        return plain.ask(self.connection, sql, {"pad": self.pad.id, **values})

    def rubber(self, rubber_id: int) -> Rubber:
        return self._once(rubber_id, lambda: select_rubber(self.connection, self.pad.id, rubber_id))

    def take_as_read(self, rubber: Rubber) -> None:
        self._read[rubber.id] = rubber

    def every_rubber(self) -> list[Rubber]:
        """With their journals, in the order begun."""
        known, found = self.players(), []
        for batch in _batches(self._ask(_EVERY_RUBBER)):
            found += with_changes(self.connection, self.pad, batch, known)
        self._read |= {rubber.id: rubber for rubber in found}
        return found

    def players(self) -> dict[int, Player]:
        return self._once(None, lambda: select_players(self.connection, self.pad.id))

    def past_results(self) -> dict[int, PastResult]:
        def read() -> dict[int, PastResult]:
            known = self.players()
            return {row.id: rows.to_past_result(row, known) for row in self._ask(_EVERY_RESULT)}

        return self._once(PastResult, read)

    def _write(self, write_id: str) -> rows.AnyRow | None:
        found = self._once(write_id, lambda: self._ask(KNOWN_WRITE, write=write_id))
        return found[0] if found else None

    def content_of(self, write_id: str) -> str | None:
        return write.content if (write := self._write(write_id)) else None

    def rubber_id_of(self, write_id: str) -> int | None:
        return write.rubber_id if (write := self._write(write_id)) else None

    def last_id(self, table: str) -> int:
        [(highest,)] = self._ask(f"SELECT max(id) AS highest FROM {table} WHERE pad_id = :pad")
        return highest or 0

    def last_rubber_ids(self, most: int) -> list[int]:
        last = "SELECT id FROM rubbers WHERE pad_id = :pad ORDER BY id DESC LIMIT :most"
        return sorted(row.id for row in self._ask(last, most=most))

    def rubber_ids(self, *player_ids: int) -> Iterable[int]:
        seated = "".join(f" AND {each:d} IN (north, east, south, west)" for each in player_ids)
        theirs = (
            f"SELECT id FROM rubbers WHERE pad_id = :pad{seated} ORDER BY evening DESC, id DESC"
        )
        return [row.id for row in self._ask(theirs)]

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
        self._delete("changes", "rubber_id", draft.removed_rubbers)
        self._delete("rubbers", "id", draft.removed_rubbers)
        self._delete("past_results", "id", draft.removed_results)
        if draft.changed_results:
            self._save_results(draft.changed_results.values())
        if draft.opened_halls or draft.removed_drives:
            from scorepad.storage.stored_drive import save_drives

            save_drives(self.connection, draft)
        for player_id, heir in draft.changed_players.items():
            if not heir or heir.id != player_id:
                self._remove_player(player_id, heir)
        changed = _changed(rows.from_pad(self.pad), rows.from_pad(draft.pad))
        plain.update(self.connection, "pads", {"id": self.pad.id}, changed)
        logged = draft.writes.values()
        self._insert("writes", (rows.from_write(self.pad.id, *each, draft.now) for each in logged))
        self.pad, self._read = draft.pad, {}
        draft.changed_players, draft.changed_rubbers, draft.writes = {}, {}, {}
        draft.changed_results, draft.opened_halls = {}, {}
        draft.removed_rubbers = draft.removed_results = draft.removed_drives = frozenset()

    def _update(self, table: str, changed: dict[str, Any], **keys: int) -> None:
        plain.update(self.connection, table, {"pad_id": self.pad.id, **keys}, changed)

    def _save_player(self, player: Player, *, is_new: bool) -> None:
        row = rows.from_player(player)
        if not is_new:
            self._update("players", row, id=player.id)
        else:
            self._insert("players", [{"pad_id": self.pad.id, "id": player.id} | row])

    def _save_results(self, results: Iterable[PastResult]) -> None:
        known = {row.id for row in self._ask("SELECT id FROM past_results WHERE pad_id = :pad")}
        new = []
        for result in results:
            row = rows.from_past_result(result)
            if result.id in known:
                self._update("past_results", row, id=result.id)
            else:
                new.append({"pad_id": self.pad.id, "id": result.id} | row)
        self._insert("past_results", new)

    def _insert(self, table: str, new: Iterable[dict[str, Any]]) -> None:
        for batch in _batches(new):
            plain.insert(self.connection, table, batch)

    def _delete(self, table: str, column: str, ids: Iterable[int]) -> None:
        for among, values in map(plain.listed, _batches(ids)):
            theirs = f"DELETE FROM {table} WHERE pad_id = :pad AND {column} IN {among}"
            plain.write(self.connection, theirs, [values | {"pad": self.pad.id}])

    def _remove_player(self, player_id: int, heir: Player | None) -> None:
        keys = {"pad": self.pad.id, "player": player_id, "heir": heir and heir.id}
        for seat in Seat if heir else ():
            handed_on = (
                f"UPDATE rubbers SET {seat} = :heir WHERE pad_id = :pad AND {seat} = :player"
            )
            plain.write(self.connection, handed_on, [keys])
        self._delete("players", "id", [player_id])

    def _save_rubbers(self, changed: Collection[Rubber]) -> None:
        pad_id, olds = self.pad.id, {each.id: self._read.get(each.id) for each in changed}
        for rubber in changed:
            if old := olds[rubber.id]:
                self._update_rubber(old, rubber)
        new = (each for each in changed if not olds[each.id])
        new_rows = ({"pad_id": pad_id, "id": each.id} | rows.from_rubber(each) for each in new)
        self._insert("rubbers", new_rows)
        known = {key: old.version if old else 0 for key, old in olds.items()}
        change_rows = (
            rows.from_change(pad_id, each.id, number, change)
            for each in changed
            for number, change in enumerate(each.changes[known[each.id] :], known[each.id] + 1)
        )
        self._insert("changes", change_rows)

    def _update_rubber(self, old: Rubber, rubber: Rubber) -> None:
        """Everything but its new changes."""
        changed = _changed(rows.plain_columns(old), rows.from_rubber(rubber))
        self._update("rubbers", changed, id=rubber.id)
        for number, (was, change) in enumerate(zip(old.changes, rubber.changes, strict=False), 1):
            if change is not was:
                moved = {"place": change.entry.place, "dealer": change.entry.dealer.value}
                self._update("changes", moved, rubber_id=rubber.id, number=number)
        if rubber.version < old.version:
            keys = {"pad": self.pad.id, "rubber": rubber.id, "version": rubber.version}
            plain.write(self.connection, _DELETE_LATER_CHANGES, [keys])


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if value != old.get(name)}


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch
