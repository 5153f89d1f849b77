"""Bringing a file's contents into a pad, or making a pad of them: all of it or nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time
from functools import partial
from itertools import islice
from typing import Any

from sqlalchemy import Table, insert, update

from scorepad.pad.contents import Contents, TableState
from scorepad.pad.players import enrol
from scorepad.pad.records import Pad, Player, Rubber
from scorepad.pad.writes import Write, new_id
from scorepad.storage.db import rows, tables
from scorepad.storage.db.database import Database
from scorepad.storage.pads import make_pad
from scorepad.storage.reading import Selection, read_rubbers
from scorepad.storage.writing import OpenPad, open_pad
from scorepad.whist.deal import Deal

_ROWS_AT_ONCE = 2000


def with_deals(contents: Contents) -> list[Rubber]:
    """What goes into a pad that has a table of its own: an empty rubber has no place there."""
    return [rubber for rubber in contents.rubbers if rubber.entries]


def already_there(database: Database, pad: Pad, rubbers: Sequence[Rubber]) -> set[int]:
    """The ids of those rubbers that the pad has, judged by date and deals, since names change.

    A rubber also counts as there if one of the two has been played on since. Each stored rubber
    is matched with at most one from the file.
    """
    if not rubbers:
        return set()
    sought: dict[tuple[date, tuple[Deal, ...]], list[int]] = defaultdict(list)
    for rubber in reversed(rubbers):
        sought[rubber.evening, _deals(rubber)].append(rubber.id)
    evenings = {rubber.evening for rubber in rubbers}
    found = set()
    unfinished: Counter[tuple[date, tuple[Deal, ...]]] = Counter()
    for stored in read_rubbers(database, pad, Selection(min(evenings), max(evenings), struck=True)):
        if stored.evening not in evenings:
            continue
        if ids := next(filter(None, map(sought.get, _beginnings(stored))), None):
            found.add(ids.pop())
        elif not stored.score.winner:
            unfinished[stored.evening, _deals(stored)] += 1
    for rubber in rubbers if unfinished else ():
        begun = next((start for start in _beginnings(rubber) if unfinished[start]), None)
        if begun and rubber.id not in found:
            unfinished[begun] -= 1
            found.add(rubber.id)
    return found


def _beginnings(rubber: Rubber) -> Iterator[tuple[date, tuple[Deal, ...]]]:
    """Its date with all its deals, then with one fewer, and so on."""
    deals = _deals(rubber)
    return ((rubber.evening, deals[:length]) for length in range(len(deals), 0, -1))


def _deals(rubber: Rubber) -> tuple[Deal, ...]:
    return tuple(entry.deal for entry in rubber.entries)


def import_rubbers(
    database: Database, pad: Pad, write: Write, contents: Contents, *, skip_known: bool
) -> int | None:
    """Add rubbers to the history, and leave the table as it is.

    Returns how many were added, or None if this write has been carried out before.
    """
    with database.transaction() as connection:
        opened = open_pad(connection, pad)
        added = opened.once(
            write, "import", lambda: _add_rubbers(database, opened, contents, skip_known)
        )
        opened.save()
    return added


def _add_rubbers(database: Database, opened: OpenPad, contents: Contents, skip_known: bool) -> int:
    rubbers = with_deals(contents)
    # Under the lock, so that two phones with the same file do not both find it new.
    known = already_there(database, opened.pad, rubbers) if skip_known else set()
    added = [rubber for rubber in rubbers if rubber.id not in known]
    seated = list(dict.fromkeys(player for rubber in added for player in rubber.seats))
    _insert_rubbers(opened, added, _enrol(opened, seated))
    return len(added)


def start_pad_from(database: Database, contents: Contents, key: str = "") -> Pad:
    fill = partial(_fill, contents=contents)
    return make_pad(database, contents.name, contents.time_zone, key, fill)


def _fill(opened: OpenPad, contents: Contents) -> None:
    players = _enrol(opened, contents.players)
    waiting = [players[player.id].id for player in contents.players if player.waiting]
    table = tables.players
    theirs = update(table).where(table.c.pad_id == opened.pad.id, table.c.id.in_(waiting))
    opened.connection.execute(theirs.values(waiting=True))
    ids = _insert_rubbers(opened, contents.rubbers, players)
    state = contents.table or _after_last_rubber(opened.pad, contents.rubbers)
    opened.update_pad(
        stake=contents.stake,
        current_rubber_id=ids[state.rubber_id],
        evening=state.evening,
        played_at=min(state.played_at, opened.now),
        finished=state.finished,
    )


def _after_last_rubber(pad: Pad, rubbers: Sequence[Rubber]) -> TableState:
    """A spreadsheet tells the day but not the hour. Its last evening is over unless it is today."""
    last = max(rubbers, key=lambda rubber: (rubber.evening, rubber.id))
    if last.evening >= pad.evening:
        return TableState(last.id, pad.evening, pad.played_at, finished=False)
    return TableState(last.id, last.evening, datetime.combine(last.evening, time(), UTC), False)


def _enrol(opened: OpenPad, players: Sequence[Player]) -> dict[int, Player]:
    """The pad's own player for each id in the file, matched by name."""
    own = enrol(opened, [player.name for player in players])
    return {player.id: theirs for player, theirs in zip(players, own, strict=True)}


def _insert_rubbers(
    opened: OpenPad, rubbers: Sequence[Rubber], players: Mapping[int, Player]
) -> dict[int, int]:
    """Returns the pad's id for each id in the file. They keep their order."""
    first = opened.next_id(tables.rubbers)
    ids = {theirs: own for own, theirs in enumerate(sorted(r.id for r in rubbers), first)}
    rubber_rows = (
        {"pad_id": opened.pad.id, "id": ids[rubber.id]}
        | rows.from_rubber(replace(rubber, seats=rubber.seats.map(lambda p: players[p.id])))
        for rubber in rubbers
    )
    _insert_all(opened, tables.rubbers, rubber_rows)
    change_rows = (row for r in rubbers for row in _change_rows(opened.pad.id, ids[r.id], r))
    _insert_all(opened, tables.changes, change_rows)
    return ids


def _change_rows(pad_id: int, rubber_id: int, rubber: Rubber) -> Iterator[dict[str, Any]]:
    """As at the table, an entry takes its id from the write that made it."""
    entry_ids: dict[str, str] = {}
    for number, change in enumerate(rubber.changes, 1):
        write_id = new_id()
        ids = {"write_id": write_id, "entry_id": entry_ids.setdefault(change.entry.id, write_id)}
        yield rows.from_change(pad_id, rubber_id, number, change) | ids


def _insert_all(opened: OpenPad, table: Table, new_rows: Iterable[dict[str, Any]]) -> None:
    remaining = iter(new_rows)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        opened.connection.execute(insert(table), batch)
