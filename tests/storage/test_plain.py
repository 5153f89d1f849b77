"""Plain SQL and SQLAlchemy share the tables, so each must read what the other writes."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from sqlalchemy import Boolean, Date, select, update

from scorepad.storage.db import plain, schema
from scorepad.storage.db.tables import UtcTime, metadata, pads

OSLO = timezone(timedelta(hours=2))
VALUES = [
    ("played_at", datetime(2026, 5, 1, 20, 0, tzinfo=OSLO), datetime(2026, 5, 1, 18, tzinfo=UTC)),
    ("played_at", *[datetime(2026, 5, 1, 20, 0, 1, 7, tzinfo=UTC)] * 2),
    ("evening", *[date(987, 1, 2)] * 2),
    ("finished", True, True),
    ("revision", 2**62, 2**62),
    ("name", "a\0b\ud800 :id 100%", "a\ufffdb\ufffd :id 100%"),
    ("time_zone", None, None),
]


@pytest.mark.parametrize(("column", "value", "stored"), VALUES, ids=ascii)
def test_both_ways_store_a_value_in_the_same_form(database, pad, column, value, stored):
    as_text = f"SELECT CAST({column} AS TEXT) AS form FROM pads"
    with database.transaction() as connection:
        plain.update(connection, "pads", {"id": pad.id}, {column: value})
        assert connection.scalar(select(pads.c[column])) == stored
        form = plain.ask(connection, as_text, {})
        connection.execute(update(pads), {column: value})
    assert database.ask(as_text, {}) == form
    [(read,)] = database.ask(f"SELECT {column} FROM pads", {})
    assert (read, type(read)) == (stored, type(stored))


def test_the_start_knows_every_table():
    assert set(metadata.tables) == schema.TABLES


def test_every_flag_and_date_is_read_as_sqlalchemy_reads_it():
    columns = (column for table in metadata.tables.values() for column in table.c)
    converted = {each.name for each in columns if isinstance(each.type, Boolean | Date | UtcTime)}
    assert converted == plain._READERS.keys()


def test_a_plain_transaction_that_fails_stores_nothing_and_the_next_one_works(database, pad):
    with pytest.raises(ZeroDivisionError), database.plain_transaction() as connection:
        plain.update(connection, "pads", {"id": pad.id}, {"name": "Half done"})
        raise ZeroDivisionError
    with database.plain_transaction() as connection:
        plain.update(connection, "pads", {"id": pad.id}, {"least_rubbers": 3})
    assert database.ask("SELECT name, least_rubbers FROM pads", {}) == [(pad.name, 3)]


@pytest.mark.parametrize(("ids", "found"), [([], []), ([4, 2, 9], [(2,), (4,)])])
def test_a_list_of_numbers_can_be_searched(database, pad, ids, found):
    among, values = plain.listed(ids)
    assert database.ask(f"SELECT id FROM players WHERE id IN {among} ORDER BY id", values) == found
