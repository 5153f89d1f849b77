"""Whatever is written is read back; whatever is read gives rubbers or a message."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from scorepad.files.formats.csv_out import write_csv
from scorepad.files.formats.json_out import write_scores
from scorepad.files.formats.problems import BadFile
from scorepad.files.formats.vocabulary import Column
from scorepad.files.words.score_text import results_text, score_text
from scorepad.pad.logic.names import name_key, tidy
from scorepad.pad.logic.records import Action, Change, Entry, Player, Rubber
from scorepad.web.words.csv_text import guard, unguard
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Honours, Misdeal, Opening, Played
from scorepad.whist.seats import BySeat, BySide, Seat
from tests.support.files import CLEAN, places_in, read
from tests.support.games import WITH_TRUMPS

FORMAT_1 = (Path(__file__).parent / "samples" / "format-1.json").read_text(encoding="utf-8")

awkward = st.text("=+-@'\",;|\t\n .:/0139eæØ♠😀", max_size=8) | st.text(max_size=8)
names = awkward.map(tidy).filter(name_key)
seats = st.sampled_from(Seat)


@st.composite
def rubbers(draw):
    rules = draw(st.sampled_from(list(WITH_TRUMPS.values())))
    honours = st.sampled_from(Honours)
    revokes = st.lists(st.sampled_from(rules.penalties), max_size=2).map(tuple)
    kinds = [
        st.builds(
            Played, st.integers(0, 13), st.none() | honours, st.builds(BySide, revokes, revokes)
        ),
        st.builds(Misdeal, st.booleans()),
        *([st.builds(Call, honours)] if rules.call_at else []),
    ]
    opening = st.sampled_from([Opening((), BySide(3, 1)), Opening((BySide(2, rules.game_at),))])
    deals = draw(st.lists(opening, max_size=1)) + draw(
        st.lists(st.one_of(kinds), min_size=1, max_size=6)
    )
    trumps = st.none() | st.sampled_from(Suit)
    entries = (Entry(str(n), n, draw(seats), draw(trumps), deal) for n, deal in enumerate(deals))
    four = draw(st.lists(names, min_size=4, max_size=4, unique_by=name_key))
    return Rubber(
        id=1,
        seats=BySeat(*(Player(*numbered) for numbered in enumerate(four))),
        first_dealer=Seat.NORTH,
        rules=rules,
        evening=draw(st.dates(date(1900, 1, 1), date(2100, 1, 1))),
        dealer=Seat.NORTH,
        note=tidy(draw(awkward)),
        changes=tuple(Change("", Action.RECORD, entry) for entry in entries),
    )


@given(rubbers(), st.sampled_from(",;"), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]))
def test_any_rubber_comes_back_from_csv(rubber, separator, encoding):
    written = [rubber, replace(rubber, note="")]
    back = read("".join(write_csv(written, separator)).encode(encoding)).rubbers
    assert write_scores(back) == write_scores(written)
    assert [each.note for each in back] == [rubber.note, ""]


@given(awkward)
def test_guarded_text_holds_no_formula_and_comes_back(text):
    assert unguard(guard(text)) == text
    assert not any(part.startswith(tuple("=+-@")) for part in guard(text).split(";"))


def assert_scored_or_refused(data):
    try:
        rubbers = read(data).counted
    except BadFile as problem:
        assert 10 < len(problem.message.encode()) < 600
    else:
        assert len(json.loads(write_scores(rubbers))["rubbers"]) == len(rubbers)
        assert all(text.encode() for text in score_text(rubbers))


@given(st.sampled_from([CLEAN, FORMAT_1]), st.randoms(), st.binary(max_size=4), st.integers(0, 9))
def test_a_damaged_file_is_scored_or_refused(text, random, put, cut):
    data = text.encode()
    at = random.randrange(len(data))
    assert_scored_or_refused(data[:at] + put + data[at + cut :])


WORDS = [
    "7",
    "0",
    "4",
    "13",
    "3/4/26",
    "1.1.1",
    "45000",
    "add",
    "call",
    "opening",
    "5-0",
    "long",
    "misdeal",
    "N",
    "♥",
    "1e9",
    "²",
    "٣",
]


@given(
    st.lists(st.sampled_from(Column), max_size=4, unique=True),
    st.lists(st.lists(st.sampled_from(["", *WORDS]) | awkward, max_size=5), max_size=4),
)
def test_any_cells_are_scored_or_refused(columns, rows):
    lines = [["ns_tricks", *columns], *(["7", *row[: len(columns)]] for row in rows)]
    assert_scored_or_refused("\n".join(map(",".join, lines)))


HEADINGS = ["date", "Year", "Anna", "Bo", "Name", "Sum", "Winners", "Losers", "points", "note", ""]
CELLS = ["", "7", "-3", "2019", "7.3.19", "29.2.00", "3/4", "Total", "A & B", "C/D", "#REF!"]


@given(
    st.lists(st.sampled_from(HEADINGS) | awkward, min_size=2, max_size=5),
    st.lists(st.lists(st.sampled_from(CELLS) | awkward, max_size=5), min_size=1, max_size=4),
)
def test_any_table_gives_results_or_a_message(headings, rows):
    text = "\n".join(map(",".join, [headings, *(row[: len(headings)] for row in rows)]))
    try:
        results = read(text, year=2020).past_results
    except BadFile as problem:
        assert "%(" not in problem.message
    else:
        assert all(len(set(result.players)) == len(result.scores) > 0 for result in results)
        assert len(list(results_text(results))) >= len(results)


@given(
    st.randoms(),
    st.sampled_from([None, True, [], {}, [[]], "\ud800", "opening", "call", "a/b", 10**400])
    | st.integers(-1, 14)
    | st.floats()
    | awkward,
)
def test_any_value_anywhere_in_json_is_scored_or_refused(random, value):
    document = json.loads(FORMAT_1)
    box, key = random.choice(list(places_in(document)))
    box[key] = value
    assert_scored_or_refused(json.dumps(document))
