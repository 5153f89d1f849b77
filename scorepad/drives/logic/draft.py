"""A draft of a pad that can also change its drives."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from scorepad.drives.logic.state import DriveState
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.records import Player


class DriveDraft(Draft, ABC):
    """A refused action leaves its changes to drives behind, so that draft must not be saved."""

    removed_drives: frozenset[int] = frozenset()

    @cached_property
    def opened_drives(self) -> dict[int, DriveState]:
        """Each drive that an action has asked for. It keeps its own changes."""
        return {}

    @abstractmethod
    def stored_drive_state(self, drive_id: int) -> DriveState:
        """That drive as it is stored, or `Refused`."""

    @abstractmethod
    def stored_drive_ids(self, player_ids: Collection[int]) -> Iterable[int]:
        """The stored drives in which all these players have cards."""

    def drive_state(self, drive_id: int) -> DriveState:
        if drive_id not in self.opened_drives:
            self.opened_drives[drive_id] = self.stored_drive_state(drive_id)
        return self.opened_drives[drive_id]

    def drives_with(self, *together: Player) -> Iterator[DriveState]:
        """The drives in which all these players have cards, in the order begun."""
        wanted = {player.id for player in together}
        stored = self.stored_drive_ids(wanted) if self.pad.last_drive_id else ()
        drive_states = map(
            self.drive_state, sorted({*stored, *self.opened_drives} - self.removed_drives)
        )
        return (state for state in drive_states if wanted <= state.drive.player_ids)

    def drive_states(self) -> list[DriveState]:
        return list(self.drives_with())

    def add_drive(self, state: DriveState) -> DriveState:
        """Give a new drive the next id."""
        self.update_pad(last_drive_id=self.pad.next_id(self.pad.last_drive_id))
        state.drive = replace(state.drive, id=self.pad.last_drive_id)
        self.opened_drives[state.drive.id] = state
        return state

    def remove_drives(self, ids: Collection[int]) -> None:
        """Remove them for good, which only taking back an import does."""
        self.removed_drives |= {*ids}
        if self.pad.open_drive_id in ids:
            self.update_pad(open_drive_id=0)
