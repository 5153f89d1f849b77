"""Long operations run on a copy, and take SQLite's one write lock only to store the difference."""

import pytest
from sqlalchemy import event

from scorepad.exchange.csv_in import Answers, read_csv
from scorepad.pad import players as pad_players
from scorepad.pad.contents import Contents
from scorepad.pad.errors import Stale
from scorepad.pad.writes import Write
from scorepad.stopping import Unwanted, reader_has_gone
from scorepad.storage import working_copy
from scorepad.storage.at_table import read_players
from scorepad.storage.imports import import_file, start_pad_from, take_back_import
from scorepad.storage.pads import start_pad
from scorepad.storage.players import add_player, merge_players
from scorepad.storage.working_copy import carry_out_on_copy
from scorepad.whist.seats import BySeat


@pytest.fixture
def location(tmp_path):
    return tmp_path / "scorepad.sqlite3"


def names(database, pad):
    return [player.name for player in read_players(database, pad).values()][4:]


def rubbers(count) -> Contents:
    rows = (f"{n},{1900 + n}-01-01,Ida,Jon,Kim,Liv,{7 + n % 5}" for n in range(1, count + 1))
    return read_csv("\n".join(["rubber,date,north,east,south,west,ns_tricks", *rows]), Answers())


def test_another_pad_is_written_to_while_the_work_goes_on(database, pad):
    other = start_pad(database, BySeat("A", "B", "C", "D"))

    def action(draft):
        pad_players.add(draft, "Eli")
        add_player(database, other, "Fay", Write())

    carry_out_on_copy(database, pad, Write(), "add", action)
    assert (names(database, pad), names(database, other)) == (["Eli"], ["Fay"])


@pytest.mark.parametrize("few_rows", [0, working_copy.FEW_ROWS])
def test_work_that_a_write_overtakes_is_done_again(database, pad, monkeypatch, few_rows):
    monkeypatch.setattr(working_copy, "FEW_ROWS", few_rows)
    rivals = ["Fay"]

    def action(draft):
        pad_players.add(draft, "Eli")
        if rivals:
            add_player(database, pad, rivals.pop(), Write())

    carry_out_on_copy(database, pad, Write(), "add", action)
    assert names(database, pad) == ["Fay", "Eli"]


def test_work_on_a_large_pad_that_never_rests_is_refused_whole(database, pad, monkeypatch):
    monkeypatch.setattr(working_copy, "FEW_ROWS", 0)
    rivals = ["Hal", "Gro", "Fay"]

    def action(draft):
        pad_players.add(draft, "Eli")
        add_player(database, pad, rivals.pop(), Write())

    with pytest.raises(Stale):
        carry_out_on_copy(database, pad, Write(), "add", action)
    assert names(database, pad) == ["Fay", "Gro", "Hal"]


def test_nothing_is_stored_for_a_sender_who_has_gone(database, pad):
    before = reader_has_gone.set(lambda: True)
    with pytest.raises(Unwanted):
        carry_out_on_copy(database, pad, Write(), "add", pad_players.add, "Eli")
    reader_has_gone.reset(before)
    add_player(database, pad, "Fay", Write())
    database.engine.dispose()
    assert names(database, pad) == ["Fay"]


def test_the_statements_under_the_lock_do_not_grow_with_the_work(database):
    statements = []

    @event.listens_for(database.engine, "checkout")
    def trace(connection, _record, _proxy):
        connection.set_trace_callback(statements.append)

    def under_the_lock(operation, *arguments):
        statements.clear()
        result = operation(database, *arguments)
        counts.add(len(statements[statements.index("BEGIN IMMEDIATE") :]))
        return result

    counts = set()
    for size in (1, 100):
        large = under_the_lock(start_pad_from, rubbers(size))
        add_player(database, large, "Eli", Write())
        under_the_lock(merge_players, large, 1, 5, Write())
        small = start_pad(database, BySeat("A", "B", "C", "D"))
        done = under_the_lock(import_file, small, Write(), rubbers(size))
        under_the_lock(take_back_import, small, Write(), done.id)
    assert len(counts) == 1
