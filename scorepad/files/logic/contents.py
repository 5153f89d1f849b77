"""A pad apart from any database: what a file holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from scorepad.drives.logic.records import Drive, Sitting
from scorepad.drives.logic.state import DriveState, Sittings
from scorepad.files.logic.sheets import Overlap
from scorepad.pad.logic.records import AnyRecord, PastResult, Player, Rubber


@dataclass(frozen=True, slots=True)
class TableState:
    """Where play stood when the file was made."""

    rubber_id: int
    evening: date
    played_at: datetime
    finished: bool


@dataclass(frozen=True, slots=True)
class WholeDrive:
    drive: Drive
    sittings: tuple[Sitting, ...]
    players: tuple[Player, ...]
    """Those who hold its cards, in order. A card with no name is left out."""
    is_open: bool = False
    """The pad's links open on it."""

    @classmethod
    def of(cls, state: DriveState, players: Mapping[int, Player]) -> "WholeDrive":
        holders = (players[each.player_id] for each in state.drive.entrants if each.player_id)
        return cls(state.drive, tuple(state.every()), tuple(holders))

    @property
    def id(self) -> int:
        return self.drive.id

    @property
    def key(self) -> str:
        """What a form calls it."""
        return f"drive-{self.drive.token}"

    @property
    def evening(self) -> date:
        return self.drive.setup.evening

    @property
    def state(self) -> DriveState:
        return DriveState(self.drive, Sittings(self.sittings))


class Offline(NamedTuple):
    """The times of a phone's waiting file."""

    since: datetime
    """When its first rubber had its first deal."""
    heard: datetime
    """When the phone was last sent the table's state."""
    until: datetime
    """Its last tap."""


@dataclass(frozen=True, slots=True)
class Contents:
    """Its ids mean something only within it. Storing it gives everything new ones."""

    rubbers: Sequence[Rubber]
    players: Sequence[Player]
    past_results: Sequence[PastResult] = ()
    drives: Sequence[WholeDrive] = ()
    name: str = ""
    time_zone: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of a `Pad`."""
    table: TableState | None = None
    offline: Offline | None = None
    overlaps: Sequence[Overlap] = field(default=(), compare=False)
    remarks: Sequence[str] = field(default=(), compare=False)
    """Whole sentences about how the file was read."""
    left_out: Sequence[str] = field(default=(), compare=False)
    """Each sheet, column and row that was not read, with its text."""

    @property
    def records(self) -> list[AnyRecord]:
        """An empty rubber has a place only in a new pad."""
        return [*(rubber for rubber in self.rubbers if rubber.entries), *self.past_results]

    @property
    def counted(self) -> list[Rubber]:
        return [rubber for rubber in self.rubbers if counts(rubber)]


def counts(rubber: Rubber) -> bool:
    return bool(rubber.entries) and not rubber.struck
