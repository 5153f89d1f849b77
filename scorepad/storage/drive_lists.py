"""When a pad had drives, and who held a card in them. No drive is decoded for it."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import ColumnElement, Text, cast, func, literal, select

from scorepad.pad.records import Pad, Player
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import drives, players
from scorepad.storage.reading import Selection


def has_card(player_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    """A condition on `drives`: the player holds a card, by a search in the drive's JSON.

    The finals would miss a drive that goes on. No name can match, since its quotes are escaped.
    `stored_drive.select_drive_ids` makes the same search in plain SQL.
    """
    as_text = literal(str(player_id)) if isinstance(player_id, int) else cast(player_id, Text)
    return drives.c.facts.contains(literal('"player_id":').concat(as_text).concat(","))


def read_drive_dates(
    database: Database, pad: Pad, selection: Selection, *together: Player
) -> dict[int, date]:
    """By id and oldest first, the dates of selected drives in which all of `together` played."""
    if not pad.last_drive_id:
        return {}
    wanted = [player.id for player in together]
    wanted += [] if selection.player_id is None else [selection.player_id]
    for_any_player = Selection(selection.first, selection.last, struck=selection.struck)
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
