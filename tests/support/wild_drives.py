"""Drives in which anything has happened, and the JSON of a pad that holds them."""

import json
from contextlib import suppress
from dataclasses import replace

from scorepad.exchange.json_out import write_pad
from scorepad.pad.drive import calling, cards, organising
from scorepad.pad.drive.records import CREDITS, Count, Scoring
from scorepad.pad.errors import Refused, Stale
from scorepad.whist.drive.movement import Movement
from scorepad.whist.drive.ranking import Contest
from tests.pad.drive.test_any_evening import anything_happens
from tests.support.drives import HeldDrive


def the_organiser_acts(drive, chance):
    """The actions that `anything_happens` leaves out."""
    now = drive.hall.drive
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
    return go_wild(HeldDrive(players, movement=movement), chance, chance.randrange(45))


def exported(drive):
    """The JSON of a `HeldDrive`'s pad, parsed."""
    memory, view = drive.memory, drive.view
    players, drives = memory.players().values(), [(view.hall, view.player_names)]
    return json.loads("".join(write_pad(memory.pad, players, memory.rubbers(), (), drives)))
