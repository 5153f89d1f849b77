"""One limit on all that a file holds. Each thing weighs by the memory that importing it takes."""

from scorepad.files.formats import limits
from scorepad.files.formats.problems import BadFile, WhyBadFile

DEAL = 1
"""Each tap or correction in a pad's JSON weighs as much."""
RUBBER = 4
RESULT = 2
SCORE = 1
"""One player's points in a past result."""
SITTING = 1
"""One hand at one table of a drive, played or only planned."""
CARD = 4


class Scales:
    """Adds up a file's weight while it is read, so that reading stops in time."""

    def __init__(self) -> None:
        self._total = 0

    def add(self, weight: int) -> None:
        self._total += weight
        if self._total > limits.WEIGHT:
            raise BadFile(WhyBadFile.TOO_MUCH)
