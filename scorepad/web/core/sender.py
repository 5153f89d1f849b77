"""The hidden fields that say which write a form is, and what its sender had seen."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import TypeVar

from flask import abort, g, request
from werkzeug.datastructures import MultiDict

from scorepad.language import _
from scorepad.pad.errors import Stale
from scorepad.pad.writes import Write, as_text, new_id
from scorepad.storage import clock
from scorepad.storage.reading import LARGEST_ID
from scorepad.web.core.phone import phone_id

Choice = TypeVar("Choice", bound=StrEnum)
Fields = MultiDict[str, str]
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_SAW = "saw-"
_MILLISECOND = timedelta(milliseconds=1)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# In milliseconds. A tap that is sent sooner than this comes after all that is stored.
_SENT_AT_ONCE = 250
_LONGEST_WAIT = timedelta(days=366) // _MILLISECOND


def sent_write(fields: Fields | None = None, *, for_rubber: bool = False) -> Write:
    """The write that a form names. One from a page that names none is taken as new."""
    fields = request.form if fields is None else fields
    write_id, rubber_id = fields.get("write") or new_id(), fields.get("rubber", type=int)
    # A question's form has the deal that it is about as `seen`, and the tap's own as `follows`.
    seen = fields.get("follows", fields.get("seen", ""))
    if not (_ID.fullmatch(write_id) and _ID.fullmatch(seen or "-")):
        abort(400)
    if (for_rubber or rubber_id is not None) and not 0 < (rubber_id or 0) <= LARGEST_ID:
        abort(400)
    matched = fields.get("matched", "").split()
    return Write(write_id, phone_id(), rubber_id, seen, _tapped_at(fields), matched, saw_in(fields))


def _tapped_at(fields: Fields) -> datetime | None:
    """A phone says how long ago it was tapped, not when, so that its clock need not be right.

    A question's form hands back the time by the server's clock, as `tapped`.
    """
    now, tapped = clock.now(), fields.get("tapped", type=int)
    waited = milliseconds(now) - tapped if tapped else fields.get("waited", 0, type=int)
    has_waited = waited > (0 if tapped else _SENT_AT_ONCE)
    return now - min(waited, _LONGEST_WAIT) * _MILLISECOND if has_waited else None


def milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def sent_choice(name: str, kind: type[Choice], fields: Fields | None = None) -> Choice:
    return (request.form if fields is None else fields).get(name, type=kind) or abort(400)


def saw_in(fields: Fields) -> dict[str, str]:
    return {name.removeprefix(_SAW): text for name, text in fields.items() if name.startswith(_SAW)}


def saw_fields(shown: Mapping[str, object], sent: Fields | None = None) -> dict[str, str]:
    """The hidden fields in which a form remembers the stored values that it shows.

    A form that comes back with what was typed keeps those it had, unless told by `now_shown`.
    """
    values = {**shown, **saw_in(request.form if sent is None else sent), **g.get("now_shown", {})}
    return {_SAW + name: as_text(values[name]) for name in shown}


def now_shown(values: Mapping[str, object]) -> None:
    """The page being made tells its reader of these values, so its form may replace them."""
    g.now_shown = values


def edited_meanwhile(stale: Stale, value: object) -> str:
    """Tell the sender what someone else has put in a field that they changed too."""
    now_shown(stale.stored)
    if not value:
        return _("Not saved: someone has just emptied this. Save again if yours is right.")
    return _(
        "Not saved: someone has just changed this to “%(value)s”. Save again if yours is right.",
        value=value,
    )
