"""Reading what the table screen says of the evening."""

from sqlalchemy import bindparam, desc, select, union

from scorepad.pad.db import rows
from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import past_results, rubbers
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.logic.tallies import result_of
from scorepad.pad.queries.pads import select_players
from scorepad.table.logic.tonight import Tonight
from scorepad.whist.seats import BySeat

_OTHERS = select(*rubbers.c[rows.TALLIED]).where(
    rubbers.c.pad_id == bindparam("pad"),
    rubbers.c.id != bindparam("rubber"),
    ~rubbers.c.struck,
    rubbers.c.tally != "",
)
# 36 are enough to even out the partners over the last months, at the same cost after ten years.
_LATEST = _OTHERS.order_by(rubbers.c.evening.desc(), rubbers.c.id.desc()).limit(36)
_TONIGHT_AND_LATEST = union(
    _OTHERS.where(rubbers.c.evening.in_([bindparam("tonight"), bindparam("its_evening")])),
    select(_LATEST.subquery()),
).order_by(desc("evening"), desc("id"))
_PAST_RESULTS = select(past_results).filter_by(
    pad_id=bindparam("pad"), evening=bindparam("tonight"), struck=False
)


def read_tonight(database: Database, pad: Pad, rubber: Rubber) -> Tonight:
    """It reads as much after ten years as after a few months."""
    keys = {"pad": pad.id, "tonight": pad.evening}
    its_own = {"rubber": rubber.id, "its_evening": rubber.evening}
    with database.snapshot() as connection:
        found = connection.execute(_TONIGHT_AND_LATEST, keys | its_own).all()
        past = connection.execute(_PAST_RESULTS, keys).all()
        known = select_players(connection, pad.id)
    results = [result_of(rows.to_past_result(row, known)) for row in past]
    tonight, recent, number = [], [], 1
    for row in found:
        key, evening, _rules, north, south, east, west, _tally, _struck = row
        recent.append((evening, BySeat(north, east, south, west)))
        number += evening == rubber.evening and key < rubber.id
        if evening == pad.evening:
            tonight.append(row)
    results += rows.to_results(tonight, known)
    return Tonight(known, results, recent, number)
