"""The blank sheet, as a page to print and as a PDF."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorepad.paper.logic.blank_sheet import blank_sheet
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web import language
from scorepad.web.download import pdf_file
from scorepad.web.language import _
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.rules_choice import names_rules, rules_or_none
from scorepad.web.words import rules_words
from scorepad.whist.rules import SHORT, Rules

pages = Blueprint("blank_sheet", __name__)


class BlankSheetForm(PaperForm):
    rules = StringField(validators=[names_rules])

    @property
    def chosen_rules(self) -> Rules:
        return rules_or_none(self.rules.data) or SHORT


@pages.get("/blank-sheet")
def page() -> ResponseReturnValue:
    form = BlankSheetForm(request.args)
    status = 200 if form.validate() else 400
    sheet = blank_sheet(form.chosen_rules)
    return render_template("paper/blank.html", sheet=sheet, **form.for_template()), status


@pages.get("/blank-sheet.pdf")
def pdf() -> ResponseReturnValue:
    from scorepad.paper.pdf.blank_sheet import blank_sheet_pdf

    begin_long_job()
    form = BlankSheetForm(request.args)
    if not form.validate():
        return page()
    rules = form.chosen_rules
    return pdf_file(blank_sheet_pdf(blank_sheet(rules), form.chosen_paper), _file_name(rules))


def _file_name(rules: Rules) -> list[str]:
    if language.current.get() == language.SOURCE_LANGUAGE:
        return ["whist", "blank", rules.name]
    return re.findall(r"\w+", f"{_('Blank sheet')} {rules_words.rules_name(rules)}".lower())
