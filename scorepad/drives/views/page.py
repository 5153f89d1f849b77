"""What every page of one drive stands on."""

from collections.abc import Callable

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.drives.logic.records import Outcome
from scorepad.drives.queries.drives import read_drive
from scorepad.drives.words.view import DriveView
from scorepad.pad.logic.errors import Refused
from scorepad.web.errors import status_for
from scorepad.web.link import PAD, current_pad, database
from scorepad.web.messages import message_for
from scorepad.whist.deal import TRICKS

DRIVE = PAD + "/drives/<int:drive_id>"


def drive_view(drive_id: int) -> DriveView:
    return DriveView(*read_drive(database(), current_pad(), drive_id))


def drive_page(template: str, view: DriveView, **values: object) -> str:
    """Draw `templates/drives/TEMPLATE.html`."""
    own = {"view": view, "drive": view.drive, "setup": view.setup, "problem": ""}
    return render_template(f"drives/{template}.html", **own | values)


def back_to(endpoint: str, drive_id: int, **values: str | int | None) -> ResponseReturnValue:
    return redirect(url_for(endpoint, drive_id=drive_id, **values), 303)  # type: ignore[arg-type]


def refusing(page: Callable[[str], str], refused: Refused) -> ResponseReturnValue:
    """The page again, with the reason on it."""
    return page(message_for(refused)), status_for(refused)


def sent_number(name: str) -> int:
    """A number that a list or a button sends, and that nobody types."""
    text = request.form.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 5 else abort(400)


def sent_outcome() -> Outcome:
    tricks = sent_number("tricks")
    return Outcome(tricks) if tricks <= TRICKS else abort(400)
