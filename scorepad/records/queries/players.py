"""Reading a pad's players, and what they have played in."""

from datetime import date

from sqlalchemy import select

from scorepad.pad import hooks
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import rubbers
from scorepad.pad.logic import players
from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.queries.pads import select_rubber
from scorepad.pad.queries.results import read_past_results, read_results
from scorepad.pad.queries.rubbers import Selection


def read_last_played(database: Database, pad: Pad, today: date) -> dict[int, date]:
    """The latest evening of each player who has a result that counts, or a card in a drive."""
    results = read_results(database, pad, Selection(last=today))
    latest = {player.id: result.evening for result in results for player in result.players}
    for player_id, day in hooks.drives.last_played(database, pad, today).items():
        latest[player_id] = max(day, latest.get(player_id, day))
    return latest


def check_merge(database: Database, pad: Pad, double: Player, kept: Player) -> None:
    """Raise `Refused` if the two have played in one rubber, even one that is struck out."""
    if _have_played(database, pad, double, kept):
        raise players.sat_together(double, kept)
    if were_in_a_drive(database, pad, double, kept):
        raise players.in_one_drive(double, kept)


def has_played(database: Database, pad: Pad, player: Player) -> bool:
    return _have_played(database, pad, player) or were_in_a_drive(database, pad, player)


def were_in_a_drive(database: Database, pad: Pad, *together: Player) -> bool:
    """Whether they had cards in the same drive, even one that is struck out."""
    return bool(hooks.drives.dates(database, pad, Selection(struck=True), *together))


def _have_played(database: Database, pad: Pad, *together: Player) -> bool:
    theirs = (Selection(player_id=player.id, struck=True) for player in together)
    past = read_past_results(database, pad, Selection(player_id=together[0].id, struck=True))
    if players.results_with(past, *together):
        return True
    conditions = (each for selection in theirs for each in selection.conditions())
    seated = select(rubbers.c.id).where(rubbers.c.pad_id == pad.id, *conditions)
    with database.snapshot() as connection:
        ids = connection.scalars(seated).all()
        return any(select_rubber(connection, pad.id, each).entries for each in ids)
