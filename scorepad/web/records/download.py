"""Sending a PDF or a picture under a name of its own."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from flask import Response


def pdf_file(pdf: bytes, name: Iterable[str]) -> Response:
    return _named(pdf, "application/pdf", "attachment", "-".join(name) + ".pdf")


def png_file(png: bytes, name: Iterable[str]) -> Response:
    """A browser shows it, so that it can be saved among a phone's photos."""
    return _named(png, "image/png", "inline", "-".join(name) + ".png")


def _named(data: bytes, mimetype: str, manner: str, filename: str) -> Response:
    """A header holds only ASCII, so a name with other letters also goes encoded (RFC 6266)."""
    plain = re.sub(r"[^A-Za-z0-9.-]", "_", filename)
    disposition = f'{manner}; filename="{plain}"'
    if plain != filename:
        disposition += f"; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(data, mimetype=mimetype, headers={"Content-Disposition": disposition})
