"""Reading a write or a tap from its fields, whether a form or a file brings them."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta
from typing import TypeVar

from scorepad.pad.last_entry import TakeBack
from scorepad.pad.questions import Answer, Reply, Verdict
from scorepad.pad.tap_kinds import (
    Choice,
    DealerChosen,
    HonoursHeld,
    Reversal,
    RubberStarted,
    Tapped,
    TrumpTurned,
)
from scorepad.pad.writes import Screen, Write, new_id
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Deal, Honours, Misdeal, Played
from scorepad.whist.house import read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat, Seat

T = TypeVar("T")
Texts = Mapping[str, str]

SAW = "saw-"
SAW_NAME = f"{SAW}name-"
"""Followed by a player's id, this names the field that says what the screen called that player."""
VERDICT = "verdict-"
"""Followed by a waiting deal's id, this names the field that says what that deal is."""
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FIRST_TAP = date(2000, 1, 1)
"""No tap is older. An earlier date comes from a clock that was never set."""
MILLISECOND = timedelta(milliseconds=1)
MISDEALS = {"passes": Misdeal(), "again": Misdeal(dealt_again=True)}
"""The two kinds of misdeal, by the names that the table's buttons and its script use."""
MISDEAL_NAMES: dict[Deal, str] = {deal: name for name, deal in MISDEALS.items()}
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_RUBBER_IDS = range(1, 2**31)


class BadField(Exception):
    """A field is missing, or holds what no page would send."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def _optional(fields: Texts, name: str, read: Callable[[str], T]) -> T | None:
    try:
        return read(fields[name]) if name in fields else None
    except (ValueError, OverflowError):
        return None


def required(fields: Texts, name: str, read: Callable[[str], T]) -> T:
    if value := _optional(fields, name, read):
        return value
    raise BadField(name)


def read_write(fields: Texts, phone: str, at: datetime | None, *, for_rubber: bool) -> Write:
    """The write that the fields name. If they name none, it is taken as new."""
    write_id, rubber_id = fields.get("write") or new_id(), _optional(fields, "rubber", int)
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
    evening = _optional(saw, "tonight", date.fromisoformat)
    return Screen(
        _optional(saw, "seats", _four_ids),
        _optional(saw, "dealer", Seat),
        _optional(saw, "game", read_rules),
        evening if evening and evening >= FIRST_TAP else None,
        saw.get("event", ""),
        _optional(saw, "time", lambda text: EPOCH + int(text) * MILLISECOND),
    )


def _four_ids(text: str) -> BySeat[int]:
    north, east, south, west = map(int, text.split())
    return BySeat(north, east, south, west)


def saw_in(fields: Texts) -> dict[str, str]:
    """The stored values that the sender's page showed, by their names."""
    return {name.removeprefix(SAW): text for name, text in fields.items() if name.startswith(SAW)}


def read_tapped(fields: Texts) -> Tapped:
    """What was tapped. The buttons share one form, so the pressed button's name tells."""
    if "tricks" in fields:
        tricks = _optional(fields, "tricks", int)
        bid = _optional(fields, SAW + "bid", Bid)
        return Played(-1 if tricks is None else tricks, contract=bid.contract if bid else None)
    if "bid" in fields:
        return required(fields, "bid", Bid)
    if "misdeal" in fields:
        return MISDEALS.get(fields["misdeal"], Misdeal())
    if "call" in fields:
        return Call(required(fields, "call", Honours))
    if "honours" in fields:
        held = None if fields["honours"] == "none" else required(fields, "honours", Honours)
        return HonoursHeld(held, _optional(fields, "had", Honours))
    if "next" in fields:
        return _next(fields)
    if "without" in fields:
        return Choice.WITHOUT_HONOURS
    if "undo" in fields:
        return _optional(fields, "undo", TakeBack) or Reversal(fields["undo"])
    if "revert" in fields:
        return Reversal(fields["revert"])
    if "trump" in fields:
        return TrumpTurned(_optional(fields, "trump", Suit))
    return DealerChosen(required(fields, "dealer", Seat))


def _next(fields: Texts) -> Choice | RubberStarted:
    match fields["next"]:
        case "finish":
            return Choice.FINISH
        case "on":
            return Choice.PLAY_ON
        case "same":
            return RubberStarted()
    return RubberStarted(read_seats(fields), required(fields, "dealer", Seat))


def read_seats(fields: Texts) -> BySeat[int]:
    return BySeat(*(required(fields, seat, int) for seat in Seat))


def read_reply(fields: Texts) -> Reply | None:
    # A page that names the deal whose honours it asks for leaves no doubt which is meant.
    is_named = "honours" in fields and "named" in fields
    answer = _optional(fields, "answer", Answer) or (Answer.LAST if is_named else None)
    verdicts = {
        name.removeprefix(VERDICT): required(fields, name, _read_verdict)
        for name in fields
        if name.startswith(VERDICT)
    }
    return Reply(answer, fields.get("asked", ""), verdicts) if answer else None


def _read_verdict(code: str) -> Verdict:
    answer, rubber_id, entry_id = code.split(".", 2)
    return Verdict(Answer(answer), entry_id, int(rubber_id))
