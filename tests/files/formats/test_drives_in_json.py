"""Drives through a pad's JSON: each comes back whole, and no file brings one that cannot go on."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from scorepad.drives.logic import calling, cards, entrants, organising, swapping
from scorepad.drives.logic.checking import ScoreCards
from scorepad.drives.logic.moves import moves_from
from scorepad.drives.logic.records import Count, Scoring
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import Movement
from scorepad.drives.words.as_csv import write_drives
from scorepad.drives.words.as_json import write_drive
from scorepad.files.formats import limits
from scorepad.files.formats.problems import BadFile
from scorepad.files.logic.drives import add_drives
from scorepad.pad.logic.writes import Write
from tests.support.drives import DriveInMemory
from tests.support.files import read, refusal
from tests.support.sweeps import EVENINGS, few_and_many
from tests.support.wild_drives import check_nobody_sits_twice, exported, go_wild, mutate, wild_drive


@few_and_many("seeds", 25, EVENINGS)
def test_any_drive_comes_back_the_same_but_for_its_phones(seeds):
    for seed in range(seeds):
        drive = wild_drive(random.Random(seed))
        [whole], state = read(json.dumps(exported(drive))).drives, drive.state
        assert (whole.drive, whole.is_open) == (replace(state.drive, moved=()), True), seed
        assert list(whole.sittings) == [replace(each, phone="") for each in state.every()], seed


def look_at_everything(drive):
    view = drive.view
    state = view.state
    check_nobody_sits_twice(state)
    assert write_drive(view) and "".join(write_drives([view])) and calling.step_in(state)
    for count in Count:
        ScoreCards(state).check(count)
    for sitting in state.every():
        if sitting.movers:
            moves_from(state, sitting, sitting.movers)


@few_and_many("seeds", 12, EVENINGS // 3)
def test_a_damaged_file_is_refused_or_can_be_played_to_the_end(seeds):
    ends = Counter()
    for seed in range(seeds):
        chance = random.Random(seed)
        text = json.dumps(exported(wild_drive(chance)))
        for _ in range(8):
            file = json.loads(text)
            for _ in range(chance.choice([1, 1, 2])):
                mutate(file["drives"][0], chance)
            try:
                found = read(json.dumps(file)).drives
            except BadFile as problem:
                assert problem.message.startswith("At drives[0]"), seed
                ends["refused"] += 1
                continue
            ends["taken"] += 1
            drive = DriveInMemory(4)
            drive.id = drive.memory.carry_out(Write(), add_drives, found)[0].id
            look_at_everything(drive)
            go_wild(drive, chance, 5)
            drive.do(organising.change_setup, replace(drive.view.setup, scoring=Scoring.TABLES))
            drive.do(organising.set_struck, False)
            look_at_everything(drive.play_through(seed))
            played = [s for s in drive.state.every() if s.hand <= drive.state.drive.last_hand]
            assert drive.view.standing.is_final and all(s.seating.is_whole for s in played), seed
    assert min(ends["refused"], ends["taken"]) > seeds


@pytest.fixture
def file():
    drive = DriveInMemory(9).play(1, 8, 0)
    drive.do(entrants.add_latecomer, "", 3)
    drive.do(swapping.swap, 2, 1, 2, lasting=False)
    drive.do(cards.type_total, Count.END, 9, 53)
    return exported(drive)


def test_a_file_has_names_and_tricks_and_is_of_format_2(file):
    [drive] = file["drives"]
    assert (file["format_version"], drive["setup"]["credit"]) == (2, 6.5)
    assert drive["entrants"][8:] == [
        {"card": 9, "name": "Ida", "direction": "up", "at_end": 26.5},
        {"card": 10, "name": None, "direction": "up", "away": [[1, 2]]},
    ]
    assert drive["sittings"][1] == {
        "hand": 1,
        "table": 2,
        "seats": {"north": 5, "east": 6, "south": 7, "west": 8},
        "ns_tricks": 0,
        "moved": {"up": "east", "down": "west"},
        "at": "2025-04-03T17:00:00Z",
    }


@pytest.mark.parametrize(
    ("path", "value", "where", "cause"),
    [
        ("token", "a b", "token", "a b"),
        ("setup.credit", 6.25, "setup.credit", "6.25"),
        ("setup.credit", 8, "setup.credit", "8 is not"),
        ("setup.break_after", -1, "setup.break_after", "-1 is not"),
        ("setup.trumps", "", "setup.trumps", ""),
        ("setup.movement", "random", "setup.movement", "random"),
        ("setup.hands", 5, "rounds", "plan"),
        ("entrants", [], "entrants", "at least four"),
        ("entrants.1.name", "Anna", "entrants[1].name", "Anna"),
        ("entrants.1.card", 3, "entrants[1].card", "3"),
        ("entrants.0.away", [[2, 2]], "rounds[1]", "plan"),
        ("rounds.0.out", [1], "rounds[0]", "plan"),
        ("rounds.1.swaps", [[1, 2]], "rounds[1]", "plan"),
        ("rounds.2.swaps_back", [[1, 10], [10, 1]], "rounds[2]", "plan"),
        ("sittings.0.seats.north", 5, "sittings[0]", "table 1 in hand 1"),
        ("sittings", [], "sittings", "table 1 in hand 1"),
        ("sittings.0.ns_tricks", 14, "sittings[0].ns_tricks", "14 is not"),
        ("sittings.0.not_played", True, "sittings[0].not_played", "true"),
        ("sittings.0.moved", None, "sittings[0].moved", ""),
        ("sittings.0.moved.down", "north", "sittings[0].moved", "north"),
        ("sittings.1.table", 1, "sittings[1].table", "1"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(file, path, value, where, cause):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    box = file["drives"][0]
    for step in steps:
        box = box[step]
    box[last] = value
    place, _, said = refusal(json.dumps(file)).partition(": ")
    assert place == f"At drives[0].{where}"
    assert cause in said


def test_fixed_partners_cannot_have_parted():
    file = exported(DriveInMemory(8, movement=Movement.PAIRS).play(1, 8))
    file["drives"][0]["sittings"][0]["moved"]["down"] = "east"
    assert refusal(json.dumps(file)).startswith("At drives[0].sittings[0].moved")


def test_a_drive_cannot_be_in_a_file_twice(file):
    file["drives"] *= 2
    assert refusal(json.dumps(file)).startswith("At drives[1].token")


def test_the_drives_together_have_a_limit(file, monkeypatch):
    monkeypatch.setattr(limits, "WEIGHT", 40)
    assert "holds too much" in refusal(json.dumps(file))


def test_a_break_after_the_last_hand_is_no_break(file):
    file["drives"][0]["setup"]["break_after"] = 9
    [whole] = read(json.dumps(file)).drives
    assert not whole.drive.has_break
    assert ScoreCards(DriveState(whole.drive)).check(Count.BREAK).missing
