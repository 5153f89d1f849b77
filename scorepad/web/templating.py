"""What every template can use."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from flask import Flask, g, request
from jinja2 import StrictUndefined

from scorepad import language
from scorepad.reports import words
from scorepad.storage import limits
from scorepad.storage.writing import new_id
from scorepad.web.security import form_token
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours
from scorepad.whist.rules import RULE_SETS
from scorepad.whist.seats import Seat, Side


def _look_up(method: str) -> Callable[..., str]:
    """That method of the catalogue, in whichever language the request is in."""
    return lambda *message: getattr(language.catalogue(language.current.get()), method)(*message)


def _in_language(code: str) -> str:
    """This page's address in another language."""
    kept = [(name, value) for name, value in request.args.items(multi=True) if name != "lang"]
    return "?" + urlencode([*kept, ("lang", code)])


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    look_ups = {method: _look_up(method) for method in ("gettext", "ngettext", "pgettext")}
    jinja.install_gettext_callables(**look_ups, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update(
        words=words,
        limits=limits,
        Seat=Seat,
        Side=Side,
        Suit=Suit,
        Honours=Honours,
        RULE_SETS=RULE_SETS,
        LANGUAGES=language.LANGUAGES,
        current_language=language.current.get,
        in_language=_in_language,
        form_token=form_token,
        new_id=new_id,
    )

    @app.context_processor
    def link_in_use() -> dict[str, Any]:
        link = g.get("link")
        return {"pad": link and link.pad, "can_score": bool(link and link.can_score)}
