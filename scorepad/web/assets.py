"""Static files, fingerprinted and cached for good, and compression for all text."""

import hashlib
from pathlib import Path

from flask import Flask, Response, abort, request, send_from_directory
from flask_compress import Compress

# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def _fingerprint(folder: Path) -> str:
    """One for the whole folder, so that a script finds the modules of its own release beside it."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.suffix in _TYPES:
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def _send(folder: Path, filename: str, cache_control: str) -> Response:
    mimetype = _TYPES.get(Path(filename).suffix) or abort(404)
    response = send_from_directory(
        folder, filename, mimetype=mimetype, conditional=False, etag=False
    )
    response.headers["Cache-Control"] = cache_control
    # The table screen needs some twenty files, and these would add 2 kB to its first visit.
    del response.headers["Content-Disposition"], response.headers["Last-Modified"]
    # Read whole, the file is compressed with its length, and waitress keeps the connection open.
    response.make_sequence()
    return response


def init_app(app: Flask, folder: Path) -> None:
    prefix = f"/static/{_fingerprint(folder)}"
    # A download is a stream. It keeps its length, so that a file that is cut off shows.
    app.config["COMPRESS_STREAMS"] = False
    Compress(app)

    @app.template_global()
    def asset(name: str) -> str:
        return f"{request.script_root}{prefix}/{name}"

    @app.get(f"{prefix}/<path:filename>")
    def static(filename: str) -> Response:
        return _send(folder, filename, "public, max-age=31536000, immutable")

    @app.get("/service-worker.js")
    def service_worker() -> Response:
        """Serve the worker at the root, since it controls only the addresses below its own."""
        return _send(folder, "table/service-worker.js", "no-cache")
