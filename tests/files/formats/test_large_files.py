"""A large file reads as a small one does, and the fixed limits stop one that is too large."""

import json
from pathlib import Path

import pytest

from scorepad.files.formats import limits
from tests.support.files import read, refusal

SAMPLE = (Path(__file__).parent / "samples" / "format-2.json").read_text("utf-8")
PAD = json.loads(SAMPLE) | {"name": "Whist 🃏 på “Lærdal”"}
MOST = limits.JSON_PIECE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_large_file_is_read_as_a_small_one_is(encoding):
    rubbers = [PAD["rubbers"][0] | {"id": number} for number in range(1, 300)]
    padded = [rubber | {"unknown": "æ" * 9001} for rubber in rubbers]
    large = json.dumps(PAD | {"rubbers": padded}, ensure_ascii=False, indent=2)
    assert len(large.encode()) > MOST
    small = json.dumps(PAD | {"rubbers": rubbers})
    assert read(large.replace("\n", "\r\n").encode(encoding)) == read(small)


@pytest.mark.parametrize("ending", ["\x1a", "\r\n\0\0"])
def test_a_file_may_end_in_padding(ending):
    assert read(SAMPLE + ending) == read(SAMPLE)


@pytest.mark.parametrize(
    "shape",
    [
        lambda: dict.fromkeys(map(str, range(MOST // 8)), 0),
        lambda: {"rubbers": [dict.fromkeys(map(str, range(MOST // 8)), 0)]},
        lambda: {"name": "a" * 2 * MOST},
        lambda: {"a": [0] * (MOST // 4), "b": [0] * (MOST // 4)},
    ],
)
def test_one_huge_part_is_refused_with_its_limit(shape):
    assert "at most 4 MB" in refusal(json.dumps(shape()))


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        ("TABLE_SIZE", "ns_tricks,x\n7," + "🃏" * 300),
        ("TURNED_CELLS", "name" + ",2025-01-01" * 100 + "\nAnna,1,1" * 10),
        ("WEIGHT", "date,Anna,Bo,Calle,David\n" + "2025-01-01,1,-1,2,-2\n" * 200),
        ("WEIGHT", "date,winners,losers,points\n" + "2025-01-01,A & B,C & D,2\n" * 200),
        ("WEIGHT", "ns_tricks" + "," * 9000 + "\n13" * 20),
        ("WEIGHT", "date,name,points\n" + "2025-01-01,Anna,2\n" * 400),
        ("WEIGHT", "rubber,ns_tricks\n" + "".join(f"{number},7\n" for number in range(201))),
    ],
    ids=["text", "turned", "evenings", "results", "wide", "players", "short rubbers"],
)
def test_a_table_of_any_shape_has_a_limit(monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, 1000)
    assert refusal(text).startswith("The file holds too much.")


@pytest.mark.parametrize("empty_rows", ["", ",\n" * 5])
def test_rows_are_weighed_without_the_empty_ones(monkeypatch, empty_rows):
    monkeypatch.setattr(limits, "WEIGHT", 7)
    full = f"ns_tricks,ew_tricks\n7,6\n{empty_rows}7,6\n7,6\n"
    assert len(read(full).rubbers[0].entries) == 3
    assert refusal(full + "not read,6\n" * 5).startswith("The file holds too much.")
