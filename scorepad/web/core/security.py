"""CSRF, body limits, and the headers that keep a pad's links to itself."""

import re
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import BadSignature, URLSafeTimedSerializer

from scorepad.web.core.phone import phone_id

FORM_SIZE = 64 * 1024

_STYLE_OR_SCRIPT = re.compile(r"/static/\w+/[\w-]+\.(css|js)")
_NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}
_HEADERS = _NO_SNIFFING | {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    # Under HTTPS the CSRF check needs a Referer. This sends the origin, and never the key.
    "Referrer-Policy": "strict-origin",
    "X-Robots-Tag": "noindex",
}


def form_token() -> str:
    """Return the CSRF token for a form. Its cookie is kept when the browser is closed."""
    phone_id()
    if g.get("csrf_valid") and "csrf_token" in request.form:
        return request.form["csrf_token"]
    return str(generate_csrf())


class _Sessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        # A phone sends the same cookie with every tap, so it is checked once for each secret key.
        # Its age is left to the browser, since the server's clock may have been put back.
        @lru_cache(maxsize=2048)
        def read(cookie: str, _secret_key: object) -> Any:
            signer = cast(URLSafeTimedSerializer, self.get_signing_serializer(app))
            return signer.loads(cookie)

        self._read = read

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            kept = self._read(request.cookies.get(self.get_cookie_name(app), ""), app.secret_key)
        except BadSignature:
            kept = {}
        # Flask adds to the list of messages in place.
        return self.session_class({name: copy(value) for name, value in kept.items()})

    def get_cookie_secure(self, app: Flask) -> bool:
        """Mark the cookie secure only under HTTPS. On a plain home network it would be dropped."""
        return request.is_secure


def _with_headers(app: WSGIApplication) -> WSGIApplication:
    """Add the security headers to each response, outside Flask so the live check gets them too."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # CSS and scripts need fewer headers: their page's policy covers them, and they hold no key.
        is_style_or_script = _STYLE_OR_SCRIPT.fullmatch(environ.get("PATH_INFO", ""))
        added = _NO_SNIFFING if is_style_or_script else _HEADERS

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if not any(name == "Cache-Control" for name, _value in headers):
                headers.append(("Cache-Control", "no-store"))
            return start_response(status, [*headers, *added.items()], *error)

        return app(environ, start)

    return answer


def init_app(app: Flask) -> None:
    # A page lies open on the table for hours, so its token has no time limit.
    app.config.update(
        WTF_CSRF_TIME_LIMIT=None, WTF_I18N_ENABLED=False, MAX_CONTENT_LENGTH=FORM_SIZE
    )
    CSRFProtect(app)
    app.session_interface = _Sessions(app)
    app.wsgi_app = _with_headers(app.wsgi_app)  # type: ignore[method-assign, assignment]
