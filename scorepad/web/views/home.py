"""The home page: this phone's pads, and the start of a new one."""

from dataclasses import replace
from random import SystemRandom

from flask import Blueprint, flash, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField
from wtforms.validators import Optional

from scorepad.pad.editing import StoredDraft
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import tidy
from scorepad.pad.queries.pads import read_rubber
from scorepad.pad.starting import start_pad
from scorepad.web import new_pad_limit
from scorepad.web.errors import status_for
from scorepad.web.forms import Form, is_pad_name, is_player_name, names_differ, one_of
from scorepad.web.language import _
from scorepad.web.link import Link, database
from scorepad.web.messages import message_for
from scorepad.web.phone import forget_pad, remembered_links
from scorepad.web.rules_choice import RulesChoice
from scorepad.whist.rotation import cut_for_partners
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat

pages = Blueprint("home", __name__)


class StartForm(Form):
    north = StringField(validators=[is_player_name])
    east = StringField(validators=[is_player_name])
    south = StringField(validators=[is_player_name])
    west = StringField(validators=[is_player_name])
    fifth = StringField(validators=[Optional(), is_player_name])
    sixth = StringField(validators=[Optional(), is_player_name])
    cut = BooleanField()
    name = StringField(validators=[is_pad_name])
    dealer = one_of(Seat, Seat.NORTH)
    time_zone = StringField()
    code = StringField()


@pages.get("/")
def index() -> str:
    return _page(StartForm())


@pages.post("/")
def start() -> ResponseReturnValue:
    form = StartForm()
    others = (field for field in (form.fifth, form.sixth) if tidy(field.data or ""))
    named = [form.north, form.east, form.south, form.west, *others]
    choice = RulesChoice(request.form, SHORT)
    if not all([form.validate(), names_differ(named), not choice.problem]):
        return _page(form, choice.problem), 400
    if not choice.is_settled:
        return _page(form)
    try:
        new_pad_limit.admit_new_pad(form.code.data or "")
    except Refused as refused:
        return _page(form, message_for(refused)), status_for(refused)

    def seat_players(draft: StoredDraft) -> None:
        players = draft.players_named([field.data or "" for field in named])
        four, dealer = BySeat(*players[: len(Seat)]), Seat(form.dealer.data or Seat.NORTH)
        if form.cut.data:
            four, dealer = cut_for_partners(players, SystemRandom()).seats, Seat.NORTH
        draft.put_players({p.id: replace(p, waiting=True) for p in players if p not in four})
        draft.remember_rules(draft.add_rubber(four, dealer, choice.rules, draft.pad.evening))

    key, name = new_pad_limit.key_for_form(), tidy(form.name.data or "")
    pad = start_pad(database(), key, name, form.time_zone.data, StoredDraft, seat_players)
    return redirect(url_for("table.show", link=Link(pad, can_score=True).path), 303)


@pages.post("/forget")
def forget() -> ResponseReturnValue:
    """Take a pad's links off this phone. The pad itself is not touched."""
    response = make_response(redirect(url_for(".index"), 303))
    if forget_pad(response, request.form.get("pad", type=int)):
        flash(_("This phone has forgotten the pad."))
        flash(
            _(
                "The browser’s history still holds the link. To shut this phone out, replace the "
                "link under Share on another phone."
            )
        )
    return response


def _addresses(link: Link) -> list[str]:
    """The pad's addresses that the holder of this link may know."""
    paths = {link.path, Link(link.pad, can_score=False).path}
    return [url_for("table.show", link=path) for path in sorted(paths)]


def _page(form: StartForm, problem: str = "") -> str:
    opened = [
        (link, read_rubber(database(), link.pad, link.pad.current_rubber_id))
        for link in remembered_links()
    ]
    return render_template(
        "web/home/index.html",
        form=form,
        choice=RulesChoice(request.form, SHORT),
        opened=opened,
        addresses=_addresses,
        problem=problem,
        needs_code=new_pad_limit.code_is_required(),
    )
