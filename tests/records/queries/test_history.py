from datetime import timedelta

from scorepad.whist.house import read_rules
from scorepad.whist.rules import LONG

WEEK = timedelta(weeks=1)


def test_a_rubber_dated_back_gives_the_table_to_the_latest_that_counts(club):
    tonight = club.play("9")
    struck = club.play_rubber("8")
    late = club.play_rubber("13 13")
    club.strike(struck.id)
    club.file_rubber(late.id, club.pad.evening - WEEK, "")
    assert club.rubber().id == tonight.id


def test_a_rubber_that_is_still_the_latest_stays_on_the_table(club):
    club.play_rubber("13 13", evening=club.pad.evening - 2 * WEEK)
    late = club.play_rubber("9")
    club.file_rubber(late.id, club.pad.evening - WEEK, "")
    assert club.rubber().id == late.id


def test_a_note_does_not_take_an_old_rubber_off_the_table(club):
    club.play("13 13")
    old = club.play_rubber("9", evening=club.pad.evening - WEEK)
    club.file_rubber(old.id, old.evening, "Played on")
    assert club.rubber().note == "Played on"


def test_striking_the_rubber_on_the_table_lays_one_fresh_one_there(club):
    struck = club.play_rubber("9", "Bo Anna Eva Calle", rules=LONG)
    club.strike(struck.id)
    club.strike(struck.id)
    fresh = club.rubber()
    assert (fresh.id, fresh.entries) == (struck.id + 1, ())
    assert (fresh.seats, fresh.dealer, fresh.rules) == (struck.seats, struck.dealer, LONG)


def test_a_rubber_struck_by_mistake_returns_to_the_table(club):
    rubber = club.play("9")
    club.strike(rubber.id)
    club.restore(rubber.id)
    assert club.rubber() == rubber


def test_an_open_game_struck_by_mistake_returns_to_the_table(club):
    game = club.play_rubber("9", rules=read_rules("short deals=open"))
    club.strike(game.id)
    club.restore(game.id)
    assert club.rubber() == game


def test_an_open_game_that_the_table_had_stopped_stays_in_the_history(club):
    game = club.play_rubber("9", rules=read_rules("short deals=open"))
    club.play_rubber("")
    club.strike(game.id)
    club.restore(game.id)
    assert club.rubber().id == game.id + 1


def test_restoring_leaves_the_table_alone_once_play_has_gone_on(club):
    rubber = club.play("9")
    club.strike(rubber.id)
    fresh = club.play("8")
    club.restore(rubber.id)
    assert club.rubber() == fresh
