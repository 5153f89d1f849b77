"""The blank sheet: an evening's rubbers in the ledger's shape, the totals, and the rules."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from scorepad.paper.logic.blank_sheet import Rule, rules_in_brief
from scorepad.paper.pdf.ornaments import colour_of, draw_head
from scorepad.paper.pdf.sketch import EDGE, FAINT, FELT, INK, Box, Sketch, Stroke, Type
from scorepad.web.language import _, speaking_of
from scorepad.web.words.rules_words import rules_name
from scorepad.whist.rules import Rules

_ACROSS, _PLAYERS = 3, 6
_GAP = 9
_ROW = 20
"""A row is 7 mm tall."""
_LOWEST_ROW, _TALLEST_ROW = 17.5, 32
"""Rows stretch to hold a set number of deals."""
_MOST_DEALS = 100
_TITLE_HEIGHT, _NAMES_HEIGHT, _HEADINGS_HEIGHT, _RESULT_HEIGHT = 16, 32, 15, 2 * _ROW
_AROUND_DEALS = _TITLE_HEIGHT + _NAMES_HEIGHT + _HEADINGS_HEIGHT + _RESULT_HEIGHT
_DEAL_WIDTH, _LABEL_WIDTH = 28, 68
_TEXT, _STRONG, _HINT = Type(11), Type(11, bold=True), Type(11, colour=FAINT)
_TITLE = Type(12, True, FELT, is_heading=True)


class _Column(NamedTuple):
    title: str
    deals: range
    """Counted from 0."""
    is_last: bool = True
    """A long game runs on through several columns, and has its result under the last."""


def blank_pages(rules: Rules, empty: Sketch) -> Iterator[Sketch]:
    with speaking_of(rules):
        brief = list(rules_in_brief(rules))
        top = _head(empty.blank(), rules)
        foot = _rules(empty.blank(), brief, 0) + (_ACROSS + 2) * _ROW + 2 * _GAP
        room = empty.height - top - _AROUND_DEALS - foot
        columns = _columns(rules, int(room / (_LOWEST_ROW if rules.deals else _ROW)))
        height = min(room / len(columns[0].deals), _TALLEST_ROW)
        stride = (empty.width + _GAP) / min(_ACROSS, len(columns))
        for start in range(0, len(columns), _ACROSS):
            page = empty.blank()
            y = _head(page, rules)
            for index, column in enumerate(columns[start : start + _ACROSS]):
                row = Box(index * stride, top, stride - _GAP, height)
                y = max(y, _column(page, rules, column, row))
            titles = [column.title for column in columns if column.is_last]
            _rules(page, brief, _totals(page, titles, y + _GAP) + _GAP)
            yield page


def _columns(rules: Rules, rows: int) -> list[_Column]:
    """Three rubbers, or one that runs on from column to column if it needs more rows than one."""
    likely = rules.most_games * rules.game_at // (2 * rules.factors.high + 1)
    needed = _ACROSS * rows if rules.is_open else rules.deals or min(likely, _MOST_DEALS)
    if needed <= rows:
        deals = range(rules.deals or rows)
        return [_Column(_title(rules, number + 1), deals) for number in range(_ACROSS)]
    count = ceil(needed / rows)
    total = rules.deals or count * rows
    each = ceil(total / count)
    return [
        _Column(_title(rules, 1), range(total)[first : first + each], first + each >= total)
        for first in range(0, total, each)
    ]


def _shares_a_column(rules: Rules) -> bool:
    """Games that stand alone are short, so the same pairs play several in one column."""
    return rules.has_target and not rules.has_rubbers


def _title(rules: Rules, number: int) -> str:
    if _shares_a_column(rules):
        return _("Round %(number)s", number=number)
    return _("Rubber %(number)s", number=number)


def _head(page: Sketch, rules: Rules) -> float:
    return draw_head(page, rules_name(rules), _("Date") + " " + "_" * 16)


def _column(page: Sketch, rules: Rules, column: _Column, row: Box) -> float:
    """One rubber, with a column for each pair. Return where it ends."""
    x, y, width, height = row[:4]
    page.line(x, y, width, column.title, _TITLE)
    top = y + _TITLE_HEIGHT
    headings = top + _NAMES_HEIGHT
    y = first = headings + _HEADINGS_HEIGHT
    end = first + height * len(column.deals)
    pair = (width - _DEAL_WIDTH) / 2
    page.line(x + 2, headings + 1, _DEAL_WIDTH - 4, _("Deal"), _HINT)
    for left in (x + _DEAL_WIDTH, x + _DEAL_WIDTH + pair):
        score = left + pair * 0.51
        page.line(left, top + 2, pair - 3, "&", _HINT, "right")
        page.line(left + 2, headings + 1, score - left - 3, _("Tricks"), _HINT)
        page.line(score + 1, headings + 1, left + pair - score - 2, _("Points"), _HINT, "centre")
        page.add(Stroke(((left, top), (left, end)), INK, 0.8))
        page.add(Stroke(((score, first), (score, end)), EDGE, 0.3))
    page.rule(x, headings, width, EDGE, 0.4)
    page.rule(x, first, width, INK, 1.2)
    for dealt in column.deals:
        middle = y + (height - _TEXT.leading) / 2
        page.line(x + 1, middle, 14, str(dealt + 1), _HINT, "right")
        if rules.trumps and not _shares_a_column(rules):
            trump = rules.trump_of(dealt)
            sign = Type(13, colour=colour_of(trump))
            page.line(x + 16, middle - 2, 11, trump.sign if trump else "–", sign, "centre")
        y += height
        page.rule(x, y, width, EDGE, 0.4)
    if column.is_last:
        page.rule(x, y, width, INK, 1.2)
        for label in (_("Winners"), _("Rubber points")):
            page.line(x + 3, y + 4, width - 6, label, _STRONG)
            y += _ROW
            page.rule(x, y, width, EDGE, 0.4)
    page.add(Box(x, top, width, y - top, edge=INK))
    return y


def _totals(page: Sketch, titles: Sequence[str], top: float) -> float:
    """A column for each player, with a row for each rubber if there are several."""
    labels = [_("Player"), *(titles if len(titles) > 1 else ()), _("Total")]
    for index, label in enumerate(labels):
        y, is_outer = top + index * _ROW, index in (0, len(labels) - 1)
        page.line(3, y + 4, _LABEL_WIDTH - 6, label, _STRONG if is_outer else _TEXT)
        page.rule(0, y, page.width, *((INK, 1.2) if index in (1, len(labels) - 1) else (EDGE, 0.4)))
    end = top + len(labels) * _ROW
    for player in range(_PLAYERS):
        x = _LABEL_WIDTH + player * (page.width - _LABEL_WIDTH) / _PLAYERS
        page.add(Stroke(((x, top), (x, end)), INK, 0.8))
    page.add(Box(0, top, page.width, end - top, edge=INK))
    return end


def _rules(page: Sketch, brief: Sequence[Rule], y: float) -> float:
    heading = Type(11, True, FELT)
    indent = max(page.measure(rule.heading, heading) for rule in brief) + 6
    for rule in brief:
        page.line(0, y, indent, rule.heading, heading)
        y = page.lines(indent, y, page.width - indent, " ".join(rule.lines), _TEXT)
    return y
