"""What the big screen calls. A drive goes by steps: each hand, the break, and last the end."""

from dataclasses import replace
from typing import NamedTuple

from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import Count, Drive
from scorepad.drives.logic.state import DriveState
from scorepad.pad.logic.writes import has_seen


class Step(NamedTuple):
    number: int
    hand: int
    """The hand in play, or in a pause the last that was played."""
    pause: Count | None = None

    @property
    def hands_before(self) -> int:
        """How many hands are over when this step is called."""
        return self.hand if self.pause else self.hand - 1


def steps_of(drive: Drive) -> list[Step]:
    called: list[tuple[int, Count | None]] = [(h, None) for h in range(1, drive.last_hand + 1)]
    if drive.has_break:
        called.insert(drive.setup.break_after, (drive.setup.break_after, Count.BREAK))
    called.append((drive.last_hand, Count.END))
    return [Step(number, *step) for number, step in enumerate(called, 1)]


def step_reached(state: DriveState) -> Step:
    """The step that the tables' own results have reached. The screen moves on to it by itself."""
    steps = steps_of(state.drive)
    begun = min(state.furthest(), state.drive.last_hand)
    if not begun:
        return steps[0]
    step = next(step for step in steps if step.hand == begun)
    return steps[step.number] if all(each.outcome for each in state.in_hand(begun)) else step


def step_in(state: DriveState) -> Step:
    """The step that the drive is at: the one called, or a later one that the results reach."""
    steps = steps_of(state.drive)
    return max(step_reached(state), steps[min(state.drive.called, len(steps)) - 1])


def hand_in_play(state: DriveState) -> int:
    return step_in(state).hand


def has_begun(state: DriveState) -> bool:
    """Has a second step been called, or any result or total been entered?"""
    return state.drive.called > 1 or state.furthest() > 0 or any(map(state.drive.is_typed, Count))


def call(draft: DriveDraft, state: DriveState, number: int) -> None:
    """Call the next step or the one before. A page that shows an old step calls nothing."""
    now = step_in(state).number
    is_fresh = has_seen(draft.write, "step", now)
    if is_fresh and abs(number - now) == 1 and 0 < number <= len(steps_of(state.drive)):
        state.drive = replace(state.drive, called=number)


def with_same_call(before: Drive, after: Drive) -> Drive:
    """Keep the hand that is called, when the steps themselves have changed."""
    steps, new = steps_of(before), steps_of(after)
    old = steps[min(before.called, len(steps)) - 1]
    same = (step for step in new if step[1:] == old[1:] or step.hand > old.hand)
    return replace(after, called=next(same, new[-1]).number)
