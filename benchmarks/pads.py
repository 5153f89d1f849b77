"""Pads of any size, stored before a server starts."""

from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from random import Random

from benchmarks.play import DEALS_PER_RUBBER, rubber_of_ten
from scorepad.cli.options import DATABASE_FILE
from scorepad.pad.contents import Contents, TableState
from scorepad.pad.records import Action, Change, Entry, Player, Rubber
from scorepad.storage import clock
from scorepad.storage.db.database import Database
from scorepad.storage.imports import start_pad_from
from scorepad.whist.deal import next_dealer
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat

RUBBERS_PER_EVENING = 6
_NAMES = ("Margaret", "Henry", "Ingrid", "Walter", "Dorothy", "Olav")
_PLAYERS = [Player(number, name) for number, name in enumerate(_NAMES, 1)]


def history(deals: int) -> Contents:
    """Weekly evenings up to tonight. The last rubber is on the table, and may be empty."""
    now = clock.now()
    finished, in_hand = divmod(deals, DEALS_PER_RUBBER)
    # Counted back from the table, so that pads of all sizes end with the same rubbers.
    rubbers = [
        _rubber(finished + 1 - ago, ago, DEALS_PER_RUBBER if ago else in_hand, now.date())
        for ago in range(finished, -1, -1)
    ]
    table = TableState(rubbers[-1].id, now.date(), now, finished=False)
    return Contents(rubbers, _PLAYERS, "Thursday whist", "UTC", table=table)


def _rubber(rubber_id: int, ago: int, deals: int, today: date) -> Rubber:
    evening = today - timedelta(weeks=max(ago - 1, 0) // RUBBERS_PER_EVENING)
    at = min(datetime.combine(evening, time(19), UTC), clock.now() - timedelta(minutes=5))
    changes, dealer = [], Seat.NORTH
    for place, deal in enumerate(rubber_of_ten(ago, honours=ago > 0)[:deals], 1):
        entry = Entry(str(place), place, dealer, None, deal)
        changes.append(Change(entry.id, Action.RECORD, entry, at=at))
        dealer = next_dealer(dealer, deal)
    seats = BySeat(*Random(ago).sample(_PLAYERS, 4))
    return Rubber(rubber_id, seats, Seat.NORTH, SHORT, evening, dealer, changes=tuple(changes))


def store(folder: Path, *pads: Contents) -> list[str]:
    """Returns the path of each pad's scoring link."""
    with closing(Database(folder / DATABASE_FILE)) as database:
        return [f"/p/{start_pad_from(database, pad).scoring_key}" for pad in pads]
