"""When two names are one player, and what becomes of a pad that already holds both."""

import sqlite3
from contextlib import closing

import pytest

STRAIGHT, CURLED = "Pat O'Neil", "Pat O’Neil"


def names(club):
    return sorted(player.name for player in club.players().values())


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


def test_both_spellings_in_a_spreadsheet_are_the_pads_one_player(club, phone, scoring):
    phone.open(f"{scoring}/players/1").press("Save the name", name=CURLED)
    rows = (f"{n},2020-01-02,{pat},Bo,Calle,David,7" for n, pat in ((1, STRAIGHT), (2, CURLED)))
    club.import_file("\n".join(["rubber,date,north,east,south,west,ns_tricks", *rows]), "all")
    assert len(club.rubbers()) == 2
    assert names(club) == ["Bo", "Calle", "David", CURLED]


@pytest.mark.parametrize("export", ["Spreadsheet (CSV)", "The whole pad"])
def test_a_pad_that_holds_both_spellings_stays_whole(location, club, phone, scoring, export):
    seated = [STRAIGHT, CURLED, "\u3164", "\u2800"]
    # No form takes these names now, but an earlier release stored them.
    with closing(sqlite3.connect(location)) as connection, connection:
        for number, name in enumerate(seated, 1):
            connection.execute("UPDATE players SET name = ? WHERE id = ?", (name, number))
    club.play("8 4")
    assert phone.open(scoring).status == phone.open(f"{scoring}/standings").status == 200
    contents = phone.open(f"{scoring}/files").follow(export).response.text
    copy = club.another_from(contents)
    assert [player.name for player in copy.rubber().seats] == seated
    club.import_file(contents, "all")
    assert len(club.rubbers()) == 2
    assert names(club) == sorted(seated)
