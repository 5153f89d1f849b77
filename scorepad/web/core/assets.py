"""Static files, fingerprinted and cached for good, and compression for all text."""

import gzip
import hashlib
from functools import cache, lru_cache
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.http import parse_accept_header

from scorepad.web.core.packing import packed

# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# A shorter text fits into one packet with its headers, however small it is made.
_WORTH_COMPRESSING = 900


def _accepts_gzip() -> bool:
    return _names_gzip(request.headers.get("Accept-Encoding", ""))


@lru_cache(maxsize=32)
def _names_gzip(accepted: str) -> bool:
    return bool(parse_accept_header(accepted)["gzip"])


def _send_compressed(response: Response, body: bytes) -> None:
    response.set_data(body)
    response.headers["Content-Encoding"] = "gzip"


def init_app(app: Flask, folder: Path) -> None:
    files = {p.name: p.read_bytes() for p in sorted(folder.iterdir()) if p.suffix in _TYPES}
    # One fingerprint for the folder, since a script is sent with the modules that it imports.
    fingerprint = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]

    plain = cache(lambda name: packed(name, files))
    compressed = cache(lambda name: gzip.compress(plain(name), mtime=0))

    @app.template_global()
    def asset(name: str) -> str:
        return f"{request.script_root}/static/{fingerprint}/{name}"

    @app.get("/service-worker.js")
    def service_worker() -> Response:
        """Serve the worker at the root, since it controls only the addresses below its own."""
        return static("", "service-worker.js")

    @app.get("/static/<version>/<name>")
    def static(version: str, name: str) -> Response:
        if name not in files:
            abort(404)
        response = Response(plain(name), mimetype=_TYPES[Path(name).suffix])
        if _accepts_gzip() and response.mimetype != "image/png":
            _send_compressed(response, compressed(name))
        cache_forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = cache_forever if version == fingerprint else "no-cache"
        response.headers["Vary"] = "Accept-Encoding"
        return response

    @app.after_request
    def compress_page(response: Response) -> Response:
        is_text = response.mimetype in ("text/html", "application/json")
        if is_text and not response.is_streamed and _accepts_gzip():
            body = response.get_data()
            if len(body) > _WORTH_COMPRESSING:
                _send_compressed(response, gzip.compress(body, compresslevel=6, mtime=0))
                response.headers.add("Vary", "Accept-Encoding")
        return response
