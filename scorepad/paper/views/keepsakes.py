"""A season's sheet for the wall, and results as pictures."""

from functools import partial

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorepad.paper.logic.keepsake import Keepsake, keepsakes
from scorepad.paper.views.printing import page_or_pdf
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.records.logic.periods import beside
from scorepad.records.views.standings import AskedStandings, asked_standings
from scorepad.web.download import png_file
from scorepad.web.link import PAD, current_pad, viewable
from scorepad.web.long_jobs import begin_long_job

pages = Blueprint("keepsakes", __name__)


@pages.get(PAD + "/season")
@pages.get(PAD + "/season.pdf", endpoint="wall_pdf")
@viewable
def wall() -> ResponseReturnValue:
    from scorepad.paper.pdf.wall import wall_pages

    form = PaperForm(request.args)
    form.validate()
    asked = asked_standings(whole_season=True)
    shown = _keepsakes(asked)
    earlier, later = beside(asked.period, asked.evenings)
    page = partial(
        render_template,
        "paper/wall.html",
        **form.for_template(**asked.query),
        keepsake=shown[0],
        query=asked.query,
        earlier=earlier,
        later=later,
    )
    return page_or_pdf(
        form,
        partial(wall_pages, shown, asked.tables),
        page,
        title=f"{shown[0].title} · {shown[0].period}",
        file_name=_file_name(asked),
        players=[player for keepsake in shown for player in keepsake.players],
    )


@pages.get(PAD + "/result.png")
@viewable
def picture() -> Response:
    from scorepad.paper.pdf.picture import result_png

    begin_long_job()
    asked = asked_standings()
    return png_file(result_png(_keepsakes(asked)), _file_name(asked))


def _keepsakes(asked: AskedStandings) -> list[Keepsake]:
    return keepsakes(current_pad(), asked.period, asked.tables, is_over=asked.is_over)


def _file_name(asked: AskedStandings) -> list[str]:
    return ["whist", *asked.query.values()]
