"""CSRF, body limits, and the headers that keep a pad's links to itself."""

from collections.abc import Iterable
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import BadSignature, URLSafeTimedSerializer

from scorepad.web.core.phone import phone_id

FORM_SIZE = 64 * 1024

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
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
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Leave the cookie's age to the browser, since the server's clock may have gone back."""
        signer = cast(URLSafeTimedSerializer, self.get_signing_serializer(app))
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        try:
            return self.session_class(signer.loads(cookie))
        except BadSignature:
            return self.session_class()

    def get_cookie_secure(self, app: Flask) -> bool:
        """Mark the cookie secure only under HTTPS. On a plain home network it would be dropped."""
        return request.is_secure


def _with_headers(app: WSGIApplication) -> WSGIApplication:
    """Add the security headers to each response, outside Flask so the live check gets them too."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if not any(name == "Cache-Control" for name, _value in headers):
                headers.append(("Cache-Control", "no-store"))
            return start_response(status, [*headers, *_HEADERS.items()], *error)

        return app(environ, start)

    return answer


def init_app(app: Flask) -> None:
    # A page lies open on the table for hours, so its token has no time limit.
    app.config.update(
        WTF_CSRF_TIME_LIMIT=None, WTF_I18N_ENABLED=False, MAX_CONTENT_LENGTH=FORM_SIZE
    )
    CSRFProtect(app)
    app.session_interface = _Sessions()
    app.wsgi_app = _with_headers(app.wsgi_app)  # type: ignore[method-assign, assignment]
