"""A table's own link in a drive. It enters that table's hands, and leads to no other link."""

import re
from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.drives.logic import results
from scorepad.drives.logic.changing import IntendedCards, Unconfirmed, carry_out
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.table_view import table_view
from scorepad.drives.queries.drives import read_drive, with_names
from scorepad.drives.queries.stored import StoredDriveDraft, select_drive
from scorepad.drives.queries.table_links import TableLink, find_table
from scorepad.drives.views.page import drive_page, sent_number, sent_outcome
from scorepad.drives.words.player_card import PlayerCard
from scorepad.pad import clock
from scorepad.pad.editing import editing
from scorepad.pad.keys import KEY_PATTERN
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.web.errors import status_for
from scorepad.web.link import database
from scorepad.web.live import fragment, revision_answer, wants_fragment
from scorepad.web.messages import message_for
from scorepad.web.sender import sent_write

pages = Blueprint("drive_table", __name__)


def _open(key: str) -> TableLink:
    link = find_table(database(), key) if re.fullmatch(KEY_PATTERN, key) else None
    if link is None:
        raise Refused(WhyRefused.NO_SUCH_TABLE)
    return link


def _page(link: TableLink, status: int = 200, **values: object) -> Response:
    """With `tapped` among the values, it asks about a tap that is not stored yet."""
    hand = sent_number("hand") if "tapped" in values else request.args.get("hand", 0, type=int)
    with database().snapshot() as connection:
        state = select_drive(connection, link.pad.id, link.drive_id)
        view = with_names(connection, link.pad.id, state)
        table = table_view(state, link.number, clock.now(), hand)
        if "tapped" in values:
            values["seats"] = state.seating(hand, link.number).cards
            values["replaced"] = results.replaced_since(sent_write(), state, hand, link.number)
    if not wants_fragment():
        return make_response(
            drive_page("table/page", view, link=link, table=table, **values), status
        )
    page = drive_page("table/now", view, link=link, table=table, **values)
    return fragment(page, "question" if "tapped" in values else "screen", status)


@pages.get("/t/<key>")
def show(key: str) -> Response:
    return _page(_open(key))


@pages.get("/t/<key>/revision")
def live_check(key: str) -> Response:
    link = find_table(database(), key)
    return revision_answer(link.revision if link else None)


def _sent_tap(table: int) -> tuple[str, Callable[[DriveDraft, DriveState], IntendedCards]]:
    """What the tap says, and the action for it. The answer "yes" moves nobody."""
    if "undo" in request.form:
        hand = sent_number("undo")
        return f"undo {hand}", partial(results.undo, hand=hand, table=table)
    hand, outcome, answer = sent_number("hand"), sent_outcome(), request.form.get("answer", "")
    seats = {"yes": NextSeats.KEEP, "move": NextSeats.REDO}.get(answer)
    enter = partial(results.enter, hand=hand, table=table, outcome=outcome, answer=seats)
    return f"enter {hand} {outcome}", (lambda _draft, _state: None) if answer == "no" else enter


@pages.post("/t/<key>")
def tap(key: str) -> ResponseReturnValue:
    link = _open(key)
    said, action = _sent_tap(link.number)
    fingerprint, write = f"drive {link.drive_id} table {link.number} {said}", sent_write()
    try:
        with editing(database(), link.pad, StoredDriveDraft) as draft:
            draft.apply_unless_duplicate(write, fingerprint, carry_out, link.drive_id, action)
            state = draft.drive_state(link.drive_id)
            view = with_names(draft.connection, link.pad.id, state)
            table = table_view(state, link.number, draft.now)
    except Unconfirmed as asked:
        return _page(link, 409, tapped=sent_outcome(), asked=asked)
    except Refused as refused:
        if refused.why in results.DOUBTS:
            doubt, is_double = message_for(refused), refused.why is WhyRefused.MAY_BE_THE_SAME_HAND
            return _page(link, 409, tapped=sent_outcome(), doubt=doubt, is_double=is_double)
        if wants_fragment():
            raise
        return _page(link, status_for(refused), problem=message_for(refused))
    if not wants_fragment():
        return redirect(url_for(".show", key=key), 303)
    link = link._replace(revision=draft.pad.revision) if state.has_changed else link
    return fragment(drive_page("table/now", view, link=link, table=table), "screen")


@pages.get("/t/<key>/cards/<int:card>")
def card(key: str, card: int) -> str:
    link = _open(key)
    view = read_drive(database(), link.pad, link.drive_id)
    if card not in table_view(view.state, link.number, clock.now()).seated:
        raise Refused(WhyRefused.NOT_AT_THIS_TABLE)
    return drive_page("table/card", view, own=PlayerCard(view, card), key=key, number=link.number)
