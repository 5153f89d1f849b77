"""A drive's own page, and the organiser's settings."""

from flask import Blueprint, Response, flash, make_response, redirect, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import calling, organising
from scorepad.drives.logic.changing import Unconfirmed
from scorepad.drives.logic.records import Count
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Contest, Direction
from scorepad.drives.views.page import (
    DRIVE,
    back_to,
    change,
    drive_page,
    drive_view,
    refusing,
    sent_number,
    store,
)
from scorepad.drives.views.setup_form import USUAL_ORDERS, SetupForm
from scorepad.drives.words import basis, changes, sittings, words
from scorepad.drives.words.view import DriveView
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.writes import digest
from scorepad.web.language import _
from scorepad.web.link import current_link, current_pad, viewable
from scorepad.web.live import wants_fragment
from scorepad.web.phone import remember_link
from scorepad.web.sender import sent_choice

pages = Blueprint("drive", __name__)


@pages.record_once
def offer_to_templates(state: BlueprintSetupState) -> None:
    """The drives' templates use these, also where another page includes them."""
    state.app.jinja_env.globals.update(said=words, basis=basis, changes=changes, sittings=sittings)
    state.app.jinja_env.globals.update(Count=Count, Direction=Direction, Movement=Movement)


@pages.before_app_request
def open_on_the_drive() -> ResponseReturnValue | None:
    """While a drive is on, the pad's links lead to it and not to the table screen."""
    if request.endpoint == "table.show" and current_pad().open_drive_id and not wants_fragment():
        return back_to("drive.show", current_pad().open_drive_id)
    return None


@pages.app_errorhandler(Unconfirmed)
def preview(asked: Unconfirmed) -> ResponseReturnValue:
    """Show whom any of the organiser's forms affects, with all its fields to send again."""
    return drive_page("preview", DriveView(asked.after, asked.names), asked=asked), 409


@pages.get(DRIVE)
@viewable
def show(drive_id: int) -> Response:
    response = make_response(drive_page("show", drive_view(drive_id)))
    remember_link(response, current_link())
    return response


@pages.post(DRIVE + "/call")
def call(drive_id: int) -> ResponseReturnValue:
    change(drive_id, calling.call, sent_number("step"))
    return back_to("drive_screen.show" if "screen" in request.form else ".show", drive_id)


@pages.post(DRIVE + "/cut")
def cut(drive_id: int) -> ResponseReturnValue:
    action = organising.forget_cut if "forget" in request.form else organising.record_cut
    change(drive_id, action, sent_choice("contest", Contest), sent_number("card"))
    return back_to(".show", drive_id)


@pages.route(DRIVE + "/settings", methods=["GET", "POST"])
def settings(drive_id: int) -> ResponseReturnValue:
    view = drive_view(drive_id)
    form = SetupForm(data=SetupForm.shown(view.setup, has_begun=calling.has_begun(view.state)))

    def page(problem: str = "") -> str:
        stored = organising.values_of(view.setup)
        return drive_page(
            "settings", view, form=form, stored=stored, orders=USUAL_ORDERS, problem=problem
        )

    if not form.is_submitted():
        return page()
    if not form.validate():
        return page(_("Not saved. Look at the marked field below.")), 400
    try:
        change(drive_id, organising.change_setup, form.setup(view.setup.evening))
    except Refused as refused:
        return refusing(page, refused)
    flash(_("The settings are saved."))
    return back_to(".show", drive_id)


@pages.get(DRIVE + "/end")
def ending(drive_id: int) -> str:
    return drive_page("end", drive_view(drive_id))


@pages.post(DRIVE + "/end")
def end(drive_id: int) -> ResponseReturnValue:
    change(drive_id, organising.end_after, sent_number("hand"))
    return back_to(".show", drive_id)


@pages.post(DRIVE + "/strike")
def strike(drive_id: int) -> ResponseReturnValue:
    change(drive_id, organising.set_struck, bool(sent_number("struck")))
    return back_to(".show", drive_id)


@pages.post(DRIVE + "/open")
def open_on(drive_id: int) -> ResponseReturnValue:
    """Choose whether the pad's links open on this drive or on the rubber."""
    chosen = drive_id if sent_number("drive") else 0
    store(f"drive {chosen} open_on {digest((), {})}", organising.open_on, chosen)
    return redirect(url_for("table.show"), 303)
