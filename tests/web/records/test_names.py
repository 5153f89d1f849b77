"""When two names are one player, and what becomes of a pad that already holds both."""

import pytest
from sqlalchemy import update

from scorepad.storage.at_table import read_players
from scorepad.storage.db.tables import players
from scorepad.storage.imports import import_rubbers, start_pad_from
from scorepad.storage.writing import Write
from tests.support.files import read
from tests.support.play import on_table, play

STRAIGHT, CURLED = "Pat O'Neil", "Pat O’Neil"


def names(database, pad):
    return sorted(player.name for player in read_players(database, pad).values())


@pytest.mark.parametrize(
    ("first", "second"),
    [(STRAIGHT, CURLED), (CURLED, "pat o\u00b4neil"), ("Ann-Mari", "Ann–Mari"), ("Jo", "Jo\u3164")],
)
def test_a_phones_punctuation_makes_no_second_player(phone, scoring, first, second):
    page = phone.open(f"{scoring}/players").press("Add the player", name=first)
    assert f"already a player called {first}" in page.press("Add the player", name=second).text


@pytest.mark.parametrize("blank", ["\u3164", "\u2800 \u2800", "\ufe0f", "\u034f", "\u2060\u115f"])
def test_a_name_that_looks_blank_is_refused(phone, scoring, blank):
    page = phone.open(f"{scoring}/players").press("Add the player", name=blank)
    assert "Write the player’s name." in page.text


def test_both_spellings_in_a_spreadsheet_are_the_pads_one_player(database, pad, phone, scoring):
    phone.open(f"{scoring}/players/1").press("Save the name", name=CURLED)
    rows = (f"{n},2020-01-02,{pat},Bo,Calle,David,7" for n, pat in ((1, STRAIGHT), (2, CURLED)))
    contents = read("\n".join(["rubber,date,north,east,south,west,ns_tricks", *rows]))
    assert import_rubbers(database, pad, Write(), contents, skip_known=False) == 2
    assert names(database, pad) == ["Bo", "Calle", "David", CURLED]


@pytest.mark.parametrize("export", ["Spreadsheet (CSV)", "The whole pad"])
def test_a_pad_that_holds_both_spellings_stays_whole(database, pad, phone, scoring, export):
    seated = [STRAIGHT, CURLED, "\u3164", "\u2800"]
    with database.transaction() as connection:
        for number, name in enumerate(seated, 1):
            connection.execute(update(players).where(players.c.id == number).values(name=name))
    play(database, pad, "8 4")
    assert phone.open(scoring).status == phone.open(f"{scoring}/standings").status == 200
    contents = read(phone.open(f"{scoring}/files").follow(export).response.text)
    copy = start_pad_from(database, contents)
    assert [player.name for player in on_table(database, copy).seats] == seated
    assert import_rubbers(database, pad, Write(), contents, skip_known=False) == 1
    assert names(database, pad) == sorted(seated)
