"""Deleting a pad. Anyone with its scoring link may, and a copy is kept for the host."""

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
    if _days_kept() and (failure := _keep_a_copy()):
        problem = _("Nothing was deleted, since no copy could be kept. %(why)s", why=failure)
        return _delete_page(problem), 409
    delete_pad(database(), current_pad())
    flash(_("The pad has been deleted."))
    return redirect(url_for("home.index"), 303)


def _delete_page(problem: str = "") -> str:
    return render_template("hosting/delete.html", problem=problem, days_kept=_days_kept())


def _days_kept() -> int:
    """A host who wants no backups wants no copy of a deleted pad either."""
    return DAYS_KEPT if current_settings().backup_days else 0


def _keep_a_copy() -> str:
    """Returns why the copy could not be made, or else nothing."""
    begin_long_job()
    try:
        keep_before_deleting(database(), current_pad())
    except (OSError, Unavailable) as error:
        current_app.logger.error("No copy could be kept of a pad that is to be deleted. %s", error)
        fault = fault_of_file(error) if isinstance(error, OSError) else error.fault
        return message_for(Unavailable(fault))
    return ""
