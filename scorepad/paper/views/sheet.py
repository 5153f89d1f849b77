"""The score sheet, as a page to print and as a PDF."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorepad.pad import clock, hooks
from scorepad.pad.queries.pads import read_players
from scorepad.pad.queries.results import count_results, read_evenings
from scorepad.pad.queries.rubbers import ALL_THAT_COUNT, Selection, count_deals
from scorepad.paper.logic.sheet import Code, Sheet, WholeEvenings, score_sheet
from scorepad.paper.logic.sheet_layout import bands, largest_typesetting
from scorepad.paper.queries.sheet_scope import (
    Scope,
    latest_evenings,
    past_results_in,
    rubbers_in,
)
from scorepad.paper.views.printing import numbered_names
from scorepad.paper.views.sheet_form import SheetForm
from scorepad.web.address import shared_url
from scorepad.web.download import pdf_file
from scorepad.web.language import _
from scorepad.web.link import PAD, Link, current_pad, current_rubber, database, viewable
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.qr import qr_svg

pages = Blueprint("sheet", __name__)

EVENINGS_OFFERED = 5
MOST_DEALS, MOST_RUBBERS = 25_000, 5_000
"""Twenty years of weekly play. A past result counts as one deal."""
MANY_LINES = 500
"""A page with more is a long job."""
LIVE_RUBBERS = 50
"""A longer sheet is not refreshed after each deal, as that would keep a small server busy."""


@pages.get(PAD + "/sheet")
@viewable
def page() -> ResponseReturnValue:
    form = SheetForm(request.args)
    if not form.validate():
        return _page(form, Scope(), None), 400
    if not form.query and (drives := _drives_to_print()):
        return render_template("drives/lists/print.html", drives=drives)
    scope = form.scope()
    lines = _lines_if_within_limits(form, scope)
    if lines is None:
        return _page(form, Scope(), None), 400
    if lines > MANY_LINES:
        begin_long_job()
    return _page(form, scope, _sheet(form, scope))


@pages.get(PAD + "/sheet.pdf")
@viewable
def pdf() -> ResponseReturnValue:
    from scorepad.paper.pdf.sheet import sheet_pdf

    form = SheetForm(request.args)
    if not form.validate():
        return page()
    scope = form.scope()
    if _lines_if_within_limits(form, scope) is None:
        return page()
    days = dict.fromkeys(day.isoformat() for day in (scope.first, scope.last) if day)
    begin_long_job()
    return pdf_file(sheet_pdf(_sheet(form, scope), form.chosen_paper), ["whist", *days])


def _drives_to_print() -> list[object]:
    """The latest drives, if the pad has no rubber or past result for a sheet."""
    pad = current_pad()
    if not pad.last_drive_id or read_evenings(database(), pad):
        return []
    days = list(hooks.drives.dates(database(), pad, ALL_THAT_COUNT).values())[-EVENINGS_OFFERED:]
    latest = hooks.drives.by_day(database(), pad, Selection(evenings=tuple(days)))
    return [drive for drives in latest.values() for drive in drives]


def _lines_if_within_limits(form: SheetForm, scope: Scope) -> int | None:
    """About how many lines the sheet has. If they are too many, the form is told why."""
    if scope.rubber:
        return len(scope.rubber.entries)
    pad, selection = current_pad(), Selection(scope.first, scope.last)
    rubbers, past = count_results(database(), pad, selection)
    deals = past + count_deals(database(), pad, selection, MOST_DEALS + 1)
    if rubbers <= MOST_RUBBERS and deals <= MOST_DEALS:
        return rubbers + deals
    form.form_errors.append(
        _(
            "A sheet holds at most %(deals)s deals and %(rubbers)s rubbers. Choose fewer dates.",
            deals=MOST_DEALS,
            rubbers=MOST_RUBBERS,
        )
    )
    return None


def _sheet(form: SheetForm, scope: Scope) -> Sheet:
    pad = current_pad()
    code = Code(shared_url(Link(pad, can_score=False))) if form.wants_code else None
    rubbers, past = rubbers_in(database(), pad, scope), past_results_in(database(), pad, scope)
    whole = None if scope.rubber else WholeEvenings(pad, current_rubber(), clock.now())
    return score_sheet(pad.name, rubbers, code, past, whole)


def _page(form: SheetForm, scope: Scope, sheet: Sheet | None) -> str:
    pad = current_pad()
    return render_template(
        "paper/page.html",
        **form.for_template(),
        sheet=sheet,
        qr_svg=qr_svg,
        setting=sheet and largest_typesetting(sheet, form.chosen_paper),
        bands=bands,
        numbered=numbered_names(read_players(database(), pad).values()),
        scope=scope,
        follows_play=sheet is not None and len(sheet.cards) <= LIVE_RUBBERS,
        evenings=latest_evenings(database(), pad, EVENINGS_OFFERED),
    )
