"""Reading a write from its fields, whether a form or a file brings them."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta
from typing import TypeVar

from scorepad.pad.logic.limits import LARGEST_ID
from scorepad.pad.logic.writes import Screen, Write, new_id
from scorepad.whist.house import read_rules
from scorepad.whist.seats import BySeat, Seat

T = TypeVar("T")
Texts = Mapping[str, str]

SAW = "saw-"
EPOCH, MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
FIRST_TAP = date(2000, 1, 1)
"""No tap is older. An earlier date comes from a clock that was never set."""
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_RUBBER_IDS = range(1, LARGEST_ID + 1)


class BadField(Exception):
    """A field is missing, or holds what no page would send."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def optional(fields: Texts, name: str, read: Callable[[str], T]) -> T | None:
    try:
        return read(fields[name]) if name in fields else None
    except (ValueError, OverflowError):
        return None


def required(fields: Texts, name: str, read: Callable[[str], T]) -> T:
    if value := optional(fields, name, read):
        return value
    raise BadField(name)


def read_write(fields: Texts, phone: str, at: datetime | None, *, for_rubber: bool) -> Write:
    """The write that the fields name. If they name none, it is taken as new."""
    write_id, rubber_id = fields.get("write") or new_id(), optional(fields, "rubber", int)
    # An answer names the entry that its tap follows, which the question may have changed.
    seen = fields.get("follows", fields.get("seen", ""))
    for name, text in (("write", write_id), ("seen", seen or "-")):
        if not _ID.fullmatch(text):
            raise BadField(name)
    if (for_rubber or rubber_id is not None) and (rubber_id or 0) not in _RUBBER_IDS:
        raise BadField("rubber")
    matched, began = fields.get("matched", "").split(), fields.get("began", "")
    saw = saw_in(fields)
    return Write(write_id, phone, rubber_id, seen, at, matched, saw, began, _read_screen(saw))


def _read_screen(saw: Texts) -> Screen:
    evening = optional(saw, "tonight", date.fromisoformat)
    return Screen(
        optional(saw, "seats", _four_ids),
        optional(saw, "dealer", Seat),
        optional(saw, "game", read_rules),
        evening if evening and evening >= FIRST_TAP else None,
        saw.get("event", ""),
        optional(saw, "time", lambda text: moment_at(int(text))),
    )


def _four_ids(text: str) -> BySeat[int]:
    north, east, south, west = map(int, text.split())
    return BySeat(north, east, south, west)


def saw_in(fields: Texts) -> dict[str, str]:
    """The stored values that the sender's page showed, by their names."""
    return {name.removeprefix(SAW): text for name, text in fields.items() if name.startswith(SAW)}


def moment_at(milliseconds: float) -> datetime:
    return EPOCH + milliseconds * MILLISECOND
