"""The organiser's pages for the hands: any table's result, and who sat where."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import results, swapping
from scorepad.drives.logic.moves import moves_from
from scorepad.drives.logic.records import NOT_PLAYED, Outcome
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.drives.views.page import (
    DRIVE,
    back_to,
    drive_page,
    drive_view,
    refusing,
    sent_number,
    sent_outcome,
)
from scorepad.drives.words import sittings
from scorepad.drives.words.progress import Progress
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.web.language import _
from scorepad.web.link import current_pad, database, viewable
from scorepad.web.sender import now_shown, sent_choice, sent_write

pages = Blueprint("drive_hands", __name__)


@pages.get(DRIVE + "/hands/<int:hand>")
@viewable
def show(drive_id: int, hand: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    if not 0 < hand <= view.drive.last_hand:
        raise Refused(WhyRefused.HAND_NOT_IN_DRIVE, hand=hand)
    own = {"hand": hand, "swaps": swapping.swaps_in(view.drive, hand), "problem": problem}
    return drive_page("hand", view, progress=Progress(view), sittings=sittings, **own)


@pages.post(DRIVE + "/hands/<int:hand>")
def swap(drive_id: int, hand: int) -> ResponseReturnValue:
    one, other, lasting = sent_number("one"), sent_number("other"), bool(sent_number("lasting"))
    try:
        with editing(database(), current_pad(), StoredDriveDraft) as draft:
            draft.apply_to_drive(
                sent_write(), swapping.swap, drive_id, hand, one, other, lasting=lasting
            )
    except Stale as stale:
        now_shown(stale.stored)
        told = _("Not saved: someone has just swapped players in this hand. Look again.")
        return show(drive_id, hand, told), 409
    except Refused as refused:
        return refusing(lambda problem: show(drive_id, hand, problem), refused)
    flash(_("The two have changed places."))
    return back_to(".show", drive_id, hand=hand)


@pages.get(DRIVE + "/hands/<int:hand>/tables/<int:table>")
def sitting(drive_id: int, hand: int, table: int, problem: str = "") -> str:
    return _sitting_page("sitting", drive_id, hand, table, problem=problem)


def _sitting_page(template: str, drive_id: int, hand: int, table: int, **values: object) -> str:
    view = drive_view(drive_id)
    found = results.sitting_in(view.state, hand, table)
    seating = view.state.seating(hand, table)
    shown = {"result": found.outcome, f"seats-{hand}": seating.cards}
    now_shown(shown)
    own = {"sitting": found, "sides": sittings.sides(view, seating), "shown": shown}
    return drive_page(template, view, sittings=sittings, **own, **values)


def _sent_result() -> Outcome | None:
    others = {"unplayed": NOT_PLAYED, "none": None}
    sent = request.form.get("result", "")
    return others[sent] if sent in others else sent_outcome()


@pages.post(DRIVE + "/hands/<int:hand>/tables/<int:table>")
def correct(drive_id: int, hand: int, table: int) -> ResponseReturnValue:
    outcome = _sent_result()
    next_seats = sent_choice("seats", NextSeats) if "seats" in request.form else None
    try:
        with editing(database(), current_pad(), StoredDriveDraft) as draft:
            draft.apply_to_drive(
                sent_write(), results.correct, drive_id, hand, table, outcome, next_seats
            )
    except Stale:
        told = _("Not saved: this hand’s result or seats have just changed. Look again.")
        return sitting(drive_id, hand, table, told), 409
    except Refused as refused:
        if refused.why is not WhyRefused.OTHERS_WOULD_MOVE:
            raise
        return _sitting_page("next_seats", drive_id, hand, table, outcome=outcome)
    flash(_result_in_words(drive_id, hand, table))
    if request.form.get("saw-result"):
        return back_to(".show", drive_id, hand=hand)
    return back_to("drive.show", drive_id)


def _result_in_words(drive_id: int, hand: int, table: int) -> str:
    """The result as it now stands, and for the latest hand the moves to call out."""
    view = drive_view(drive_id)
    now = view.state.sitting(hand, table)
    sides = sittings.sides(view, view.state.seating(hand, table))
    result = sittings.result(now.outcome, sides) if now.outcome else _("Not in yet")
    told = [_("Table %(table)s, hand %(hand)s: %(result)s.", table=table, hand=hand, result=result)]
    if now.outcome and now.movers and not view.state.sitting(hand + 1, table).outcome:
        told += sittings.moves(view, moves_from(view.state, now, now.movers))
    return " ".join(told)
