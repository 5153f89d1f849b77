"""A locked pad's rows: read as an action asks for them, and written when it has decided."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Table, bindparam, delete, func, insert, select, update

from scorepad.pad.draft import Draft
from scorepad.pad.records import Pad, PastResult, Player, Rubber
from scorepad.storage.db import rows
from scorepad.storage.db.tables import changes, pads, past_results, players, rubbers, writes
from scorepad.storage.reading import Selection, select_players, select_rubber
from scorepad.storage.results import select_past_results
from scorepad.whist.seats import Seat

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
_INSERT_CHANGE, _INSERT_WRITE = insert(changes), insert(writes)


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

    def save(self, draft: Draft) -> None:
        """Write all that the draft has changed, and empty it."""
        known = self.players() if draft.changed_players else {}
        for player_id, player in draft.changed_players.items():
            if player and player.id == player_id:
                self._save_player(player, is_new=player_id not in known)
        for rubber in draft.changed_rubbers.values():
            self._save_rubber(rubber)
        if draft.changed_results:
            self._save_results(draft.changed_results.values())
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
        draft.changed_results = {}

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
        for result in results:
            row = rows.from_past_result(result)
            if result.id in known:
                self._update(_UPDATE_RESULT, {}, row, row=result.id)
            else:
                keys = {"pad_id": self.pad.id, "id": result.id}
                self.connection.execute(insert(past_results), keys | row)

    def _remove_player(self, player_id: int, heir: Player | None) -> None:
        for seat in Seat if heir else ():
            theirs = (rubbers.c.pad_id == self.pad.id, rubbers.c[seat] == player_id)
            self.connection.execute(update(rubbers).where(*theirs), {seat.value: heir and heir.id})
        row = (players.c.pad_id == self.pad.id, players.c.id == player_id)
        self.connection.execute(delete(players).where(*row))

    def _save_rubber(self, rubber: Rubber) -> None:
        pad_id, old, row = self.pad.id, self._read.get(rubber.id), rows.from_rubber(rubber)
        if old:
            self._update(_UPDATE_RUBBER, rows.from_rubber(old), row, row=rubber.id)
        else:
            self.connection.execute(insert(rubbers), {"pad_id": pad_id, "id": rubber.id} | row)
        known, new = old.changes if old else (), []
        for number, change in enumerate(rubber.changes, 1):
            if number > len(known):
                new.append(rows.from_change(pad_id, rubber.id, number, change))
            elif change is not known[number - 1]:
                moved = {"place": change.entry.place, "dealer": change.entry.dealer.value}
                self._update(_UPDATE_CHANGE, {}, moved, rubber=rubber.id, row=number)
        if new:
            self.connection.execute(_INSERT_CHANGE, new)


def select_ids_newest_first(connection: Connection, pad: Pad, *selections: Selection) -> list[int]:
    """The rubbers in all these selections, even empty ones."""
    conditions = (each for selection in selections for each in selection.conditions())
    chosen = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id, *conditions)
    return list(connection.scalars(chosen.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())))
