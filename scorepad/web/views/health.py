"""The health check for monitors, and robots.txt for search engines."""

from flask import Blueprint, Response

from scorepad.pad.db.faults import Unavailable
from scorepad.pad.queries.pads import read_revision
from scorepad.web.link import database

pages = Blueprint("health", __name__)

# A search engine that is kept out may still list an address that it saw elsewhere, key and all.
# So the two that do this are let in, to read the "noindex" header on every answer.
_ROBOTS = """\
User-agent: Googlebot
User-agent: Bingbot
Allow: /

User-agent: *
Disallow: /
"""


@pages.get("/healthz")
def health() -> Response:
    try:
        read_revision(database(), "no such key", scoring=False)
    except Unavailable as error:
        return Response(f"database {error.fault.name.lower()}\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


@pages.get("/robots.txt")
def robots() -> Response:
    return Response(_ROBOTS, mimetype="text/plain")
