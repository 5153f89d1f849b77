"""CSRF, body limits, and the headers that keep a pad's links to itself."""

from typing import cast

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import BadSignature, URLSafeTimedSerializer

from scorepad.web.address import origin_by_name
from scorepad.web.phone import keep_cookie, phone_id

FORM_SIZE = 64 * 1024
_COOKIE = "scorepad"

_HEADERS = {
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
    return str(generate_csrf())


class _Sessions(SecureCookieSessionInterface):
    """The cookie's age is left to the browser, since the server's clock may be wrong."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            return self.session_class(self._signer(app).loads(request.cookies.get(_COOKIE, "")))
        except BadSignature:
            return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            keep_cookie(response, _COOKIE, self._signer(app).dumps(dict(session)))
        # Only Back uses a kept answer to a form, and it must do so though the cookie is newer.
        if request.method == "POST" and response.cache_control.private:
            response.headers.remove("Vary")
        elif session.accessed:
            response.vary.add("Cookie")

    def _signer(self, app: Flask) -> URLSafeTimedSerializer:
        return cast(URLSafeTimedSerializer, self.get_signing_serializer(app))


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A style or a script holds no key, and its page's policy covers it. The table screen has
    # some twenty, and these headers on each would add 4 kB to its first visit.
    if request.endpoint != "static" or response.mimetype not in ("text/css", "text/javascript"):
        response.headers.update(_HEADERS)
    if request.blueprint == "table" and (by_name := origin_by_name()):
        response.headers["Content-Security-Policy"] += f"; connect-src 'self' {by_name}"
    return response


def init_app(app: Flask) -> None:
    # A page lies open on the table for hours, so its token has no time limit.
    app.config.update(
        WTF_CSRF_TIME_LIMIT=None, WTF_I18N_ENABLED=False, MAX_CONTENT_LENGTH=FORM_SIZE
    )
    CSRFProtect(app)
    app.session_interface = _Sessions()
    app.after_request(_add_headers)
