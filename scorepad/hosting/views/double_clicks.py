"""A double click sends two requests, and the browser shows only the answer to the second."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from flask import request
from flask.typing import ResponseReturnValue

from scorepad.hosting.views.access import current_host
from scorepad.web.long_jobs import begin_long_job

P = ParamSpec("P")


def one_at_a_time(view: Callable[P, ResponseReturnValue]) -> Callable[P, ResponseReturnValue]:
    """Run a view as a long job. A second click waits for the first, and a form gets its answer."""

    @wraps(view)
    def answer(*arguments: P.args, **named: P.kwargs) -> ResponseReturnValue:
        host = current_host()
        with host.at_work:
            begin_long_job()
            if request.method != "POST":
                return view(*arguments, **named)
            if (form := _all_that_was_sent()) not in host.answers:
                host.answers[form] = view(*arguments, **named)
            return host.answers[form]

    return answer


def _all_that_was_sent() -> object:
    """Each form has an id of its own among its fields, so only that very form is the same."""
    files = hashlib.sha256()
    for file in request.files.values():
        files.update(file.read())
        file.seek(0)
    return request.path, tuple(request.form.items(multi=True)), files.digest()
