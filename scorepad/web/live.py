"""What an open page's script asks for: its pad's revision about once a second, and fragments."""

import re
from typing import Literal

from flask import Blueprint, Response, abort, request

from scorepad.pad.keys import KEY_PATTERN
from scorepad.pad.queries.pads import pad_exists, read_revision
from scorepad.web.link import database

pages = Blueprint("live", __name__)

_PAD_ID = re.compile("[0-9]{1,19}")


def wants_fragment() -> bool:
    """Whether the request is from a script, which wants only a part to put into its page."""
    return "Scorepad-Fragment" in request.headers


def wants_state() -> bool:
    """Whether that script is this release's, which draws the table screen by itself."""
    return request.headers.get("Scorepad-Fragment") == "state"


def fragment(
    body: str, kind: Literal["state", "screen", "question", "message"], status: int = 200
) -> Response:
    """Answer the table's script. The `kind` header shows that this is no proxy's error page."""
    mimetype = {"message": "text/plain", "state": "application/json"}.get(kind, "text/html")
    return Response(body, status, {"Scorepad-Answer": kind}, mimetype)


@pages.get("/<any(p, v):kind>/<key>/revision")
def check(kind: str, key: str) -> Response:
    """Nearly all of a busy server's requests are this one, so it reads no more of the pad."""
    if not re.fullmatch(KEY_PATTERN, key):
        abort(404)
    return revision_answer(read_revision(database(), key, scoring=kind == "p"))


def revision_answer(revision: int | None) -> Response:
    """The revision or, if the link has none, why it has ended."""
    if revision is not None:
        # A 200 even when nothing has changed: waitress closes the connection after a 304.
        return Response(str(revision), mimetype="text/plain")
    # A page that is open knows its pad's id. If that pad is still there, its link is not.
    pad_id, why = request.headers.get("Scorepad-Pad", ""), ""
    if _PAD_ID.fullmatch(pad_id):
        why = "replaced" if pad_exists(database(), int(pad_id)) else "deleted"
    return Response(why, 404, mimetype="text/plain")
