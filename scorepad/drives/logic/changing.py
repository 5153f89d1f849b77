"""The one way to change a drive. Nothing that affects others is stored until it is confirmed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from scorepad.drives.logic.calling import has_begun, step_in
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.effects import Effects, Shift, effects_of
from scorepad.drives.logic.records import Moved
from scorepad.drives.logic.state import DriveState
from scorepad.pad.logic.records import EVENING_ENDS_AFTER, local_time
from scorepad.pad.logic.writes import digest

IntendedCards = Collection[int] | None
"""What an action returns: the cards that its sender set out to change, if any."""
_UNTIL_NOON = timedelta(hours=12)


@dataclass
class Unconfirmed(Exception):
    """The sender must see these effects, and send the same again with `mark` as `saw-effects`."""

    effects: Effects
    played: int
    """How many hands are over."""
    after: DriveState
    names: Mapping[int, str]

    @property
    def told(self) -> list[Shift]:
        """The shifts to spell out: all but the turns to sit out in hands that are further off."""
        shifts = self.effects.shifts
        next_hand = max(self.played + 1, shifts[0].now.hand if shifts else 0)
        return [each for each in shifts if each.now.hand <= next_hand or each.loses_seat]

    @property
    def mark(self) -> str:
        places = [(card, x.hand, x.part.value, x.table, x.seat.value) for card, _, x in self.told]
        totals = [each.state for each in self.effects.incomplete]
        return digest(places, self.effects.gains, self.effects.cleared, totals)


def carry_out(
    draft: DriveDraft, drive_id: int, action: Callable[[DriveDraft, DriveState], IntendedCards]
) -> None:
    """Run an action on a drive, or raise `Unconfirmed`. The hall is told whom it has moved."""
    state = draft.drive_state(drive_id)
    before = state.copy()
    meant = action(draft, state) or ()
    if (effects := effects_of(before, state)).reach_beyond(meant):
        names = {key: player.name for key, player in draft.players().items()}
        asked = Unconfirmed(effects, step_in(before).hands_before, DriveState(state.drive), names)
        if draft.write.displayed.get("effects") != asked.mark:
            raise asked
        new = (Moved(now.hand, card, was.table) for card, was, now in asked.told)
        recent = (each for each in (*state.drive.moved, *new) if each.hand >= asked.played)
        state.drive = replace(state.drive, moved=tuple(dict.fromkeys(recent)))
    if not state.drive.backdated and has_begun(before) != has_begun(state):
        _date_by_play(draft, state)


def _date_by_play(draft: DriveDraft, state: DriveState) -> None:
    """A drive counts on the evening on which it begins. Its cards may be typed the next morning."""
    setup, moment = state.drive.setup, draft.tapped_at
    grace = EVENING_ENDS_AFTER if state.furthest() or state.drive.called > 1 else _UNTIL_NOON
    evening = draft.pad.evening_at(moment)
    if not has_begun(state):  # Its totals are cleared to be typed again, perhaps much later.
        state.drive = replace(state.drive, backdated=setup.evening < evening)
    elif setup.evening not in (evening, local_time(moment - grace, draft.pad.time_zone).date()):
        state.drive = replace(state.drive, setup=replace(setup, evening=evening))
