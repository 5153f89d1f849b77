from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.pad.logic import limits
from scorepad.pad.logic.records import Action, Change, Entry, Player, Rubber
from scorepad.paper.logic.sheet import Code, Paper, score_sheet
from scorepad.paper.pdf.sheet import sheet_pdf
from scorepad.whist.cards import Suit
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat
from tests.support.play import deals
from tests.support.printed import Printed


def rubber(names, played, note="", first_player=0):
    seats = BySeat(*(Player(*player) for player in enumerate(names, first_player)))
    changes = tuple(
        Change("", Action.RECORD, Entry(str(place), place, Seat.NORTH, Suit.DIAMONDS, deal))
        for place, deal in enumerate(deals(played))
    )
    day = date(2025, 4, 3)
    return Rubber(1, seats, Seat.NORTH, SHORT, day, Seat.NORTH, note=note, changes=changes)


def printed(name, *rubbers):
    sheet = score_sheet(name, enumerate(rubbers, 1), Code("http://whist.example"))
    return Printed(sheet_pdf(sheet, Paper.LETTER))


@settings(max_examples=30)
@given(st.text(min_size=1, max_size=limits.NAME_LENGTH))
def test_no_text_stops_the_pdf(text):
    assert "for the rubber +8" in printed(text, rubber([text] * 4, "13 13", note=text)).text


@pytest.mark.parametrize("name", ["Åse Bjørn", "Ŋuolja Ǥ", "Борис", "Σοφία", "Nguyễn", "♠♥♦♣"])
def test_european_letters_and_the_suits_are_printed_as_typed(name):
    assert f"{name} & Calle" in printed("", rubber([name, "Bo", "Calle", "David"], "13")).text


def test_everything_at_its_limit_still_prints():
    names = [f"{last:W>{limits.NAME_LENGTH}}" for last in "ABCD"]
    revokes = "7+ns3" + "+ns:add+ew:add" * limits.REVOKES_PER_SIDE
    played = f"{revokes} " * 2 + "again " * (limits.DEALS_PER_RUBBER - 3) + revokes
    longest = rubber(names, played, note="W" * limits.NOTE_LENGTH)
    text = printed("W" * limits.PAD_NAME_LENGTH, longest, longest).text
    assert text.count("♦") == 2 * limits.DEALS_PER_RUBBER


def test_the_longest_names_take_more_pages_and_not_smaller_letters():
    names = [f"{last:W>{limits.NAME_LENGTH}}" for last in "ABCD"]
    assert min(printed("", rubber(names, "7 6 7 6 9 4 4 7 6 7 11")).sizes_of()) == 11


def test_a_big_clubs_totals_run_over_pages():
    tables = (
        rubber([f"Guest {n + seat}" for seat in range(4)], "13 13", first_player=n)
        for n in range(0, 120, 4)
    )
    sheet = printed("Club", *tables)
    assert all("−8" in page for page in sheet.pages[:2])
    assert sheet.text.count("−8") == 60
    assert min(sheet.sizes_of()) == 11
