"""The table screen, and the taps on it."""

import json

from flask import Blueprint, Response, make_response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad import clock
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.records import OnTable
from scorepad.table.logic.questions import Asking
from scorepad.table.queries.tonight import read_tonight
from scorepad.table.views.look_up import as_json, look_up_tables
from scorepad.table.views.questions import ask
from scorepad.table.views.sent_taps import send_taps, sent_taps
from scorepad.table.views.situation import Situation
from scorepad.table.views.state import state_of
from scorepad.web import language
from scorepad.web.address import origin_by_name
from scorepad.web.errors import status_for
from scorepad.web.language import _
from scorepad.web.link import (
    PAD,
    current_link,
    current_pad,
    current_table,
    database,
    viewable,
)
from scorepad.web.live import fragment, wants_fragment, wants_state
from scorepad.web.messages import message_for
from scorepad.web.phone import remember_link
from scorepad.web.words import events, words
from scorepad.whist.deal import Impossible

pages = Blueprint("table", __name__)
pages.app_errorhandler(Asking)(ask)


@pages.get(PAD)
@viewable
def show() -> ResponseReturnValue:
    response = _screen(current_table())
    if not wants_fragment():
        remember_link(response, current_link())
    return response


@pages.post(PAD)
@pages.post(PAD + "/next")
def tap() -> ResponseReturnValue:
    try:
        taps = sent_taps()
    except Impossible as error:
        return _screen(current_table(), message_for(error), status_for(error))
    sent = send_taps(database(), current_pad(), taps)
    language.game.set(sent.table.rubber.rules)
    if sent.refusals:
        _first, why = sent.refusals[0]
        last = events.last_done(sent.table.rubber, words.sides_of(sent.table.rubber))
        problem = f"{message_for(why)} {last}" if isinstance(why, Stale) else message_for(why)
        response = _screen(sent.table, problem, status_for(why))
        response.headers["Scorepad-Refused"] = " ".join(tap.id for tap, _why in sent.refusals)
        return response
    if wants_fragment() and sent.leaves_honours_open:
        unasked = _(
            "Your last deal went into another rubber. If it had honours, add them in History."
        )
        return _screen(sent.table, unasked)
    if wants_fragment():
        return _screen(sent.table)
    return redirect(url_for(".show"), 303)


def situation(on_table: OnTable) -> Situation:
    pad, rubber = on_table
    return Situation(pad, rubber, read_tonight(database(), pad, rubber), clock.now())


def _screen(on_table: OnTable, problem: str = "", status: int = 200) -> Response:
    """The page, or for the script the state that it draws the page from."""
    rules = on_table.rubber.rules
    language.game.set(rules)
    table = situation(on_table)
    state = state_of(table, current_link().can_score, problem)
    if wants_state():
        text = json.dumps(state, separators=(",", ":"), ensure_ascii=False)
        return fragment(text, "state", status)
    if wants_fragment():
        # An older script cannot draw this state. Given a message, it keeps all its taps waiting.
        return fragment(_("Scorepad has been upgraded. Load this page again."), "message", 409)
    page = render_template(
        "table/show.html",
        table=table,
        pad=table.pad,
        problem=problem,
        state=as_json(state),
        look_up=look_up_tables(rules),
        by_name=origin_by_name(),
    )
    return make_response(page, status)
