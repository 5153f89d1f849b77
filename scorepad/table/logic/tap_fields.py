"""Reading a tap from its fields, whether a form or a file brings them."""

from scorepad.pad.logic.write_fields import SAW, Texts, optional, required
from scorepad.table.logic.last_entry import TakeBack
from scorepad.table.logic.questions import Answer, Reply, Verdict
from scorepad.table.logic.tap_kinds import (
    Choice,
    DealerChosen,
    HonoursHeld,
    Reversal,
    RubberStarted,
    Tapped,
    TrumpTurned,
)
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Deal, Honours, Misdeal, Played
from scorepad.whist.nordic import Bid
from scorepad.whist.rotation import TABLE_HOLDS
from scorepad.whist.seats import BySeat, Seat

SAW_NAME = f"{SAW}name-"
"""Followed by a player's id, this names the field that says what the screen called that player."""
VERDICT = "verdict-"
"""Followed by a waiting deal's id, this names the field that says what that deal is."""
MISDEALS = {"passes": Misdeal(), "again": Misdeal(dealt_again=True)}
"""The two kinds of misdeal, by the names that the table's buttons and its script use."""
MISDEAL_NAMES: dict[Deal, str] = {deal: name for name, deal in MISDEALS.items()}


def read_tapped(fields: Texts) -> Tapped:
    """What was tapped. The buttons share one form, so the pressed button's name tells."""
    if "tricks" in fields:
        tricks = optional(fields, "tricks", int)
        bid = optional(fields, SAW + "bid", Bid)
        return Played(-1 if tricks is None else tricks, contract=bid.contract if bid else None)
    if "bid" in fields:
        return required(fields, "bid", Bid)
    if "misdeal" in fields:
        return MISDEALS.get(fields["misdeal"], Misdeal())
    if "call" in fields:
        return Call(required(fields, "call", Honours))
    if "honours" in fields:
        held = None if fields["honours"] == "none" else required(fields, "honours", Honours)
        return HonoursHeld(held, optional(fields, "had", Honours))
    if "next" in fields:
        return _next(fields)
    if "without" in fields:  # An earlier release's tap that has waited on a phone.
        return Choice.WITHOUT_HONOURS
    if "undo" in fields:
        return optional(fields, "undo", TakeBack) or Reversal(fields["undo"])
    if "revert" in fields:
        return Reversal(fields["revert"])
    if "trump" in fields:
        return TrumpTurned(optional(fields, "trump", Suit))
    return DealerChosen(required(fields, "dealer", Seat))


def _next(fields: Texts) -> Choice | RubberStarted:
    present = required(fields, "present", _read_ids) if fields.get("present") else None
    match fields["next"]:
        case "finish":
            return Choice.FINISH
        case "on":
            return Choice.PLAY_ON
        case "same":
            return RubberStarted(present=present)
    return RubberStarted(read_seats(fields), required(fields, "dealer", Seat), present)


def _read_ids(text: str) -> tuple[int, ...]:
    ids = tuple(map(int, text.split()))
    if len(ids) > TABLE_HOLDS:
        raise ValueError(text)
    return ids


def read_seats(fields: Texts) -> BySeat[int]:
    return BySeat(*(required(fields, seat, int) for seat in Seat))


def read_reply(fields: Texts) -> Reply | None:
    # A page that names the deal whose honours it asks for leaves no doubt which is meant.
    is_named = "honours" in fields and "named" in fields
    answer = optional(fields, "answer", Answer) or (Answer.LAST if is_named else None)
    verdicts = {
        name.removeprefix(VERDICT): required(fields, name, _read_verdict)
        for name in fields
        if name.startswith(VERDICT)
    }
    return Reply(answer, fields.get("asked", ""), verdicts) if answer else None


def _read_verdict(code: str) -> Verdict:
    answer, rubber_id, entry_id = code.split(".", 2)
    return Verdict(Answer(answer), entry_id, int(rubber_id))
