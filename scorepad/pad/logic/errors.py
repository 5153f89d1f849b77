"""Why a pad refuses an action. The web layer and the commands turn these into words."""

from collections.abc import Mapping
from enum import Enum, auto


class WhyRefused(Enum):
    NO_SUCH_PAD = auto()
    NO_SUCH_RUBBER = auto()
    NO_SUCH_DEAL = auto()
    NO_SUCH_PLAYER = auto()
    NAME_EMPTY = auto()
    NAME_TOO_LONG = auto()
    NAME_TAKEN = auto()
    SEATED_TWICE = auto()
    PLAYER_HAS_PLAYED = auto()
    PLAYERS_SAT_TOGETHER = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_MANY_AT_TABLE = auto()
    TOO_MANY_DEALS = auto()
    TOO_MANY_CHANGES = auto()
    TOO_MANY_PADS = auto()
    WRONG_CODE = auto()
    RULES_ARE_FIXED = auto()
    RUBBER_ALREADY_STARTED = auto()
    CHANGED_MEANWHILE = auto()
    ALREADY_TAKEN_BACK = auto()
    RUBBER_IS_STRUCK = auto()
    TOO_FEW_AT_TABLE = auto()
    NO_SUCH_RESULT = auto()
    NAMED_TWICE = auto()
    TOO_FEW_TOTALS = auto()
    TOO_MANY_TOTALS = auto()
    PLAYER_IS_SEATED = auto()
    NO_SUCH_DRIVE = auto()
    NO_SUCH_TABLE = auto()
    NO_SUCH_HAND = auto()
    HAND_NOT_IN_DRIVE = auto()
    FEWER_HANDS_THAN_PLAYED = auto()
    NOT_AT_THIS_TABLE = auto()
    NO_SUCH_CARD = auto()
    TOO_FEW_FOR_A_DRIVE = auto()
    TOO_MANY_FOR_A_DRIVE = auto()
    TOO_FEW_FOR_A_HAND = auto()
    ODD_FOR_PAIRS = auto()
    ALREADY_IN_DRIVE = auto()
    PLAYER_IN_DRIVE = auto()
    PLAYERS_IN_ONE_DRIVE = auto()
    DRIVE_IS_ON_CARDS = auto()
    HAND_ALREADY_IN = auto()
    MAY_BE_THE_SAME_HAND = auto()
    HAND_IS_AHEAD = auto()
    SEATS_HAVE_CHANGED = auto()
    TOO_LATE_TO_UNDO = auto()
    DRIVE_IS_STRUCK = auto()
    PARTNERED_TWICE = auto()
    HAND_HAS_RESULTS = auto()
    MOVEMENT_IS_FIXED = auto()
    CANNOT_SWAP = auto()
    TOO_MANY_STAY = auto()
    TABLE_NOT_SEATED = auto()


class Refused(Exception):
    """An operation stored nothing, for a reason that a player can act on."""

    def __init__(self, why: WhyRefused, **details: str | int) -> None:
        super().__init__(why, details)
        self.why = why
        self.details = details


class Stale(Refused):
    """Something that the write depends on has changed since its sender's page was drawn."""

    def __init__(self, stored: Mapping[str, object]) -> None:
        super().__init__(WhyRefused.CHANGED_MEANWHILE)
        self.stored = stored
        """The values that have changed, as they are now."""
