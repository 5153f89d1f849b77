"""A file without rubber numbers is imported again, and its rubbers end at other deals."""

from dataclasses import replace
from datetime import timedelta
from random import Random
from typing import NamedTuple

import pytest

from scorepad.files.formats.csv_out import write_csv
from scorepad.files.logic.contents import Contents
from scorepad.files.logic.plan import Holdings, plan_import
from scorepad.whist.house import read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.rules import AMERICAN, LONG, SHORT, SWEDISH, Rules
from tests.files.logic.test_importing import MARCH_6, MARCH_13, correct, forget_sources, held
from tests.support.driver import Club
from tests.support.files import read
from tests.support.play import deals
from tests.support.records import rubber

TRUMP_GAMES = [SHORT, LONG, AMERICAN, *map(read_rules, ("short deals=12", "short deals=open"))]
NORDIC_GAMES = [*map(read_rules, ("swedish", "norwegian", "minnesota deals=3"))]


class Sheet(NamedTuple):
    """A file, and the rules that are chosen beside it."""

    text: str
    rules: Rules = SHORT

    @property
    def rubbers(self):
        return read(self.text, rules=self.rules).rubbers


def sheet(*evenings, rules=SHORT):
    """The tricks of each week's deals, from 6 March on."""
    contract = ",low" if rules.contracts else ""
    rows = (
        f"{MARCH_6 + timedelta(weeks=week)},Anna,Bo,Calle,David,{tricks}{contract}\n"
        for week, words in enumerate(evenings)
        for tricks in words.split()
    )
    headings = "date,north,east,south,west,ns_tricks" + (",contract" if contract else "")
    return Sheet(headings + "\n" + "".join(rows), rules)


def rubbers_in(contents):
    return [[entry.deal for entry in each.entries] for each in contents.rubbers]


def bring(club, file):
    return club.import_file(file.text, rules=file.rules.name)


def start_from(app, file):
    return Club.start_from(app, file.text, rules=file.rules.name)


def warnings(club, file):
    return club.preview(file.text, rules=file.rules.name).page.text


def follow_edits(chance, games):
    """Plan one import after another, and check that each leaves just the file's rubbers."""

    def tricks(count):
        return [str(chance.choice([2, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 11])) for _ in range(count)]

    evenings = [tricks(chance.randint(8, 30)) for _ in range(2)]
    rules, stored, players = chance.choice(games), {}, {}
    for _edit in range(5):
        contents = read(sheet(*map(" ".join, evenings), rules=rules).text, rules=rules)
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


def test_a_corrected_cell_moves_the_end_of_a_rubber_and_back(club):
    bring(club, sheet("8 8 5 6 7 8 11 8 9", rules=AMERICAN))
    before, corrected = club.export(), sheet("8 8 5 6 7 5 11 8 9", rules=AMERICAN)
    import_id = bring(club, corrected)
    assert held(club) == rubbers_in(corrected)
    club.take_back_import(import_id)
    assert club.export() == before


def test_an_unfinished_rubber_goes_on_though_the_next_begins_alike(club):
    for words in ("12", "12 12 12"):
        bring(club, sheet(words))
    assert held(club) == [deals("12 12"), deals("12")]


def test_the_preview_says_that_the_right_rules_replace_a_correction(club):
    words = "9 8 10 9 5 4 11 12 3 2 7 1 9 10 8"
    bring(club, sheet(words))
    correct(club, 2, 1, "10")
    right = sheet(words, rules=LONG)
    assert "The file's deals replace those corrections." in warnings(club, right)
    bring(club, right)
    assert held(club) == rubbers_in(right)


@pytest.mark.parametrize(
    ("joined", "weeks"),
    [
        (["11 12", "9 8 10 13", "11 2 1", "12 4"], ["11 12 9 8", "10 13 11 2 1 12 4"]),
        (["8 7 5 13 13", "9"], ["8 7", "5", "13 13 9"]),
    ],
)
def test_a_rubber_that_release_1_ran_on_into_the_next_week_is_parted(club, joined, weeks):
    contents, old, first = sheet(*weeks), [], 0
    days = [each.evening for each in contents.rubbers for _entry in each.entries]
    for number, words in enumerate(joined, 1):
        old.append(replace(rubber(words, evening=days[first]), id=number))
        first += len(words.split())
    bring(club, Sheet("".join(write_csv(old))))
    forget_sources(club)
    bring(club, contents)
    assert held(club) == rubbers_in(contents)
    assert [r.evening for r in club.rubbers()] == [r.evening for r in contents.rubbers]
    assert bring(club, contents) == 0


@pytest.mark.parametrize("words", ["9 9 9 9", "12 12 12 12"])
def test_a_spreadsheet_leaves_the_rules_that_the_table_played_by(club, words):
    played = club.play_rubber(words, rules=LONG, evening=MARCH_6)
    assert "The pad keeps its own rules" in warnings(club, sheet(words))
    bring(club, sheet(words))
    assert club.rubbers() == [played]


def test_the_table_leaves_a_rubber_that_is_left_over_and_comes_back(app):
    club = start_from(app, sheet("12 12 12"))
    before = club.export()
    import_id = bring(club, sheet("12 12 12", rules=LONG))
    assert [entry.deal for entry in club.rubber().entries] == deals("12 12 12")
    club.take_back_import(import_id)
    assert club.export() == before


@pytest.mark.parametrize("is_played", [True, False])
def test_rubbers_that_were_divided_afresh_stay_together(app, is_played):
    club = start_from(app, sheet("12 12 12"))
    import_id = bring(club, sheet("12 12 12", rules=LONG))
    if is_played:
        club.play("7")
    else:
        club.file_rubber(1, MARCH_13, "")
    before = held(club)
    assert club.take_back_import(import_id) == 2
    assert held(club) == before


def test_a_deal_from_the_file_takes_the_place_of_the_bid_in_hand(app):
    club = start_from(app, sheet("7", rules=SWEDISH))
    assert club.tap(bid="low").bid is Bid.LOW
    bring(club, sheet("7 6", rules=SWEDISH))
    table = club.rubber()
    assert (len(table.entries), table.bid) == (2, None)
