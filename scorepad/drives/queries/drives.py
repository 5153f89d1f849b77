"""Reading a pad's drives: one whole, or many as a list for which none is decoded."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection, bindparam, func, select

from scorepad.drives.logic.scores import DriveSummary
from scorepad.drives.logic.state import DriveState, Sittings
from scorepad.drives.queries import rows as drive_rows
from scorepad.drives.queries.stored import has_card, select_drive
from scorepad.drives.words.view import DriveView
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import drives, players
from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.queries.rubbers import Selection

_NAMES = select(players.c.id, players.c.name).where(
    players.c.pad_id == bindparam("pad"), players.c.id.in_(bindparam("ids", expanding=True))
)


def with_names(connection: Connection, pad_id: int, state: DriveState) -> DriveView:
    names = connection.execute(_NAMES, {"pad": pad_id, "ids": list(state.drive.player_ids)})
    return DriveView(state, dict(names.all()))


def read_drive(database: Database, pad: Pad, drive_id: int) -> DriveView:
    """A whole drive as it stood at one moment."""
    with database.snapshot() as connection:
        state = select_drive(connection, pad.id, drive_id)
        whole = DriveState(state.drive, Sittings(state.stored.every()))
        return with_names(connection, pad.id, whole)


def read_summaries(
    database: Database, pad: Pad, first: date | None = None, last: date | None = None
) -> list[DriveSummary]:
    """The drives between those dates, struck out or not. The oldest is first."""
    if not pad.last_drive_id:
        return []
    own = drives.c
    chosen = select(own.id, own.evening, own.name, own.struck, own.finals).where(
        own.pad_id == pad.id, own.evening.between(first or date.min, last or date.max)
    )
    with database.reading() as connection:
        found = connection.execute(chosen.order_by(own.evening, own.id)).all()
    return [DriveSummary(*row[:4], finals=drive_rows.to_finals(row.finals)) for row in found]


def read_drive_dates(
    database: Database, pad: Pad, selection: Selection, *together: Player
) -> dict[int, date]:
    """By id and oldest first, the dates of selected drives in which all of `together` played."""
    if not pad.last_drive_id:
        return {}
    wanted = [player.id for player in together]
    wanted += [] if selection.player_id is None else [selection.player_id]
    for_any_player = replace(selection, player_id=None)
    chosen = select(drives.c.id, drives.c.evening).where(
        drives.c.pad_id == pad.id,
        *for_any_player.conditions(drives),
        *map(has_card, wanted),
    )
    with database.reading() as connection:
        found = connection.execute(chosen.order_by(drives.c.evening, drives.c.id))
        return {row.id: row.evening for row in found}


def read_last_cards(database: Database, pad: Pad, drive_ids: Collection[int]) -> dict[int, date]:
    """For each player with a card in these drives, the date of the latest."""
    if not drive_ids:
        return {}
    chosen = (
        select(players.c.id, func.max(drives.c.evening))
        .join_from(drives, players, players.c.pad_id == drives.c.pad_id)
        .where(drives.c.pad_id == pad.id, drives.c.id.in_(drive_ids))
        .where(has_card(players.c.id))
        .group_by(players.c.id)
    )
    with database.reading() as connection:
        return {row[0]: row[1] for row in connection.execute(chosen)}


def read_every_drive(database: Database, pad: Pad) -> Iterator[DriveView]:
    """Each drive in the order begun, read with the names of that same moment."""
    for drive_id in sorted(each.id for each in read_summaries(database, pad)):
        yield read_drive(database, pad, drive_id)
