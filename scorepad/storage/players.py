"""Reading and storing a pad's players. `pad/players.py` decides what each action does."""

from collections.abc import Sequence
from datetime import date

from scorepad.language import alphabetical
from scorepad.pad import players
from scorepad.pad.draft import Draft
from scorepad.pad.records import Pad, Player
from scorepad.pad.writes import Write, digest
from scorepad.storage.at_table import read_players
from scorepad.storage.db.database import Database
from scorepad.storage.drive_lists import read_drive_dates, read_last_cards
from scorepad.storage.drives import read_summaries
from scorepad.storage.history import select_newest_first
from scorepad.storage.reading import Selection
from scorepad.storage.results import read_past_results, read_results
from scorepad.storage.working_copy import carry_out_on_copy
from scorepad.storage.writing import carry_out


def players_by_name(database: Database, pad: Pad) -> list[Player]:
    return sorted(read_players(database, pad).values(), key=lambda one: alphabetical(one.name))


def read_player(database: Database, pad: Pad, player_id: int) -> Player:
    return players.one_of(read_players(database, pad), player_id)


def add_player(database: Database, pad: Pad, name: str, write: Write) -> None:
    carry_out(database, pad, write, f"add player {digest(name)}", players.add, name)


def rename_player(
    database: Database, pad: Pad, player_id: int, name: str, write: Write | None = None
) -> None:
    """The new name shows in every rubber that the player has sat in."""
    content = f"rename player {player_id} {digest(name)}"
    carry_out(database, pad, write, content, players.rename, player_id, name)


def rename(opened: Draft, player_id: int, name: str) -> None:
    players.respell(opened, player_id, name)


def forget_spelling(
    database: Database, pad: Pad, player_id: int, spelling: str, write: Write
) -> None:
    content = f"forget spelling {player_id} {digest(spelling)}"
    carry_out(database, pad, write, content, players.forget_spelling, player_id, spelling)


def retire_players(database: Database, pad: Pad, ids: Sequence[int], write: Write) -> None:
    carry_out(database, pad, write, f"retire players {digest(*ids)}", players.retire, ids)


def bring_back_players(database: Database, pad: Pad, ids: Sequence[int], write: Write) -> None:
    carry_out(database, pad, write, f"bring back players {digest(*ids)}", players.bring_back, ids)


def read_last_played(database: Database, pad: Pad, today: date) -> dict[int, date]:
    """The latest evening of each player who has a result that counts, or a card in a drive."""
    results = read_results(database, pad, Selection(last=today))
    latest = {player.id: result.evening for result in results for player in result.players}
    drives = [each for each in read_summaries(database, pad, last=today) if not each.struck]
    finished = {final.player_id: each.evening for each in drives for final in each.finals}
    unfinished = read_last_cards(database, pad, [each.id for each in drives if not each.finals])
    for player_id, day in (*finished.items(), *unfinished.items()):
        if player_id:
            latest[player_id] = max(day, latest.get(player_id, day))
    return latest


def remove_player(database: Database, pad: Pad, player_id: int, write: Write) -> Player | None:
    """Remove one who has played no deal. Returns whoever got their seat at the table, if any."""
    content = f"remove player {player_id}"
    return carry_out_on_copy(database, pad, write, content, players.remove, player_id)


def merge_players(
    database: Database, pad: Pad, double_id: int, kept_id: int, write: Write
) -> Player | None:
    """Make two players one. Returns whoever got the double's seat at the table, if any."""
    content = f"merge player {double_id} into {kept_id}"
    return carry_out_on_copy(database, pad, write, content, players.merge, double_id, kept_id)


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
    return bool(read_drive_dates(database, pad, Selection(struck=True), *together))


def _have_played(database: Database, pad: Pad, *together: Player) -> bool:
    theirs = (Selection(player_id=player.id, struck=True) for player in together)
    past = read_past_results(database, pad, Selection(player_id=together[0].id, struck=True))
    if players.results_with(past, *together):
        return True
    with database.reading() as connection:
        return any(rubber.entries for rubber in select_newest_first(connection, pad, *theirs))
