"""A pad that is kept in memory, so that taps can be played with no database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import OnTable, PastResult, Player, Rubber
from scorepad.table.logic.tap_kinds import Tap
from scorepad.table.logic.taps import Refusals, receive


class Memory:
    """The `Stored` of its own drafts, which it saves as the database does."""

    def __init__(self, table: OnTable, now: datetime, waiting: Iterable[Player] = ()) -> None:
        self.pad, self.now = table.pad, now
        self._rubbers = {table.rubber.id: table.rubber}
        self._players = {player.id: player for player in (*table.rubber.seats, *waiting)}
        self._results: dict[int, PastResult] = {}
        self._contents: dict[str, str] = {}
        self._rubber_ids: dict[str, int | None] = {}

    def rubber(self, rubber_id: int) -> Rubber:
        if rubber_id not in self._rubbers:
            raise Refused(WhyRefused.NO_SUCH_RUBBER)
        return self._rubbers[rubber_id]

    def players(self) -> dict[int, Player]:
        return self._players

    def past_results(self) -> dict[int, PastResult]:
        return self._results

    def fingerprint_of(self, write_id: str) -> str | None:
        return self._contents.get(write_id)

    def rubber_id_of(self, write_id: str) -> int | None:
        return self._rubber_ids.get(write_id)

    def last_rubber_ids(self, most: int) -> list[int]:
        return sorted(self._rubbers)[-most:]

    def rubber_ids(self, *player_ids: int) -> list[int]:
        theirs = (r for r in self._rubbers.values() if set(player_ids) <= set(r.seat_ids))
        return [r.id for r in sorted(theirs, key=lambda r: (r.evening, r.id), reverse=True)]

    def table(self) -> OnTable:
        return OnTable(self.pad, self.rubber(self.pad.current_rubber_id))

    def rubbers(self) -> list[Rubber]:
        return list(self._rubbers.values())

    @contextmanager
    def editing(self) -> Iterator[Draft]:
        """Save the block's draft. An exception stores nothing."""
        draft = Draft(self, self.pad, self.now)
        yield draft
        self.save(draft)

    def save(self, draft: Draft) -> None:
        changed = {*draft.changed_rubbers, *(self._rubbers if draft.changed_players else ())}
        self._rubbers |= {rubber_id: draft.rubber(rubber_id) for rubber_id in sorted(changed)}
        self._players = draft.players()
        self._results = draft.past_results()
        self._contents |= {key: fingerprint for key, (_write, fingerprint) in draft.writes.items()}
        self._rubber_ids |= {key: write.rubber_id for key, (write, _) in draft.writes.items()}
        self.pad = replace(draft.pad, revision=draft.pad.revision + bool(draft.writes))

    def send(self, taps: Sequence[Tap]) -> Refusals:
        with self.editing() as draft:
            return receive(draft, taps)
