"""Seeded evenings in which anything may happen, in any order."""

import random
from collections import Counter
from contextlib import suppress
from itertools import chain

import pytest

from scorepad.drives.logic import calling, entrants, facts, swapping
from scorepad.drives.logic.checking import ScoreCards
from scorepad.drives.logic.lines import Part, on_paper
from scorepad.drives.logic.moves import moves_from
from scorepad.drives.logic.records import CREDITS, Scoring
from scorepad.drives.logic.table_view import table_view
from scorepad.drives.rules.movement import Movement
from scorepad.pad.logic.errors import Refused
from tests.support.drives import DriveInMemory
from tests.support.sweeps import EVENINGS, few_and_many
from tests.support.wild_drives import any_action, anything_happens, check_nobody_sits_twice


def played(state):
    return {(s.hand, s.table): s.seating for s in state.every() if s.outcome and s.seating.is_whole}


@pytest.mark.parametrize("movement", Movement)
@few_and_many("seeds", 8, EVENINGS // 4)
def test_everyone_has_one_seat_or_sits_out_and_the_totals_add_up(movement, seeds):
    for seed in range(seeds):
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
    lines = chain(*ScoreCards(state).lines.values())
    assert all((line.score is not None) == line.is_there for line in lines)


@pytest.mark.parametrize("movement", Movement)
@few_and_many("seeds", 5, EVENINGS // 8)
def test_players_end_up_where_their_table_told_them_to_go(movement, seeds):
    for seed in range(seeds):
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
                if move.stand_in or move.part is Part.PLAYED:
                    assert card in state.sitting(sitting.hand + 1, move.table).seating.cards, seed


def pages(drive):
    """By hand and table, the four whom each table's page names for its next hand."""
    state = drive.state
    views = (table_view(state, n, drive.memory.now) for n in range(1, state.drive.most_tables + 1))
    return {(v.hand, v.number): v.seating.cards for v in views if v.seating.is_whole}


@pytest.mark.parametrize("movement", Movement)
@few_and_many("seeds", 4, EVENINGS // 8)
def test_tricks_go_to_the_four_whom_the_page_named_unless_a_change_was_confirmed(movement, seeds):
    """Half of the previews are turned down. One that is confirmed frees only the seats it names."""
    confirmed = 0
    for seed in range(seeds):
        chance = random.Random(seed)
        drive = DriveInMemory(
            chance.randrange(4, 22, 1 + movement.keeps_partners), movement=movement
        )
        named = {}
        for step in range(45):
            for (hand, table), four in pages(drive).items():
                for seat, card in four.items():
                    if drive.state.drive.entrant(card).misses(hand):
                        continue
                    assert named.setdefault((hand, table, seat), card) == card, seed
            action, arguments, options = any_action(drive, chance)
            with suppress(Refused):
                if step % 2:
                    drive.ask(action, *arguments, **options)
                elif asked := drive.do(action, *arguments, **options):
                    confirmed += 1
                    for card, was, _now in asked.told:
                        if named.get((was.hand, was.table, was.seat)) == card:
                            del named[was.hand, was.table, was.seat]
                        is_news = (was.hand, card, was.table) in drive.state.drive.moved
                        assert is_news or was.hand < asked.played, seed
            named = {at: card for at, card in named.items() if at[0] <= drive.state.drive.last_hand}
        state = drive.play_through(seed).state
        lines = ScoreCards(state).lines
        for (hand, table, seat), card in named.items():
            tricks = state.sitting(hand, table).outcome.tricks
            assert state.sitting(hand, table).seating.cards[seat] == card, seed
            if tricks and lines[card][hand - 1].is_there:
                assert lines[card][hand - 1].score == 2 * tricks[seat.side], seed
    assert confirmed > seeds


@pytest.mark.parametrize("movement", [Movement.WINNERS, Movement.LOSERS])
@few_and_many("seeds", 3, EVENINGS // 20)
def test_an_evening_on_cards_comes_to_the_same_as_at_the_tables(movement, seeds):
    """Both halls see the same comings and goings. The cards get what the tables have scored."""
    for seed in range(seeds):
        chance = random.Random(seed)
        players, settings = chance.randrange(12, 18), {"hands": 6, "credit": chance.choice(CREDITS)}
        tables, cards = (
            DriveInMemory(players, movement=movement, scoring=scoring, break_after=0, **settings)
            for scoring in (Scoring.TABLES, Scoring.CARDS)
        )
        for hand in range(1, 7):
            card, either = chance.randint(1, players), chance.random() < 0.5
            action, arguments, options = chance.choice(
                [
                    (entrants.add_latecomer, ("", hand), {"credited": either}),
                    (entrants.leave, (card, hand), {"in_mid_hand": either}),
                    (entrants.come_back, (card, hand), {}),
                ]
            )
            for drive in (tables, cards):
                drive.do(action, *arguments, **options)
            tables.play_through(seed, until=hand)
            cards.do(calling.call, hand + 1)
        lines = tables.view.cards.lines.values()
        cards.type_totals(
            on_paper(its) / 2 if any(x.is_there for x in its) else None for its in lines
        )
        assert (cards.view.standing.is_final, cards.totals()) == (True, tables.totals()), seed
