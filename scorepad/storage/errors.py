"""Why the database cannot be used. The web layer and the commands turn these into words."""

from enum import Enum, auto


class WhyUnavailable(Enum):
    FULL = auto()
    LOCKED = auto()
    DAMAGED = auto()
    UNWRITABLE = auto()
    UNREACHABLE = auto()
    NEWER_RELEASE = auto()


class Unavailable(Exception):
    """The database cannot be used just now."""

    def __init__(self, fault: WhyUnavailable) -> None:
        super().__init__(fault)
        self.fault = fault
