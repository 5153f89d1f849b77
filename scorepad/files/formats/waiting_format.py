"""The shape of the file in which `static/table/queue.js` saves a phone's waiting taps."""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from scorepad.files.formats import limits
from scorepad.files.formats.json_format import DealJson, Tricks
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.write_fields import EPOCH, FIRST_TAP, MILLISECOND
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours
from scorepad.whist.rules import Contract
from scorepad.whist.seats import Seat

_FIRST_DAY, _LAST_DAY = date(limits.YEARS[0], 1, 1), date(limits.YEARS[-1], 12, 1)
_FIRST_TIME, _FIRST_TAP, _LAST_TIME = (
    (day - EPOCH.date()) // MILLISECOND for day in (_FIRST_DAY, FIRST_TAP, _LAST_DAY)
)
Day = Annotated[int, Meta(ge=_FIRST_DAY.toordinal(), le=_LAST_DAY.toordinal())]
Milliseconds = Annotated[float, Meta(ge=_FIRST_TIME, le=_LAST_TIME)]


class WaitingJson(Struct):
    format: str
    format_version: int
    pad: str
    taps: list[dict[str, Any]]
    """Each has the fields of the form that it stands for."""
    shown: Raw = Raw(b"null")
    state: Raw = Raw(b"null")
    """Format 1 has this in place of `shown`."""


class TapJson(Struct):
    """What every tap has."""

    write: Annotated[str, Meta(min_length=1)]
    at: Annotated[float, Meta(ge=_FIRST_TAP, le=_LAST_TIME)]
    """A time in seconds is refused, since it would be read as a day in 1970."""


class Taps(Struct):
    taps: list[TapJson]


class OddJson(Struct):
    facts: DealJson


class LineJson(Struct):
    id: str
    dealer: Seat
    trump: Suit | None = None
    at: Milliseconds | None = None
    tricks: Tricks | None = None
    honours: Honours | None = None
    contract: Contract | None = None
    misdeal: str | None = None
    odd: OddJson | None = None
    """A deal that the script cannot score."""


Lines = Annotated[list[LineJson], Meta(max_length=pad_limits.DEALS_PER_RUBBER)]


class ShownRubberJson(Struct):
    day: Day
    names: tuple[str, str, str, str]
    dealer: Seat
    """Who holds the cards after its last deal."""
    lines: Lines


class ShownJson(Struct):
    """The rubber that the phone was last sent, and those begun after it, with the taps in them."""

    rules: str
    heard: Milliseconds
    """When the phone was last sent the table's state."""
    since: Milliseconds | None
    """When that state's rubber had its first deal."""
    rubbers: Annotated[list[ShownRubberJson], Meta(min_length=1, max_length=limits.TAPS)]
    name: str | None = None
