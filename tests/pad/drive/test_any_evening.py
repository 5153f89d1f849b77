"""Seeded evenings in which anything may happen, in any order."""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from scorepad.pad.drive import entrants, facts, organising, results, swapping
from scorepad.pad.drive.lines import Part, lines_by_card
from scorepad.pad.drive.moves import Next, moves_from
from scorepad.pad.drive.records import NOT_PLAYED, Outcome
from scorepad.pad.drive.results import NextSeats
from scorepad.pad.errors import Refused
from scorepad.whist.drive.movement import Movement
from tests.support.drives import HeldDrive

EVENINGS = int(os.environ.get("SCOREPAD_EVENINGS", "300")) // 4


def anything_happens(drive, chance):
    hall = drive.hall
    last, cards = hall.drive.last_hand, len(hall.drive.entrants)
    hand = min(max(hall.furthest() + chance.randint(-1, 1), 1), last)
    table = chance.randint(1, hall.drive.tables_in(hand))
    card, other = chance.randint(1, cards), chance.randint(1, cards)
    outcome, either = Outcome(chance.randint(0, 13)), chance.random() < 0.5
    waiting = [s for h in range(1, last + 1) for s in hall.in_hand(h) if not s.outcome][:6]
    due = chance.choice(waiting or [hall.sitting(1, 1)])
    setup = replace(hall.drive.setup, hands=chance.randint(4, 9))
    action, arguments, options = chance.choice(
        [
            *[(results.enter, (due.hand, due.table, outcome), {})] * 10,
            (results.undo, (hand, table), {}),
            (results.correct, (hand, table, outcome, chance.choice(list(NextSeats))), {}),
            (results.correct, (hand, table, chance.choice([None, NOT_PLAYED])), {}),
            (swapping.swap, (hand, card, other), {"lasting": either}),
            (entrants.add_latecomer, ("", hand + 1), {"replaces": card if either else 0}),
            (entrants.leave, (card, hand), {"in_mid_hand": either}),
            (entrants.come_back, (card, hand), {}),
            (entrants.stay_at, (card, table if either else 0), {}),
            (organising.change_setup, (setup,), {}),
        ]
    )
    with suppress(Refused):
        drive.do(action, *arguments, **options)
    return action


def check_nobody_sits_twice(hall):
    for hand, plan in enumerate(hall.drive.rounds, 1):
        tables = range(1, plan.tables + 1)
        seated = [card for table in tables for card in hall.seating(hand, table).cards]
        here = [each.card for each in hall.drive.entrants if hand not in each.away]
        places = Counter(filter(None, [*seated, *plan.sitting_out]))
        assert places <= Counter(here), hand
        assert len(seated) + len(plan.sitting_out) == len(here), hand


def played(hall):
    return {(s.hand, s.table): s.seating for s in hall.every() if s.outcome and s.seating.is_whole}


@pytest.mark.parametrize("movement", Movement)
def test_everyone_has_one_seat_or_sits_out_and_the_totals_add_up(movement):
    for seed in range(EVENINGS):
        chance = random.Random(seed)
        drive = HeldDrive(chance.randrange(4, 22, 1 + movement.keeps_partners), movement=movement)
        for _ in range(chance.randrange(45)):
            before = played(drive.hall)
            action = anything_happens(drive, chance)
            hall = drive.hall
            check_nobody_sits_twice(hall)
            if action is not swapping.swap:
                now = played(hall)
                assert all(now.get(place, was) == was for place, was in before.items()), seed
        hall = drive.play_through(seed).hall
        check_nobody_sits_twice(hall)
        assert facts.to_drive(facts.to_facts(hall.drive)) == hall.drive
        assert drive.view.standing.is_final, seed
        check_totals(hall, drive.view.standing)


def check_totals(hall, standing):
    drive, expected = hall.drive, Counter()
    for hand, plan in enumerate(drive.rounds, 1):
        scores = dict.fromkeys(plan.sitting_out, drive.setup.credit)
        for sitting in hall.in_hand(hand):
            assert sitting.seating.is_whole
            north, east, south, west = sitting.seating.cards
            ns = sitting.outcome.ns_tricks
            ours, theirs = (13, 13) if ns is None else (2 * ns, 26 - 2 * ns)
            scores |= {north: ours, south: ours, east: theirs, west: theirs}
        expected.update({c: n for c, n in scores.items() if hand not in drive.entrant(c).gone})
    assert Counter({score.card: score.total for _place, score in standing.ranking}) == expected
    assert all(
        line.part is not Part.WAITING for its in lines_by_card(hall).values() for line in its
    )


@pytest.mark.parametrize("movement", Movement)
def test_players_end_up_where_their_table_told_them_to_go(movement):
    for seed in range(EVENINGS // 2):
        chance = random.Random(seed)
        drive = HeldDrive(chance.randrange(4, 22, 1 + movement.keeps_partners), movement=movement)
        for _ in range(chance.randrange(30)):
            anything_happens(drive, chance)
        hall = drive.play_through(seed).hall
        for sitting in hall.every():
            for move in moves_from(hall, sitting, sitting.movers):
                card = move.stand_in or move.card
                if move.stand_in or move.next in (Next.MOVES, Next.STAYS):
                    assert card in hall.sitting(sitting.hand + 1, move.table).seating.cards, seed
                assert move.next is not Next.WAITS, seed
