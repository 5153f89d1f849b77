"""Reading the taps in a request to the table screen.

The form's own fields are one tap. The script sends those that have waited behind it too, each as
a `later` field that holds the same fields, encoded as a query string. The players' names come
only once, among the form's own fields.
"""

from urllib.parse import parse_qsl

from flask import abort, request
from werkzeug.datastructures import MultiDict

from scorepad.table.logic.questions import Verdict
from scorepad.table.logic.tap_fields import SAW_NAME, read_reply, read_seats, read_tapped
from scorepad.table.logic.tap_kinds import Tap, Tapped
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
