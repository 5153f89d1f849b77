"""The live check: every open page asks for its pad's revision about once a second.

It is answered in front of Flask, since it is nearly all of a busy server's requests.
"""

import re
from collections.abc import Iterable
from typing import Literal
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request

from scorepad.storage.db.database import Database
from scorepad.storage.errors import Unavailable
from scorepad.storage.pads import KEY_PATTERN
from scorepad.storage.reading import read_revision

_LIVE_CHECK = re.compile(f"/([pv])/({KEY_PATTERN})/revision")


def wants_fragment() -> bool:
    """Whether the request is from a script, which wants only a part to put into its page."""
    return "Scorepad-Fragment" in request.headers


def fragment(
    body: str, kind: Literal["screen", "question", "message"], status: int = 200
) -> Response:
    """Answer the table's script. The `kind` header shows that this is no proxy's error page."""
    mimetype = "text/plain" if kind == "message" else "text/html"
    return Response(body, status, {"Scorepad-Answer": kind}, mimetype)


class LiveCheck:
    def __init__(self, app: WSGIApplication, database: Database) -> None:
        self.app, self.database = app, database

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = _LIVE_CHECK.fullmatch(environ.get("PATH_INFO", ""))
        if not asked or environ["REQUEST_METHOD"] != "GET":
            return self.app(environ, start_response)
        try:
            revision = read_revision(self.database, asked[2], scoring=asked[1] == "p")
            # A 200 even when nothing has changed: waitress closes the connection after a 304.
            status, body = (
                ("404 Not Found", b"") if revision is None else ("200 OK", b"%d" % revision)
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


def init_app(app: Flask, database: Database) -> None:
    app.wsgi_app = LiveCheck(app.wsgi_app, database)  # type: ignore[method-assign]
