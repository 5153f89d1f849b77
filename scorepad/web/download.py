"""Sending a file under a name of its own.

A file is finished before it is sent. So it goes with its length, by which a browser knows when it
was cut off, and the server sends it without a thread, however slow its reader is.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, cast

from flask import Response, abort, request
from werkzeug.utils import send_file

from scorepad.pad.db.faults import fault_of_file, reported
from scorepad.web.words.csv_text import SEPARATORS

MOST_IN_MEMORY = 256 * 1024
"""In bytes. A file as small as an evening's PDF can then be had even when the disk is full."""


class _Download(Response):
    @property
    def is_streamed(self) -> bool:
        """Waitress's file would pass for a page, and be read into memory to be compressed."""
        return True


def pdf_file(pdf: bytes, name: Iterable[str]) -> Response:
    return send_finished([pdf], "application/pdf", "-".join(name) + ".pdf")


def png_file(png: bytes, name: Iterable[str]) -> Response:
    """A browser shows it, so that it can be saved among a phone's photos."""
    return send_finished([png], "image/png", "-".join(name) + ".png", as_attachment=False)


def csv_file(text: str | Iterable[str], name: Iterable[str]) -> Response:
    return send_finished(_encoded(text), "text/csv", "-".join(name) + ".csv")


def json_file(text: str | Iterable[str], name: Iterable[str]) -> Response:
    return send_finished(_encoded(text), "application/json", "-".join(name) + ".json")


def _encoded(text: str | Iterable[str]) -> Iterable[bytes]:
    """A whole text is one piece, not a piece for each character."""
    return map(str.encode, [text] if isinstance(text, str) else text)


def asked_separator() -> str:
    return SEPARATORS.get(request.args.get("separator", "comma")) or abort(404)


def send_finished(
    pieces: Iterable[bytes], mimetype: str, name: str, *, as_attachment: bool = True
) -> Response:
    """Write the pieces to a temporary file, which the server closes once it has sent it."""
    try:
        file, length = _written(pieces)
    except OSError as error:
        raise reported(fault_of_file(error), "The temporary folder", str(error)) from error
    response = send_file(
        file, request.environ, mimetype, as_attachment, name, response_class=_Download
    )
    response.content_length = length
    response.headers["Cache-Control"] = "no-store"
    return cast(Response, response)


def _written(pieces: Iterable[bytes]) -> tuple[IO[bytes], int]:
    with ExitStack() as unless_finished:
        file = unless_finished.enter_context(SpooledTemporaryFile(MOST_IN_MEMORY))
        length = sum(map(file.write, pieces))
        file.seek(0)
        unless_finished.pop_all()
    return file, length
