"""Drives in which anything has happened, and the JSON of a pad that holds them."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from scorepad.drives.logic import calling, cards, entrants, organising, results, swapping
from scorepad.drives.logic.records import CREDITS, NOT_PLAYED, Count, Outcome, Scoring
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Contest
from scorepad.files.formats.json_out import write_pad
from scorepad.pad.logic.errors import Refused, Stale
from tests.support.drives import DriveInMemory
from tests.support.files import places_in

ODD_VALUES = [None, True, False, 0, 1, -1, 0.5, 61, 10**12, "", "x", "Anna", [], {}, [[1, 2]]]


def any_action(drive, chance):
    state = drive.state
    last, players = state.drive.last_hand, len(state.drive.entrants)
    hand = min(max(state.furthest() + chance.randint(-1, 1), 1), last)
    table = chance.randint(1, state.drive.tables_in(hand))
    card, other = chance.randint(1, players), chance.randint(1, players)
    outcome, either = Outcome(chance.randint(0, 13)), chance.random() < 0.5
    waiting = [s for h in range(1, last + 1) for s in state.in_hand(h) if not s.outcome][:6]
    due = chance.choice(waiting or [state.sitting(1, 1)])
    setup = replace(state.drive.setup, hands=chance.randint(4, 9))
    return chance.choice(
        [
            *[(results.enter, (due.hand, due.table, outcome, NextSeats.KEEP), {})] * 10,
            *[(results.enter, (due.hand, due.table, outcome), {})] * 2,
            *[(results.undo, (hand, table), {})] * 2,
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


def anything_happens(drive, chance):
    action, arguments, options = any_action(drive, chance)
    with suppress(Refused):
        drive.do(action, *arguments, **options)
    return action


def check_nobody_sits_twice(state):
    for hand, plan in enumerate(state.drive.rounds, 1):
        tables = range(1, plan.tables + 1)
        seated = [card for table in tables for card in state.seating(hand, table).cards]
        here = [each.card for each in state.drive.entrants if hand not in each.away]
        places = Counter(filter(None, [*seated, *plan.sitting_out]))
        assert places <= Counter(here), hand
        assert len(seated) + len(plan.sitting_out) == len(here), hand


def the_organiser_acts(drive, chance):
    """The actions that `anything_happens` leaves out."""
    now = drive.state.drive
    card, count = chance.randint(1, len(now.entrants)), chance.choice(list(Count))
    setup = replace(now.setup, movement=chance.choice(list(Movement)))
    action, *arguments = chance.choice(
        [
            (cards.type_total, count, card, chance.randrange(90)),
            (cards.accept, count),
            (calling.call, now.called + 1),
            (organising.end_after, chance.randint(0, now.setup.hands)),
            (organising.set_struck, not now.struck),
            (organising.record_cut, chance.choice(list(Contest)), card),
            (organising.change_setup, replace(setup, credit=chance.choice(CREDITS))),
            (organising.change_setup, replace(now.setup, scoring=chance.choice(list(Scoring)))),
        ]
    )
    with suppress(Refused, Stale):
        drive.do(action, *arguments)


def go_wild(drive, chance, steps):
    for _ in range(steps):
        happens = the_organiser_acts if chance.random() < 0.15 else anything_happens
        happens(drive, chance)
    return drive


def wild_drive(chance):
    movement = chance.choice(list(Movement))
    players = chance.randrange(4, 18, 1 + movement.keeps_partners)
    return go_wild(DriveInMemory(players, movement=movement), chance, chance.randrange(45))


def exported(drive):
    """The JSON of a `DriveInMemory`'s pad, parsed."""
    memory, view = drive.memory, drive.view
    players, drives = memory.players().values(), [(view.state, view.player_names)]
    return json.loads("".join(write_pad(memory.pad, players, memory.rubbers(), (), drives)))


def mutate(told, chance):
    """Mostly a near miss, since a value of the wrong type is refused at once."""
    places = list(places_in(told))
    box, key = chance.choice(places)
    value = box[key]
    alike = [b[k] for b, k in places if k == key and type(b[k]) is type(value)]
    card, other = chance.randint(1, 9), chance.randint(1, 9)
    match chance.randrange(7):
        case 0:
            del box[key]
        case 1:
            box[key] = json.loads(json.dumps(chance.choice(ODD_VALUES)))
        case 2 | 3 if type(value) is int:
            box[key] += chance.choice([-2, -1, 1, 2, 4])
        case 2 | 3 if type(value) is list:
            chance.shuffle(value)
        case 4 if isinstance(box, dict):
            further = [
                *((name, [[card, other], [other, card]]) for name in ("swaps", "swaps_back")),
                *((name, [[card, other]]) for name in ("away", "gone", "places")),
                *((name, [card]) for name in ("out", "going", "coming")),
                *((name, card) for name in ("replaces", "at_end", "ns_tricks")),
                ("stays", True),
                ("moved", {"up": "north", "down": "east"}),
            ]
            box.update([chance.choice(further)])
        case _:
            box[key] = json.loads(json.dumps(chance.choice(alike)))
