"""The hidden fields that say which write a form is, and what its sender had seen."""

import re
from datetime import timedelta
from enum import StrEnum
from typing import TypeVar

from flask import abort, request

from scorepad.storage import clock
from scorepad.storage.reading import LARGEST_ID
from scorepad.storage.taps import Answer
from scorepad.storage.writing import Write
from scorepad.web.core.phone import phone_id

Choice = TypeVar("Choice", bound=StrEnum)
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_LONGEST_WAIT = timedelta(days=366)


def sent_write() -> Write:
    form = request.form
    write_id, seen, rubber_id = form["write"], form.get("seen", ""), form.get("rubber", 0, int)
    if not (0 < rubber_id <= LARGEST_ID and _ID.fullmatch(write_id) and _ID.fullmatch(seen or "-")):
        abort(400)
    # The phone says how long ago it was tapped, not when, so its clock need not be right.
    waited = min(form.get("waited", 0, type=int), _LONGEST_WAIT.total_seconds() * 1000)
    at = clock.now() - timedelta(milliseconds=waited) if waited > 0 else None
    return Write(write_id, phone_id(), rubber_id, seen, at, form.get("matched", "").split())


def sent_choice(name: str, kind: type[Choice]) -> Choice:
    return request.form.get(name, type=kind) or abort(400)


def sent_answer() -> Answer | None:
    return request.form.get("answer", type=Answer)
