"""A pad apart from any database: what a file holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from scorepad.drives.logic.records import Drive, Sitting
from scorepad.drives.logic.state import DriveState, SittingsInMemory
from scorepad.pad.logic.records import PastResult, Player, Rubber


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
        return DriveState(self.drive, SittingsInMemory.of(self.sittings))


@dataclass(frozen=True, slots=True)
class Contents:
    """Its ids mean something only within it. Storing it gives everything new ones."""

    rubbers: Sequence[Rubber]
    players: Sequence[Player]
    name: str = ""
    time_zone: str | None = None
    stake: Decimal | None = None
    table: TableState | None = None
    columns_left_out: Sequence[str] = ()
    """The headings in a spreadsheet that mean nothing to a pad."""
    deals_left_out: int = 0
    """How many of a phone's waiting deals fit no rubber that it showed."""
    past_results: Sequence[PastResult] = ()
    remarks: Sequence[str] = ()
    """Whole sentences about how the file was read, such as that a row of totals was skipped."""
    earlier_stakes: tuple[tuple[date, Decimal | None], ...] = ()
    season_month: int = 1
    least_rubbers: int = 0
    our_rules: str = ""
    drives: Sequence[WholeDrive] = ()

    @property
    def counted(self) -> list[Rubber]:
        return [rubber for rubber in self.rubbers if counts(rubber)]


def counts(rubber: Rubber) -> bool:
    return bool(rubber.entries) and not rubber.struck
