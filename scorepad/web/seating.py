"""Between rubbers, and setting a rubber's names, seats and dealer right."""

from dataclasses import replace
from random import SystemRandom

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.reports.answers import rank_name
from scorepad.reports.messages import message_for
from scorepad.storage import seating as operations
from scorepad.storage.errors import Refused
from scorepad.storage.players import rename_player
from scorepad.storage.reading import read_players
from scorepad.storage.records import Player, Rubber
from scorepad.storage.seating import Seating
from scorepad.web.errors import status_for
from scorepad.web.link import PAD, current_pad, current_rubber, database, pad_rubber
from scorepad.web.sender import sent_choice, sent_write
from scorepad.whist.rotation import cut_for_partners
from scorepad.whist.rules import RULE_SETS, Rules
from scorepad.whist.seats import BySeat, Seat

blueprint = Blueprint("seating", __name__)
SEATS = PAD + "/rubbers/<int:rubber_id>/seats"


def _to_table() -> ResponseReturnValue:
    return redirect(url_for("table.show"), 303)


def _ids(seats: BySeat[Player]) -> BySeat[int]:
    return seats.map(lambda player: player.id)


def _sent_seats() -> BySeat[int]:
    return BySeat(*(request.form.get(seat, type=int) or abort(400) for seat in Seat))


def _sent_seating(rules: Rules) -> Seating:
    return Seating(
        _sent_seats(),
        sent_choice("dealer", Seat),
        RULE_SETS.get(request.form.get("rules", rules.name)) or abort(400),
        request.form.getlist("present", type=int),
    )


@blueprint.post(PAD + "/next")
def next_rubber() -> ResponseReturnValue:
    """The buttons under a won rubber."""
    if request.form["next"] == "finish":
        operations.finish_evening(database(), current_pad())
        return redirect(url_for("standings.index", period="tonight"), 303)
    write = sent_write()
    last = pad_rubber(write.rubber_id or 0)
    if request.form["next"] == "same":
        seating = Seating(_ids(last.seats), last.dealer, last.rules)
    else:
        seating = Seating(_sent_seats(), sent_choice("dealer", Seat), last.rules)
    operations.start_rubber(database(), current_pad(), write, seating)
    return _to_table()


@blueprint.post(PAD + "/rubbers/<int:rubber_id>/resume")
def resume(rubber_id: int) -> ResponseReturnValue:
    operations.play_on(database(), current_pad(), rubber_id)
    return _to_table()


@blueprint.get(PAD + "/next")
def choose() -> str:
    last = current_rubber()
    if not last.score.winner:
        return _page(last, Seating(_ids(last.seats), last.dealer, last.rules), new=True)
    suggested = operations.suggest_seating(database(), current_pad(), last)
    seating = Seating(_ids(suggested.seats), suggested.dealer, last.rules)
    return _page(last, seating, new=True, suggestion=suggested)


@blueprint.post(PAD + "/rubbers")
def start() -> ResponseReturnValue:
    return _submit(pad_rubber(sent_write().rubber_id or 0), new=True)


@blueprint.get(SEATS)
def seats(rubber_id: int) -> str:
    rubber = pad_rubber(rubber_id)
    return _page(rubber, Seating(_ids(rubber.seats), rubber.dealer, rubber.rules), new=False)


@blueprint.post(SEATS)
def reseat(rubber_id: int) -> ResponseReturnValue:
    return _submit(pad_rubber(rubber_id), new=False)


def _submit(rubber: Rubber, *, new: bool) -> ResponseReturnValue:
    """The form adds a guest or cuts and comes back, or else is stored."""
    seating, pad = _sent_seating(rubber.rules), current_pad()
    try:
        if not new:
            _rename(rubber)
        if "add" in request.form or request.form.get("guest", "").strip():
            guest = operations.add_guest(database(), pad, request.form.get("guest", ""))
            present = [*(seating.present or ()), guest.id]
            return _page(rubber, replace(seating, present=present), new=new, guest=guest)
        if "cut" in request.form:
            cut = cut_for_partners(list(seating.seats), SystemRandom())
            seating = replace(seating, seats=cut.seats, dealer=Seat.NORTH)
            return _page(rubber, seating, new=new, cards=cut.cards, rank_name=rank_name)
        if new:
            operations.start_rubber(database(), pad, sent_write(), seating)
        else:
            operations.reseat(database(), pad, rubber.id, seating)
    except Refused as refused:
        return _page(rubber, seating, new=new, problem=message_for(refused)), status_for(refused)
    if new or rubber.id == pad.current_rubber_id:
        return _to_table()
    return redirect(url_for("history.rubber", rubber_id=rubber.id), 303)


def _rename(rubber: Rubber) -> None:
    for player in rubber.seats:
        name = request.form.get(f"name-{player.id}", player.name)
        if name != player.name:
            rename_player(database(), current_pad(), player.id, name)


def _page(rubber: Rubber, seating: Seating, *, new: bool, **news: object) -> str:
    players = sorted(
        read_players(database(), current_pad()).values(), key=lambda p: p.name.casefold()
    )
    present = seating.present
    if present is None:
        present = {*_ids(rubber.seats), *(player.id for player in players if player.waiting)}
    return render_template(
        "seating/seats.html",
        rubber=rubber,
        seating=seating,
        players=players,
        present=present,
        new=new,
        **news,
    )
