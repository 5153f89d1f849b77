"""A table's own link in a drive. It enters that table's hands, and leads to no other link."""

import re
from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from scorepad.drives.logic import results
from scorepad.drives.logic.changing import Meant, Unconfirmed, carry_out
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.table_view import TableView, table_view
from scorepad.drives.queries.drives import read_drive, select_names
from scorepad.drives.queries.stored import StoredDriveDraft, select_drive
from scorepad.drives.queries.table_links import TableLink, find_table
from scorepad.drives.views.page import drive_page, sent_number, sent_outcome
from scorepad.drives.words.player_card import PlayerCard
from scorepad.drives.words.view import DriveView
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


_NO_QUESTION = dict.fromkeys(("tapped", "asked", "is_double"))
_Seen = tuple[DriveView, TableView]
"""What a table's page shows. The drive has only the names that it needs, and no sittings."""


def _open(key: str) -> TableLink:
    link = find_table(database(), key) if re.fullmatch(KEY_PATTERN, key) else None
    if link is None:
        raise Refused(WhyRefused.NO_SUCH_TABLE)
    return link


def _look(link: TableLink, state: DriveState, connection: Connection, hand: int = 0) -> _Seen:
    hand = hand or request.args.get("hand", 0, type=int)
    table = table_view(state, link.number, clock.now(), hand)
    ids = [state.drive.entrant(card).player_id for card in table.cards]
    return DriveView(DriveState(state.drive), select_names(connection, link.pad.id, ids)), table


def _read(link: TableLink, hand: int = 0) -> _Seen:
    with database().snapshot() as connection:
        return _look(link, select_drive(connection, link.pad.id, link.drive_id), connection, hand)


def _page(
    link: TableLink, seen: _Seen, revision: int, status: int = 200, **values: object
) -> Response:
    view, table = seen
    values |= {"table": table, "key": link.key, "revision": revision}
    template = "table/now" if wants_fragment() else "table/page"
    page = drive_page(template, view, entered_as=results.entered_as, **_NO_QUESTION | values)
    if not wants_fragment():
        return make_response(page, status)
    return fragment(page, "question" if "tapped" in values else "screen", status)


@pages.get("/t/<key>")
def show(key: str) -> Response:
    link = _open(key)
    return _page(link, _read(link), link.revision)


@pages.get("/t/<key>/revision")
def live_check(key: str) -> Response:
    link = find_table(database(), key)
    return revision_answer(link.revision if link else None)


def _sent_tap(table: int) -> tuple[str, Callable[[DriveDraft, DriveState], Meant]]:
    """What the tap says, and the action for it. The answer "yes" moves nobody."""
    if "undo" in request.form:
        hand = sent_number("undo")
        return f"undo {hand}", partial(results.undo, hand=hand, table=table)
    hand, outcome, answer = sent_number("hand"), sent_outcome(), request.form.get("answer", "")
    seats = {"yes": NextSeats.KEEP, "move": NextSeats.REDO}.get(answer)
    enter = partial(results.enter, hand=hand, table=table, outcome=outcome, answer=seats)
    return f"enter {hand} {outcome}", (lambda _draft, _state: None) if answer == "no" else enter


def _question(link: TableLink, **values: object) -> Response:
    """Ask about a tap, which is not stored until the table has answered."""
    seen = _read(link, sent_number("hand"))
    return _page(link, seen, link.revision, 409, tapped=sent_outcome(), **values)


@pages.post("/t/<key>")
def tap(key: str) -> ResponseReturnValue:
    link = _open(key)
    said, action = _sent_tap(link.number)
    fingerprint = f"drive {link.drive_id} table {link.number} {said}"
    try:
        with editing(database(), link.pad, StoredDriveDraft) as draft:
            draft.apply_unless_duplicate(
                sent_write(), fingerprint, carry_out, link.drive_id, action
            )
            state = draft.drive_state(link.drive_id)
            seen = _look(link, state, draft.connection)
    except Unconfirmed as asked:
        return _question(link, asked=asked)
    except Refused as refused:
        if refused.why in results.DOUBTS:
            is_double = refused.why is WhyRefused.MAY_BE_THE_SAME_HAND
            return _question(link, doubt=message_for(refused), is_double=is_double)
        if wants_fragment():
            raise
        problem = message_for(refused)
        return _page(link, _read(link), link.revision, status_for(refused), problem=problem)
    if wants_fragment():
        return _page(link, seen, draft.pad.revision if state.has_changed else link.revision)
    return redirect(url_for(".show", key=key), 303)


@pages.get("/t/<key>/cards/<int:card>")
def card(key: str, card: int) -> str:
    link = _open(key)
    view = DriveView(*read_drive(database(), link.pad, link.drive_id))
    if card not in table_view(view.state, link.number, clock.now()).seated:
        raise Refused(WhyRefused.NOT_AT_THIS_TABLE)
    return drive_page("table/card", view, own=PlayerCard(view, card), key=key, number=link.number)
