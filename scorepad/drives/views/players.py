"""A drive's players: each one's card, latecomers, leavers, and those who stay at one table."""

from collections.abc import Callable

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import entrants
from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.drives.rules.ranking import Direction
from scorepad.drives.views.page import DRIVE, back_to, drive_page, drive_view, refusing, sent_number
from scorepad.drives.words import words
from scorepad.drives.words.player_card import PlayerCard
from scorepad.drives.words.progress import Progress
from scorepad.drives.words.view import DriveView
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.web.language import _
from scorepad.web.link import current_pad, database, viewable
from scorepad.web.sender import edited_meanwhile, now_shown, sent_choice, sent_write

pages = Blueprint("drive_players", __name__)


@pages.get(DRIVE + "/players")
@viewable
def index(drive_id: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    every = [PlayerCard(view, each.card) for each in view.drive.entrants]
    return drive_page("players", view, cards=every, progress=Progress(view), problem=problem)


@pages.post(DRIVE + "/players")
def add(drive_id: int) -> ResponseReturnValue:
    name, credited = request.form.get("name", ""), "credited" in request.form
    hand, replaces = sent_number("hand"), sent_number("replaces")
    try:
        with editing(database(), current_pad(), StoredDriveDraft) as draft:
            card = draft.apply_to_drive(
                sent_write(),
                entrants.add_latecomer,
                drive_id,
                name,
                hand,
                replaces=replaces,
                credited=credited,
            )
    except Stale as stale:
        return index(drive_id, _say_drive_has_gone_on(drive_id, stale)), 409
    except Refused as refused:
        return refusing(lambda problem: index(drive_id, problem), refused)
    if not card:
        return back_to(".index", drive_id)
    _tell_of_changes(drive_view(drive_id), hand)
    return back_to(".show", drive_id, card=card)


def _say_drive_has_gone_on(drive_id: int, stale: Stale) -> str:
    now_shown(stale.stored)
    return _(
        "Not saved: the drive has gone on to hand %(hand)s. Check the hand that you chose.",
        hand=Progress(drive_view(drive_id)).hand_to_come,
    )


def _tell_of_changes(view: DriveView, hand: int) -> None:
    if hand <= view.drive.last_hand:
        tables = view.drive.tables_in(hand)
        saved = _("Saved. Tables in hand %(hand)s: %(tables)s.", hand=hand, tables=tables)
        flash(" ".join([saved, *Progress(view).rota(hand)]))
        _tell_of_rota(view)


def _tell_of_rota(view: DriveView) -> None:
    if view.drive.listed % 4 or any(plan.out for plan in view.drive.rounds):
        flash(_("The big screen says who sits out. Cards that are printed already may be wrong."))


@pages.get(DRIVE + "/cards/<int:card>")
@viewable
def show(drive_id: int, card: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    own = PlayerCard(view, entrants.entrant_in(view.drive, card).card)
    return drive_page("card", view, own=own, progress=Progress(view), problem=problem)


@pages.post(DRIVE + "/cards/<int:card>")
def change(drive_id: int, card: int) -> ResponseReturnValue:
    """Carry out one of the card's forms. They share the page's address, and `do` says which."""
    actions: dict[str, Callable[[int, int], None]] = {
        "leave": _leave,
        "return": _come_back,
        "stay": _stay,
        "edit": _edit,
    }
    try:
        (actions.get(request.form.get("do", "")) or abort(400))(drive_id, card)
    except Stale as stale:
        if "played" in stale.stored:
            return show(drive_id, card, _say_drive_has_gone_on(drive_id, stale)), 409
        told = edited_meanwhile(stale, stale.stored.get("name", drive_view(drive_id).name(card)))
        return show(drive_id, card, told), 409
    except Refused as refused:
        return refusing(lambda problem: show(drive_id, card, problem), refused)
    return back_to(".show", drive_id, card=card)


def _leave(drive_id: int, card: int) -> None:
    hand, in_mid_hand = sent_number("hand"), "mid_hand" in request.form
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(
            sent_write(), entrants.leave, drive_id, card, hand, in_mid_hand=in_mid_hand
        )
    view = drive_view(drive_id)
    if in_mid_hand and Progress(view).on_cards:
        told = _(
            "Tell the other three at that table to write %(tricks)s for hand %(hand)s.",
            tricks=words.tricks(view.setup.credit),
            hand=hand,
        )
        flash(told)
    away = view.drive.entrant(card).away
    _tell_of_changes(view, min((each for each in away if each >= hand), default=hand))


def _come_back(drive_id: int, card: int) -> None:
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(sent_write(), entrants.come_back, drive_id, card, sent_number("hand"))
    _tell_of_changes(drive_view(drive_id), sent_number("hand"))


def _stay(drive_id: int, card: int) -> None:
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(sent_write(), entrants.stay_at, drive_id, card, sent_number("table"))
    flash(_("Saved."))
    _tell_of_rota(drive_view(drive_id))


def _edit(drive_id: int, card: int) -> None:
    name, direction = request.form.get("name", ""), sent_choice("direction", Direction)
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(
            sent_write(), entrants.edit, drive_id, card, name, direction, "credited" in request.form
        )
    flash(_("Saved."))
