"""A table's own link in a drive. It enters that table's hands, and leads to no other link."""

import re
from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from scorepad.drives.logic import results
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import Outcome
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.table_view import TableView, table_view
from scorepad.drives.queries.drives import read_drive, select_names
from scorepad.drives.queries.stored import StoredDriveDraft, select_drive
from scorepad.drives.queries.table_links import TableLink, find_table
from scorepad.drives.views.page import drive_page, sent_number, sent_outcome
from scorepad.drives.words import sittings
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


class _Seen(NamedTuple):
    """What a table's page shows, read at one moment."""

    view: DriveView
    """It has only the names that the page needs, and no sittings."""
    table: TableView


class _Asked(NamedTuple):
    """A tap that is not stored until the table has answered."""

    hand: int
    outcome: Outcome
    why: str
    is_double: bool


def _open(key: str) -> TableLink:
    link = find_table(database(), key) if re.fullmatch(KEY_PATTERN, key) else None
    if link is None:
        raise Refused(WhyRefused.NO_SUCH_TABLE)
    return link


def _look(link: TableLink, state: DriveState, connection: Connection, hand: int = 0) -> _Seen:
    hand = hand or request.args.get("hand", 0, type=int)
    table = table_view(state, link.number, clock.now(), hand)
    ids = [state.drive.entrant(card).player_id for card in table.cards]
    return _Seen(
        DriveView(DriveState(state.drive), select_names(connection, link.pad.id, ids)), table
    )


def _read(link: TableLink, hand: int = 0) -> _Seen:
    with database().snapshot() as connection:
        return _look(link, select_drive(connection, link.pad.id, link.drive_id), connection, hand)


def _page(
    link: TableLink, seen: _Seen, revision: int, status: int = 200, **values: object
) -> Response:
    own = {"table": seen.table, "key": link.key, "revision": revision, "sittings": sittings}
    own |= {"entered_as": results.entered_as, "asked": None}
    page = drive_page("table/now" if wants_fragment() else "table/page", seen.view, **own | values)
    if not wants_fragment():
        return make_response(page, status)
    return fragment(page, "question" if values.get("asked") else "screen", status)


@pages.get("/t/<key>")
def show(key: str) -> Response:
    link = _open(key)
    return _page(link, _read(link), link.revision)


@pages.get("/t/<key>/revision")
def live_check(key: str) -> Response:
    link = find_table(database(), key)
    return revision_answer(link.revision if link else None)


def _sent_tap(link: TableLink) -> tuple[str, Callable[[DriveDraft], None]]:
    """What the tap says, and the action for it."""
    sent, drive_id, table = request.form, link.drive_id, link.number
    if "undo" in sent:
        hand = sent_number("undo")
        return f"undo {hand}", lambda draft: results.undo(draft, drive_id, hand, table)
    hand, outcome, answer = sent_number("hand"), sent_outcome(), sent.get("answer")

    def enter(draft: DriveDraft) -> None:
        if answer != "no":
            results.enter(draft, drive_id, hand, table, outcome, sure=answer == "yes")

    return f"enter {hand} {outcome}", enter


@pages.post("/t/<key>")
def tap(key: str) -> ResponseReturnValue:
    link = _open(key)
    said, action = _sent_tap(link)
    fingerprint = f"drive {link.drive_id} table {link.number} {said}"
    try:
        with editing(database(), link.pad, StoredDriveDraft) as draft:
            draft.apply_unless_duplicate(sent_write(), fingerprint, action)
            state = draft.drive_state(link.drive_id)
            seen = _look(link, state, draft.connection)
    except Refused as refused:
        if refused.why in results.DOUBTS:
            is_double = refused.why is WhyRefused.MAY_BE_THE_SAME_HAND
            asked = _Asked(sent_number("hand"), sent_outcome(), message_for(refused), is_double)
            return _page(link, _read(link, asked.hand), link.revision, 409, asked=asked)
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
