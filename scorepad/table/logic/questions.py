"""The questions that a tap may need answered. Nothing is stored until it is sent again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from scorepad.pad.logic.records import Event, Line, Player, Rubber
from scorepad.whist.deal import Deal, Honours
from scorepad.whist.seats import BySeat


class Answer(StrEnum):
    ANOTHER = auto()
    """It is another deal than the one recorded, or another thing to take back."""
    SAME = auto()
    """What is recorded stands."""
    INSTEAD = auto()
    """It is the same deal, and this tap has it right."""
    LAST = auto()
    """The honours belong to the last deal."""
    NEXT = auto()
    """The honours belong to the deal whose tricks are yet to be tapped."""
    CHOSEN = auto()
    """There is a verdict for each deal."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What one of the sender's deals is, beside those recorded."""

    answer: Answer
    entry_id: str = ""
    """The deal that it is the same as. Another deal goes before this one, if one is named."""
    rubber_id: int = 0
    """Another deal goes last in this rubber, if one is named. Otherwise it goes by its time."""


@dataclass(frozen=True, slots=True)
class Reply:
    answer: Answer
    asked: str = ""
    """The question's `state`. The answer holds only while that is unchanged."""
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    """By the id of each deal's write."""


class Asking(Exception):
    """A tap may not mean what it meant when it was made."""

    write_id = ""
    """Which of the taps that were sent together must come again with the answer."""
    state = ""
    """Names all that the answer depends on."""


@dataclass
class Question(Asking):
    """A question about a deal or its honours."""

    rubber: Rubber
    tapped: Deal | Honours | None
    lines: tuple[Line, ...]
    """The recorded deals that the tap may be at odds with."""
    twin: Line | None
    """The one of them that the tap is most likely about."""


class WhichDeal(Question):
    """Do the honours belong to the last deal, which is old, or to the one just played?"""


class WhichHonours(Question):
    """The deal has other honours than the sender saw. Which are right?"""


@dataclass
class AnotherUndo(Asking):
    """Another phone has just tapped Undo, or Redo. Should this tap go one step further?"""

    rubber: Rubber
    theirs: Event
    next_event: Event


@dataclass
class AnotherRubber(Asking):
    """Another phone has scored a rubber at the same time, with other seats. Is it the same one?"""

    rubber: Rubber
    seats: BySeat[Player]
