from datetime import timedelta

from scorepad.pad.seating import Seating
from scorepad.pad.writes import Write
from scorepad.storage.history import file_rubber, restore_rubber, strike_rubber
from scorepad.storage.seating import start_rubber
from scorepad.whist.house import read_rules
from scorepad.whist.rules import LONG
from tests.support.play import on_table, play, play_rubber

WEEK = timedelta(weeks=1)


def test_a_rubber_dated_back_gives_the_table_to_the_latest_that_counts(database, pad):
    tonight = play(database, pad, "9")
    struck = play_rubber(database, pad, "8")
    late = play_rubber(database, pad, "13 13")
    strike_rubber(database, pad, struck.id)
    assert file_rubber(database, pad, late.id, pad.evening - WEEK, "")
    assert on_table(database, pad).id == tonight.id


def test_a_rubber_that_is_still_the_latest_stays_on_the_table(database, pad):
    play_rubber(database, pad, "13 13", evening=pad.evening - 2 * WEEK)
    late = play_rubber(database, pad, "9")
    assert not file_rubber(database, pad, late.id, pad.evening - WEEK, "")
    assert on_table(database, pad).id == late.id


def test_a_note_does_not_take_an_old_rubber_off_the_table(database, pad):
    play(database, pad, "13 13")
    old = play_rubber(database, pad, "9", evening=pad.evening - WEEK)
    file_rubber(database, pad, old.id, old.evening, "Played on")
    assert on_table(database, pad).note == "Played on"


def test_striking_the_rubber_on_the_table_lays_one_fresh_one_there(database, pad):
    struck = play_rubber(database, pad, "9", "Bo Anna Eva Calle", rules=LONG)
    strike_rubber(database, pad, struck.id)
    strike_rubber(database, pad, struck.id)
    fresh = on_table(database, pad)
    assert (fresh.id, fresh.entries) == (struck.id + 1, ())
    assert (fresh.seats, fresh.dealer, fresh.rules) == (struck.seats, struck.dealer, LONG)


def test_a_rubber_struck_by_mistake_returns_to_the_table(database, pad):
    rubber = play(database, pad, "9")
    strike_rubber(database, pad, rubber.id)
    restore_rubber(database, pad, rubber.id)
    assert on_table(database, pad) == rubber


def test_an_open_game_struck_by_mistake_returns_to_the_table(database, pad):
    game = play_rubber(database, pad, "9", rules=read_rules("short deals=open"))
    strike_rubber(database, pad, game.id)
    restore_rubber(database, pad, game.id)
    assert on_table(database, pad) == game


def test_an_open_game_that_the_table_had_stopped_stays_in_the_history(database, pad):
    game = play_rubber(database, pad, "9", rules=read_rules("short deals=open"))
    start_rubber(database, pad, Write(rubber_id=game.id, seen=game.last_entry_id), Seating.of(game))
    strike_rubber(database, pad, game.id)
    restore_rubber(database, pad, game.id)
    assert on_table(database, pad).id == game.id + 1


def test_restoring_leaves_the_table_alone_once_play_has_gone_on(database, pad):
    rubber = play(database, pad, "9")
    strike_rubber(database, pad, rubber.id)
    fresh = play(database, pad, "8")
    restore_rubber(database, pad, rubber.id)
    assert on_table(database, pad) == fresh
