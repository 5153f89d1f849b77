"""Files to read, and pads to export."""

from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest

from scorepad.exchange.csv_in import Answers
from scorepad.exchange.csv_out import write_csv
from scorepad.exchange.json_out import write_pad
from scorepad.exchange.problems import BadFile
from scorepad.exchange.reader import read_file
from scorepad.pad.contents import Contents
from scorepad.pad.records import Action, Entry
from scorepad.pad.writes import Write
from scorepad.reports.file_problems import problem_message
from scorepad.storage.at_table import read_players
from scorepad.storage.drive_exports import read_named_halls
from scorepad.storage.imports import import_file
from scorepad.storage.reading import Selection, read_rubbers
from scorepad.storage.results import read_past_results
from scorepad.storage.taps import TakeBack, add_honours, note_trump, record_deal, undo
from scorepad.storage.writing import writing
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Opening
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SHORT_NO_HONOURS
from scorepad.whist.seats import BySide
from tests.support.play import deal, on_table, play, play_rubber, reread, tap_on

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


def read(text, **answers):
    return read_file(_encoded(text), Answers(**answers))


def refusal(text, **answers):
    with pytest.raises(BadFile) as raised:
        read(text, **answers)
    return problem_message(raised.value)


def upload(text):
    return BytesIO(_encoded(text)), "whist.csv"


def csv_of(database, pad, separator=","):
    return "".join(write_csv(read_rubbers(database, pad), separator))


def json_of(database, pad):
    rubbers = read_rubbers(database, pad, Selection(struck=True, empty=True))
    players = read_players(database, pad).values()
    past = read_past_results(database, pad, Selection(struck=True))
    pad = reread(database, pad)
    return "".join(write_pad(pad, players, rubbers, past, read_named_halls(database, pad)))


def places_in(box):
    """Each list or object in parsed JSON, with each of its keys."""
    for key, value in box.items() if isinstance(box, dict) else enumerate(box):
        yield box, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def play_everything(database, pad):
    """Each kind of deal, rule set and change, and a rubber in mid-deal on the table."""
    rubber = play(database, pad, "9")
    add_honours(database, pad, tap_on(rubber), Honours.NS3)
    rubber = play(database, pad, "misdeal again 4+ew:add+ew:take+ns:deduct 12")
    undo(database, pad, tap_on(rubber), TakeBack.DEAL)
    play(database, pad, "7")
    with writing(database, pad, "correct") as opened:
        rubber = opened.rubber()
        forgotten = Entry("forgotten", 1.5, rubber.dealer, Suit.CLUBS, deal("11"))
        rubber = opened.append(rubber, Action.INSERT, forgotten)
        opened.update(rubber, note='=Cake; "lots", -too much')

    play_rubber(database, pad, "13 7 call+ns4 0", "Åse =Bo 007 -Dag", rules=LONG)
    old = play_rubber(database, pad, "2+ns:take", rules=AMERICAN, evening=date(2024, 12, 31))
    import_file(database, pad, Write(), Contents([replace(old, note="Cake")], ()))
    struck = play_rubber(database, pad, "8+ew4", rules=SHORT_NO_HONOURS)
    play_rubber(database, pad, [Opening((BySide(5, 2), BySide(0, 5)), BySide(3, 1))], rules=SHORT)
    play(database, pad, "8")
    emptied = play_rubber(database, pad, "7")
    undo(database, pad, tap_on(emptied), TakeBack.DEAL)
    play_rubber(database, pad, "", "Anna Bo Calle David")
    record_deal(database, pad, tap_on(on_table(database, pad)), deal("5+ew3"))
    note_trump(database, pad, tap_on(on_table(database, pad)), Suit.HEARTS)
    with writing(database, pad, "settings") as opened:
        opened.update(opened.rubber(struck.id), struck=True)
        opened.players_named(["Never seated"])
        opened.update_pad(stake="0.50")
