"""The file in which a laptop keeps its port, its chosen pad and its address."""

import shutil
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from scorepad.hosting.last_time import LastTime

SAMPLE = Path(__file__).with_name("samples") / "last-time.json"


def test_the_file_that_release_2_wrote_is_read(clock, club, tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    pads = [(replace(club.pad, id=pad_id), club.rubber()) for pad_id in (6, 7)]
    clock.time = datetime(2027, 1, 3, tzinfo=UTC)
    last_time = LastTime(tmp_path)
    assert (last_time.port, last_time.chosen(pads)) == (8053, pads[1])
    assert last_time.note_address("http://192.168.1.20:8053").old == "http://192.168.1.7:8052"


@pytest.mark.parametrize(
    "content", [b"", b"\xff\0", b'{"port": "x"}', b'{"port": 99999}', b'{"address": "\xff"}']
)
def test_a_damaged_file_counts_as_none(tmp_path, content):
    (tmp_path / SAMPLE.name).write_bytes(content)
    assert LastTime(tmp_path).port is None
