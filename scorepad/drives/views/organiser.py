"""A drive's own page, and the organiser's settings."""

from flask import Blueprint, Response, flash, make_response, redirect, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import calling, organising
from scorepad.drives.logic.records import Count
from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Contest, Direction
from scorepad.drives.views.page import DRIVE, back_to, drive_page, drive_view, refusing, sent_number
from scorepad.drives.views.setup_form import USUAL_ORDERS, SettingsForm
from scorepad.drives.words import words
from scorepad.drives.words.progress import Progress
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.web.language import _
from scorepad.web.link import current_link, current_pad, database, viewable
from scorepad.web.live import wants_fragment
from scorepad.web.phone import remember_link
from scorepad.web.sender import now_shown, sent_choice, sent_write

pages = Blueprint("drive", __name__)


@pages.record_once
def offer_to_templates(state: BlueprintSetupState) -> None:
    """The drives' templates use these, also where another page includes them."""
    state.app.jinja_env.globals.update(
        Count=Count, Direction=Direction, Movement=Movement, said=words
    )


@pages.before_app_request
def open_on_the_drive() -> ResponseReturnValue | None:
    """While a drive is on, the pad's links lead to it and not to the table screen."""
    if request.endpoint == "table.show" and current_pad().open_drive_id and not wants_fragment():
        return back_to("drive.show", current_pad().open_drive_id)
    return None


@pages.get(DRIVE)
@viewable
def show(drive_id: int) -> Response:
    view = drive_view(drive_id)
    response = make_response(drive_page("show", view, progress=Progress(view)))
    remember_link(response, current_link())
    return response


@pages.post(DRIVE + "/call")
def call(drive_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(sent_write(), calling.call, drive_id, sent_number("step"))
    return back_to("drive_screen.show" if "screen" in request.form else ".show", drive_id)


@pages.post(DRIVE + "/cut")
def cut(drive_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(
            sent_write(),
            organising.record_cut,
            drive_id,
            sent_choice("contest", Contest),
            sent_number("card"),
        )
    return back_to(".show", drive_id)


@pages.route(DRIVE + "/settings", methods=["GET", "POST"])
def settings(drive_id: int) -> ResponseReturnValue:
    view = drive_view(drive_id)
    form = SettingsForm(data=SettingsForm.shown(view.setup, has_begun=Progress(view).has_begun))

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
        with editing(database(), current_pad(), StoredDriveDraft) as draft:
            draft.apply_to_drive(
                sent_write(),
                organising.change_setup,
                drive_id,
                form.setup(form.evening.data or view.setup.evening),
            )
    except Stale as stale:
        now_shown(stale.stored)
        told = _(
            "Not saved: someone has just changed the same setting. Save again if yours is right."
        )
        return page(told), 409
    except Refused as refused:
        return refusing(page, refused)
    flash(_("The settings are saved."))
    return back_to(".show", drive_id)


@pages.get(DRIVE + "/end")
def ending(drive_id: int) -> str:
    view = drive_view(drive_id)
    return drive_page("end", view, progress=Progress(view))


@pages.post(DRIVE + "/end")
def end(drive_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(sent_write(), organising.end_after, drive_id, sent_number("hand"))
    return back_to(".show", drive_id)


@pages.post(DRIVE + "/strike")
def strike(drive_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(
            sent_write(), organising.set_struck, drive_id, bool(sent_number("struck"))
        )
    return back_to(".show", drive_id)


@pages.post(DRIVE + "/open")
def open_on(drive_id: int) -> ResponseReturnValue:
    """Choose whether the pad's links open on this drive or on the rubber."""
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_to_drive(
            sent_write(), organising.open_on, drive_id if sent_number("drive") else 0
        )
    return redirect(url_for("table.show"), 303)
