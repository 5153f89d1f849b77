"""The table screen, and the taps on it."""

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from scorepad.reports.messages import message_for
from scorepad.storage import clock, taps
from scorepad.storage.errors import Refusal, Refused
from scorepad.storage.reading import read_rubber, read_rubbers
from scorepad.storage.records import Pad, Rubber
from scorepad.storage.seating import set_dealer, suggest_seating
from scorepad.storage.writing import Write
from scorepad.web import offline, tap_questions
from scorepad.web.errors import status_for
from scorepad.web.link import PAD, current_link, current_pad, database, reopen_link, viewable
from scorepad.web.live import fragment, wants_fragment
from scorepad.web.phone import remember_link
from scorepad.web.sender import sent_answer, sent_choice, sent_write
from scorepad.web.table_view import KEYS, TableView
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Deal, Honours, Impossible, Misdeal, Played
from scorepad.whist.seats import Seat

blueprint = Blueprint("table", __name__)
blueprint.app_errorhandler(taps.Question)(tap_questions.ask)


@blueprint.get(PAD)
@viewable
def show() -> Response:
    response = _screen()
    if not wants_fragment():
        remember_link(response, current_link())
    return response


@blueprint.post(PAD)
def tap() -> ResponseReturnValue:
    try:
        _carry_out(current_pad(), sent_write())
    except (Refused, Impossible) as error:
        if isinstance(error, Refused) and error.why is Refusal.NO_SUCH_PAD:
            raise
        reopen_link()
        return _screen(message_for(error), status_for(error))
    if not wants_fragment():
        return redirect(url_for(".show"), 303)
    reopen_link()
    return _screen()


def _carry_out(pad: Pad, write: Write) -> None:
    """The buttons share one form, so the name of the one pressed says what to do."""
    form = request.form
    if deal := _sent_deal():
        taps.record_deal(database(), pad, write, deal, sent_answer())
    elif "honours" in form:
        honours, had = sent_choice("honours", Honours), form.get("had", type=Honours)
        taps.add_honours(database(), pad, write, honours, had, sent_answer())
    elif "undo" in form:
        taps.undo(database(), pad, write, sent_choice("undo", taps.TakeBack))
    elif "revert" in form:
        taps.revert(database(), pad, write, form["revert"])
    elif "trump" in form:
        taps.note_trump(database(), pad, write, form.get("trump", type=Suit))
    elif "dealer" in form:
        set_dealer(database(), pad, write, sent_choice("dealer", Seat))
    else:
        abort(400)


def _sent_deal() -> Deal | None:
    form = request.form
    if "tricks" in form:
        return Played(form.get("tricks", -1, type=int))
    if "misdeal" in form:
        return Misdeal(dealt_again=form["misdeal"] == "again")
    return Call(sent_choice("call", Honours)) if "call" in form else None


def _screen(problem: str = "", status: int = 200) -> Response:
    pad, can_score = current_pad(), current_link().can_score
    rubber = read_rubber(database(), pad, pad.current_rubber_id)
    page = render_template(
        "table/screen.html" if wants_fragment() else "table/show.html",
        view=TableView(rubber, pad, clock.now(), can_score),
        rubber=rubber,
        suggestion=suggest_seating(database(), pad, rubber) if rubber.score.winner else None,
        previous=_rubber_before(pad, rubber) if can_score and not rubber.entries else None,
        problem=problem,
        offline=offline,
        KEYS=KEYS,
    )
    return fragment(page, "screen", status) if wants_fragment() else make_response(page, status)


def _rubber_before(pad: Pad, rubber: Rubber) -> Rubber | None:
    """Where to go back to, if this rubber was started by mistake."""
    here = (rubber.evening, rubber.id)
    return next(read_rubbers(database(), pad, newest_first=True, after=here, batch=1), None)
