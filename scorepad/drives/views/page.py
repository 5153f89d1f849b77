"""What every page of one drive stands on."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.drives.logic.changing import IntendedCards, carry_out
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import Outcome
from scorepad.drives.logic.state import DriveState
from scorepad.drives.queries.drives import read_drive
from scorepad.drives.queries.stored import StoredDriveDraft
from scorepad.drives.words.progress import Progress
from scorepad.drives.words.view import DriveView
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.pad.logic.writes import digest
from scorepad.web.errors import status_for
from scorepad.web.language import _
from scorepad.web.link import PAD, current_pad, database
from scorepad.web.messages import message_for
from scorepad.web.sender import now_shown, sent_write
from scorepad.whist.deal import TRICKS

P = ParamSpec("P")
DRIVE = PAD + "/drives/<int:drive_id>"


def drive_view(drive_id: int) -> DriveView:
    return read_drive(database(), current_pad(), drive_id)


def drive_page(template: str, view: DriveView, **values: object) -> str:
    """Draw `templates/drives/TEMPLATE.html`."""
    own = {"view": view, "drive": view.drive, "setup": view.setup, "progress": Progress(view)}
    return render_template(f"drives/{template}.html", **own | {"problem": ""} | values)


def store(
    fingerprint: str,
    action: Callable[Concatenate[StoredDriveDraft, P], object],
    *arguments: P.args,
    **options: P.kwargs,
) -> int:
    """Run a form's action on the pad, unless it is a duplicate. Returns the last drive's id."""
    with editing(database(), current_pad(), StoredDriveDraft) as draft:
        draft.apply_unless_duplicate(sent_write(), fingerprint, action, *arguments, **options)
    return draft.pad.last_drive_id


def change(
    drive_id: int,
    action: Callable[Concatenate[DriveDraft, DriveState, P], IntendedCards],
    *arguments: P.args,
    **options: P.kwargs,
) -> None:
    """Change a drive. The action's name and arguments are its fingerprint, and so are stored."""
    fingerprint = f"drive {drive_id} {action.__name__} {digest(arguments, options)}"
    store(fingerprint, carry_out, drive_id, lambda *on: action(*on, *arguments, **options))


def back_to(endpoint: str, drive_id: int, **values: str | int | None) -> ResponseReturnValue:
    return redirect(url_for(endpoint, drive_id=drive_id, **values), 303)  # type: ignore[arg-type]


def refusing(page: Callable[[str], str], refused: Refused) -> ResponseReturnValue:
    """The page again, with the reason on it."""
    if isinstance(refused, Stale):
        now_shown(refused.stored)
        told = _(
            "Not saved: someone has just changed this. Look, and save again if yours is right."
        )
        return page(told), 409
    return page(message_for(refused)), status_for(refused)


def sent_number(name: str) -> int:
    """A number that a list or a button sends, and that nobody types."""
    text = request.form.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 5 else abort(400)


def sent_outcome() -> Outcome:
    tricks = sent_number("tricks")
    return Outcome(tricks) if tricks <= TRICKS else abort(400)
