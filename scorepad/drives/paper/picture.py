"""A drive's result as a picture."""

from scorepad.drives.paper.common import key_to_shown, named_players
from scorepad.drives.paper.result import (
    LETTERS_WITH_MANY,
    Result,
    in_short,
    result_of,
    tricks_in_words,
)
from scorepad.drives.rules.ranking import Contest
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.keepsake import Keepsake
from scorepad.paper.pdf.name_key import NameKey
from scorepad.paper.pdf.picture import HEAD_HEIGHT, WIDTH, honours_board, png_of
from scorepad.paper.pdf.sketch import FAINT, FELT, GOLD, PAPER, RED, RULE, Box, Sketch, Type
from scorepad.paper.pdf.wall import ranking_table
from scorepad.web.language import _
from scorepad.web.words.words import long_date

_LEFT, _ROOM = 20, WIDTH - 40
_TOP_PLACES, _MOST_AT_THE_TOP = 10, 16
_SMALL = Type(13, colour=FAINT)


def result_png(view: DriveView) -> bytes:
    return png_of(result_sketch(view))


def result_sketch(view: DriveView) -> Sketch:
    result = result_of(view)
    keepsake = _keepsake(view, result)
    sketch = Sketch(WIDTH, NameKey(named_players(view)))
    honours_board(sketch, keepsake, Box(4, 4, WIDTH - 8, HEAD_HEIGHT))
    sketch.height = top = HEAD_HEIGHT + 8
    if result.places:
        end = _card(sketch, result, keepsake, top + 8) + 8
        sketch.underlay(Box(10, top, WIDTH - 20, end - top, PAPER, radius=8))
        sketch.height = end + 10
    return sketch


def _keepsake(view: DriveView, result: Result) -> Keepsake:
    """Return the winner and the top places. A tie for the last of them is dropped if too long."""
    date, standing, places = long_date(view.setup.evening), view.standing, result.places
    if not places:
        return Keepsake(view.title, date, _("There is no result yet."))
    best = [[score.card] for place, score in standing.ranking if place == 1]
    overall = (p for p in standing.prizes if p.contest is Contest.HIGHEST and not p.direction)
    leaders = next((prize.winners for prize in overall), best)
    top = [place for place in places if int(place.rank) <= _TOP_PLACES]
    if len(top) > _MOST_AT_THE_TOP:
        top = [place for place in top if place.rank != top[-1].rank]
    return Keepsake(
        view.title,
        date,
        _("Highest total") if standing.is_final else _("Highest total so far"),
        in_short(view, leaders, LETTERS_WITH_MANY),
        tricks_in_words(standing.ranking[0][1].total),
        (_("Tricks"),),
        top[:_MOST_AT_THE_TOP],
        result.facts,
    )


def _card(sketch: Sketch, result: Result, keepsake: Keepsake, y: float) -> float:
    for warning in result.warnings:
        y = sketch.lines(_LEFT, y, _ROOM, warning, Type(15, True, RED)) + 3
    if result.awards:
        y = sketch.line(_LEFT, y, _ROOM, result.prizes_title, Type(18, True, FELT)) + 2
    for award in result.awards:
        sketch.rule(_LEFT, y, _ROOM, RULE, 0.5)
        y = sketch.lines(_LEFT, y + 3, _ROOM, f"{award.title} · {award.figure}", _SMALL)
        y = sketch.lines(_LEFT, y, _ROOM, award.winners, Type(17, bold=True)) + 4
    if keepsake.places:
        row = Box(_LEFT, y + 4, _ROOM, 27, GOLD)
        y = ranking_table(sketch, keepsake.headings, keepsake.places, row)
    y = sketch.lines(_LEFT, y + 4, _ROOM, keepsake.small_print, _SMALL)
    return key_to_shown(sketch, _LEFT, y, _ROOM, _SMALL)
