"""What holds on both databases."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import func, insert, select, update
from sqlalchemy.exc import IntegrityError

from scorepad.pad.db import engines, tables
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import WhyUnavailable
from tests.support.driver import Club, serving
from tests.support.play import NAMES
from tests.support.stored import locked, told_unavailable


def test_the_secret_is_made_once(location, database):
    with closing(Database(location)) as again:
        assert again.secret_key() == database.secret_key()
    assert len(database.secret_key()) == 64


def test_reading_leaves_the_next_transaction_whole(database, club):
    assert club.pad
    with pytest.raises(ZeroDivisionError), database.transaction() as connection:
        connection.execute(update(tables.pads).values(name="Changed"))
        raise ZeroDivisionError
    assert club.pad.name == "Thursday whist"


def test_twenty_threads_lose_no_update(club):
    guests = [f"Guest {number}" for number in range(100)]
    with ThreadPoolExecutor(20) as threads:
        list(threads.map(lambda name: club.post("/players", name=name), guests))
    players = club.players()
    assert list(players) == list(range(1, 105))
    assert {player.name for player in players.values()} == {*NAMES, *guests}


def test_a_snapshot_does_not_see_later_deals(database, club):
    count = select(func.count()).select_from(tables.changes)
    with database.snapshot() as snapshot:
        assert snapshot.scalar(count) == 0
        club.play("9")
        assert snapshot.scalar(count) == 0


def test_no_reader_waits_for_a_connection(database, club):
    with ExitStack() as held:
        for _ in range(20):
            held.enter_context(database.reading())
        assert club.pad


def test_a_lock_stops_writing_but_not_reading(location, monkeypatch, caplog):
    monkeypatch.setattr(engines, "SECONDS_TO_WAIT_FOR_LOCK", 0.05)
    with serving(location) as app:
        club = Club.start(app)
        with locked(location):
            for _ in range(3):
                with told_unavailable(WhyUnavailable.LOCKED):
                    club.play("9")
            assert not club.rubber().entries
        assert len(club.play("9").entries) == 1
    assert len(caplog.records) == 1
    assert "lock" in caplog.text


@pytest.mark.parametrize("text", ["a\0b", "a\ud800b", "a\udfffb"], ids=ascii)
def test_text_that_a_database_cannot_hold_is_marked(database, club, text):
    with database.transaction() as connection:
        connection.execute(update(tables.pads).values(name=text))
    assert club.pad.name == "a\ufffdb"
    assert Club(club.app, f"/p/{text}").pad is None


def test_a_mistake_in_the_sql_is_no_fault_of_the_database(database, club):
    with pytest.raises(IntegrityError) as raised, database.transaction() as connection:
        row = {"name": "secret_key", "value": club.pad.scoring_key}
        connection.execute(insert(tables.server_values), row)
    assert club.pad.scoring_key not in "".join(traceback.format_exception(raised.value))
