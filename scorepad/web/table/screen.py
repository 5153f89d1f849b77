"""The table screen, and the taps on it."""

from flask import Blueprint, Response, make_response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad.errors import Stale
from scorepad.pad.questions import Asking
from scorepad.pad.records import OnTable, Pad, Rubber
from scorepad.reports import events
from scorepad.reports.messages import message_for
from scorepad.storage import clock
from scorepad.storage.reading import read_rubbers
from scorepad.storage.seating import suggest_seating
from scorepad.storage.taps import send_taps
from scorepad.web.core.errors import status_for
from scorepad.web.core.link import (
    PAD,
    current_link,
    current_pad,
    current_rubber,
    database,
    viewable,
)
from scorepad.web.core.live import fragment, wants_fragment
from scorepad.web.core.phone import remember_link
from scorepad.web.table import offline, questions
from scorepad.web.table.sent_taps import sent_taps
from scorepad.web.table.view import KEYS, RubberView, TableView, row_words
from scorepad.whist.deal import Impossible

blueprint = Blueprint("table", __name__)
blueprint.app_errorhandler(Asking)(questions.ask)
blueprint.add_app_template_global(row_words)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(KEYS=KEYS))


@blueprint.get(PAD)
@viewable
def show() -> Response:
    response = _screen(_read_table())
    if not wants_fragment():
        remember_link(response, current_link())
    return response


@blueprint.post(PAD)
def tap() -> ResponseReturnValue:
    try:
        taps = sent_taps()
    except Impossible as error:
        return _screen(_read_table(), message_for(error), status_for(error))
    table, refusals = send_taps(database(), current_pad(), taps)
    if not refusals:
        return _screen(table) if wants_fragment() else redirect(url_for(".show"), 303)
    _first, why = refusals[0]
    last = events.last_done(table.rubber, RubberView(table.rubber).sides)
    problem = f"{message_for(why)} {last}" if isinstance(why, Stale) else message_for(why)
    response = _screen(table, problem, status_for(why))
    response.headers["Scorepad-Refused"] = " ".join(refused.id for refused, _why in refusals)
    return response


def _read_table() -> OnTable:
    return OnTable(current_pad(), current_rubber())


def _screen(table: OnTable, problem: str = "", status: int = 200) -> Response:
    (pad, rubber), can_score = table, current_link().can_score
    page = render_template(
        "table/screen.html" if wants_fragment() else "table/show.html",
        view=TableView(rubber, pad, clock.now(), can_score),
        pad=pad,
        link=current_link().path,
        rubber=rubber,
        suggestion=suggest_seating(database(), pad, rubber) if rubber.score.winner else None,
        previous=_rubber_before(pad, rubber) if can_score and not rubber.entries else None,
        problem=problem,
        offline=offline,
    )
    return fragment(page, "screen", status) if wants_fragment() else make_response(page, status)


def _rubber_before(pad: Pad, rubber: Rubber) -> Rubber | None:
    """Where to go back to, if this rubber was started by mistake."""
    here = (rubber.evening, rubber.id)
    return next(read_rubbers(database(), pad, newest_first=True, after=here, batch=1), None)
