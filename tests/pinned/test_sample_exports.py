"""Every pad in the sample databases is exported as the releases exported it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

SAMPLES = sorted(Path(__file__).parents[1].glob("**/samples/0*.sqlite3"))
TABLES = ("deals", "results", "evenings", "drives", "drives/season", "standings")


@pytest.fixture(params=SAMPLES, ids=lambda path: path.stem)
def sample(request):
    return request.param


@pytest.fixture
def location(location, sample):
    location.parent.mkdir()
    shutil.copyfile(sample, location)
    return location


def ask(location, query, *values):
    with closing(sqlite3.connect(location)) as connection:
        return connection.execute(query, values).fetchall()


def exports_of(client, location, pad_id, key):
    """The pad's exports, by their addresses: the rows of each CSV, and each JSON's values."""
    paths = ["pad.json", *(f"{name}.csv?period=all" for name in TABLES)]
    paths += [f"{name}.csv?period=all&separator=semicolon" for name in ("drives", "standings")]
    for (drive,) in ask(location, "SELECT id FROM drives WHERE pad_id = ? ORDER BY id", pad_id):
        paths += [f"drives/{drive}/drive.json", f"drives/{drive}/drive.csv"]
    for path in paths:
        response = client.get(f"/p/{key}/{path}", buffered=True)
        assert response.status_code == 200, path
        export = response.json if path.endswith(".json") else response.text.split("\r\n")
        yield f"{key}/{path}", export


def comparable(path, export):
    """The releases wrote `format_version` 1 for a pad that needed no more, and now it is 2."""
    if path.endswith("/pad.json") and export["format_version"] == 1:
        return export | {"format_version": 2}
    return export


def test_the_exports_of_each_pad(clock, app, location, sample, recorded):
    """A sample's file holds only the exports that are new, or differ from the sample before."""
    clock.advance(days=100)
    exports, expected = {}, {}
    for pad_id, key in ask(location, "SELECT id, scoring_key FROM pads ORDER BY 2"):
        exports |= exports_of(app.test_client(), location, pad_id, key)
    for each in SAMPLES[: SAMPLES.index(sample) + 1]:
        news = [item for item in exports.items() if item not in expected.items()]
        lines = (json.dumps(item, ensure_ascii=False, separators=(",", ":")) for item in news)
        expected |= map(json.loads, recorded(f"exports_{each.stem}.jsonl", lines))
    assert exports.keys() == expected.keys()
    for path, export in exports.items():
        assert export == comparable(path, expected[path]), path
