"""A file without rubber numbers is imported again, and its rubbers end at other deals."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from scorepad.pad.contents import Contents
from scorepad.pad.importing.plan import Holdings, plan_import
from scorepad.pad.writes import Write
from scorepad.reports.import_preview import preview_import
from scorepad.storage.history import file_rubber
from scorepad.storage.imports import import_file, start_pad_from, take_back_import
from scorepad.storage.reading import read_rubbers
from scorepad.storage.writing import writing
from scorepad.whist.house import read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SWEDISH
from tests.pad.test_importing import MARCH_6, MARCH_13, correct, forget_sources, held
from tests.support.files import json_of, read
from tests.support.play import deals, on_table, play, play_rubber, reread
from tests.support.records import rubber

TRUMP_GAMES = [SHORT, LONG, AMERICAN, *map(read_rules, ("short deals=12", "short deals=open"))]
NORDIC_GAMES = [*map(read_rules, ("swedish", "norwegian", "minnesota deals=3"))]


def sheet(*evenings, rules=SHORT):
    """The tricks of each week's deals, from 6 March on."""
    contract = ",low" if rules.contracts else ""
    rows = (
        f"{MARCH_6 + timedelta(weeks=week)},Anna,Bo,Calle,David,{tricks}{contract}\n"
        for week, words in enumerate(evenings)
        for tricks in words.split()
    )
    headings = "date,north,east,south,west,ns_tricks" + (",contract" if contract else "")
    return read(headings + "\n" + "".join(rows), rules=rules)


def rubbers_in(contents):
    return [[entry.deal for entry in each.entries] for each in contents.rubbers]


def bring(database, pad, contents):
    return import_file(database, pad, Write(), contents).id


def warnings(database, pad, contents):
    return " ".join(preview_import(database, reread(database, pad), contents).warnings)


def follow_edits(chance, games):
    """Plan one import after another, and check that each leaves just the file's rubbers."""

    def tricks(count):
        return [str(chance.choice([2, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 11])) for _ in range(count)]

    evenings = [tricks(chance.randint(8, 30)) for _ in range(2)]
    rules, stored, players = chance.choice(games), {}, {}
    for _edit in range(5):
        contents = sheet(*map(" ".join, evenings), rules=rules)
        plan = plan_import(Holdings([*stored.values()], players, len(players)), contents, {})
        players |= {player.id: player for player in plan.newcomers}
        stored |= {update.after.id: update.after for update in plan.changed}
        stored |= {key: replace(new, id=key) for key, new in enumerate(plan.new, len(stored) + 1)}
        counted = sorted((r for r in stored.values() if not r.struck), key=lambda r: r.evening)
        assert rubbers_in(Contents(counted, ())) == rubbers_in(contents)
        assert {each.rules for each in counted} == {rules}
        words = chance.choice(evenings)
        edits = chance.sample(["correct", "insert", "grow", "rules"], chance.randint(1, 2))
        if "correct" in edits:
            words[chance.randrange(len(words))] = str(chance.randint(0, 13))
        if "insert" in edits:
            words.insert(chance.randrange(len(words)), *tricks(1))
        if "grow" in edits:
            words += tricks(chance.randint(1, 9))
        if "rules" in edits:
            rules = chance.choice(games)


@pytest.mark.parametrize("games", [TRUMP_GAMES, NORDIC_GAMES], ids=["trumps", "nordic"])
def test_the_pad_has_the_files_deals_after_any_correction_growth_or_other_rules(games):
    for seed in range(25):
        follow_edits(Random(seed), games)


def test_a_corrected_cell_moves_the_end_of_a_rubber_and_back(database, pad):
    bring(database, pad, sheet("8 8 5 6 7 8 11 8 9", rules=AMERICAN))
    before, corrected = json_of(database, pad), sheet("8 8 5 6 7 5 11 8 9", rules=AMERICAN)
    import_id = bring(database, pad, corrected)
    assert held(database, pad) == rubbers_in(corrected)
    take_back_import(database, pad, Write(), import_id)
    assert json_of(database, pad) == before


def test_an_unfinished_rubber_goes_on_though_the_next_begins_alike(database, pad):
    for words in ("12", "12 12 12"):
        bring(database, pad, sheet(words))
    assert held(database, pad) == [deals("12 12"), deals("12")]


def test_the_preview_says_that_the_right_rules_replace_a_correction(database, pad):
    words = "9 8 10 9 5 4 11 12 3 2 7 1 9 10 8"
    bring(database, pad, sheet(words))
    correct(database, pad, 2, 1, "10")
    right = sheet(words, rules=LONG)
    assert "The file's deals replace those corrections." in warnings(database, pad, right)
    bring(database, pad, right)
    assert held(database, pad) == rubbers_in(right)


@pytest.mark.parametrize(
    ("joined", "weeks"),
    [
        (["11 12", "9 8 10 13", "11 2 1", "12 4"], ["11 12 9 8", "10 13 11 2 1 12 4"]),
        (["8 7 5 13 13", "9"], ["8 7", "5", "13 13 9"]),
    ],
)
def test_a_rubber_that_release_1_ran_on_into_the_next_week_is_parted(database, pad, joined, weeks):
    contents, old, first = sheet(*weeks), [], 0
    days = [each.evening for each in contents.rubbers for _entry in each.entries]
    for number, words in enumerate(joined, 1):
        old.append(replace(rubber(words, evening=days[first]), id=number))
        first += len(words.split())
    bring(database, pad, Contents(old, ()))
    forget_sources(database, pad)
    bring(database, pad, contents)
    assert held(database, pad) == rubbers_in(contents)
    assert [r.evening for r in read_rubbers(database, pad)] == [r.evening for r in contents.rubbers]
    assert bring(database, pad, contents) == 0


@pytest.mark.parametrize("words", ["9 9 9 9", "12 12 12 12"])
def test_a_spreadsheet_leaves_the_rules_that_the_table_played_by(database, pad, words):
    played = play_rubber(database, pad, words, rules=LONG, evening=MARCH_6)
    assert "The pad keeps its own rules" in warnings(database, pad, sheet(words))
    bring(database, pad, sheet(words))
    assert list(read_rubbers(database, pad)) == [played]


def test_the_table_leaves_a_rubber_that_is_left_over_and_comes_back(database):
    pad = start_pad_from(database, sheet("12 12 12"))
    before = json_of(database, pad)
    import_id = bring(database, pad, sheet("12 12 12", rules=LONG))
    assert [entry.deal for entry in on_table(database, pad).entries] == deals("12 12 12")
    take_back_import(database, pad, Write(), import_id)
    assert json_of(database, pad) == before


@pytest.mark.parametrize("is_played", [True, False])
def test_rubbers_that_were_divided_afresh_stay_together(database, is_played):
    pad = start_pad_from(database, sheet("12 12 12"))
    import_id = bring(database, pad, sheet("12 12 12", rules=LONG))
    if is_played:
        play(database, pad, "7")
    else:
        file_rubber(database, pad, 1, MARCH_13, "")
    before = held(database, pad)
    assert take_back_import(database, pad, Write(), import_id) == 2
    assert held(database, pad) == before


def test_a_deal_from_the_file_takes_the_place_of_the_bid_in_hand(database):
    pad = start_pad_from(database, sheet("7", rules=SWEDISH))
    with writing(database, pad, "bid") as opened:
        opened.update(opened.rubber(), bid=Bid("low"))
    bring(database, pad, sheet("7 6", rules=SWEDISH))
    table = on_table(database, pad)
    assert (len(table.entries), table.bid) == (2, None)
