"""Seeded evenings in which anything may happen, in any order."""

import os
import random
from collections import Counter

import pytest

from scorepad.drives.logic import facts, swapping
from scorepad.drives.logic.lines import Part, lines_by_card
from scorepad.drives.logic.moves import Next, moves_from
from scorepad.drives.rules.movement import Movement
from tests.support.drives import DriveInMemory
from tests.support.wild_drives import anything_happens, check_nobody_sits_twice

EVENINGS = int(os.environ.get("SCOREPAD_EVENINGS", "300")) // 4


def played(state):
    return {(s.hand, s.table): s.seating for s in state.every() if s.outcome and s.seating.is_whole}


@pytest.mark.parametrize("movement", Movement)
def test_everyone_has_one_seat_or_sits_out_and_the_totals_add_up(movement):
    for seed in range(EVENINGS):
        chance = random.Random(seed)
        drive = DriveInMemory(
            chance.randrange(4, 22, 1 + movement.keeps_partners), movement=movement
        )
        for _ in range(chance.randrange(45)):
            before = played(drive.state)
            action = anything_happens(drive, chance)
            state = drive.state
            check_nobody_sits_twice(state)
            if action is not swapping.swap:
                now = played(state)
                assert all(now.get(place, was) == was for place, was in before.items()), seed
        state = drive.play_through(seed).state
        check_nobody_sits_twice(state)
        assert facts.to_drive(facts.to_facts(state.drive)) == state.drive
        assert drive.view.standing.is_final, seed
        check_totals(state, drive.view.standing)


def check_totals(state, standing):
    drive, expected = state.drive, Counter()
    for hand, plan in enumerate(drive.rounds, 1):
        scores = dict.fromkeys(plan.sitting_out, drive.setup.credit)
        for sitting in state.in_hand(hand):
            assert sitting.seating.is_whole
            north, east, south, west = sitting.seating.cards
            ns = sitting.outcome.ns_tricks
            ours, theirs = (13, 13) if ns is None else (2 * ns, 26 - 2 * ns)
            scores |= {north: ours, south: ours, east: theirs, west: theirs}
        expected.update({c: n for c, n in scores.items() if hand not in drive.entrant(c).gone})
    assert Counter({score.card: score.total for _place, score in standing.ranking}) == expected
    assert all(
        line.part is not Part.WAITING for its in lines_by_card(state).values() for line in its
    )


@pytest.mark.parametrize("movement", Movement)
def test_players_end_up_where_their_table_told_them_to_go(movement):
    for seed in range(EVENINGS // 2):
        chance = random.Random(seed)
        drive = DriveInMemory(
            chance.randrange(4, 22, 1 + movement.keeps_partners), movement=movement
        )
        for _ in range(chance.randrange(30)):
            anything_happens(drive, chance)
        state = drive.play_through(seed).state
        for sitting in state.every():
            for move in moves_from(state, sitting, sitting.movers):
                card = move.stand_in or move.card
                if move.stand_in or move.next in (Next.MOVES, Next.STAYS):
                    assert card in state.sitting(sitting.hand + 1, move.table).seating.cards, seed
                assert move.next is not Next.WAITS, seed
