"""The link in the address: which pad it opens, and what it may do there.

It is checked here, once, before any view. A route under `PAD` needs the scoring link unless it
is marked `viewable`, and `url_for` puts the same link back into every address.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from flask import Flask, abort, current_app, g, request

from scorepad.pad.db.database import Database
from scorepad.pad.keys import KEY_PATTERN
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import OnTable, Pad, Player, Rubber
from scorepad.pad.queries.pads import find_pad, read_players, read_rubber, read_rules_of
from scorepad.web import language
from scorepad.web.language import alphabetical
from scorepad.whist.rules import SHORT

# One converter for both parts would have Werkzeug try every route in turn.
PAD = "/<any(p, v):link_kind>/<link_key>"
RUBBER = PAD + "/rubbers/<int:rubber_id>"
PLAYER = PAD + "/players/<int:player_id>"
View = TypeVar("View", bound=Callable[..., Any])
_VIEWABLE: set[Callable[..., Any]] = set()


@dataclass(frozen=True, slots=True)
class Link:
    pad: Pad
    can_score: bool

    @property
    def path(self) -> str:
        """The value of `link` for `url_for`."""
        return f"p/{self.pad.scoring_key}" if self.can_score else f"v/{self.pad.viewing_key}"


def viewable(view: View) -> View:
    """Let the viewing link open this view, by GET and HEAD only."""
    _VIEWABLE.add(view)
    return view


def database() -> Database:
    return cast(Database, current_app.extensions["database"])


def current_link() -> Link:
    return cast(Link, g.link)


def current_pad() -> Pad:
    return current_link().pad


def current_rubber() -> Rubber:
    """The rubber on the table."""
    return pad_rubber(current_pad().current_rubber_id)


def current_table() -> OnTable:
    return OnTable(current_pad(), current_rubber())


def pad_rubber(rubber_id: int) -> Rubber:
    return read_rubber(database(), current_pad(), rubber_id)


def players_by_name() -> list[Player]:
    return sorted(
        read_players(database(), current_pad()).values(), key=lambda one: alphabetical(one.name)
    )


def open_link(path: str) -> Link | None:
    prefix, _, key = path.partition("/")
    if prefix not in ("p", "v") or not re.fullmatch(KEY_PATTERN, key):
        return None
    pad = find_pad(database(), key, scoring=prefix == "p")
    return Link(pad, can_score=prefix == "p") if pad else None


def init_app(app: Flask) -> None:
    app.url_map.strict_slashes = False

    @app.before_request
    def check_link() -> None:
        arguments = request.view_args
        if not arguments or "link_key" not in arguments:
            return
        link = open_link(f"{arguments.pop('link_kind')}/{arguments.pop('link_key')}")
        if link is None:
            raise Refused(WhyRefused.NO_SUCH_PAD)
        g.link = link
        if not link.can_score:
            view = app.view_functions[request.endpoint or ""]
            if view not in _VIEWABLE or request.method not in ("GET", "HEAD"):
                abort(403)
        # The table screen reads its rubber anyway, and so spares every tap this query.
        if request.blueprint != "table":
            rubber_id = arguments.get("rubber_id", link.pad.current_rubber_id)
            language.game.set(read_rules_of(database(), link.pad, rubber_id) or SHORT)

    @app.url_defaults
    def keep_link(endpoint: str, values: dict[str, Any]) -> None:
        if ("link" in values or "link" in g) and app.url_map.is_endpoint_expecting(
            endpoint, "link_key"
        ):
            path = values.pop("link", None) or current_link().path
            values["link_kind"], values["link_key"] = path.split("/")
