"""`storage.writing.writing` as programs use it: with SQL of their own between its methods."""

from dataclasses import replace

from sqlalchemy import insert, update

import scorepad.storage
from scorepad.storage.db.tables import players, rubbers
from scorepad.storage.writing import Write, writing


def test_it_sees_what_the_programs_own_sql_has_done(database, pad):
    with writing(database, pad, "own work") as opened:
        assert (opened.rubber().note, len(opened.players())) == ("", 4)
        opened.connection.execute(update(rubbers).values(note="Cake"))
        opened.connection.execute(
            insert(players).values(pad_id=pad.id, id=5, name="Eva", waiting=False)
        )
        assert opened.rubber().note == "Cake"
        assert [player.id for player in opened.players_named(["Eva", "Finn"])] == [5, 6]
        assert replace(opened, write=Write("other")).write.id == "other"


def test_a_moved_module_is_still_an_attribute_of_its_package():
    assert scorepad.storage.__getattr__("limits") is scorepad.pad.limits
