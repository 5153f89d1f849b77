"""Starting a drive, in a new pad or with the players of one."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorepad.drives.logic.name_list import NameList, read_list
from scorepad.drives.logic.organising import UNDATED, start, start_in_new_pad
from scorepad.drives.logic.records import Setup
from scorepad.drives.queries.drives import read_summaries
from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.drives.views.page import back_to, drive_view, refusing, store
from scorepad.drives.views.setup_form import USUAL, USUAL_ORDERS, StartForm
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Player
from scorepad.pad.logic.writes import digest
from scorepad.pad.queries.pads import read_rubber
from scorepad.pad.starting import start_pad
from scorepad.web import new_pad_limit
from scorepad.web.language import _
from scorepad.web.link import PAD, Link, current_pad, database, players_by_name
from scorepad.web.messages import message_for
from scorepad.web.phone import remembered_links
from scorepad.web.sender import sent_write

pages = Blueprint("drive_start", __name__)


@pages.route("/drive", methods=["GET", "POST"])
def new_pad() -> ResponseReturnValue:
    form = StartForm(data=StartForm.shown(USUAL))

    def begin(setup: Setup, names: list[str]) -> ResponseReturnValue:
        new_pad_limit.admit_new_pad(form.code.data or "")
        stand_ins = [_("Player %(number)s", number=number) for number in range(1, 9)]
        fill = partial(start_in_new_pad, setup=setup, names=names, stand_ins=stand_ins)
        key, zone = new_pad_limit.key_for_form(), form.time_zone.data
        pad = start_pad(database(), key, setup.name, zone, StoredDriveDraft, fill)
        return back_to("drive.show", 1, link=Link(pad, can_score=True).path)

    own = (link for link in remembered_links() if link.can_score)
    clubs = [(each, read_rubber(database(), each.pad, each.pad.current_rubber_id)) for each in own]
    return _answer(form, [], begin, clubs=clubs, needs_code=new_pad_limit.code_is_required())


@pages.route(PAD + "/drives/new", methods=["GET", "POST"])
def in_pad() -> ResponseReturnValue:
    """Start a drive with the pad's players. The form opens with the last drive's settings."""
    pad, earlier = current_pad(), read_summaries(database(), current_pad())
    last = drive_view(earlier[-1].id).setup if earlier else USUAL
    shown = StartForm.shown(replace(last, evening=UNDATED, name=last.name or pad.name))

    def begin(setup: Setup, names: list[str]) -> ResponseReturnValue:
        fingerprint = f"start drive {digest(setup, names)}"
        return back_to("drive.show", store(fingerprint, start, setup, names))

    return _answer(StartForm(data=shown), players_by_name(), begin)


def _answer(
    form: StartForm,
    players: Sequence[Player],
    begin: Callable[[Setup, list[str]], ResponseReturnValue],
    **values: object,
) -> ResponseReturnValue:
    """Begin the drive, unless its list is doubtful or needs pairing, and has not been shown."""
    check: NameList | None = None

    def page(problem: str = "") -> str:
        regulars = [each for each in players if not each.retired]
        own = {"form": form, "regulars": regulars, "orders": USUAL_ORDERS, "check": check}
        return render_template("drives/start.html", problem=problem, **own, **values)

    if not form.is_submitted():
        return page()
    sent, typed, known = request.form, form.players.data or "", [each.name for each in players]
    ticked = [each.name for each in players if str(each.id) in sent.getlist("regular")]
    if form.validate():
        check = read_list(typed, ticked, known, form.setup().movement, as_typed=form.as_typed.data)
        form.players.errors = list(_faults_in(check.names))
    if not check or form.errors:
        return page(_("The drive has not been started. Look at the marked field below.")), 400
    partners = {name: sent.get(f"partner-{name}", "") for name in check.names}
    if check.needs_a_look and sent.get("saw-list") != check.mark:
        return page(), 409
    # A draw follows from the form's id, so that the same form sent again is a repeat.
    chance, unnamed = random.Random(sent_write().id), int(form.unnamed.data or 0)
    try:
        return begin(form.setup(), check.seated(partners, unnamed, chance, draws=form.draw.data))
    except Refused as refused:
        return refusing(page, refused)


def _faults_in(names: Sequence[str]) -> Iterator[str]:
    keys = list(map(name_key, names))
    for at, name in enumerate(names[: limits.DRIVE_PLAYERS]):
        if len(name) > limits.NAME_LENGTH:
            yield f"{name[: limits.NAME_LENGTH]}…: {message_for(Refused(WhyRefused.NAME_TOO_LONG))}"
        elif keys[at] in keys[:at]:
            yield message_for(Refused(WhyRefused.NAME_TAKEN, name=name))
