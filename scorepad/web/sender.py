"""The hidden fields that say which write a form is, and what its sender had seen."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypeVar

from flask import abort, g, request
from werkzeug.datastructures import MultiDict

from scorepad.pad import clock
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.write_fields import (
    EPOCH,
    MILLISECOND,
    SAW,
    BadField,
    moment_at,
    read_write,
    required,
    saw_in,
)
from scorepad.pad.logic.writes import Write, as_text
from scorepad.web.language import _
from scorepad.web.phone import phone_id

Choice = TypeVar("Choice", bound=StrEnum)
Fields = MultiDict[str, str]
# In milliseconds. A tap that is sent sooner than this comes after all that is stored.
_SENT_AT_ONCE = 250
_LONGEST_WAIT = timedelta(days=366) // MILLISECOND


@contextmanager
def understood() -> Iterator[None]:
    """Answer with 400 if the block finds a field that no page would send."""
    try:
        yield
    except BadField:
        abort(400)


def sent_write(fields: Fields | None = None, *, for_rubber: bool = False) -> Write:
    """The write that a form names. One from a page that names none is taken as new."""
    fields = request.form if fields is None else fields
    with understood():
        return read_write(fields, phone_id(), _tapped_at(fields), for_rubber=for_rubber)


def _tapped_at(fields: Fields) -> datetime | None:
    """A phone says how long ago it was tapped, not when, so that its clock need not be right.

    A question's form hands back the time by the server's clock, as `tapped`. Every answer
    must get exactly that time, or the tap could change places with another and be asked again.
    """
    now, tapped = clock.now(), fields.get("tapped", type=int)
    if tapped:
        now = moment_at(milliseconds(now))
    waited = milliseconds(now) - tapped if tapped else fields.get("waited", 0, type=int)
    has_waited = waited > (0 if tapped else _SENT_AT_ONCE)
    return now - min(waited, _LONGEST_WAIT) * MILLISECOND if has_waited else None


def milliseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def sent_choice(name: str, kind: type[Choice], fields: Fields | None = None) -> Choice:
    with understood():
        return required(request.form if fields is None else fields, name, kind)


def saw_fields(shown: Mapping[str, object], sent: Fields | None = None) -> dict[str, str]:
    """The hidden fields in which a form remembers the stored values that it shows.

    A form that comes back with what was typed keeps those it had, unless told by `now_shown`.
    """
    values = {**shown, **saw_in(request.form if sent is None else sent), **g.get("now_shown", {})}
    return {SAW + name: as_text(values[name]) for name in shown}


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
