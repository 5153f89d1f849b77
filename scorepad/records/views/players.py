"""The pad's players: add, rename, retire, merge and remove."""

from collections.abc import Callable
from datetime import date, timedelta

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import StringField

from scorepad.pad import clock, hooks
from scorepad.pad.editing import StoredDraft, editing
from scorepad.pad.logic import players as actions
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.records import Player
from scorepad.pad.logic.writes import digest
from scorepad.pad.queries.pads import read_players
from scorepad.records.queries import players
from scorepad.web.errors import status_for
from scorepad.web.forms import Form
from scorepad.web.language import _, ngettext
from scorepad.web.link import PAD, PLAYER, current_pad, current_rubber, database, players_by_name
from scorepad.web.messages import message_for
from scorepad.web.sender import edited_meanwhile, sent_write
from scorepad.whist.seats import Seat

pages = Blueprint("players", __name__)

_LONG_AWAY = timedelta(days=365)
_LONG_LIST = 24
"""A club with drives and more players than this gets ways to skip through their list."""


class NameForm(Form):
    name = StringField()

    @property
    def typed(self) -> str:
        return tidy(self.name.data or "")


@pages.get(PAD + "/players")
def index() -> str:
    return _list_page(NameForm())


@pages.post(PAD + "/players")
def add() -> ResponseReturnValue:
    form = NameForm()
    try:
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(
                sent_write(), f"add player {digest(form.typed)}", actions.add, form.typed
            )
    except Refused as refused:
        form.name.errors = [message_for(refused)]
        return _list_page(form), status_for(refused)
    return _done(_("%(name)s is added.", name=form.typed))


@pages.get(PAD + "/players/retire")
def retiring() -> str:
    return _retiring_page([], tick_away="away" in request.args)


@pages.post(PAD + "/players/retire")
def retire() -> ResponseReturnValue:
    def said(count: int) -> str:
        return ngettext("%(num)s player is retired.", "%(num)s players are retired.", count)

    return _for_those_ticked("retire", actions.retire, said)


@pages.post(PAD + "/players/bring-back")
def bring_back() -> ResponseReturnValue:
    def said(count: int) -> str:
        return ngettext("%(num)s player is back.", "%(num)s players are back.", count)

    return _for_those_ticked("bring back", actions.bring_back, said)


def _for_those_ticked(
    verb: str, action: Callable[[Draft, list[int]], None], said: Callable[[int], str]
) -> ResponseReturnValue:
    ticked = sorted(set(request.form.getlist("player", type=int)))
    if not ticked:
        return _retiring_page(ticked, problem=_("Tick at least one player.")), 400
    try:
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(
                sent_write(), f"{verb} players {digest(*ticked)}", action, ticked
            )
    except Refused as refused:
        return _retiring_page(ticked, problem=message_for(refused)), status_for(refused)
    return _done(said(len(ticked)))


@pages.get(PLAYER)
def show(player_id: int) -> str:
    return _player_page(_player(player_id))


@pages.post(PLAYER)
def rename(player_id: int) -> ResponseReturnValue:
    form = NameForm()
    fingerprint = f"rename player {player_id} {digest(form.typed)}"
    try:
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(
                sent_write(), fingerprint, actions.rename, player_id, form.typed
            )
    except Stale as stale:
        form.name.errors = [edited_meanwhile(stale, *stale.stored.values())]
        return _player_page(_player(player_id), form), status_for(stale)
    except Refused as refused:
        form.name.errors = [message_for(refused)]
        return _player_page(_player(player_id), form), status_for(refused)
    return _done(_("The name is now %(name)s.", name=_player(player_id).name))


@pages.post(PLAYER + "/spellings")
def forget_spelling(player_id: int) -> ResponseReturnValue:
    spelling = request.form.get("forget", "")
    fingerprint = f"forget spelling {player_id} {digest(spelling)}"
    with editing(database(), current_pad()) as draft:
        draft.apply_unless_duplicate(
            sent_write(), fingerprint, actions.forget_spelling, player_id, spelling
        )
    flash(_("The spelling is forgotten."))
    return redirect(url_for(".show", player_id=player_id), 303)


@pages.get(PLAYER + "/merge")
def confirm_merge(player_id: int) -> ResponseReturnValue:
    double, kept_id = _player(player_id), request.args.get("into", type=int)
    if kept_id is None or kept_id == player_id:
        return _player_page(double, problem=_("Choose the player to merge with.")), 400
    try:
        kept = _player(kept_id)
        players.check_merge(database(), current_pad(), double, kept)
    except Refused as refused:
        return _player_page(double, problem=_with_link(refused)), status_for(refused)
    return render_template("records/players/merge.html", double=double, kept=kept)


def _with_link(refused: Refused) -> str:
    """The refusal, with a link to the rubber or past result that stands in the way."""
    match refused.details:
        case {"rubber": rubber_id}:
            address = url_for("history.rubber", rubber_id=rubber_id)
        case {"result": result_id}:
            address = url_for("past_results.show", result_id=result_id)
        case _:
            return message_for(refused)
    return Markup('{} <a href="{}">{}</a>').format(message_for(refused), address, _("Open it"))


@pages.post(PLAYER + "/merge")
def merge(player_id: int) -> ResponseReturnValue:
    kept_id = request.form.get("into", 0, type=int)
    fingerprint = f"merge player {player_id} into {kept_id}"
    with editing(database(), current_pad()) as draft:
        stand_in = draft.apply_unless_duplicate(
            sent_write(), fingerprint, _merge, player_id, kept_id
        )
    return _done(_("The two are now one player."), stand_in)


@pages.post(PLAYER + "/remove")
def remove(player_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad()) as draft:
        stand_in = draft.apply_unless_duplicate(
            sent_write(), f"remove player {player_id}", _remove, player_id
        )
    return _done(_("The player is removed."), stand_in)


def _merge(draft: StoredDraft, double_id: int, kept_id: int) -> Player | None:
    double, kept = (actions.one_of(draft.players(), each) for each in (double_id, kept_id))
    stand_in = actions.merge(draft, double_id, kept_id)
    hooks.drives.hand_over_cards(draft, double, kept)
    return stand_in


def _remove(draft: StoredDraft, player_id: int) -> Player | None:
    hooks.drives.hand_over_cards(draft, actions.one_of(draft.players(), player_id), None)
    return actions.remove(draft, player_id)


def _player(player_id: int) -> Player:
    return actions.one_of(read_players(database(), current_pad()), player_id)


def _last_played() -> dict[int, date]:
    return players.read_last_played(database(), current_pad(), current_pad().last_day(clock.now()))


def _is_long(listed: list[Player]) -> bool:
    return bool(current_pad().last_drive_id) and len(listed) > _LONG_LIST


def _initials(by_name: list[Player]) -> dict[str, Player]:
    """For each first letter, the first player with it who is not retired."""
    first: dict[str, Player] = {}
    for player in by_name:
        if not player.retired:
            first.setdefault(player.name[0].upper(), player)
    return first


def _list_page(form: NameForm) -> str:
    everyone = players_by_name()
    return render_template(
        "records/players/index.html",
        players=everyone,
        last_played=_last_played(),
        form=form,
        initials=_initials(everyone) if _is_long(everyone) else {},
    )


def _retiring_page(ticked: list[int], *, tick_away: bool = False, problem: str = "") -> str:
    """The list to tick, with those who have been away longest first."""
    everyone, last_played = players_by_name(), _last_played()
    seated, long_ago = current_rubber().seat_ids, clock.now().date() - _LONG_AWAY
    free = [player for player in everyone if not player.retired and player.id not in seated]
    away = [player.id for player in free if last_played.get(player.id, date.max) < long_ago]
    return render_template(
        "records/players/retire.html",
        free=sorted(free, key=lambda player: last_played.get(player.id, date.max)),
        retired=[player for player in everyone if player.retired],
        last_played=last_played,
        away=away,
        is_long=_is_long(free),
        ticked=away if tick_away else ticked,
        problem=problem,
    )


def _player_page(player: Player, form: NameForm | None = None, problem: str = "") -> str:
    pad = current_pad()
    others = [other for other in players_by_name() if other != player]
    return render_template(
        "records/players/show.html",
        player=player,
        others=others,
        form=form or NameForm(obj=player),
        problem=problem,
        last_played=_last_played(),
        has_played=players.has_played(database(), pad, player),
        has_card=players.was_in_a_drive(database(), pad, player),
        seated=player in current_rubber().seats,
        has_stand_in=len(others) >= len(Seat),
    )


def _done(message: str, stand_in: Player | None = None) -> ResponseReturnValue:
    flash(message)
    if stand_in:
        flash(_("%(name)s now has the free seat at the table.", name=stand_in.name))
    return redirect(url_for(".index"), 303)
