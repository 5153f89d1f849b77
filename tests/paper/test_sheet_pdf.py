from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.pad.logic import limits
from scorepad.pad.logic.records import Action, Change, Entry, Player, Rubber
from scorepad.paper.logic.sheet import Code, Paper, score_sheet
from scorepad.paper.logic.sheet_layout import evenings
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
    assert "1–0 2–0 +8" in printed(text, rubber([text] * 4, "13 13", note=text)).text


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


def test_a_clubs_totals_run_over_pages_and_its_head_only_counts_the_players():
    tables = (
        rubber([f"Guest {n + seat}" for seat in range(4)], "13 13", first_player=n)
        for n in range(0, 60, 4)
    )
    sheet = printed("Club", *tables)
    assert "60 players" in sheet.pages[0]
    assert all("Totals Rubbers won–lost" in page for page in sheet.pages[:2])
    assert sheet.text.count("2–0 +8") == sheet.text.count("0–2 −8") == 30


@pytest.mark.parametrize(
    ("names", "dealers"),
    [
        ("Anna,Bo,Margaret Smith,Christopher", "Anna,Bo,Margaret,Christ…"),
        ("Anna,Bo,Margaret Smith,Margaret Jones", "Anna,Bo,M. Smith,M. Jones"),
        ("Anna,Bo,Margaret Smith,Margaret Stone", "Anna,Bo,M. Smith,M. Stone"),
    ],
)
def test_the_dealers_column_tells_the_four_apart(names, dealers):
    [evening] = evenings(score_sheet("", [(1, rubber(names.split(","), "7"))], None))
    [[card]] = evening.bands
    assert list(card.dealers.values()) == dealers.split(",")


def test_an_evening_that_is_a_little_too_long_is_reduced_to_one_page():
    fifteen = "7 6 7 6 9 7 6 7 6 4 7 6 7 6 9"
    tables = (
        rubber([f"{name}{n % 2}" for name in "ABCD"], fifteen, "", n % 2 * 4) for n in range(6)
    )
    assert len(printed("Club", *tables).pages) == 1
