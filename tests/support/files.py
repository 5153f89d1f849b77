"""Files to read, and pads to export."""

from datetime import date
from io import BytesIO
from urllib.parse import urlencode

import pytest

from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_out import write_csv
from scorepad.files.formats.problems import BadFile
from scorepad.files.formats.reader import read_file
from scorepad.whist.deal import Opening
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS
from scorepad.whist.seats import BySide

CLEAN = """\
rubber,date,north,east,south,west,dealer,trump,ns_tricks,ew_tricks,ns_honour_cards,ew_honour_cards,ns_revokes,ew_revokes
1,2025-04-03,Åse,Bo,Sæther,Jørgen,north,spades,9,4,3,1,,
1,2025-04-03,Åse,Bo,Sæther,Jørgen,east,hearts,0,13,2,2,,add take
1,2025-04-03,Åse,Bo,Sæther,Jørgen,south,clubs,8,5,2,2,,
2,2025-04-17,Bo,Åse,Sæther,Jørgen,west,diamonds,7,6,0,4,deduct,
2,2025-04-17,Bo,Åse,Sæther,Jørgen,north,spades,11,2,2,2,,
"""


def _encoded(text):
    return text.encode() if isinstance(text, str) else text


def read(text, rules=SHORT, **options):
    """As `scorepad score` reads it, with these options."""
    given = {name: [str(value)] for name, value in options.items() if value}
    return read_file(_encoded(text), Answers(rules, given))


def refusal(text, **answers):
    with pytest.raises(BadFile) as raised:
        read(text, **answers)
    return raised.value.message


def upload(text):
    return BytesIO(_encoded(text)), "whist.csv"


def csv_of(club, separator=","):
    return "".join(write_csv(club.rubbers(), separator))


def places_in(box):
    """Each list or object in parsed JSON, with each of its keys."""
    for key, value in box.items() if isinstance(box, dict) else enumerate(box):
        yield box, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def correct(club, rubber, page, **fields):
    """Confirm a correction. `page` is "forgotten", or "deals/" and an entry's id."""
    form = f"/rubbers/{rubber.id}/{page}?{urlencode({'check': 1, 'honours': '', **fields})}"
    club.tap(rubber, form, version=rubber.version)


def play_everything(club):
    """Each kind of deal, rule set and change, and a rubber in mid-deal on the table."""
    club.play("9+ns3 misdeal again 4+ew:add+ew:take+ns:deduct 12")
    club.undo()
    rubber = club.play("7")
    correct(club, rubber, "forgotten", before=rubber.entries[1].id, tricks=11, trump="clubs")
    club.file_rubber(rubber, note='=Cake; "lots", -too much')

    club.play_rubber("13 7 call+ns4 0", "Åse =Bo 007 -Dag", rules=LONG)
    old = club.play_rubber("2+ns:take", rules=AMERICAN, evening=date(2024, 12, 31))
    club.file_rubber(old, note="Cake")
    struck = club.play_rubber("8+ew4", rules=SHORT_NO_HONOURS)
    club.play_rubber([Opening((BySide(5, 2), BySide(0, 5)), BySide(3, 1))], rules=SHORT)
    club.play("8")
    club.play_rubber("7")
    club.undo()
    club.play_rubber("5+ew3", "Anna Bo Calle David")
    club.tap(trump="hearts")
    club.strike(struck)
    club.add_player("Never seated")
    club.change_settings(stake="0.50")
