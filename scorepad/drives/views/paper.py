"""A drive's sheets and files. Each sheet is served as a page to print and as a PDF.

The modules that draw them are slow to load, so the views import them on demand.
"""

import re
from functools import partial
from typing import TYPE_CHECKING

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from scorepad.drives.queries.table_links import read_table_keys
from scorepad.drives.views.page import DRIVE, drive_page, drive_view
from scorepad.drives.views.paper_form import MOST_SPARE, ONLY_SPARE, CardsForm, DoorForm, TablesForm
from scorepad.drives.words.as_csv import write_drives
from scorepad.drives.words.as_json import write_drive
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.sheet import Code
from scorepad.paper.views.printing import numbered_names, page_or_pdf
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web.address import shared_address, shared_url
from scorepad.web.download import asked_separator, csv_file, json_file, png_file
from scorepad.web.language import _
from scorepad.web.link import Link, current_pad, database, viewable
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.words.words import long_date

if TYPE_CHECKING:
    from scorepad.paper.pdf.sketch import Layout

pages = Blueprint("drive_paper", __name__)


@pages.get(DRIVE + "/score-cards")
@pages.get(DRIVE + "/score-cards.pdf", endpoint="cards_pdf")
@viewable
def cards(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.paper.common import taking_part
    from scorepad.drives.paper.score_cards import card_pages

    begin_long_job()
    view = drive_view(drive_id)
    form = CardsForm([each.card for each in taking_part(view.drive)])
    form.validate()
    layout = partial(card_pages, view, form.chosen("card"), form.chosen_spare)
    limits = {"MOST_SPARE": MOST_SPARE, "ONLY_SPARE": ONLY_SPARE}
    return _paper("cards", _("Score cards"), view, form, layout, **limits)


@pages.get(DRIVE + "/tables")
@pages.get(DRIVE + "/tables.pdf", endpoint="tables_pdf")
def tables(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.paper.table_signs import sign_pages

    begin_long_job()
    view = drive_view(drive_id)
    keys = read_table_keys(database(), current_pad(), drive_id)
    paths = {table: f"t/{key}" for table, key in keys.items() if table <= view.drive.most_tables}
    form = TablesForm(paths)
    form.validate()
    urls = {table: shared_address(paths[table]) for table in form.chosen("table")}
    layout = partial(sign_pages, view, urls, stands=form.stands)
    return _paper("tables", _("Table numbers"), view, form, layout, paths=paths)


@pages.get(DRIVE + "/door")
@pages.get(DRIVE + "/door.pdf", endpoint="door_pdf")
@viewable
def door(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.paper.door import door_pages

    view, form, code = drive_view(drive_id), DoorForm(request.args), None
    form.validate()
    if form.wants_code:
        code = Code(f"{shared_url(Link(current_pad(), can_score=False))}/drives/{drive_id}")
    return _paper("door", _("Who starts where"), view, form, partial(door_pages, view, code))


@pages.get(DRIVE + "/result")
@pages.get(DRIVE + "/result.pdf", endpoint="result_pdf")
@viewable
def result(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.paper.result import result_pages

    view, form = drive_view(drive_id), PaperForm(request.args)
    form.validate()
    return _paper("result", _("Result"), view, form, partial(result_pages, view))


@pages.get(DRIVE + "/result.png")
@viewable
def picture(drive_id: int) -> Response:
    from scorepad.drives.paper.picture import result_png

    begin_long_job()
    view = drive_view(drive_id)
    return png_file(result_png(view), _file_name(view, _("Result")))


@pages.get(DRIVE + "/drive.json")
@viewable
def as_json(drive_id: int) -> Response:
    view = drive_view(drive_id)
    return json_file(write_drive(view), _file_name(view, "drive"))


@pages.get(DRIVE + "/drive.csv")
@viewable
def as_csv(drive_id: int) -> Response:
    view = drive_view(drive_id)
    return csv_file(write_drives([view], asked_separator()), _file_name(view, "drive"))


def _paper(
    template: str, name: str, view: DriveView, form: PaperForm, layout: "Layout", **shown: object
) -> ResponseReturnValue:
    from scorepad.drives.paper.common import named_players

    players = named_players(view)
    shown |= form.for_template(drive_id=view.drive.id)
    return page_or_pdf(
        form,
        layout,
        partial(drive_page, f"paper/{template}", view, numbered=numbered_names(players), **shown),
        title=f"{name} · {view.title} · {long_date(view.setup.evening)}",
        file_name=_file_name(view, name),
        players=players,
    )


def _file_name(view: DriveView, sheet: str) -> list[str]:
    return ["whist", *re.findall(r"\w+", sheet.lower()), view.setup.evening.isoformat()]
