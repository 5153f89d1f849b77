"""What every page of one drive stands on."""

from flask import render_template

from scorepad.reports.drive import words
from scorepad.reports.drive.view import DriveView
from scorepad.storage.drives import read_drive
from scorepad.web.core.link import PAD, current_pad, database

DRIVE = PAD + "/drives/<int:drive_id>"


def drive_view(drive_id: int) -> DriveView:
    return DriveView(*read_drive(database(), current_pad(), drive_id))


def drive_page(template: str, view: DriveView, **values: object) -> str:
    """Draw `templates/drive/TEMPLATE.html`. It gets `reports/drive/words.py` as `said`."""
    own = {"view": view, "drive": view.drive, "setup": view.setup, "said": words}
    return render_template(f"drive/{template}.html", **own, **values)
