"""The pad's players: add, rename, merge and remove."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorepad.language import _
from scorepad.pad.errors import Refused, Stale
from scorepad.pad.names import tidy
from scorepad.pad.records import Player
from scorepad.reports.messages import message_for
from scorepad.storage import players
from scorepad.web.core.errors import status_for
from scorepad.web.core.forms import Form
from scorepad.web.core.link import PAD, current_pad, current_rubber, database
from scorepad.web.core.sender import edited_meanwhile, sent_write
from scorepad.whist.seats import Seat

blueprint = Blueprint("players", __name__)

PLAYER = PAD + "/players/<int:player_id>"


class NameForm(Form):
    name = StringField()

    @property
    def typed(self) -> str:
        return tidy(self.name.data or "")


@blueprint.get(PAD + "/players")
def index() -> str:
    return _list_page(NameForm())


@blueprint.post(PAD + "/players")
def add() -> ResponseReturnValue:
    form = NameForm()
    try:
        players.add_player(database(), current_pad(), form.typed, sent_write())
    except Refused as refused:
        form.name.errors = [message_for(refused)]
        return _list_page(form), status_for(refused)
    return _done(_("%(name)s is added.", name=form.typed))


@blueprint.get(PLAYER)
def show(player_id: int) -> str:
    return _player_page(_player(player_id))


@blueprint.post(PLAYER)
def rename(player_id: int) -> ResponseReturnValue:
    form = NameForm()
    try:
        players.rename_player(database(), current_pad(), player_id, form.typed, sent_write())
    except Stale as stale:
        form.name.errors = [edited_meanwhile(stale, *stale.stored.values())]
        return _player_page(_player(player_id), form), status_for(stale)
    except Refused as refused:
        form.name.errors = [message_for(refused)]
        return _player_page(_player(player_id), form), status_for(refused)
    return _done(_("The name is now %(name)s.", name=_player(player_id).name))


@blueprint.get(PLAYER + "/merge")
def confirm_merge(player_id: int) -> ResponseReturnValue:
    double, kept_id = _player(player_id), request.args.get("into", type=int)
    if kept_id is None or kept_id == player_id:
        return _player_page(double, problem=_("Choose the player to merge with.")), 400
    try:
        kept = _player(kept_id)
        players.check_merge(database(), current_pad(), double, kept)
    except Refused as refused:
        return _player_page(double, problem=message_for(refused)), status_for(refused)
    return render_template("records/players/merge.html", double=double, kept=kept)


@blueprint.post(PLAYER + "/merge")
def merge(player_id: int) -> ResponseReturnValue:
    kept_id = request.form.get("into", 0, type=int)
    stand_in = players.merge_players(database(), current_pad(), player_id, kept_id, sent_write())
    return _done(_("The two are now one player."), stand_in)


@blueprint.post(PLAYER + "/remove")
def remove(player_id: int) -> ResponseReturnValue:
    stand_in = players.remove_player(database(), current_pad(), player_id, sent_write())
    return _done(_("The player is removed."), stand_in)


def _player(player_id: int) -> Player:
    return players.read_player(database(), current_pad(), player_id)


def _list_page(form: NameForm) -> str:
    everyone = players.players_by_name(database(), current_pad())
    return render_template("records/players/index.html", players=everyone, form=form)


def _player_page(player: Player, form: NameForm | None = None, problem: str = "") -> str:
    pad = current_pad()
    others = [other for other in players.players_by_name(database(), pad) if other != player]
    return render_template(
        "records/players/show.html",
        player=player,
        others=others,
        form=form or NameForm(obj=player),
        problem=problem,
        has_played=players.has_played(database(), pad, player),
        seated=player in current_rubber().seats,
        has_stand_in=len(others) >= len(Seat),
    )


def _done(message: str, stand_in: Player | None = None) -> ResponseReturnValue:
    flash(message)
    if stand_in:
        flash(_("%(name)s now has the free seat at the table.", name=stand_in.name))
    return redirect(url_for(".index"), 303)
