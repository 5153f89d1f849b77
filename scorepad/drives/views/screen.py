"""The big screen: the hand and its trumps, the break, and a ranking that turns its own pages."""

from math import ceil

from flask import Blueprint, request

from scorepad.drives.views.page import DRIVE, drive_page, drive_view
from scorepad.drives.words.progress import Progress
from scorepad.web.link import viewable

pages = Blueprint("drive_screen", __name__)

_ROWS = 10
_PRIZES = 6


@pages.get(DRIVE + "/screen")
@viewable
def show(drive_id: int) -> str:
    """Draw one page of the screen. `page` counts on without end, and the pages come round."""
    view = drive_view(drive_id)
    standing, turn = view.standing, abs(request.args.get("page", 0, type=int)) % 1_000_000
    # Half-typed cards would show a leader who is none.
    is_shown = standing.after and (not standing.check or standing.check.is_settled)
    ranking = standing.ranking if is_shown else []
    prizes = standing.prizes if standing.is_final else []
    progress = Progress(view)
    if progress.news or (progress.on_cards and (standing.behind or not progress.step.pause)):
        ranking = []
    prize_pages = ceil(len(prizes) / _PRIZES)
    pages = prize_pages + ceil(len(ranking) / _ROWS)
    page = turn % (pages or 1)
    return drive_page(
        "screen",
        view,
        progress=progress,
        prizes=prizes[page * _PRIZES :][:_PRIZES],
        rows=ranking[(page - prize_pages) * _ROWS :][:_ROWS] if page >= prize_pages else [],
        turn=turn,
        page=page,
        pages=pages,
    )
