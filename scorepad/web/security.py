"""CSRF, body limits, and the headers that keep a pad's links to itself."""

from flask import Flask, Response
from flask_wtf.csrf import CSRFProtect, generate_csrf

from scorepad.web.phone import phone_id

FORM_SIZE = 64 * 1024

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    # Under HTTPS the CSRF check needs a Referer. This sends the origin, and never the key.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}


def form_token() -> str:
    """The CSRF token, in a cookie that outlives the browser."""
    phone_id()
    return str(generate_csrf())


def init_app(app: Flask) -> None:
    # A page lies open on the table for hours, so its token has no time limit.
    app.config.update(
        WTF_CSRF_TIME_LIMIT=None, WTF_I18N_ENABLED=False, MAX_CONTENT_LENGTH=FORM_SIZE
    )
    CSRFProtect(app)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
