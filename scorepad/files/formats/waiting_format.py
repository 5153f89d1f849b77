"""The shape of the file in which `static/table/queue.js` saves a phone's waiting taps."""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from scorepad.files.formats import limits
from scorepad.files.formats.json_format import DealJson, Id, Tricks
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.write_fields import EPOCH, FIRST_TAP, MILLISECOND
from scorepad.whist.deal import Honours
from scorepad.whist.rules import Contract
from scorepad.whist.seats import Seat

_FIRST_DAY, _LAST_DAY = date(limits.YEARS[0], 1, 1), date(limits.YEARS[-1], 12, 1)
_FIRST_TIME, _FIRST_TAP, _LAST_TIME = (
    (day - EPOCH.date()) // MILLISECOND for day in (_FIRST_DAY, FIRST_TAP, _LAST_DAY)
)
_Day = Annotated[int, Meta(ge=_FIRST_DAY.toordinal(), le=_LAST_DAY.toordinal())]
_Milliseconds = Annotated[float, Meta(ge=_FIRST_TIME, le=_LAST_TIME)]


class WaitingJson(Struct):
    format: str
    format_version: int
    pad: str
    taps: list[dict[str, Any]]
    """Each has the fields of the form that it stands for."""
    state: Raw = Raw(b"null")


class TapJson(Struct):
    """What every tap has."""

    write: Annotated[str, Meta(min_length=1)]
    at: Annotated[float, Meta(ge=_FIRST_TAP, le=_LAST_TIME)]
    """A time in seconds is refused, since it would be read as a day in 1970."""


class Taps(Struct):
    taps: list[TapJson]


class AnyState(Struct):
    sides: Any = None
    """Only the first release's state has this. It has too few facts to be read."""


class OddJson(Struct):
    facts: DealJson


class LineJson(Struct):
    id: str
    dealer: Seat
    trump: str | None = None
    at: _Milliseconds | None = None
    tricks: Tricks | None = None
    honours: Honours | None = None
    contract: Contract | None = None
    misdeal: str | None = None
    odd: OddJson | None = None
    """A deal that the script cannot score."""


class StepJson(Struct):
    """Something that was done or undone. Without a kind, the phone cannot undo it by itself."""

    id: str
    kind: str | None = None
    was: str | None = None
    bid: str | None = None


class EveningJson(Struct, rename="camel"):
    day: _Day
    midnight: _Milliseconds
    names: dict[Id, str]
    waiting: list[Id]
    full_names: dict[Id, str] = {}
    """Where an earlier release has shortened those in `names`."""
    name: str | None = None


class StateJson(Struct, rename="camel"):
    """The table screen's last state from the server. Only what is read here is listed."""

    evening: EveningJson
    rubber: Id
    rules_name: str
    day: _Day
    played_at: _Milliseconds
    seats: tuple[Id, Id, Id, Id]
    dealer: Seat
    lines: Annotated[list[LineJson], Meta(max_length=pad_limits.DEALS_PER_RUBBER)]
    done: list[StepJson]
    undone: list[StepJson]
    trump: str | None = None
    noted: str | None = None
    bid: str | None = None
    started_by: str | None = None
    finished: bool = False
