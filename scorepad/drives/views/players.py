"""A drive's players: each one's card, latecomers, leavers, and those who stay at one table."""

from functools import partial

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import entrants
from scorepad.drives.rules.ranking import Direction
from scorepad.drives.views.page import (
    DRIVE,
    back_to,
    change,
    drive_page,
    drive_view,
    refusing,
    sent_number,
)
from scorepad.drives.words.player_card import PlayerCard
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import _
from scorepad.web.link import viewable
from scorepad.web.sender import sent_choice

pages = Blueprint("drive_players", __name__)


@pages.get(DRIVE + "/players")
@viewable
def index(drive_id: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    every = [PlayerCard(view, each.card) for each in view.drive.entrants]
    return drive_page("players", view, cards=every, problem=problem)


@pages.post(DRIVE + "/players")
def add(drive_id: int) -> ResponseReturnValue:
    name, credited = request.form.get("name", ""), "credited" in request.form
    hand, replaces = sent_number("hand"), sent_number("replaces")
    try:
        change(drive_id, entrants.add_latecomer, name, hand, replaces=replaces, credited=credited)
    except Refused as refused:
        return refusing(partial(index, drive_id), refused)
    flash(_("Saved."))
    return back_to(".show", drive_id, card=len(drive_view(drive_id).drive.entrants))


@pages.get(DRIVE + "/cards/<int:card>")
@viewable
def show(drive_id: int, card: int, problem: str = "") -> str:
    view = drive_view(drive_id)
    return drive_page("card", view, own=PlayerCard(view, card), problem=problem)


@pages.post(DRIVE + "/cards/<int:card>")
def save(drive_id: int, card: int) -> ResponseReturnValue:
    """Carry out one of the card's forms. They share the page's address, and `do` says which."""
    sent, in_mid_hand = request.form, "mid_hand" in request.form
    try:
        match sent.get("do"):
            case "leave":
                change(drive_id, entrants.leave, card, sent_number("hand"), in_mid_hand=in_mid_hand)
            case "return":
                change(drive_id, entrants.come_back, card, sent_number("hand"))
            case "stay":
                change(drive_id, entrants.stay_at, card, sent_number("table"))
            case "edit":
                name, direction = sent.get("name", ""), sent_choice("direction", Direction)
                change(drive_id, entrants.edit, card, name, direction, "credited" in sent)
            case _:
                abort(400)
    except Refused as refused:
        return refusing(partial(show, drive_id, card), refused)
    flash(_("Saved."))
    return back_to(".show", drive_id, card=card)
