"""The organiser's pages for the hands: any table's result, and who sat where."""

from functools import partial

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import results, swapping
from scorepad.drives.logic.moves import moves_from
from scorepad.drives.logic.records import NOT_PLAYED, Outcome
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.views.page import (
    DRIVE,
    back_to,
    change,
    drive_page,
    drive_view,
    refusing,
    sent_number,
    sent_outcome,
)
from scorepad.drives.words import sittings
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import _
from scorepad.web.link import viewable
from scorepad.web.sender import now_shown, sent_choice

pages = Blueprint("drive_hands", __name__)


@pages.get(DRIVE + "/hands/<int:hand>")
@viewable
def show(drive_id: int, hand: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    view.drive.require_hand(hand)
    return drive_page("hand", view, hand=hand, problem=problem)


@pages.post(DRIVE + "/hands/<int:hand>")
def swap(drive_id: int, hand: int) -> ResponseReturnValue:
    one, other, lasting = sent_number("one"), sent_number("other"), bool(sent_number("lasting"))
    try:
        change(drive_id, swapping.swap, hand, one, other, lasting=lasting)
    except Refused as refused:
        return refusing(partial(show, drive_id, hand), refused)
    flash(_("The two have changed places."))
    return back_to(".show", drive_id, hand=hand)


@pages.get(DRIVE + "/hands/<int:hand>/tables/<int:table>")
def sitting(drive_id: int, hand: int, table: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    found, seating = results.sitting_in(view.state, hand, table), view.state.seating(hand, table)
    now_shown(shown := {"result": found.outcome, f"seats-{hand}": seating.cards})
    sides = sittings.sides(view, seating, hand)
    return drive_page("sitting", view, sitting=found, sides=sides, shown=shown, problem=problem)


def _sent_result() -> Outcome | None:
    others = {"unplayed": NOT_PLAYED, "none": None}
    sent = request.form.get("result", "")
    return others[sent] if sent in others else sent_outcome()


@pages.post(DRIVE + "/hands/<int:hand>/tables/<int:table>")
def correct(drive_id: int, hand: int, table: int) -> ResponseReturnValue:
    outcome = _sent_result()
    next_seats = sent_choice("seats", NextSeats) if "seats" in request.form else None
    try:
        change(drive_id, results.correct, hand, table, outcome, next_seats)
    except Refused as refused:
        return refusing(partial(sitting, drive_id, hand, table), refused)
    flash(_result_in_words(drive_id, hand, table))
    if request.form.get("saw-result"):
        return back_to(".show", drive_id, hand=hand)
    return back_to("drive.show", drive_id)


def _result_in_words(drive_id: int, hand: int, table: int) -> str:
    """The result as it now stands, and for the latest hand the moves to call out."""
    view = drive_view(drive_id)
    now = view.state.sitting(hand, table)
    sides = sittings.sides(view, view.state.seating(hand, table), hand)
    result = sittings.result(now.outcome, sides) if now.outcome else _("Not in yet")
    told = [_("Table %(table)s, hand %(hand)s: %(result)s.", table=table, hand=hand, result=result)]
    if now.outcome and now.movers and not view.state.sitting(hand + 1, table).outcome:
        told += sittings.moves(view, moves_from(view.state, now, now.movers), table)
    return " ".join(told)
