"""Between rubbers, and setting a rubber's names, seats and dealer right."""

from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad.errors import Refused
from scorepad.pad.records import Rubber
from scorepad.pad.seating import Seating
from scorepad.reports.answers import rank_name
from scorepad.reports.messages import message_for
from scorepad.storage import seating as operations
from scorepad.storage.players import players_by_name
from scorepad.web.core.errors import status_for
from scorepad.web.core.link import PAD, current_pad, current_rubber, database, pad_rubber
from scorepad.web.core.sender import sent_choice, sent_write
from scorepad.whist.rotation import cut_for_partners
from scorepad.whist.rules import RULE_SETS
from scorepad.whist.seats import BySeat, Seat

blueprint = Blueprint("seating", __name__)
SEATS = PAD + "/rubbers/<int:rubber_id>/seats"


def _to_table() -> ResponseReturnValue:
    return redirect(url_for("table.show"), 303)


def _sent_seats() -> BySeat[int]:
    return BySeat(*(request.form.get(seat, type=int) or abort(400) for seat in Seat))


@blueprint.post(PAD + "/next")
def next_rubber() -> ResponseReturnValue:
    """The buttons under a won rubber."""
    if request.form["next"] == "finish":
        operations.finish_evening(database(), current_pad())
        return redirect(url_for("standings.index", period="tonight"), 303)
    write = sent_write()
    seating = Seating.of(pad_rubber(write.rubber_id or 0))
    if request.form["next"] != "same":
        seating = replace(seating, seats=_sent_seats(), dealer=sent_choice("dealer", Seat))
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
        return _page(last, Seating.of(last))
    suggestion = operations.suggest_seating(database(), current_pad(), last)
    return _page(last, Seating.of(suggestion), suggestion=suggestion)


@blueprint.post(PAD + "/rubbers")
def start() -> ResponseReturnValue:
    write = sent_write()

    def store(seating: Seating) -> ResponseReturnValue:
        operations.start_rubber(database(), current_pad(), write, seating)
        return _to_table()

    return _submit(pad_rubber(write.rubber_id or 0), store)


@blueprint.get(SEATS)
def seats(rubber_id: int) -> str:
    rubber = pad_rubber(rubber_id)
    return _page(rubber, Seating.of(rubber))


@blueprint.post(SEATS)
def reseat(rubber_id: int) -> ResponseReturnValue:
    rubber, pad = pad_rubber(rubber_id), current_pad()
    typed = {player: request.form.get(f"name-{player.id}", player.name) for player in rubber.seats}
    names = {player.id: name for player, name in typed.items() if name != player.name}

    def store(seating: Seating) -> ResponseReturnValue:
        shown = sent_choice("dealer_shown", Seat)
        operations.reseat(database(), pad, rubber_id, seating, names, shown)
        if rubber_id == pad.current_rubber_id:
            return _to_table()
        return redirect(url_for("history.rubber", rubber_id=rubber_id), 303)

    return _submit(rubber, store)


def _submit(rubber: Rubber, store: Callable[[Seating], ResponseReturnValue]) -> ResponseReturnValue:
    """The form comes back after a guest or a cut. A guest's name counts whatever was pressed."""
    form = request.form
    rules = RULE_SETS.get(form.get("rules", rubber.rules.name)) or abort(400)
    present = form.getlist("present", type=int)
    seating = Seating(_sent_seats(), sent_choice("dealer", Seat), rules, present)
    try:
        if "add" in form or form.get("guest", "").strip():
            guest = operations.add_guest(
                database(), current_pad(), rubber.id, form.get("guest", "")
            )
            return _page(rubber, replace(seating, present=[*present, guest.id]), guest=guest)
        if "cut" in form:
            cut = cut_for_partners(list(seating.seats), SystemRandom())
            seating = replace(seating, seats=cut.seats, dealer=Seat.NORTH)
            return _page(rubber, seating, cards=cut.cards, rank_name=rank_name)
        return store(seating)
    except Refused as refused:
        return _page(rubber, seating, problem=message_for(refused)), status_for(refused)


def _page(rubber: Rubber, seating: Seating, **news: object) -> str:
    players, present = players_by_name(database(), current_pad()), seating.present
    if present is None:
        present = [player.id for player in players if player.waiting or player in rubber.seats]
    return render_template(
        "table/seating/seats.html",
        rubber=rubber,
        seating=seating,
        players=players,
        present=present,
        new=request.endpoint in ("seating.choose", "seating.start"),
        **news,
    )
