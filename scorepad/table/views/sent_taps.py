"""Reading the taps in a request to the table screen, and storing them.

The form's own fields are one tap. The script sends those that have waited behind it too, each as
a `later` field that holds the same fields, encoded as a query string. The players' names come
only once, among the form's own fields.
"""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl

from flask import abort, request
from werkzeug.datastructures import MultiDict

from scorepad.pad.db.database import Database
from scorepad.pad.editing import editing
from scorepad.pad.logic.records import OnTable, Pad
from scorepad.table.logic.questions import Verdict
from scorepad.table.logic.tap_fields import SAW_NAME, read_reply, read_seats, read_tapped
from scorepad.table.logic.tap_kinds import Tap, Tapped
from scorepad.table.logic.taps import Refusals, receive
from scorepad.table.logic.tonight import awaits_honours
from scorepad.web.sender import Fields, sent_write, understood
from scorepad.whist.seats import BySeat

_MOST_AT_ONCE = 200


def fields_of_each_tap() -> list[Fields]:
    later = request.form.getlist("later")
    if len(later) >= _MOST_AT_ONCE:
        abort(413)
    names = [each for each in request.form.items() if each[0].startswith(SAW_NAME)]
    return [
        request.form,
        *(MultiDict(parse_qsl(each, keep_blank_values=True) + names) for each in later),
    ]


def sent_taps() -> list[Tap]:
    with understood():
        return [sent_tap(fields, read_tapped(fields)) for fields in fields_of_each_tap()]


def sent_tap(fields: Fields, what: Tapped) -> Tap:
    if not fields.get("write"):
        abort(400)
    with understood():
        return Tap(sent_write(fields, for_rubber=True), what, read_reply(fields))


def sent_seats(fields: Fields) -> BySeat[int]:
    with understood():
        return read_seats(fields)


def verdict_code(verdict: Verdict) -> str:
    return f"{verdict.answer}.{verdict.rubber_id}.{verdict.entry_id}"


class Sent(NamedTuple):
    table: OnTable
    refusals: Refusals
    leaves_honours_open: bool
    """The last of the deals went into a rubber off the table, where nobody is asked about it."""


def send_taps(database: Database, pad: Pad, taps: Sequence[Tap]) -> Sent:
    """Store one phone's taps, except those that are refused."""
    with editing(database, pad) as draft:
        refusals = receive(draft, taps)
        rubber = draft.rubber()
    ids, changed = {tap.id for tap in taps}, draft.changed_rubbers.values()
    is_open = any(
        each.id != rubber.id and each.last_entry_id in ids and awaits_honours(each)
        for each in changed
    )
    return Sent(OnTable(draft.pad, rubber), refusals, is_open)
