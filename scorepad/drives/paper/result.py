"""A drive's result: the prizes and the ranking, on one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from scorepad.drives.paper import common
from scorepad.drives.rules.ranking import Contest, Prize
from scorepad.drives.rules.rota import in_groups
from scorepad.drives.words import basis, words
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.keepsake import Place
from scorepad.paper.pdf.ornaments import HEADING
from scorepad.paper.pdf.sketch import EDGE, FAINT, FELT, RED, RULE, Box, Sketch, Type
from scorepad.web.language import _, ngettext
from scorepad.web.words.figures import listed

_FEW_PRIZES = 6
_MOST_IN_COLUMNS = (14, 50, 111, 220)
"""The most players that go in one column, in two, and so on."""
_LETTERS_WITH_FEW, LETTERS_WITH_MANY = 130, 64
_GAP = 6
_TALLEST_ROW = 32
_KEY_HEIGHT = 52
_RANK_EMS, _FIGURE_EMS, _MOST_EMS = 2.1, 2.7, 17.5
"""The widths of a place, a total and a whole row, in units of the size of their type."""
_SMALL = Type(11, colour=FAINT)


@dataclass(frozen=True, slots=True)
class Award:
    title: str
    winners: str
    """As many of them as paper has room for."""
    figure: str
    """The tricks, and whether it is a tie or was won by a cut."""
    is_first: bool


@dataclass(frozen=True, slots=True)
class Result:
    """What both the page and the picture say."""

    facts: str
    warnings: Sequence[str]
    """These say why the result is not that of a whole drive, such as that it ended early."""
    prizes_title: str
    awards: Sequence[Award]
    places: Sequence[Place]


def result_of(view: DriveView) -> Result:
    standing = view.standing
    letters = LETTERS_WITH_MANY if len(standing.prizes) > _FEW_PRIZES else _LETTERS_WITH_FEW
    places = [
        Place(str(place), view.name(score.card), (words.tricks(score.total),), place == 1)
        for place, score in (standing.ranking if standing.after else ())
    ]
    count = len(places or common.taking_part(view.drive))
    players = ngettext("%(num)s player", "%(num)s players", count)
    hands = ngettext("%(num)s hand", "%(num)s hands", view.drive.last_hand)
    return Result(
        f"{players} · {hands}",
        [
            *filter(None, [basis.caveat(view) if places else _("There is no result yet.")]),
            *basis.notes(view),
        ],
        _("Prizes") if standing.is_final else _("Prizes, as things stand"),
        [_award(view, prize, letters) for prize in standing.prizes],
        places,
    )


def result_pages(view: DriveView, empty: Sketch) -> list[Sketch]:
    """One page, on which the ranking takes the room that the prizes leave."""
    result, page = result_of(view), empty.blank()
    y = page.line(0, common.drive_head(page, view), page.width, result.facts, Type(12))
    y = page.lines(0, y, page.width, " ".join(result.warnings), Type(12, True, RED))
    if result.awards:
        y = _prizes(page, result, y + 4)
    if result.places:
        bottom = page.height - (_KEY_HEIGHT if page.key.numbers else 1)
        y = _ranking(page, result.places, y + 2, bottom)
    common.key_to_shown(page, 0, y + 2, page.width, _SMALL, most_lines=2)
    return [page]


def _prizes(sketch: Sketch, result: Result, y: float) -> float:
    y = sketch.line(0, y, sketch.width, result.prizes_title, HEADING) + 2
    count = len(result.awards)
    across = 4 if count > _FEW_PRIZES else 2 if count == 4 else min(count, 3)
    is_crowded = count > _FEW_PRIZES and (count > 12 or len(result.places) > _MOST_IN_COLUMNS[1])
    height, gap = (37, 3) if is_crowded else (66, _GAP)
    stride = (sketch.width + gap) / across
    for row in in_groups(result.awards, across):
        for index, award in enumerate(row):
            edge, thickness = (FELT, 2.2) if award.is_first else (EDGE, 0.6)
            box = Box(index * stride, y, stride - gap, height, None, edge, 6, thickness)
            _draw_award(sketch, award, box)
        y += height + gap
    return y


def _draw_award(sketch: Sketch, award: Award, box: Box) -> None:
    x, width, size = box.x + 4, box.width - 8, min(11, box.height * 0.22)
    sketch.add(box)
    top = sketch.line(x, box.y + size / 5, width, award.title, Type(size, True, FELT), "centre")
    foot = box.y + box.height - size * 1.4
    sketch.within(Box(x, top, width, foot - top), award.winners, Type(size * 1.5, True), "centre")
    sketch.line(x, foot, width, award.figure, Type(size), "centre")


def _ranking(sketch: Sketch, places: Sequence[Place], y: float, bottom: float) -> float:
    columns = common.in_columns(places, 1 + sum(len(places) > most for most in _MOST_IN_COLUMNS))
    top = sketch.line(0, y, sketch.width, _("Ranking"), HEADING) + 2
    sketch.line(0, y + 4, sketch.width, _("Tricks"), _SMALL, "right")
    height = min(_TALLEST_ROW, (bottom - top) / len(columns[0]))
    gap = 2 * _GAP if len(columns) < 4 else _GAP
    stride = (sketch.width + gap) / len(columns)
    longest = max(sketch.measure(place.name, Type(1, bold=True)) for place in places)
    # A long name is set smaller than the rest, so it need not make them all small.
    ems = min(_RANK_EMS + _FIGURE_EMS + longest * 0.8, _MOST_EMS)
    size = min(17, height * 0.8, (stride - gap) / ems)
    for index, column in enumerate(columns):
        _column(sketch, column, Box(index * stride, top, stride - gap, height), size)
    return top + height * len(columns[0])


def _column(sketch: Sketch, places: Sequence[Place], row: Box, size: float) -> None:
    x, y, width, height = row[:4]
    plain, strong = Type(size), Type(size, bold=True)
    indent, figure = size * _RANK_EMS, size * _FIGURE_EMS
    sketch.rule(x, y, width, FELT, 1)
    for place in places:
        top = y + (height - plain.leading) / 2
        sketch.line(x, top, size * 1.7, place.rank, plain, "right")
        room = Box(x + indent, y, width - indent - figure, height)
        sketch.within(room, place.name, strong if place.leads else plain)
        sketch.line(x + width - figure, top, figure - 2, place.figures[0], strong, "right")
        y += height
        sketch.rule(x, y, width, RULE, 0.4)


def tricks_in_words(halves: int) -> str:
    one_or_more = 1 if halves == 2 else 2
    return ngettext(
        "%(tricks)s trick", "%(tricks)s tricks", one_or_more, tricks=words.tricks(halves)
    )


def _award(view: DriveView, prize: Prize, letters: int) -> Award:
    figure = tricks_in_words(prize.score)
    if prize.by_cut:
        figure = _("%(tricks)s, won the cut", tricks=figure)
    elif len(prize.winners) > 1:
        figure = _("%(tricks)s, a tie", tricks=figure)
    is_first = prize.contest is Contest.HIGHEST and prize.place == 1
    return Award(words.prize_name(prize), in_short(view, prize.winners, letters), figure, is_first)


def in_short(view: DriveView, winners: Sequence[Sequence[int]], letters: int) -> str:
    """As many of the winners as fit in so many letters. Early on, half the hall can tie."""
    names = [" & ".join(map(view.name, cards)) for cards in winners]
    fit = max(1, sum(length <= letters for length in accumulate(len(n) + 2 for n in names)))
    if fit >= len(names) - 1:
        return listed(names)
    others = sum(map(len, winners[fit:]))
    return listed([*names[:fit], _("%(number)s others", number=others)])
