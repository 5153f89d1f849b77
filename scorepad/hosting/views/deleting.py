"""Deleting a pad. Anyone with its scoring link may, and a copy is kept for the host."""

from pathlib import Path

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.hosting.queries.deleted_pads import delete_pad, keep_before_deleting
from scorepad.hosting.queries.safety_copies import DAYS_KEPT
from scorepad.pad.db.faults import Unavailable, fault_of_file
from scorepad.web.language import _
from scorepad.web.link import PAD, current_pad, database
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.messages import message_for
from scorepad.web.settings import current_settings

pages = Blueprint("deleting", __name__)


@pages.get(PAD + "/delete")
def confirm_delete() -> str:
    return _delete_page()


@pages.post(PAD + "/delete")
def delete() -> ResponseReturnValue:
    if "sure" not in request.form:
        return _delete_page(_("Nothing was deleted. To delete the pad, tick the box first.")), 400
    # A full disk does not forbid the deletion, which may be meant to free some of it.
    if (failure := _keep_a_copy()) and "without_copy" not in request.form:
        problem = _("Nothing was deleted, since no copy could be kept. %(why)s", why=failure)
        return _delete_page(problem, copy_has_failed=True), 409
    delete_pad(database(), current_pad())
    flash(_("The pad has been deleted."))
    return redirect(url_for("home.index"), 303)


def _delete_page(problem: str = "", *, copy_has_failed: bool = False) -> str:
    keeps_copy = _place_for_copy() and not (copy_has_failed or "without_copy" in request.form)
    days_kept = DAYS_KEPT if keeps_copy else 0
    return render_template("hosting/delete.html", problem=problem, days_kept=days_kept)


def _place_for_copy() -> Path | None:
    """The database beside which deleted pads are kept, if they are."""
    settings = current_settings()
    location = settings.database
    return location if settings.keeps_deleted_pads and isinstance(location, Path) else None


def _keep_a_copy() -> str:
    """Returns why a copy that was promised could not be made, or else nothing."""
    try:
        if location := _place_for_copy():
            begin_long_job()
            keep_before_deleting(database(), location, current_pad())
    except (OSError, Unavailable) as error:
        current_app.logger.error("No copy could be kept of a pad that is to be deleted. %r", error)
        fault = fault_of_file(error) if isinstance(error, OSError) else error.fault
        return message_for(Unavailable(fault))
    return ""
