"""The live check: every open page asks for its pad's revision about once a second.

It is answered in front of Flask, since it is nearly all of a busy server's requests.
"""

import re
from collections.abc import Iterable
from typing import Literal
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request

from scorepad.storage.at_table import pad_exists, read_revision, read_table_revision
from scorepad.storage.db.database import Database
from scorepad.storage.errors import Unavailable
from scorepad.storage.keys import KEY_PATTERN

LIVE_CHECK = re.compile(f"/([pvt])/({KEY_PATTERN})/revision")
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


class LiveCheck:
    def __init__(self, app: WSGIApplication, database: Database) -> None:
        self.app, self.database = app, database

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = LIVE_CHECK.fullmatch(environ.get("PATH_INFO", ""))
        if not asked or environ["REQUEST_METHOD"] != "GET":
            return self.app(environ, start_response)
        try:
            if asked[1] == "t":
                revision = read_table_revision(self.database, asked[2])
            else:
                revision = read_revision(self.database, asked[2], scoring=asked[1] == "p")
            # A 200 even when nothing has changed: waitress closes the connection after a 304.
            status, body = "200 OK", b"%d" % (revision or 0)
            if revision is None:
                status, body = (
                    "404 Not Found",
                    self._why_ended(environ.get("HTTP_SCOREPAD_PAD", "")),
                )
        except Unavailable:
            status, body = "503 Service Unavailable", b""
        headers = [
            ("Content-Type", "text/plain"),
            ("Content-Length", str(len(body))),
            ("Cache-Control", "no-store"),
        ]
        start_response(status, headers)
        return [body]

    def _why_ended(self, pad_id: str) -> bytes:
        """A page that is open knows its pad's id. If that pad is still there, its link is not."""
        if not _PAD_ID.fullmatch(pad_id):
            return b""
        return b"replaced" if pad_exists(self.database, int(pad_id)) else b"deleted"


def init_app(app: Flask, database: Database) -> None:
    app.wsgi_app = LiveCheck(app.wsgi_app, database)  # type: ignore[method-assign]
