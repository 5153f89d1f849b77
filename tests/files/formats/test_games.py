"""House rules and Nordic whist go out as CSV and JSON, and come back the same."""

import csv
import io
import json

import pytest

from scorepad.files.formats.csv_out import write_csv
from scorepad.files.formats.problems import BadFile
from scorepad.whist.deal import Opening
from scorepad.whist.house import read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySide
from tests.support.driver import Club
from tests.support.files import read
from tests.support.play import deals

PLAYED = {
    "short deals=3 trumps=hn": [Opening((), BySide(104, 9), 1), *deals("9+ns3 misdeal 4")],
    "short deals=open": deals("13 9"),
    "minnesota lost=2": [Opening((), BySide(-4, -12)), *deals("9+low 3+ew+ns:take 8+ns")],
}


def facts(rubbers):
    return [(r.rules, [entry.deal for entry in r.entries], r.score.value) for r in rubbers]


@pytest.fixture
def played(club):
    for rules, entered in PLAYED.items():
        rubber = club.play_rubber(entered, rules=read_rules(rules))
    club.tap(rubber, bid=Bid.WEST)
    return facts(club.rubbers())


@pytest.mark.parametrize("export", ["deals.csv", "deals.csv?separator=semicolon", "pad.json"])
def test_an_export_reads_back(played, phone, scoring, export):
    assert facts(read(phone.client.get(f"{scoring}/{export}").text).rubbers) == played


def test_the_json_is_of_a_newer_format_and_keeps_the_bid(played, phone, scoring, app):
    text = phone.client.get(f"{scoring}/pad.json").text
    assert json.loads(text)["format_version"] == 2
    deal = json.loads(text)["rubbers"][-1]["games"][0]["deals"][-1]
    assert (deal["contract"], deal["bidder"], deal["score"]) == ("high", "ns", [-5, -5])
    assert Club.start_from(app, text).rubber().bid is Bid.WEST


def test_only_a_file_with_nordic_whist_has_its_columns(played, club):
    *with_trumps, nordic = club.rubbers()
    assert next(write_csv(with_trumps)).endswith(",rubber_note\r\n")
    assert next(write_csv([nordic])).endswith(",rubber_note,contract,bidder\r\n")


def test_norwegian_words_and_games_that_follow_one_another():
    text = "regler;melding;melder;ns stikk\nNorsk whist game=20;grand;Øst;4\n;;nord;13\n;nullo;;5"
    first, second = read(text).rubbers
    assert [entry.deal for entry in first.entries + second.entries] == deals("4+ew 13+ns 5+low")
    assert (first.rules.name, first.score.value) == ("norwegian game=20", 16)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("swedish,,,9", "needs its contract"),
        ("swedish,high,,9", "needs its bidder"),
        ("swedish,low,ns,9", "a low deal has none"),
        ("swedish,middle,,9", "high, low"),
        ("short,low,,9", "Only Nordic whist"),
        ("short games=1 bonus=2,,,9", "no bonus"),
    ],
)
def test_a_bad_row_is_named(row, message):
    with pytest.raises(BadFile) as raised:
        read(f"rules,contract,bidder,ns_tricks\n{row}")
    assert raised.value.message.startswith("Line 2: ")
    assert message in raised.value.message


def test_a_column_of_messages_is_no_contract():
    contents = read("ns_tricks,melding\n9,bra spilt")
    assert facts(contents.rubbers)[0][1] == deals("9")
    assert contents.left_out == ["Under “melding”: bra spilt · …"]


def test_trumps_in_order_are_written_out(played, phone, scoring):
    rows = csv.DictReader(io.StringIO(phone.client.get(f"{scoring}/deals.csv").text))
    assert [row["trump"] for row in rows][:4] == ["", "none", "", "hearts"]
