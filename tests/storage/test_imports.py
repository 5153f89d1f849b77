from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from sqlalchemy import func, select, update

from scorepad.pad import limits
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.storage.at_table import read_players
from scorepad.storage.db import tables
from scorepad.storage.imports import already_there, import_rubbers, start_pad_from
from scorepad.storage.pads import new_key
from scorepad.storage.reading import read_rubbers
from scorepad.storage.writing import Write, writing
from tests.support.files import CLEAN, csv_of, json_of, play_everything, read
from tests.support.play import on_table, play, play_rubber, reread


def bring(database, pad, text, write=None, *, skip_known=True):
    return import_rubbers(database, pad, write or Write(), read(text), skip_known=skip_known)


def test_a_pad_made_from_json_exports_the_same_file(database, pad):
    play_everything(database, pad)
    with writing(database, pad, "sit out") as opened:
        never_seated = tables.players.c.name == "Never seated"
        opened.connection.execute(update(tables.players).where(never_seated).values(waiting=True))
    exported = json_of(database, pad)
    moved = start_pad_from(database, read(exported))
    assert json_of(database, moved) == exported
    assert moved == reread(database, moved)
    assert {moved.scoring_key, moved.viewing_key}.isdisjoint({pad.scoring_key, pad.viewing_key})
    assert play(database, moved, "9").entries[-1].trump == "hearts"


def test_a_pad_made_from_csv_has_its_latest_rubber_on_the_table(database, pad):
    made = start_pad_from(database, read(CLEAN))
    assert on_table(database, made).evening == made.evening == date(2025, 4, 17)
    assert read(csv_of(database, made)) == read(CLEAN)
    assert made.is_idle(pad.played_at)


def test_an_import_leaves_tonights_rubber_on_the_table(database, pad):
    tonight = play(database, pad, "9")
    assert bring(database, pad, CLEAN) == 2
    assert on_table(database, pad) == tonight
    assert [len(rubber.entries) for rubber in read_rubbers(database, pad)] == [3, 2, 1]
    names = [player.name for player in read_players(database, pad).values()]
    assert names == ["Anna", "Bo", "Calle", "David", "Åse", "Sæther", "Jørgen"]


def test_a_refusal_stores_nothing(database, pad, monkeypatch):
    before = json_of(database, pad)
    monkeypatch.setattr(limits, "PLAYERS", 6)
    with pytest.raises(Refused) as refused:
        bring(database, pad, CLEAN)
    assert refused.value.why is WhyRefused.TOO_MANY_PLAYERS
    assert json_of(database, pad) == before


@pytest.mark.parametrize("same_tap", [True, False])
def test_imports_that_race_add_the_rubbers_once(database, pad, same_tap):
    write = Write() if same_tap else None
    with ThreadPoolExecutor(4) as phones:
        list(phones.map(lambda _: bring(database, pad, CLEAN, write, skip_known=not write), "abcd"))
    assert len(list(read_rubbers(database, pad))) == 2


def test_taps_that_race_start_one_pad(database):
    key = new_key()
    with ThreadPoolExecutor(4) as taps:
        made = set(taps.map(lambda _: start_pad_from(database, read(CLEAN), key), range(4)))
    assert len(made) == 1
    with database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.pads)) == 1


def test_an_old_form_does_not_reveal_a_replaced_link(database):
    key = new_key()
    made = start_pad_from(database, read(CLEAN), key)
    with writing(database, made, "replace") as opened:
        opened.update_pad(scoring_key="r" * 26)
    assert start_pad_from(database, read(CLEAN), key).id != made.id


@pytest.mark.parametrize(
    ("tricks", "added"), [("11 12", 0), ("11 13", 1), ("8 12 9", 0), ("11 12 9 8", 0)]
)
def test_a_program_only_ever_adds(database, pad, tricks, added):
    def sheet(tricks):
        rows = (f"2025-03-06,Anna,Bo,Calle,David,{each}\n" for each in tricks.split())
        return "date,north,east,south,west,ns_tricks\n" + "".join(rows)

    bring(database, pad, sheet("11 12 9"))
    before = list(read_rubbers(database, pad))
    assert bring(database, pad, sheet(tricks)) == added
    assert list(read_rubbers(database, pad))[:2] == before


def test_a_longer_copy_of_an_unfinished_rubber_is_known(database, pad):
    play_rubber(database, pad, "7 8", evening=date(2025, 4, 3))
    longer = read("date,ns_tricks\n2025-04-03,7\n,8\n,6").rubbers
    assert already_there(database, pad, longer) == {longer[0].id}


def test_rubbers_are_known_by_date_and_deals_and_each_only_once(database, pad):
    play_rubber(database, pad, "13 13", evening=date(2025, 4, 3))
    play_rubber(database, pad, "7 8 9", evening=date(2025, 4, 3))
    rows = {
        "the same": "2025-04-03 13 13",
        "a second just like it": "2025-04-03 13 13",
        "another day": "2025-04-10 13 13",
        "other deals": "2025-04-03 7 9",
        "played on since": "2025-04-03 7 8",
    }
    text = "rubber,date,ns_tricks\n" + "".join(
        f"{label},{row[:10]},{tricks}\n"
        for label, row in rows.items()
        for tricks in row.split()[1:]
    )
    assert already_there(database, pad, read(text).rubbers) == {1, 5}
