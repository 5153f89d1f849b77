"""Who may see the host's pages, which hold every pad's link.

A request must have this start's secret in its address, which only this computer's browser is
given. In case that leaks, it must also come straight from this computer and be addressed to it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import compare_digest
from threading import Lock
from typing import Any, cast

from flask import Blueprint, abort, current_app, g, render_template, request
from flask.typing import ResponseReturnValue

from scorepad.hosting.last_time import LastTime
from scorepad.hosting.queries.restore import Outcome
from scorepad.web.address import is_loopback, requested_host

_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA")


@dataclass
class Host:
    """These pages last as long as their secret, in one process, so this is all that they keep."""

    key: str
    backup_failure: Callable[[], str]
    """Says why the last daily backup was not made, or nothing if it was."""
    last_time: LastTime
    address: Callable[[], str | None]
    """Where phones reach this server now, or None while the computer is on no network."""
    last_restore: Outcome | None = None
    answers: dict[object, ResponseReturnValue] = field(default_factory=dict)
    """To the forms that have been carried out. See `one_at_a_time`."""
    at_work: Lock = field(default_factory=Lock)


def current_host() -> Host:
    return cast(Host, current_app.extensions["host"])


def guarded_blueprint(name: str) -> Blueprint:
    """A blueprint under the secret address, none of whose views runs for anyone else."""
    blueprint = Blueprint(name, __name__, url_prefix="/host/<host_key>")
    blueprint.url_value_preprocessor(_read_key)
    blueprint.before_request(_turn_others_away)
    blueprint.url_defaults(_put_key_back)
    return blueprint


def _read_key(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    key = (values or {}).pop("host_key").encode()
    g.is_host = _is_from_this_computer() and compare_digest(key, current_host().key.encode())


def _is_from_this_computer() -> bool:
    # A web page can make its own name lead here, but it cannot take a loopback address as its name.
    name = requested_host()[0].strip("[]")
    return (
        is_loopback(request.remote_addr or "")
        and (name == "localhost" or is_loopback(name))
        and not any(header.startswith(_PROXY_HEADERS) for header in request.environ)
    )


def _turn_others_away() -> ResponseReturnValue | None:
    if g.is_host:
        return None
    if not _is_from_this_computer():
        abort(404)
    return render_template("hosting/outdated.html"), 404


def _put_key_back(_endpoint: str, values: dict[str, Any]) -> None:
    if g.get("is_host"):
        values["host_key"] = current_host().key
