"""Reading the taps in a request to the table screen.

The form's own fields are one tap. The script sends those that have waited behind it too, each as
a `later` field that holds the same fields, encoded as a query string.
"""

from urllib.parse import parse_qsl

from flask import abort, request
from werkzeug.datastructures import MultiDict

from scorepad.pad.last_entry import TakeBack
from scorepad.pad.questions import Answer, Reply, Verdict
from scorepad.pad.tap_kinds import DealerChosen, HonoursHeld, Reversal, Tap, Tapped, TrumpTurned
from scorepad.web.core.sender import Fields, sent_choice, sent_write
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Honours, Misdeal, Played
from scorepad.whist.seats import Seat

VERDICT = "verdict-"
"""Followed by a waiting deal's id, this names the field that says what that deal is."""
_MOST_AT_ONCE = 200


def fields_of_each_tap() -> list[Fields]:
    later = request.form.getlist("later")
    if len(later) >= _MOST_AT_ONCE:
        abort(413)
    return [request.form, *(MultiDict(parse_qsl(each, keep_blank_values=True)) for each in later)]


def sent_taps() -> list[Tap]:
    return [sent_tap(fields, _tapped(fields)) for fields in fields_of_each_tap()]


def sent_tap(fields: Fields, what: Tapped) -> Tap:
    if not fields.get("write"):
        abort(400)
    return Tap(sent_write(fields, for_rubber=True), what, _reply(fields))


def _tapped(fields: Fields) -> Tapped:
    """The buttons share one form, so the name of the one pressed says what was tapped."""
    if "tricks" in fields:
        return Played(fields.get("tricks", -1, type=int))
    if "misdeal" in fields:
        return Misdeal(dealt_again=fields["misdeal"] == "again")
    if "call" in fields:
        return Call(sent_choice("call", Honours, fields))
    if "honours" in fields:
        return HonoursHeld(sent_choice("honours", Honours, fields), fields.get("had", type=Honours))
    if "undo" in fields:
        return fields.get("undo", type=TakeBack) or Reversal(fields["undo"])
    if "revert" in fields:
        return Reversal(fields["revert"])
    if "trump" in fields:
        return TrumpTurned(fields.get("trump", type=Suit))
    return DealerChosen(sent_choice("dealer", Seat, fields))


def _reply(fields: Fields) -> Reply | None:
    answer = fields.get("answer", type=Answer)
    verdicts = {
        name.removeprefix(VERDICT): fields.get(name, type=_read_verdict) or abort(400)
        for name in fields
        if name.startswith(VERDICT)
    }
    return Reply(answer, fields.get("asked", ""), verdicts) if answer else None


def verdict_code(verdict: Verdict) -> str:
    return f"{verdict.answer}.{verdict.rubber_id}.{verdict.entry_id}"


def _read_verdict(code: str) -> Verdict:
    answer, rubber_id, entry_id = code.split(".", 2)
    return Verdict(Answer(answer), entry_id, int(rubber_id))
