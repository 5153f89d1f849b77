from datetime import date

import pytest
from sqlalchemy import func, select, update

from scorepad.pad.db import tables
from scorepad.pad.logic import limits
from tests.support.driver import Club, Preview, Rejected, Sender, confirm_at_once
from tests.support.files import CLEAN, play_everything, read


def test_a_pad_made_from_json_exports_the_same_file(clock, club):
    play_everything(club)
    with club.database.transaction() as connection:
        never_seated = tables.players.c.name == "Never seated"
        connection.execute(update(tables.players).where(never_seated).values(waiting=True))
    exported = club.export()
    moved = club.another_from(exported)
    assert moved.export() == exported
    keys = [{each.pad.scoring_key, each.pad.viewing_key} for each in (club, moved)]
    assert keys[0].isdisjoint(keys[1])
    clock.advance(minutes=5)
    assert moved.play("9").entries[-1].trump == "hearts"


def test_a_pad_made_from_csv_has_its_latest_rubber_on_the_table(club):
    made = club.another_from(CLEAN)
    assert made.rubber().evening == made.pad.evening == date(2025, 4, 17)
    assert read(made.export("deals.csv")) == read(CLEAN)
    assert made.pad.is_idle(club.pad.played_at)


def test_an_import_leaves_tonights_rubber_on_the_table(club):
    tonight = club.play("9")
    club.import_file(CLEAN)
    assert club.rubber() == tonight
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3, 2, 1]
    names = [player.name for player in club.players().values()]
    assert names == ["Anna", "Bo", "Calle", "David", "Åse", "Sæther", "Jørgen"]


def test_a_refusal_stores_nothing(club, monkeypatch):
    before = club.export()
    monkeypatch.setattr(limits, "PLAYERS", 6)
    with pytest.raises(Rejected, match="A pad holds at most 6 players"):
        club.import_file(CLEAN)
    assert club.export() == before


@pytest.mark.parametrize("same_tap", [True, False])
def test_imports_that_race_add_the_rubbers_once(club, same_tap):
    previews = [club.other_phone().preview(CLEAN) for _ in range(4)]
    statuses = [
        each.status_code for each in confirm_at_once(previews[:1] * 4 if same_tap else previews)
    ]
    assert sorted(statuses) == ([303] * 4 if same_tap else [303, 409, 409, 409])
    assert len(club.rubbers()) == 2


def test_taps_that_race_start_one_pad(app, database):
    answers = confirm_at_once([Preview(Sender(app), "/import", CLEAN, {})] * 4)
    assert {(each.status_code, each.location) for each in answers} == {(303, answers[0].location)}
    with database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.pads)) == 1


def test_an_old_form_does_not_reveal_a_replaced_link(app):
    preview = Preview(Sender(app), "/import", CLEAN, {})
    made = Club(app, preview.confirm())
    made.replace_scoring_link()
    assert Club(app, preview.confirm()).pad.id != made.pad.id
