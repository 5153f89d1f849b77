"""A pad's players: adding, renaming, merging and removing them."""

from collections.abc import Iterator, Mapping

from sqlalchemy import ColumnElement, Connection, delete, update

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.names import name_key, player_name
from scorepad.pad.records import Pad, Player, Rubber
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import players, rubbers
from scorepad.storage.history import select_newest_first
from scorepad.storage.reading import Selection, read_players
from scorepad.storage.writing import OpenPad, Write, writing
from scorepad.whist.seats import BySeat, Seat


def players_by_name(database: Database, pad: Pad) -> list[Player]:
    return sorted(read_players(database, pad).values(), key=lambda player: name_key(player.name))


def read_player(database: Database, pad: Pad, player_id: int) -> Player:
    return _one_of(read_players(database, pad), player_id)


def add_player(database: Database, pad: Pad, name: str, write: Write) -> None:
    with writing(database, pad, "add player", write) as opened:
        if opened.known_as is None or not _namesake(opened, name):
            opened.players_named([_free_name(opened, name)])


def rename_player(database: Database, pad: Pad, player_id: int, name: str) -> None:
    """The new name shows in every rubber that the player has sat in."""
    with writing(database, pad, f"rename player {player_id}") as opened:
        rename(opened, player_id, name)


def rename(opened: OpenPad, player_id: int, name: str) -> None:
    player = _one_of(opened.players(), player_id)
    name = _free_name(opened, name, holder=player)
    opened.connection.execute(update(players).where(*_row(opened.pad, player)).values(name=name))


def remove_player(database: Database, pad: Pad, player_id: int, write: Write) -> Player | None:
    """Remove one who has played no deal. Returns whoever got their seat at the table, if any."""
    content = f"remove player {player_id}"
    with writing(database, pad, content, write) as opened:
        if opened.known_as == content:
            return None
        player = _one_of(opened.players(), player_id)
        refusal = Refused(WhyRefused.PLAYER_HAS_PLAYED, name=player.name)
        stand_in = _unseat(opened, player, refusal)
        opened.connection.execute(delete(players).where(*_row(pad, player)))
        return stand_in


def merge_players(
    database: Database, pad: Pad, double_id: int, kept_id: int, write: Write
) -> Player | None:
    """Give all of a double's seats to the player who is kept, and remove the double.

    Returns whoever got the double's seat at the table, if both sat there waiting for a first deal.
    """
    content = f"merge player {double_id} into {kept_id}"
    with writing(database, pad, content, write) as opened:
        if opened.known_as == content:
            return None
        known = opened.players()
        double, kept = _one_of(known, double_id), _one_of(known, kept_id)
        if double == kept:
            raise Refused(WhyRefused.NO_SUCH_PLAYER)
        stand_in = _unseat(opened, double, _sat_together(double, kept), beside=kept)
        for seat in Seat:
            theirs = update(rubbers).where(rubbers.c.pad_id == pad.id, rubbers.c[seat] == double.id)
            opened.connection.execute(theirs.values({seat.value: kept.id}))
        opened.connection.execute(delete(players).where(*_row(pad, double)))
        seated = kept in opened.rubber().seats
        _set_waiting(opened, kept, waiting=(kept.waiting or double.waiting) and not seated)
        return stand_in


def check_merge(database: Database, pad: Pad, double: Player, kept: Player) -> None:
    """Raise `Refused` if the two have played in one rubber, even one that is struck out."""
    with database.reading() as connection:
        if any(rubber.entries for rubber in _rubbers_with(connection, pad, double, kept)):
            raise _sat_together(double, kept)


def has_played(database: Database, pad: Pad, player: Player) -> bool:
    with database.reading() as connection:
        return any(rubber.entries for rubber in _rubbers_with(connection, pad, player))


def _sat_together(double: Player, kept: Player) -> Refused:
    return Refused(WhyRefused.PLAYERS_SAT_TOGETHER, name=double.name, other=kept.name)


def _row(pad: Pad, player: Player) -> tuple[ColumnElement[bool], ...]:
    return players.c.pad_id == pad.id, players.c.id == player.id


def _one_of(known: Mapping[int, Player], player_id: int) -> Player:
    if player := known.get(player_id):
        return player
    raise Refused(WhyRefused.NO_SUCH_PLAYER)


def _namesake(opened: OpenPad, name: str) -> Player | None:
    key = name_key(name)
    return next((p for p in opened.players().values() if name_key(p.name) == key), None)


def _free_name(opened: OpenPad, typed: str, holder: Player | None = None) -> str:
    name = player_name(typed)
    namesake = _namesake(opened, name)
    if namesake and namesake != holder:
        raise Refused(WhyRefused.NAME_TAKEN, name=namesake.name)
    return name


def _set_waiting(opened: OpenPad, player: Player, *, waiting: bool) -> None:
    row = update(players).where(*_row(opened.pad, player))
    opened.connection.execute(row.values(waiting=waiting))


def _rubbers_with(connection: Connection, pad: Pad, *seated: Player) -> Iterator[Rubber]:
    theirs = (Selection(player_id=player.id, struck=True) for player in seated)
    return select_newest_first(connection, pad, *theirs)


def _unseat(
    opened: OpenPad, player: Player, refusal: Refused, beside: Player | None = None
) -> Player | None:
    """Give a player's seats to others, or refuse if a deal was played there or nobody is free.

    A rubber without deals is kept, not deleted: a phone that is offline may hold deals for it.
    """
    at_table = None
    for rubber in _rubbers_with(opened.connection, opened.pad, player, beside or player):
        free = [other for other in opened.players().values() if other not in rubber.seats]
        if rubber.entries or not free:
            raise refusal
        stand_in = max(free, key=lambda other: other.waiting)
        seats = (stand_in if seated.id == player.id else seated for seated in rubber.seats)
        opened.update(rubber, seats=BySeat(*seats))
        if rubber.id == opened.pad.current_rubber_id:
            _set_waiting(opened, stand_in, waiting=False)
            at_table = stand_in
    return at_table
