"""One layout, answered as a page to print or as a PDF.

The modules that draw are slow to load, so this and the views import them on demand.
"""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

from flask import request
from flask.typing import ResponseReturnValue

from scorepad.pad.logic.records import Player
from scorepad.paper.views.sheet_form import PaperForm
from scorepad.web.download import pdf_file
from scorepad.web.long_jobs import begin_long_job

if TYPE_CHECKING:
    from scorepad.paper.pdf.sketch import Layout


def page_or_pdf(
    form: PaperForm,
    layout: "Layout",
    page: Callable[..., str],
    *,
    title: str,
    file_name: list[str],
    players: Iterable[Player] = (),
) -> ResponseReturnValue:
    """Answer with the PDF if the address asks for it, and else render `page` with its `leaves`.

    An invalid choice in the validated form is reported on the page, and otherwise ignored.
    """
    from scorepad.paper.pdf.name_key import NameKey, RealNames
    from scorepad.paper.pdf.pages import SketchFlowable, make_pdf, text_height, text_width
    from scorepad.paper.pdf.sketch import Sketch
    from scorepad.paper.pdf.svg import svg_pages

    paper = form.chosen_paper
    width, height = text_width(paper), text_height(paper)
    if request.path.endswith(".pdf") and not form.errors:
        begin_long_job()
        drawn = map(SketchFlowable, layout(Sketch(width, NameKey(players), height)))
        return pdf_file(make_pdf(drawn, paper, title=title), file_name)
    leaves = svg_pages(layout(Sketch(width, RealNames(), height)))
    return page(leaves=leaves), 400 if form.errors else 200


_LAST_PLAIN_LETTER = "ÿ"


def numbered_names(players: Collection[Player]) -> dict[str, str]:
    """What PDFs and pictures call the players whose names their font cannot show."""
    # The font has all of these, so most groups' pages need not load it.
    if all(max(player.name) <= _LAST_PLAIN_LETTER for player in players):
        return {}
    from scorepad.paper.pdf.name_key import NameKey

    key = NameKey(players)
    return {name: key.stand_in(name) for name in key.numbers}
