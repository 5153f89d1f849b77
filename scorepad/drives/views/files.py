"""One drive as JSON or CSV."""

from flask import Blueprint, Response

from scorepad.drives.views.page import DRIVE, drive_view
from scorepad.drives.words.as_csv import write_drives
from scorepad.drives.words.as_json import write_drive
from scorepad.drives.words.view import DriveView
from scorepad.web.download import asked_separator, csv_file, json_file
from scorepad.web.link import viewable

pages = Blueprint("drive_files", __name__)


@pages.get(DRIVE + "/drive.json")
@viewable
def as_json(drive_id: int) -> Response:
    view = drive_view(drive_id)
    return json_file(write_drive(view), _name(view))


@pages.get(DRIVE + "/drive.csv")
@viewable
def as_csv(drive_id: int) -> Response:
    view = drive_view(drive_id)
    return csv_file(write_drives([view], asked_separator()), _name(view))


def _name(view: DriveView) -> list[str]:
    return ["whist", "drive", view.setup.evening.isoformat()]
