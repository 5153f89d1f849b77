"""The table screen, and the taps on it."""

from flask import (
    Blueprint,
    Response,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import OnTable, Pad, Rubber
from scorepad.reports import words
from scorepad.reports.messages import message_for
from scorepad.storage import clock, taps
from scorepad.storage.reading import read_rubbers
from scorepad.storage.seating import set_dealer, suggest_seating
from scorepad.storage.writing import Write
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
from scorepad.web.core.sender import sent_answer, sent_choice, sent_write
from scorepad.web.table import offline, questions
from scorepad.web.table.view import RubberView, TableView, took_back
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Deal, Honours, Impossible, Misdeal, Played
from scorepad.whist.seats import Seat

blueprint = Blueprint("table", __name__)
blueprint.app_errorhandler(taps.Question)(questions.ask)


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
        table = _carry_out(current_pad(), sent_write())
    except (Refused, Impossible) as error:
        if isinstance(error, Refused) and error.why is WhyRefused.NO_SUCH_PAD:
            raise
        return _screen(_read_table(), message_for(error), status_for(error))
    return _screen(table) if wants_fragment() else redirect(url_for(".show"), 303)


def _carry_out(pad: Pad, write: Write) -> OnTable:
    """The buttons share one form, so the name of the one pressed says what to do."""
    form = request.form
    if deal := _sent_deal():
        return taps.record_deal(database(), pad, write, deal, sent_answer())
    if "honours" in form:
        honours, had = sent_choice("honours", Honours), form.get("had", type=Honours)
        return taps.add_honours(database(), pad, write, honours, had, sent_answer())
    if "undo" in form:
        return _undo(pad, write, sent_choice("undo", taps.TakeBack))
    if "revert" in form:
        return taps.revert(database(), pad, write, form["revert"])
    if "trump" in form:
        return taps.note_trump(database(), pad, write, form.get("trump", type=Suit))
    return set_dealer(database(), pad, write, sent_choice("dealer", Seat))


def _undo(pad: Pad, write: Write, what: taps.TakeBack) -> OnTable:
    """Honours noted ahead are in no entry, so the rubber cannot tell that they were taken back."""
    table = taps.undo(database(), pad, write, what)
    if what is taps.TakeBack.NOTED_HONOURS and (had := request.form.get("had", type=Honours)):
        flash(took_back(words.describe_honours(had, RubberView(table.rubber).sides)))
    return table


def _sent_deal() -> Deal | None:
    form = request.form
    if "tricks" in form:
        return Played(form.get("tricks", -1, type=int))
    if "misdeal" in form:
        return Misdeal(dealt_again=form["misdeal"] == "again")
    return Call(sent_choice("call", Honours)) if "call" in form else None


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
