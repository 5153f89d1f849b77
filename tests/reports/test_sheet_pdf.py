from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.pad import limits
from scorepad.pad.records import Action, Change, Entry, Player, Rubber
from scorepad.reports.pdf.sheet import sheet_pdf
from scorepad.reports.sheet import Code, Paper, score_sheet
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
    assert "1–0 2–0 +8" in printed(text, rubber([text] * 4, "13 13", note=text)).text


def test_everything_at_its_limit_still_prints():
    names = [f"{last:W>{limits.NAME_LENGTH}}" for last in "ABCD"]
    revokes = "7+ns3" + "+ns:add+ew:add" * limits.REVOKES_PER_SIDE
    played = f"{revokes} " * 2 + "again " * (limits.DEALS_PER_RUBBER - 3) + revokes
    longest = rubber(names, played, note="W" * limits.NOTE_LENGTH)
    text = printed("W" * limits.PAD_NAME_LENGTH, longest, longest).text
    assert text.count("Diamonds") == 2 * limits.DEALS_PER_RUBBER


def test_a_clubs_totals_run_over_pages_and_its_head_only_counts_the_players():
    tables = (
        rubber([f"Guest {n + seat}" for seat in range(4)], "13 13", first_player=n)
        for n in range(0, 60, 4)
    )
    sheet = printed("Club", *tables)
    assert "60 players" in sheet.pages[0]
    assert all("Totals Player Rubbers won–lost" in page for page in sheet.pages[-2:])
    assert sheet.text.count("+8") == sheet.text.count("−8") == 30
