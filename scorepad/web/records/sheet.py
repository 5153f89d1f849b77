"""The score sheet and the blank sheet, each as a page to print and as a PDF."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad import language
from scorepad.language import _
from scorepad.reports import words
from scorepad.reports.blank_sheet import blank_sheet
from scorepad.reports.sheet import Code, Paper, Sheet, score_sheet
from scorepad.reports.sheet_scope import Scope, latest_evenings, rubbers_between, rubbers_in
from scorepad.web.core.address import shared_url
from scorepad.web.core.link import PAD, Link, current_pad, database, viewable
from scorepad.web.qr import qr_svg
from scorepad.web.records.sheet_form import BlankSheetForm, PaperForm, SheetForm
from scorepad.web.table.short_names import short_names
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat

blueprint = Blueprint("sheet", __name__)

EVENINGS_OFFERED = 5
LIVE_RUBBERS = 50
"""A longer sheet is not refreshed after each deal, as that would keep a small server busy."""


@blueprint.get(PAD + "/sheet")
@viewable
def page() -> ResponseReturnValue:
    form = SheetForm(request.args)
    if not form.validate():
        return _page(form, Scope(), None), 400
    scope = form.scope()
    return _page(form, scope, _sheet(form, scope))


@blueprint.get(PAD + "/sheet.pdf")
@viewable
def pdf() -> ResponseReturnValue:
    from scorepad.reports.pdf.sheet import sheet_pdf

    form = SheetForm(request.args)
    if not form.validate():
        return page()
    scope = form.scope()
    days = dict.fromkeys(day.isoformat() for day in (scope.first, scope.last) if day)
    return _download(sheet_pdf(_sheet(form, scope), form.chosen_paper), ["whist", *days])


@blueprint.get("/blank-sheet")
def blank() -> ResponseReturnValue:
    form = BlankSheetForm(request.args)
    status = 200 if form.validate() else 400
    return _render("records/sheet/blank.html", form, sheet=blank_sheet(form.chosen_rules)), status


@blueprint.get("/blank-sheet.pdf")
def blank_pdf() -> ResponseReturnValue:
    from scorepad.reports.pdf.blank_sheet import blank_sheet_pdf

    form = BlankSheetForm(request.args)
    if not form.validate():
        return blank()
    rules = form.chosen_rules
    return _download(blank_sheet_pdf(blank_sheet(rules), form.chosen_paper), _blank_name(rules))


def _blank_name(rules: Rules) -> list[str]:
    if language.current.get() == language.SOURCE_LANGUAGE:
        return ["whist", "blank", rules.name]
    return re.findall(r"\w+", f"{_('Blank sheet')} {words.rules_name(rules)}".lower())


def _sheet(form: SheetForm, scope: Scope) -> Sheet:
    pad = current_pad()
    code = Code(shared_url(Link(pad, can_score=False))) if form.wants_code else None
    return score_sheet(pad.name, rubbers_in(database(), pad, scope), code)


def _page(form: SheetForm, scope: Scope, sheet: Sheet | None) -> str:
    pad, day = current_pad(), scope.evening
    return _render(
        "records/sheet/page.html",
        form,
        sheet=sheet,
        qr_svg=qr_svg,
        shortened=_shortened,
        scope=scope,
        follows_play=sheet is not None and len(sheet.rubbers) <= LIVE_RUBBERS,
        rubbers=list(rubbers_between(database(), pad, day, day)) if day else [],
        evenings=latest_evenings(database(), pad, EVENINGS_OFFERED),
    )


def _shortened(names: BySeat[str]) -> dict[str, str]:
    return dict(zip(names, short_names(names), strict=True))


def _render(template: str, form: PaperForm, **shown: object) -> str:
    def address(endpoint: str, **changes: str | None) -> str:
        """Build that route's URL from this page's valid choices, with these changes to them."""
        query = form.query
        query.update(changes)
        return url_for(endpoint, **query)

    return render_template(template, form=form, address=address, Paper=Paper, **shown)


def _download(pdf: bytes, name: Iterable[str]) -> Response:
    """A header holds only ASCII, so a name with other letters also goes encoded (RFC 6266)."""
    filename = "-".join(name) + ".pdf"
    plain = re.sub(r"[^A-Za-z0-9.-]", "_", filename)
    disposition = f'attachment; filename="{plain}"'
    if plain != filename:
        disposition += f"; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(pdf, mimetype="application/pdf", headers={"Content-Disposition": disposition})
