"""The blank sheet, as a page to print and as a PDF."""

import re
from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorepad.paper.views.printing import page_or_pdf
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web import language
from scorepad.web.language import _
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
@pages.get("/blank-sheet.pdf", endpoint="pdf")
def page() -> ResponseReturnValue:
    from scorepad.paper.pdf.blank_sheet import blank_pages

    form = BlankSheetForm(request.args)
    form.validate()
    rules = form.chosen_rules
    return page_or_pdf(
        form,
        partial(blank_pages, rules),
        partial(render_template, "paper/blank.html", **form.for_template()),
        title=f"{_('Blank sheet')} · {rules_words.rules_name(rules)}",
        file_name=_file_name(rules),
    )


def _file_name(rules: Rules) -> list[str]:
    if language.current.get() == language.SOURCE_LANGUAGE:
        return ["whist", "blank", rules.name]
    return re.findall(r"\w+", f"{_('Blank sheet')} {rules_words.rules_name(rules)}".lower())
