"""A locked pad's rows: read as an action asks for them, and written when it has decided."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, Update, bindparam, delete, insert, select, update

from scorepad.pad.db import rows
from scorepad.pad.db.tables import changes, pads, past_results, players, rubbers, writes
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.records import Pad, PastResult, Player, Rubber
from scorepad.pad.queries.pads import select_players, select_rubber, with_changes
from scorepad.pad.queries.results import select_past_results
from scorepad.pad.queries.rubbers import Selection, has_player
from scorepad.whist.seats import Seat

T = TypeVar("T")

_WRITE = select(writes).filter_by(pad_id=bindparam("pad"), id=bindparam("write"))
_ROWS_AT_ONCE = 900


class StoredPad:
    """Each row is read once, since the lock keeps it as it is."""

    def __init__(self, connection: Connection, pad: Pad) -> None:
        self.connection, self.pad = connection, pad
        self._rubbers: dict[int, Rubber] = {}
        self._writes: dict[str, rows.AnyRow | None] = {}

    # Reading

    def rubber(self, rubber_id: int) -> Rubber:
        if rubber_id not in self._rubbers:
            self._rubbers[rubber_id] = select_rubber(self.connection, self.pad.id, rubber_id)
        return self._rubbers[rubber_id]

    def every_rubber(self) -> list[Rubber]:
        """With their journals, in the order begun."""
        every, found = select(rubbers).filter_by(pad_id=self.pad.id).order_by(rubbers.c.id), []
        for batch in _batches(self.connection.execute(every).all()):
            found += with_changes(self.connection, self.pad, batch, self.players())
        self._rubbers |= {rubber.id: rubber for rubber in found}
        return found

    def players(self) -> dict[int, Player]:
        return self._players

    @cached_property
    def _players(self) -> dict[int, Player]:
        return select_players(self.connection, self.pad.id)

    def past_results(self) -> dict[int, PastResult]:
        return self._past_results

    @cached_property
    def _past_results(self) -> dict[int, PastResult]:
        found = select_past_results(
            self.connection, self.pad, self.players(), Selection(struck=True)
        )
        return {result.id: result for result in found}

    def _write(self, write_id: str) -> rows.AnyRow | None:
        if write_id not in self._writes:
            keys = {"pad": self.pad.id, "write": write_id}
            self._writes[write_id] = self.connection.execute(_WRITE, keys).first()
        return self._writes[write_id]

    def fingerprint_of(self, write_id: str) -> str | None:
        return write.content if (write := self._write(write_id)) else None

    def rubber_id_of(self, write_id: str) -> int | None:
        return write.rubber_id if (write := self._write(write_id)) else None

    def last_rubber_ids(self, most: int) -> list[int]:
        ids = select(rubbers.c.id).filter_by(pad_id=self.pad.id)
        return sorted(self.connection.scalars(ids.order_by(rubbers.c.id.desc()).limit(most)))

    def rubber_ids(self, *player_ids: int) -> Iterable[int]:
        seated = (has_player(rubbers, player_id) for player_id in player_ids)
        theirs = select(rubbers.c.id).filter_by(pad_id=self.pad.id).where(*seated)
        newest_first = theirs.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())
        return self.connection.scalars(newest_first).all()

    # Writing

    def save(self, draft: Draft) -> None:
        """Write all that the draft has changed."""
        known = self.players() if draft.changed_players else {}
        for player_id, player in draft.changed_players.items():
            if player and player.id == player_id and player_id in known:
                self.update(players, rows.from_player(player), id=player_id)
            elif player and player.id == player_id:
                self.insert(players, [{"id": player_id} | rows.from_player(player)])
        self._save_rubbers(draft.changed_rubbers.values())
        self.delete(changes, "rubber_id", draft.removed_rubbers)
        self.delete(rubbers, "id", draft.removed_rubbers)
        self.delete(past_results, "id", draft.removed_results)
        self._save_results(draft.changed_results.values())
        for player_id, heir in draft.changed_players.items():
            if not heir or heir.id != player_id:
                self._remove_player(player_id, heir)
        self._update(
            pads, _changed(rows.from_pad(self.pad), rows.from_pad(draft.pad)), id=self.pad.id
        )
        logged = draft.writes.values()
        self.insert(writes, (rows.from_write(self.pad.id, *each, draft.now) for each in logged))

    def insert(self, table: Table, new: Iterable[dict[str, Any]]) -> None:
        """Add rows to this pad's part of a table."""
        for batch in _batches(new):
            self.connection.execute(
                _insert(table), [{"pad_id": self.pad.id} | row for row in batch]
            )

    def update(self, table: Table, changed: dict[str, Any], **keys: int) -> None:
        """Change this pad's rows that have these keys."""
        self._update(table, changed, pad_id=self.pad.id, **keys)

    def _update(self, table: Table, changed: dict[str, Any], **keys: int) -> None:
        if changed:
            wanted = {f"where_{name}": key for name, key in keys.items()}
            self.connection.execute(_update_by(table, *keys), changed | wanted)

    def delete(self, table: Table, column: str, values: Iterable[int], **keys: int) -> None:
        """Remove this pad's rows that have one of these values in that column."""
        for batch in _batches(values):
            theirs = delete(table).filter_by(pad_id=self.pad.id, **keys)
            self.connection.execute(theirs.where(table.c[column].in_(batch)))

    def _save_results(self, results: Collection[PastResult]) -> None:
        new = []
        for result in results:
            row = rows.from_past_result(result)
            if result.id in self.past_results():
                self.update(past_results, row, id=result.id)
            else:
                new.append({"id": result.id} | row)
        self.insert(past_results, new)

    def _remove_player(self, player_id: int, heir: Player | None) -> None:
        if heir:
            for seat in Seat:
                self.update(rubbers, {seat.value: heir.id}, **{seat.value: player_id})
        self.delete(players, "id", [player_id])

    def _save_rubbers(self, changed: Collection[Rubber]) -> None:
        """A rubber that has not been read is a new one."""
        known = {key: old.version for key, old in self._rubbers.items()}
        for rubber in changed:
            if rubber.id in known:
                self._update_rubber(self._rubbers[rubber.id], rubber)
        new = (each for each in changed if each.id not in known)
        self.insert(rubbers, ({"id": each.id} | rows.from_rubber(each) for each in new))
        new_changes = (
            rows.from_change(each.id, number, change)
            for each in changed
            for number, change in enumerate(each.changes, 1)
            if number > known.get(each.id, 0)
        )
        self.insert(changes, new_changes)

    def _update_rubber(self, old: Rubber, rubber: Rubber) -> None:
        """Everything but its new changes."""
        changed = _changed(rows.plain_columns(old), rows.from_rubber(rubber))
        self.update(rubbers, changed, id=rubber.id)
        for number, (was, change) in enumerate(zip(old.changes, rubber.changes, strict=False), 1):
            if change != was:
                moved = {"place": change.entry.place, "dealer": change.entry.dealer.value}
                self.update(changes, moved, rubber_id=rubber.id, number=number)
        taken_back = range(rubber.version + 1, old.version + 1)
        self.delete(changes, "number", taken_back, rubber_id=rubber.id)


# Building a statement costs more than running it, and every tap runs these.
_insert = cache(insert)


@cache
def _update_by(table: Table, *columns: str) -> Update:
    return update(table).filter_by(**{name: bindparam(f"where_{name}") for name in columns})


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if value != old.get(name)}


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch
