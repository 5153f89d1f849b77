"""Sending a file under a name of its own."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from flask import Response, abort, request

from scorepad.exchange.csv_out import SEPARATORS


def pdf_file(pdf: bytes, name: Iterable[str]) -> Response:
    return _named(pdf, "application/pdf", "attachment", "-".join(name) + ".pdf")


def png_file(png: bytes, name: Iterable[str]) -> Response:
    """A browser shows it, so that it can be saved among a phone's photos."""
    return _named(png, "image/png", "inline", "-".join(name) + ".png")


def csv_file(text: Iterable[str], name: Iterable[str]) -> Response:
    return _named("".join(text).encode(), "text/csv", "attachment", "-".join(name) + ".csv")


def json_file(text: Iterable[str], name: Iterable[str]) -> Response:
    return _named(
        "".join(text).encode(), "application/json", "attachment", "-".join(name) + ".json"
    )


def asked_separator() -> str:
    return SEPARATORS.get(request.args.get("separator", "comma")) or abort(404)


def _named(data: bytes | Iterable[str], mimetype: str, manner: str, filename: str) -> Response:
    """A header holds only ASCII, so a name with other letters also goes encoded (RFC 6266)."""
    plain = re.sub(r"[^A-Za-z0-9.-]", "_", filename)
    # Text goes without the quotation marks, as programs have always had it.
    quoted = f'"{plain}"' if isinstance(data, bytes) else plain
    disposition = f"{manner}; filename={quoted}"
    if plain != filename:
        disposition += f"; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(data, mimetype=mimetype, headers={"Content-Disposition": disposition})
