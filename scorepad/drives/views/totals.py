"""Typing in the totals of the paper cards, at the break and at the end."""

import re
from functools import partial

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import cards
from scorepad.drives.logic.records import Count
from scorepad.drives.views.page import DRIVE, back_to, change, drive_page, drive_view, refusing
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.pad.logic.names import name_key, plain_key, tidy
from scorepad.web.language import _
from scorepad.web.sender import now_shown

pages = Blueprint("drive_totals", __name__)

_TOTAL = re.compile(r"([0-9]{1,3})?\s*(?:([.,]50?|½| 1/2)|[.,]0{0,2})?")


class _Unclear(Exception):
    """What was typed cannot be used. It carries the field's name and the message."""


@pages.get(DRIVE + "/totals/<any(break, end):at>")
def show(drive_id: int, at: str) -> str:
    return _page(drive_view(drive_id), Count(at))


@pages.post(DRIVE + "/totals/<any(break, end):at>")
def save(drive_id: int, at: str) -> ResponseReturnValue:
    view, count, sent = drive_view(drive_id), Count(at), request.form
    try:
        card, total = _card_in(view, sent.get("card", "")), _halves_in(sent.get("total", ""))
        if total is None and sent.get("offered") != str(card):
            return back_to(".show", drive_id, at=at, card=card, by=_way_to_next_card(card))
        change(drive_id, cards.type_total, count, card, total, sent.get("name", ""))
    except _Unclear as unclear:
        field, message = unclear.args
        return _page(view, count, message, field), 400
    except Stale as stale:
        now_shown(stale.stored)
        view = drive_view(drive_id)
        told = _(
            "Not saved: %(name)s already has %(total)s. If yours is right, tap Next again.",
            name=view.name(card),
            total=words.tricks(view.drive.entrant(card).typed(count) or 0),
        )
        return _page(view, count, told, card=card, by=_way_to_next_card(card)), 409
    except Refused as refused:
        return refusing(lambda problem: _page(view, count, problem, "name"), refused)
    if total is not None:
        name = tidy(sent.get("name", "")) or view.name(card)
        flash(_("Saved: %(name)s, %(total)s.", name=name, total=words.tricks(total)))
    else:
        flash(_("Left without a new total: %(name)s.", name=view.name(card)))
    return back_to(".show", drive_id, at=at, after=card, by=_way_to_next_card(card))


@pages.post(DRIVE + "/totals/<any(break, end):at>/accept")
def accept(drive_id: int, at: str) -> ResponseReturnValue:
    try:
        change(drive_id, cards.accept, Count(at))
    except Refused as refused:
        return refusing(partial(_page, drive_view(drive_id), Count(at)), refused)
    return back_to("drive.show", drive_id)


@pages.post(DRIVE + "/totals/<any(break, end):at>/clear")
def clear(drive_id: int, at: str) -> ResponseReturnValue:
    change(drive_id, cards.clear, Count(at))
    return back_to(".show", drive_id, at=at)


def _way_to_next_card(card: int) -> str | None:
    """How the next card is found: by "name", by "number", or with None in order.

    Once a card comes out of turn, the pile is taken as unsorted, and each card is asked for.
    """
    sent = request.form
    if not sent.get("card", "").strip().isdecimal():
        return "name"
    return (sent.get("by") or None) if sent.get("offered") == str(card) else "number"


def _card_in(view: DriveView, typed: str) -> int:
    """The card with that number or name, or the only one whose name has a word so beginning."""
    every, key = range(1, len(view.drive.entrants) + 1), name_key(typed)
    if not key:
        raise _Unclear("card", _("Write the card’s number or the player’s name."))
    plain, names = plain_key(typed), {card: plain_key(view.own_name(card)) for card in every}
    found = (
        [card for card in every if key.lstrip("0") == str(card)]
        or [card for card in every if key == name_key(view.own_name(card))]
        or [card for card in every if plain == names[card]]
        or [card for card in every if not key.isdecimal() and f" {plain}" in f" {names[card]}"]
    )
    if not found:
        raise _Unclear(
            "card", _("No card has the number or the name “%(typed)s”.", typed=typed[:40])
        )
    if len(found) > 1:
        message = _("That could be %(names)s. Write more of the name.", names=view.names(found[:6]))
        raise _Unclear("card", message)
    return found[0]


def _halves_in(typed: str) -> int | None:
    if not typed.strip():
        return None
    read = _TOTAL.fullmatch(typed.strip())
    if not read or not (read[1] or read[2]):
        raise _Unclear("total", _("Write the total as a number, such as 84 or 84.5."))
    return 2 * int(read[1] or 0) + bool(read[2])


def _page(
    view: DriveView,
    count: Count,
    problem: str = "",
    field: str = "",
    *,
    card: int = 0,
    by: str | None = None,
) -> str:
    """Draw the form. After a slip it offers the same card again, to keep the pile in order."""
    check, asked = view.cards.check(count), request.args
    by = by or request.values.get("by", "")
    card = card or request.form.get("offered", 0, type=int) or asked.get("card", 0, type=int)
    after = asked.get("after", 0, type=int)
    if not 0 < card <= len(view.drive.entrants):
        # The next that is missing, or 0 where the organiser is to say which one comes.
        card = 0 if by or problem else min(check.missing, key=lambda c: c <= after, default=0)
    return drive_page(
        "totals",
        view,
        check=check,
        card=card,
        skipped=range(after + 1, card) if after > 0 else (),
        by=by,
        focus=field or ("total" if card else "card"),
        problem=problem,
    )
