"""Reading a pad's players, and what they have played in."""

from datetime import date

from scorepad.pad import hooks
from scorepad.pad.db.database import Database
from scorepad.pad.editing import StoredDraft
from scorepad.pad.logic import players
from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.queries.results import read_results
from scorepad.pad.queries.rubbers import Selection
from scorepad.records.queries.evenings import read_latest_evenings


def read_last_played(database: Database, pad: Pad, today: date) -> dict[int, date]:
    """The latest evening of each player who has a result that counts, or a card in a drive."""
    results = read_results(database, pad, Selection(last=today))
    latest = {player.id: result.evening for result in results for player in result.players}
    for player_id, day in hooks.drives.last_played(database, pad, today).items():
        latest[player_id] = max(day, latest.get(player_id, day))
    return latest


def check_merge(database: Database, pad: Pad, double: Player, kept: Player) -> None:
    """Try the merge without storing it, and raise `Refused` if it would be."""
    with database.snapshot() as connection:
        players.merge(StoredDraft(connection, pad), double.id, kept.id)
    if hooks.drives.dates(database, pad, Selection(), double, kept):
        raise players.in_one_drive(double, kept)


def has_played(database: Database, pad: Pad, player: Player) -> bool:
    """Even in what is struck out."""
    theirs = Selection(player_id=player.id, struck=True)
    return bool(read_latest_evenings(database, pad, theirs, 1))


def was_in_a_drive(database: Database, pad: Pad, player: Player) -> bool:
    """Even in one that is struck out."""
    return bool(hooks.drives.dates(database, pad, Selection(struck=True), player))
