import csv

import pytest

from tests.support.files import CLEAN, csv_of, play_everything, read


def rows(text, separator=","):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines(), delimiter=separator))


def test_the_file_is_marked_as_utf8_and_begins_with_the_fixed_columns(club):
    assert csv_of(club).startswith("\ufeff" + CLEAN.splitlines()[0] + ",")


def test_every_kind_of_deal_has_its_cells(clock, club):
    play_everything(club)
    written = rows(csv_of(club))
    kinds = [row["deal_kind"] for row in written if row["deal_kind"]]
    assert kinds == ["misdeal", "redeal", "call", "opening"]
    assert ("deduct", "add take") in [(row["ns_revokes"], row["ew_revokes"]) for row in written]
    assert "from 5-2 0-5 3-1" in [row["opening_score"] for row in written]
    assert (written[0]["date"], written[0]["rules"]) == ("2024-12-31", "american")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+47", "-Bo", "@Bo", "007", "TRUE", "'=Bo")),
        (",0", "',0"),
        ("#REF!", "'#REF!"),
        *((name, name) for name in ("'t", "Anne-Lise", "O'Neil", 'Bo,"B"', "😀")),
        ("Bo;=1+1", "Bo;'=1+1"),
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_a_name_stays_text_and_comes_back_unchanged(club, name, cell, separator):
    club.play_rubber("9", f"{name} Eva Finn Gro")
    text = csv_of(club, separator)
    assert rows(text, separator)[0]["north"] == cell
    assert read(text).rubbers[0].seats.north.name == name
