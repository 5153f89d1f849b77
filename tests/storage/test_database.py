"""What holds on both databases."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import func, insert, select, update
from sqlalchemy.exc import IntegrityError

from scorepad.storage.at_table import find_pad
from scorepad.storage.db import engines, tables
from scorepad.storage.db.database import Database
from scorepad.storage.errors import WhyUnavailable
from scorepad.storage.pads import start_pad
from scorepad.storage.writing import writing
from tests.support.play import NAMES, on_table, play, reread
from tests.support.stored import every_row, locked, unavailable


def test_the_secret_is_made_once(location, database):
    with closing(Database(location)) as again:
        assert again.secret_key() == database.secret_key()
    assert len(database.secret_key()) == 64


def test_a_transaction_that_fails_stores_nothing(database, pad):
    before = every_row(database)
    with pytest.raises(ZeroDivisionError), writing(database, pad, "rename") as opened:
        opened.update_pad(name="Changed")
        raise ZeroDivisionError
    assert every_row(database) == before


def test_reading_leaves_the_next_transaction_whole(database, pad):
    reread(database, pad)
    with pytest.raises(ZeroDivisionError), database.transaction() as connection:
        connection.execute(update(tables.pads).values(name="Changed"))
        raise ZeroDivisionError
    assert reread(database, pad).name == "Thursday whist"


def test_twenty_threads_lose_no_update(database, pad):
    def add_a_letter(_):
        with writing(database, pad, "rename") as opened:
            opened.update_pad(name=opened.pad.name + "x")

    with ThreadPoolExecutor(20) as threads:
        list(threads.map(add_a_letter, range(100)))
    assert reread(database, pad).name == "Thursday whist" + "x" * 100


def test_a_snapshot_does_not_see_later_deals(database, pad):
    count = select(func.count()).select_from(tables.changes)
    with database.snapshot() as snapshot:
        assert snapshot.scalar(count) == 0
        play(database, pad, "9")
        assert snapshot.scalar(count) == 0


def test_no_reader_waits_for_a_connection(database, pad):
    with ExitStack() as held:
        for _ in range(20):
            held.enter_context(database.reading())
        assert reread(database, pad)


def test_a_lock_stops_writing_but_not_reading(location, monkeypatch, caplog):
    monkeypatch.setattr(engines, "SECONDS_TO_WAIT_FOR_LOCK", 0.05)
    with closing(Database(location)) as database:
        pad = start_pad(database, NAMES)
        with locked(location):
            for _ in range(3):
                with unavailable(WhyUnavailable.LOCKED):
                    play(database, pad, "9")
            assert not on_table(database, pad).entries
        assert len(play(database, pad, "9").entries) == 1
    assert len(caplog.records) == 1
    assert "lock" in caplog.text


@pytest.mark.parametrize("text", ["a\0b", "a\ud800b", "a\udfffb"], ids=ascii)
def test_text_that_a_database_cannot_hold_is_marked(database, text):
    pad = start_pad(database, NAMES, name=text)
    assert reread(database, pad).name == "a\ufffdb"
    assert find_pad(database, text, scoring=True) is None


def test_a_mistake_in_the_sql_is_no_fault_of_the_database(database, pad):
    with pytest.raises(IntegrityError) as raised, database.transaction() as connection:
        row = {"name": "secret_key", "value": pad.scoring_key}
        connection.execute(insert(tables.server_values), row)
    assert pad.scoring_key not in "".join(traceback.format_exception(raised.value))
