"""Starting a drive, in a new pad or with the players of one."""

import random
from dataclasses import replace
from datetime import date
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.drives.logic.organising import check_number, drawn, start, start_in_new_pad
from scorepad.drives.queries.drives import read_drive, read_summaries
from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.drives.rules.movement import Movement
from scorepad.drives.views.page import back_to, refusing
from scorepad.drives.views.setup_form import USUAL, USUAL_ORDERS, StartForm
from scorepad.pad import clock
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Pad, Player, Rubber
from scorepad.pad.logic.writes import digest
from scorepad.pad.queries.pads import read_rubber
from scorepad.pad.starting import start_pad
from scorepad.web import new_pad_limit
from scorepad.web.language import _
from scorepad.web.link import PAD, Link, current_pad, database, players_by_name
from scorepad.web.phone import remembered_links
from scorepad.web.sender import sent_write

pages = Blueprint("drive_start", __name__)


@pages.route("/drive", methods=["GET", "POST"])
def new_pad() -> ResponseReturnValue:
    form = StartForm(data=StartForm.shown(USUAL))

    def page(problem: str = "") -> str:
        own = [link for link in remembered_links() if link.can_score]
        clubs = [(each, _on_table(each.pad)) for each in own]
        return _page(form, problem, clubs=clubs, needs_code=new_pad_limit.code_is_required())

    if not form.is_submitted():
        return page()
    if not form.validate():
        return page(_not_started()), 400
    try:
        names = _seated(form, form.typed_names())
        new_pad_limit.admit_new_pad(form.code.data or "")
        key, setup = new_pad_limit.key_for_form(), form.setup(USUAL.evening)
        fill = partial(start_in_new_pad, setup=setup, names=names, stand_ins=_stand_in_names())
        pad = start_pad(database(), key, setup.name, form.time_zone.data, StoredDriveDraft, fill)
    except Refused as refused:
        return refusing(page, refused)
    link = Link(pad, can_score=True).path
    return redirect(url_for("drive.show", link=link, drive_id=1), 303)


@pages.route(PAD + "/drives/new", methods=["GET", "POST"])
def in_pad() -> ResponseReturnValue:
    """Start a drive with the pad's players. The form opens with the last drive's settings."""
    pad, earlier = current_pad(), read_summaries(database(), current_pad())
    last = read_drive(database(), pad, earlier[-1].id).state.drive.setup if earlier else USUAL
    form = StartForm(data=StartForm.shown(replace(last, name=last.name or pad.name)))
    regulars = [player for player in players_by_name() if not player.retired]
    ticked = _ticked(regulars)

    def page(problem: str = "") -> str:
        return _page(form, problem, regulars=regulars, ticked=ticked)

    if not form.is_submitted():
        return page()
    if not form.validate():
        return page(_not_started()), 400
    typed = form.typed_names()
    others = [each.name for each in ticked if name_key(each.name) not in map(name_key, typed)]
    try:
        setup, names = form.setup(pad.evening_at(clock.now())), _seated(form, others + typed)
        fingerprint = f"start drive {digest(replace(setup, evening=date.min), names)}"
        with editing(database(), current_pad(), StoredDriveDraft) as draft:
            draft.apply_unless_duplicate(sent_write(), fingerprint, start, setup, names)
    except Refused as refused:
        return refusing(page, refused)
    return back_to("drive.show", draft.pad.last_drive_id)


def _stand_in_names() -> list[str]:
    return [_("Player %(number)s", number=number) for number in range(1, 9)]


def _on_table(pad: Pad) -> Rubber:
    return read_rubber(database(), pad, pad.current_rubber_id)


def _ticked(regulars: list[Player]) -> list[Player]:
    sent = set(request.form.getlist("regular"))
    return [player for player in regulars if str(player.id) in sent]


def _seated(form: StartForm, named: list[str]) -> list[str]:
    """The names in the order of their cards, with an empty one for each unnamed player.

    A draw follows from the form's id, so that the same form sent again is a repeat.
    """
    names, movement = named + [""] * int(form.unnamed.data or 0), Movement(form.data["movement"])
    check_number(len(names), movement)
    return drawn(names, movement, random.Random(sent_write().id)) if form.draw.data else names


def _not_started() -> str:
    return _("The drive has not been started. Look at the marked field below.")


def _page(form: StartForm, problem: str, **values: object) -> str:
    return render_template(
        "drives/start.html", form=form, problem=problem, orders=USUAL_ORDERS, **values
    )
