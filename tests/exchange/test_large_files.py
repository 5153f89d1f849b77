"""A large JSON file is read in pieces, and no file is taken that there is no memory for."""

import json
from codecs import BOM_UTF8
from pathlib import Path

import pytest

from scorepad.exchange import limits, room
from scorepad.exchange.csv_in import Answers
from scorepad.exchange.json_in import parse_file, read_json, read_pad
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.exchange.reader import read_file
from scorepad.pad.contents import Amount
from scorepad.reports.file_problems import problem_message

SAMPLE = (Path(__file__).parent / "samples" / "format-2.json").read_text("utf-8")
PAD = json.loads(SAMPLE) | {"name": "Whist 🃏 på “Lærdal”"}
MOST = limits.JSON_PIECE


def refusal(data: bytes) -> BadFile:
    with pytest.raises(BadFile) as refused:
        read_file(data, Answers())
    return refused.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_large_file_is_read_as_a_small_one_is(encoding):
    text = json.dumps(PAD, ensure_ascii=False, indent=2)
    padded = text.replace('"rubbers": [', '"rubbers": [' + " \r\n" * (MOST // 2))
    assert read_file(padded.encode(encoding), Answers()) == read_json(text)


@pytest.mark.parametrize("ending", ["\x1a", "\r\n\0\0"])
def test_a_large_file_may_end_in_padding_as_a_small_one_may(ending):
    text = SAMPLE + " " * limits.MEGABYTE + ending
    assert read_file(text.encode(), Answers()) == read_json(SAMPLE)


def test_rubbers_are_found_wherever_the_reader_takes_its_next_bite():
    rubbers = [PAD["rubbers"][0] | {"id": n, "unknown": "æ" * 9001} for n in range(1000, 1300)]
    text = json.dumps(PAD | {"rubbers": PAD["rubbers"] + rubbers}, ensure_ascii=False)
    assert len(text.encode()) > MOST
    assert read_file(text.encode(), Answers()) == read_json(text)


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE[: len(SAMPLE) // 2],
        SAMPLE + "\n}",
        '{"rubbers":[\n{},\n]}',
        '{"rubbers":[\n{}\n{}]}',
        '{"a":1,\n"a":2}',
        '{"a"\n1}',
        '{"a":1,\n}',
        '{"a":' + "[" * 20 + "]" * 20 + "}",
        '{"a":' + "[" * 19 + "]" * 19 + "}",
        '{"a":' + "[" * 100_000,
        '{"a":' + "9" * 5000 + "}",
        "[1]",
        "[1",
        json.dumps(PAD | {"rubbers": [{"id": 1}]}),
        json.dumps(PAD | {"rubbers": {}}),
    ],
    ids=lambda text: text[-20:],
)
def test_a_fault_is_named_alike_in_pieces_and_whole(text):
    with pytest.raises(BadFile) as whole:
        read_json(text)
    with pytest.raises(BadFile) as in_pieces:
        read_pad(parse_file(BOM_UTF8 + text.encode()))
    assert problem_message(in_pieces.value) == problem_message(whole.value)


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
    assert "at most 4 MB" in problem_message(refusal(json.dumps(shape()).encode()))


@pytest.fixture
def small_server(monkeypatch):
    monkeypatch.setattr(room, "memory_limit", lambda: 128 * limits.MEGABYTE)


@pytest.mark.parametrize(
    "shape",
    [
        lambda: "ns_tricks,x\n" + f"7,{'🃏' * 4000}\n" * 300,
        lambda: "name" + ",2025-01-01" * 2000 + ("\nAnna" + ",1" * 2000) * 900,
        lambda: "date,Anna,Bo,Calle,David\n" + "2025-01-01,1,-1,2,-2\n" * 25_000,
        lambda: json.dumps({"rubbers": [{"changes": [{"action": "record"}] * 10}] * 20_000}),
    ],
)
def test_a_file_that_would_not_fit_is_refused_with_the_limit(small_server, shape):
    refused = refusal(shape().encode())
    assert refused.cause is WhyBadFile.NO_ROOM
    assert "at most 128 MB of memory" in problem_message(refused)


@pytest.mark.parametrize("empty_rows", ["", ",\n" * 5])
def test_rows_are_counted_up_to_the_limit_without_the_empty_ones(monkeypatch, empty_rows):
    monkeypatch.setattr(limits, "DEALS", 3)
    full = f"ns_tricks,ew_tricks\n7,6\n{empty_rows}7,6\n7,6\n"
    assert read_file(full.encode(), Answers()).amount.changes == 3
    assert refusal(f"{full}not read,6".encode()).cause is WhyBadFile.TOO_MUCH


def test_the_smallest_server_takes_ten_years_into_a_pad_that_has_them(small_server):
    ten_years = Amount(changes=20_000, rubbers=2500)
    file = 5 * limits.MEGABYTE
    assert room.bytes_for(ten_years) + room.bytes_to_compare(ten_years) + file < room.room()


def test_a_containers_limit_is_found(monkeypatch, tmp_path):
    pytest.importorskip("resource")
    monkeypatch.setattr(room, "_CONTROL_GROUPS", tmp_path)
    (tmp_path / "memory.max").write_text("max\n")
    unlimited = room.memory_limit()
    (tmp_path / "memory.max").write_text(f"{unlimited // 2}\n")
    assert room.memory_limit() == unlimited // 2
