"""The views of a drive's sheets. Each sheet is served as a page to print and as a PDF.

The modules that draw PDFs and pictures are slow to load, so the views import them on demand.
"""

import re

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from scorepad.drives.paper.common import head_of, taking_part
from scorepad.drives.paper.door import Door
from scorepad.drives.paper.door import door as door_of
from scorepad.drives.paper.result import result_of
from scorepad.drives.paper.score_cards import score_cards
from scorepad.drives.paper.table_signs import TableSigns, table_signs
from scorepad.drives.queries.table_links import read_table_keys
from scorepad.drives.views.page import DRIVE, drive_page, drive_view
from scorepad.drives.views.paper_form import MOST_SPARE, ONLY_SPARE, CardsForm, DoorForm, TablesForm
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.sheet import Code
from scorepad.paper.views.sheet import numbered_names
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web.address import shared_address, shared_url
from scorepad.web.download import pdf_file, png_file
from scorepad.web.language import _
from scorepad.web.link import Link, current_pad, database, viewable
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.qr import qr_svg

pages = Blueprint("drive_paper", __name__)


@pages.get(DRIVE + "/score-cards")
@viewable
def cards(drive_id: int) -> ResponseReturnValue:
    begin_long_job()
    view = drive_view(drive_id)
    form = _cards_form(view)
    sheet = score_cards(view, form.chosen_cards, form.chosen_spare)
    return _page("cards", view, form, sheet=sheet, MOST_SPARE=MOST_SPARE, ONLY_SPARE=ONLY_SPARE)


@pages.get(DRIVE + "/score-cards.pdf")
@viewable
def cards_pdf(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.pdf.score_cards import score_cards_pdf

    view = drive_view(drive_id)
    form = _cards_form(view)
    if form.errors:
        return cards(drive_id)
    sheet = score_cards(view, form.chosen_cards, form.chosen_spare)
    begin_long_job()
    pdf = score_cards_pdf(sheet, form.chosen_paper)
    return pdf_file(pdf, _file_name(view, _("Score cards")))


@pages.get(DRIVE + "/tables")
def tables(drive_id: int) -> ResponseReturnValue:
    begin_long_job()
    view = drive_view(drive_id)
    paths, form, sheet = _tables(view)
    return _page("tables", view, form, sheet=sheet, paths=paths)


@pages.get(DRIVE + "/tables.pdf")
def tables_pdf(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.pdf.table_signs import table_signs_pdf

    begin_long_job()
    view = drive_view(drive_id)
    _paths, form, sheet = _tables(view)
    if form.errors:
        return tables(drive_id)
    return pdf_file(table_signs_pdf(sheet, form.chosen_paper), _file_name(view, _("Table numbers")))


@pages.get(DRIVE + "/door")
@viewable
def door(drive_id: int) -> ResponseReturnValue:
    view, form = drive_view(drive_id), DoorForm(request.args)
    form.validate()
    return _page("door", view, form, sheet=_door(view, form))


@pages.get(DRIVE + "/door.pdf")
@viewable
def door_pdf(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.pdf.door import door_pdf

    begin_long_job()
    view, form = drive_view(drive_id), DoorForm(request.args)
    if not form.validate():
        return door(drive_id)
    name = _file_name(view, _("Who starts where"))
    return pdf_file(door_pdf(_door(view, form), form.chosen_paper), name)


@pages.get(DRIVE + "/result")
@viewable
def result(drive_id: int) -> ResponseReturnValue:
    view, form = drive_view(drive_id), PaperForm(request.args)
    form.validate()
    return _page("result", view, form, sheet=result_of(view))


@pages.get(DRIVE + "/result.pdf")
@viewable
def result_pdf(drive_id: int) -> ResponseReturnValue:
    from scorepad.drives.pdf.result import result_pdf

    begin_long_job()
    view, form = drive_view(drive_id), PaperForm(request.args)
    if not form.validate():
        return result(drive_id)
    return pdf_file(result_pdf(result_of(view), form.chosen_paper), _file_name(view, _("Result")))


@pages.get(DRIVE + "/result.png")
@viewable
def picture(drive_id: int) -> Response:
    from scorepad.drives.pdf.picture import result_png

    begin_long_job()
    view = drive_view(drive_id)
    return png_file(result_png(view), _file_name(view, _("Result")))


def _cards_form(view: DriveView) -> CardsForm:
    form = CardsForm([each.card for each in taking_part(view.drive)])
    form.validate()
    return form


def _tables(view: DriveView) -> tuple[dict[int, str], TablesForm, TableSigns]:
    """Return the path of every table's link, the validated form, and the signs to print."""
    keys = read_table_keys(database(), current_pad(), view.drive.id)
    paths = {table: f"t/{key}" for table, key in keys.items() if table <= view.drive.most_tables}
    form = TablesForm(paths)
    form.validate()
    urls = {table: shared_address(paths[table]) for table in form.chosen_tables}
    return paths, form, table_signs(view, urls, stands=form.stands)


def _door(view: DriveView, form: DoorForm) -> Door:
    if not form.wants_code:
        return door_of(view)
    viewing = shared_url(Link(current_pad(), can_score=False))
    return door_of(view, Code(f"{viewing}/drives/{view.drive.id}"))


def _file_name(view: DriveView, sheet: str) -> list[str]:
    return ["whist", *re.findall(r"\w+", sheet.lower()), view.setup.evening.isoformat()]


def _page(template: str, view: DriveView, form: PaperForm, **shown: object) -> tuple[str, int]:
    """Render a sheet's page. An invalid choice is reported on the page and otherwise ignored."""
    page = drive_page(
        f"paper/{template}",
        view,
        numbered=numbered_names(head_of(view).players),
        qr_svg=qr_svg,
        **form.for_template(drive_id=view.drive.id),
        **shown,
    )
    return page, 400 if form.errors else 200
