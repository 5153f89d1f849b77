"""A season's sheet for the wall, and results as pictures."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorepad.paper.logic.keepsake import LINES, Wall, keepsakes, walls
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.records.logic.periods import beside
from scorepad.records.views.standings import Asked, asked_standings
from scorepad.web.download import pdf_file, png_file
from scorepad.web.link import PAD, current_pad, viewable
from scorepad.web.long_jobs import begin_long_job

pages = Blueprint("keepsakes", __name__)


@pages.get(PAD + "/season")
@viewable
def wall() -> ResponseReturnValue:
    form = PaperForm(request.args)
    status = 200 if form.validate() else 400
    asked = asked_standings(whole_season=True)
    earlier, later = beside(asked.period, asked.evenings)
    page = render_template(
        "paper/wall.html",
        **form.for_template(**asked.query),
        walls=_walls(asked),
        query=asked.query,
        earlier=earlier,
        later=later,
        LINES=LINES,
    )
    return page, status


@pages.get(PAD + "/season.pdf")
@viewable
def wall_pdf() -> ResponseReturnValue:
    from scorepad.paper.pdf.wall import wall_pdf

    form = PaperForm(request.args)
    if not form.validate():
        return wall()
    begin_long_job()
    asked = asked_standings(whole_season=True)
    return pdf_file(wall_pdf(_walls(asked), form.chosen_paper), _file_name(asked))


@pages.get(PAD + "/result.png")
@viewable
def picture() -> Response:
    from scorepad.paper.pdf.picture import result_png

    begin_long_job()
    asked = asked_standings()
    shown = keepsakes(current_pad(), asked.period, asked.tables, is_over=asked.is_over)
    return png_file(result_png(shown), _file_name(asked))


def _walls(asked: Asked) -> list[Wall]:
    return walls(current_pad(), asked.period, asked.tables, is_over=asked.is_over)


def _file_name(asked: Asked) -> list[str]:
    return ["whist", *asked.query.values()]
