"""Reading a pad, its players and its rubbers in plain SQL, with no lock.

The table screen and the live check read nothing else.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Pad, Player, Rubber
from scorepad.pad.tallies import result_of
from scorepad.pad.tonight import Tonight
from scorepad.storage.db import plain, rows
from scorepad.storage.db.database import Database
from scorepad.whist.house import read_rules
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat

LARGEST_ID = 2**31 - 1
SELECT_PAD = f"SELECT {', '.join(rows.PAD_COLUMNS)} FROM pads"
_BY_KEY = {True: "WHERE scoring_key = :key", False: "WHERE viewing_key = :key"}
_PLAYERS = """
    SELECT id, name, waiting, retired, spellings, leaving
    FROM players WHERE pad_id = :pad ORDER BY id
"""
RUBBER_COLUMNS = """
    rubbers.id, north, east, south, west, first_dealer, rules, evening, note, struck,
    dealer, trump, honours, bid, journal, source
"""
_RUBBER_WITH_PLAYERS = f"""
    SELECT {RUBBER_COLUMNS}, players.id AS player_id, name, waiting, retired, spellings, leaving
    FROM rubbers JOIN players
        ON players.pad_id = rubbers.pad_id AND players.id IN (north, east, south, west)
    WHERE rubbers.pad_id = :pad AND rubbers.id = :rubber
"""
_CHANGES = """
    SELECT pad_id, rubber_id, number, write_id, action, at, phone, removed,
        entry_id, place, dealer, trump, facts
    FROM changes WHERE pad_id = :pad
"""
_ITS_CHANGES = f"{_CHANGES} AND rubber_id = :rubber ORDER BY number"
_OTHERS = f"""
    SELECT {", ".join(rows.TALLIED)} FROM rubbers
    WHERE pad_id = :pad AND id != :rubber AND NOT struck AND tally != ''
"""
# 36 are enough to even out the partners over the last months, at the same cost after ten years.
_LATEST = f"{_OTHERS} ORDER BY evening DESC, id DESC LIMIT 36"
_TONIGHT_AND_LATEST = f"""
    {_OTHERS} AND evening IN (:tonight, :its_evening) UNION SELECT * FROM ({_LATEST}) AS latest
    ORDER BY evening DESC, id DESC
"""
_PAST_RESULTS = """
    SELECT pad_id, id, evening, scores, is_rubber, rules, note, struck, source FROM past_results
    WHERE pad_id = :pad AND evening = :tonight AND NOT struck
"""


def find_pad(database: Database, key: str, *, scoring: bool) -> Pad | None:
    found = database.ask(f"{SELECT_PAD} {_BY_KEY[scoring]}", {"key": key})
    return rows.to_pad(found[0]) if found else None


def read_revision(database: Database, key: str, *, scoring: bool) -> int | None:
    found = database.ask(f"SELECT revision FROM pads {_BY_KEY[scoring]}", {"key": key})
    return found[0].revision if found else None


def read_table_revision(database: Database, key: str) -> int | None:
    """The revision of one table's page in a drive."""
    found = database.ask("SELECT revision FROM drive_tables WHERE key = :key", {"key": key})
    return found[0].revision if found else None


def pad_exists(database: Database, pad_id: int) -> bool:
    return pad_id < 2**63 and bool(
        database.ask("SELECT id FROM pads WHERE id = :id", {"id": pad_id})
    )


def read_players(database: Database, pad: Pad) -> dict[int, Player]:
    return _players(database.ask, pad.id)


def select_players(connection: plain.AnyConnection, pad_id: int) -> dict[int, Player]:
    return _players(partial(plain.ask, connection), pad_id)


def _players(ask: plain.Ask, pad_id: int) -> dict[int, Player]:
    return {row.id: rows.to_player(row) for row in ask(_PLAYERS, {"pad": pad_id})}


def read_rubber(database: Database, pad: Pad, rubber_id: int) -> Rubber:
    return _rubber(database.ask, pad.id, rubber_id)


def select_rubber(connection: plain.AnyConnection, pad_id: int, rubber_id: int) -> Rubber:
    return _rubber(partial(plain.ask, connection), pad_id, rubber_id)


def _rubber(ask: plain.Ask, pad_id: int, rubber_id: int) -> Rubber:
    keys = {"pad": pad_id, "rubber": rubber_id}
    if not (0 < rubber_id <= LARGEST_ID and (found := ask(_RUBBER_WITH_PLAYERS, keys))):
        raise Refused(WhyRefused.NO_SUCH_RUBBER)
    seated = {row.player_id: rows.to_player(row, row.player_id) for row in found}
    return rows.to_rubber(found[0], seated, ask(_ITS_CHANGES, keys))


def with_changes(
    connection: plain.AnyConnection,
    pad: Pad,
    found: Sequence[rows.AnyRow],
    seated: dict[int, Player],
) -> list[Rubber]:
    """The rubbers in these rows, each with its changes."""
    changes_of = defaultdict(list)
    among, values = plain.listed(row.id for row in found)
    theirs = f"{_CHANGES} AND rubber_id IN {among} ORDER BY rubber_id, number"
    for change in plain.ask(connection, theirs, values | {"pad": pad.id}) if found else ():
        changes_of[change.rubber_id].append(change)
    return [rows.to_rubber(row, seated, changes_of[row.id]) for row in found]


def read_rules_of(database: Database, pad: Pad, rubber_id: int) -> Rules | None:
    keys = {"pad": pad.id, "rubber": min(rubber_id, LARGEST_ID)}
    found = database.ask("SELECT rules FROM rubbers WHERE pad_id = :pad AND id = :rubber", keys)
    return read_rules(found[0].rules) if found else None


def read_tonight(database: Database, pad: Pad, rubber: Rubber) -> Tonight:
    """It reads as much after ten years as after a few months."""
    keys = {"pad": pad.id, "tonight": pad.evening}
    its_own = {"rubber": rubber.id, "its_evening": rubber.evening}
    found = database.ask(_TONIGHT_AND_LATEST, keys | its_own)
    past, known = database.ask(_PAST_RESULTS, keys), read_players(database, pad)
    results = [result_of(rows.to_past_result(row, known)) for row in past]
    results += rows.to_results((row for row in found if row.evening == pad.evening), known)
    recent = [(row.evening, BySeat(row.north, row.east, row.south, row.west)) for row in found]
    number = 1 + sum(row.evening == rubber.evening and row.id < rubber.id for row in found)
    return Tonight(known, results, recent, number)
