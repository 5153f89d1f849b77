"""The 14 keys for tricks, which a rubber and a drive both have."""

from dataclasses import dataclass

from scorepad.whist.deal import TRICKS, WINNING_TRICKS
from scorepad.whist.seats import BySide


@dataclass(frozen=True, slots=True)
class Key:
    """A button for the tricks of the side that took most."""

    ns_tricks: int
    tricks: int


KEYS = BySide(
    [Key(tricks, tricks) for tricks in WINNING_TRICKS],
    [Key(TRICKS - tricks, tricks) for tricks in WINNING_TRICKS],
)
