"""Every page of a drive can be drawn, whatever file the drive came from."""

import json
import random
import re
from contextlib import suppress

import pytest

from scorepad.files.formats.problems import BadFile
from tests.support.driver import Club
from tests.support.files import read
from tests.support.sweeps import EVENINGS, swept
from tests.support.wild_drives import exported, mutate, wild_drive


def altered_but_taken(chance):
    file = exported(wild_drive(chance))
    for _ in range(60):
        altered = json.loads(json.dumps(file))
        mutate(altered["drives"][0], chance)
        with suppress(BadFile):
            read(json.dumps(altered))
            file = altered
    return json.dumps(file)


@pytest.mark.parametrize("seed", [0, *swept(*range(1, EVENINGS // 75))])
def test_no_page_fails(app, seed):
    chance = random.Random(seed)
    text = altered_but_taken(chance)
    club, drive = Club.start_from(app, text), read(text).drives[0].drive
    hand = chance.randint(1, drive.last_hand)
    table = chance.randint(1, drive.tables_in(hand))
    values = {
        "link_kind": "p",
        "link_key": club.pad.scoring_key,
        "drive_id": 1,
        "hand": hand,
        "table": table,
        "card": chance.randint(1, len(drive.entrants)),
        "at": chance.choice(["break", "end"]),
        "key": club.table_keys(1)[table],
    }
    client, drawn = app.test_client(), 0
    for rule in app.url_map.iter_rules():
        is_a_drives = "drive_id" in rule.arguments or rule.rule.startswith("/t/")
        if is_a_drives and "GET" in rule.methods:
            address = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(values[part[1]]), rule.rule)
            status = client.get(address).status_code
            assert status < 500, address
            drawn += status == 200
    assert drawn >= 15
