import re
from datetime import date

import pytest

from scorepad.files.formats import limits, vocabulary
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.reader import read_file
from scorepad.web import language
from scorepad.whist.rules import AMERICAN, LONG
from scorepad.whist.seats import Seat
from tests.support.files import CLEAN, read, refusal
from tests.support.play import deals

HEADINGS, *ROWS = CLEAN.splitlines()
SEMICOLONS = CLEAN.replace(",", ";")


def each_line(change, text=CLEAN):
    return "\n".join(map(change, text.splitlines()))


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


ALL_QUOTED = each_line(lambda line: ",".join(map(quoted, line.split(","))))
NORWEGIAN = """\
Torsdagswhist, våren 2025;;;;;;;;;;;;;
;;;;;;;;;;;;;
Robber;Dato;Nord;Øst;Sør;Vest;Giver;Trumf;Stikk N–S;Stikk Ø–V;Honnører NS;Honnører ØV;\
Revoke NS;Revoke ØV
1;03.04.2025;Åse;Bo;Sæther;Jørgen;Åse;Spar;9,00;4;3;1;;
;;;;;;øst;HJERTER;0;13;;;-;add take
;;;;;;S;♣;8;5;2;2;;
;;;;;;;;;;;;;
2;17. april 2025;bo ;ÅSE;;;Jørgen;♦️ ruter;7;;;4;Deduct;0
;;;;;;;spar;;2;;;;
"""
SPELLINGS = {
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "all quoted": ALL_QUOTED,
    "lines saved as single cells": each_line(quoted, ALL_QUOTED),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a line for the separator": "sep=;\n" + SEMICOLONS,
    "a title": '[Draft] "Whist; Thursdays\n\n' + SEMICOLONS,
    "a code fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("\n", "\n,,,\n  \n"),
    "repeated headings": "\n".join([HEADINGS, *ROWS[:3], HEADINGS, *ROWS[3:]]),
    "headings as words": "\n".join([HEADINGS.replace("_", " ").title(), *ROWS]),
    "columns reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "decimals": re.sub(r"(?m)(^|,)(\d+)(?=,)", r"\1\2.0", CLEAN),
    "separate accents": CLEAN.replace("Å", "A\u030a", 2),
    "Norwegian, written once": NORWEGIAN,
    "Norwegian from Excel": NORWEGIAN.replace("♣", "kløver").replace("♦️", "").encode("cp1252"),
} | {
    encoding: CLEAN.encode(encoding)
    for encoding in (
        *("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
        *("cp1252", "mac_roman", "cp850"),
    )
}


def played(rubber):
    return [entry.deal for entry in rubber.entries]


def test_the_clean_file_gives_its_rubbers():
    first, second = read(CLEAN).rubbers
    assert played(first) == deals("9+ns3 0+ew:add+ew:take 8")
    assert played(second) == deals("7+ew4+ns:deduct 11")
    assert [player.name for player in second.seats] == ["Bo", "Åse", "Sæther", "Jørgen"]
    assert (first.evening, second.first_dealer) == (date(2025, 4, 3), Seat.WEST)


@pytest.mark.parametrize("name", SPELLINGS)
def test_each_way_of_saving_gives_the_same_as_the_clean_file(name):
    assert read(SPELLINGS[name]) == read(CLEAN)


@pytest.mark.parametrize("name", ["O’Brien", "Renée", "Šárka", "Miloš", "Håkon", "Øystein"])
def test_windows_letters_are_not_taken_for_those_of_another_encoding(name):
    assert read(f"north,ns_tricks\n{name},9".encode("cp1252")).players[0].name == name


def test_without_numbers_a_rubber_ends_when_it_is_won():
    rubbers = read("ew_tricks\n0\n0\n13\n13\n6").rubbers
    assert [rubber.score.value for rubber in rubbers] == [8, 8, None]
    assert [rubber.first_dealer for rubber in rubbers] == [Seat.NORTH, Seat.SOUTH, Seat.NORTH]


def test_with_numbers_a_rubber_ends_where_the_next_begins():
    won, left, again = read("rubber,ns_tricks\n1,13\n,13\n1,9\nb,7\n1,8").rubbers
    assert [line.result is not None for line in won.lines] == [True, True, False]
    assert (played(left), played(again)) == (deals("7"), deals("8"))


def test_the_rules_in_the_file_come_before_those_chosen():
    rubbers = read("rubber,rules,ns_tricks\n1,,9\n2,Long,9\n3,,9", rules=AMERICAN).rubbers
    assert [rubber.rules for rubber in rubbers] == [AMERICAN, LONG, LONG]


def test_a_rubber_past_midnight_keeps_its_first_date():
    [rubber] = read("date,ns_tricks\n2025-12-31,9\n2026-01-01,9").rubbers
    assert rubber.evening == date(2025, 12, 31)


def test_rows_and_columns_that_are_not_read_are_listed():
    assert read("Whist\nns_tricks,ns_honurs,\n9,3,\n,4,").left_out == [
        *("Line 1: Whist", "Line 4: 4", "Under “ns_honurs”: 3 · 4 · …")
    ]


FAULTS = [
    ("", "The file is empty."),
    ("\nUs,Them\n9,4", "Line 2: No column of tricks"),
    ("ns_tricks,NS tricks\n9,9", "Line 1: Two columns are headed ns_tricks"),
    ("Title\n\nns_tricks,ew_tricks\n9,4\n\n9,5", "Line 6: The tricks, 9 and 5, add up to 14"),
    ('rubber_note,ns_tricks\n"two\nlines",9\n,14', "Line 4: ns_tricks is “14”, not a whole"),
    ("ns_tricks\n9.5", "Line 2: ns_tricks is “9.5”"),
    ("ns_tricks\n-1", "Line 2: ns_tricks is “-1”"),
    ("ns_tricks\n#REF!", "Line 2: ns_tricks is “#REF!”"),
    ("rubber,ns_tricks\n1,7\n#N/A,7", "Line 3: rubber is “#N/A”, which marks an error"),
    ("rubber,ns_tricks\nNaN,7", "Line 2: rubber is “NaN”, which marks an error"),
    ("north,ns_tricks\n#NAVN?,7", "Line 2: north is “#NAVN?”, which marks an error"),
    ("rubber,ns_tricks\n,7\n1,7", "Line 2: The first rubber has no number"),
    ("ns_tricks\n9,5", "Line 2: The row has more cells"),
    ("rubber,ns_tricks\n1,", "Line 2: ns_tricks is empty"),
    ("ns_tricks,ns_honours,ew_honours\n9,2,0", "Line 2: The honour cards, 2 and 0, add up to 2"),
    ("ns_tricks,ew_honours\n9,5", "Line 2: ew_honours is “5”"),
    ("ns_tricks,trump\n9,stars", "Line 2: trump is “stars”. It can be: spades, hearts"),
    ("ns_tricks,trump\n9,spades hearts", "Line 2: trump is “spades hearts”"),
    ("ns_tricks,dealer\n9,Anna", "Line 2: The dealer “Anna” is neither"),
    ("ns_tricks,ns_revokes\n9,1", "Line 2: ns_revokes is “1”. It can be: take, deduct, add"),
    ("ns_tricks,ns_revokes\n9," + "add " * 7, "Line 2: ns_revokes can list at most 6"),
    ("ns_tricks,ns_revokes,rules\n9,add,american", "Line 2: These rules do not have that penalty"),
    ("ns_tricks,deal_kind\n9,misdeal", "Line 2: ns_tricks must be empty"),
    ("ns_tricks,deal_kind,rules\n,call,long", "Line 2: A call needs three or four"),
    ("ns_tricks,deal_kind,ns_honours\n,call,3", "Line 2: Honours can be called only in long"),
    ("ns_tricks,opening_score\n,3 Jan", "Line 2: opening_score is “3 Jan”"),
    ("ns_tricks,opening_score\n,from 9-2 0-0", "Line 2: In a finished game"),
    ("ns_tricks,opening_score\n7,\n,3-1", "Line 3: A score from paper must come before"),
    ("rubber,ns_tricks,Nord\n1,7,Anna\n1,7,Bo", "Line 3: Nord changes in the middle of a rubber"),
    ("ns_tricks,rules\n7,\n7,long", "Line 3: rules changes in the middle of a rubber"),
    ("ns_tricks,north,east\n7,Anna,anna", "Line 2: The same player has two seats"),
    ("ns_tricks,north\n7," + "x" * 31, "Line 2: A name can have at most 30"),
    ("ns_tricks,rubber_note\n7," + "x" * 501, "Line 2: A note can have at most 500"),
    ("rubber,ns_tricks\n" + "1,7\n" * 301, "Line 302: A rubber holds at most 300"),
    ("ns_tricks,north\n" + "".join(f"13,{n // 2}\n" for n in range(2002)), "Line 2002: A pad"),
    ('ns_tricks,remark\n9,"open\n8,\n7,', "Line 2: A cell begins with a quotation mark"),
    ("ns_tricks\n9\n" + "," * 60_000, "Line 3: A line can have at most 50000"),
    ("ns_tricks,north\n9,Åse\n".encode() + b"9,\xc5se", "Line 3: Some letters here cannot be read"),
    (b"PK\x03\x04\x14\x00", "The file is damaged, or is not a workbook."),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "The file is damaged, or is not a workbook."),
    ('<?xml version="1.0"?><office:document>', "This kind of file cannot be read."),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_is_refused_with_its_line_and_cause(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [
        ("FILE_SIZE", len(CLEAN.encode()), "too large"),
        ("WEIGHT", 13, "holds too much"),
        ("CSV_LINES", 6, "holds too much"),
    ],
)
def test_a_file_may_reach_a_limit_but_not_pass_it(monkeypatch, limit, most, message):
    monkeypatch.setattr(limits, limit, most)
    assert len(read(CLEAN).rubbers) == 2
    assert message in refusal(CLEAN + ROWS[-1] + "\n")


@pytest.mark.parametrize("cell", ["0", "2"])
def test_honours_that_may_be_points_are_not_guessed(cell):
    assert "Line 2: These honours could be points" in refusal(f"ns tricks,ns honours\n7,{cell}")
    for text in (f"ns tricks,ns honour cards\n7,{cell}", f"ns tricks,ns honours\n7,{cell}\n6,3"):
        assert read(text).rubbers[0].entries[0].deal == deals("7+ew4" if cell == "0" else "7")[0]


def test_another_code_page_gives_the_right_names_and_says_so():
    contents = read("north,east,ns_tricks\nŁucja,Paweł,9".encode("cp1250"))
    assert [player.name for player in contents.players] == ["Łucja", "Paweł"]
    assert contents.remarks[0].endswith("read as cp1250, which gives: Łucja, Paweł.")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        *(("Dvořák", "cp1250"), ("Petrović", "cp1250"), ("Māris", "cp1257"), ("Ayşe", "cp1254")),
        *(("Гілевич", "cp1251"), ("Νίκος", "cp1253"), ("Nuño", "cp1252"), ("Zoë", "mac_roman")),
    ],
)
def test_the_right_letters_can_always_be_chosen(name, page):
    data, answers = f"north,ns_tricks\n{name},9".encode(page), Answers()
    read_file(data, answers)
    [chosen] = [key for key, shown in answers.asked["encoding"].options.items() if shown == name]
    assert {read(data, encoding=each).players[0].name for each in (chosen, page)} == {name}


@pytest.mark.parametrize("numbered", ["rubber", "other"])
@pytest.mark.parametrize("order", ["every row", "evenings", "rubbers"])
def test_deals_with_the_newest_evening_first_give_the_same_rubbers(numbered, order):
    evening = ["8 13 12", "1 4 11 0"]
    rubbers = [
        [f"{n},{day}.3.25,{t}" for t in evening[n].split()] for day in (6, 13, 20) for n in (0, 1)
    ]
    places = (4, 5, 2, 3, 0, 1) if order == "evenings" else range(5, -1, -1)
    rows = [row for n in places for row in rubbers[n][:: -1 if order == "every row" else 1]]
    found = read("\n".join([f"{numbered},date,ns_tricks", *rows])).rubbers
    # With no numbers, nothing shows that only the rubbers have changed places.
    expected = evening[::-1] if (numbered, order) == ("other", "rubbers") else evening
    assert [played(r) for r in sorted(found, key=lambda r: r.evening)] == [
        *map(deals, expected)
    ] * 3


@pytest.mark.parametrize(
    "cell", ["legg til, ta", "Gi 3 poeng og ta 3 stikk", "tillegg/ta", "Add 3 points + take tricks"]
)
def test_penalties_as_people_write_them(cell):
    assert played(read(f"NS stikk;ØV revoke\n9;{cell}").rubbers[0]) == deals("9+ew:add+ew:take")


@pytest.mark.parametrize(
    ("heading", "known"),
    [
        ("Trumf", vocabulary.SUITS),
        ("Revoke NS", vocabulary.PENALTIES),
        ("Givtype", vocabulary.KINDS),
        ("Regler", vocabulary.RULES),
    ],
)
def test_choices_are_listed_in_norwegian_and_each_can_be_read(heading, known):
    token = language.current.set("nb")
    message = refusal(f"NS stikk;{heading}\n9;feil")
    language.current.reset(token)
    assert message.startswith(f"Linje 2: {heading} er «feil».")
    choices = message.rpartition(": ")[2].rstrip(".").split(", ")
    assert {known[vocabulary.fold(choice)] for choice in choices} == set(known.values())
    assert not {"spades", "take", "played", "short"} & set(choices)
