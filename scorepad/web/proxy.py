"""Reading the client's address, scheme and host from X-Forwarded headers, if a proxy is trusted.

It is done here and not by the server, so that waitress and gunicorn behave alike.
"""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from scorepad.web.address import read_address
from scorepad.web.settings import Settings

# By default gunicorn takes the scheme from these headers if they come from its own machine.
_SCHEME_HEADERS = ("HTTP_X_FORWARDED_PROTO", "HTTP_X_FORWARDED_PROTOCOL", "HTTP_X_FORWARDED_SSL")


class ForwardedHeaders:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self.app, self.proxies = app, settings.trusted_proxies
        self.behind_proxy = ProxyFix(app, x_for=1, x_proto=1, x_host=1)
        self.public = urlsplit(settings.public_url)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._trusts(environ.get("REMOTE_ADDR", "")):
            if any(header in environ for header in _SCHEME_HEADERS):
                environ["wsgi.url_scheme"] = "http"
            return self.app(environ, start_response)
        # Where the proxy sends no scheme or host, use those of the public URL.
        environ.setdefault("HTTP_X_FORWARDED_PROTO", self.public.scheme)
        environ.setdefault("HTTP_X_FORWARDED_HOST", self.public.netloc)
        return self.behind_proxy(environ, start_response)

    def _trusts(self, peer: str) -> bool:
        address = read_address(peer) if self.proxies else None
        return address is not None and any(address in network for network in self.proxies)


def init_app(app: Flask, settings: Settings) -> None:
    app.wsgi_app = ForwardedHeaders(app.wsgi_app, settings)  # type: ignore[method-assign]
