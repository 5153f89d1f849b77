"""The season table of drives, against a plain count of the tricks at the tables."""

import random
from collections import Counter, defaultdict
from datetime import date
from fractions import Fraction

import pytest

from scorepad.drives.logic import entrants, organising
from scorepad.drives.logic.scores import DriveSummary, Final, finals_of
from scorepad.drives.words.season import Order, season_table, usual_number
from tests.support.drives import DriveInMemory, names

CLUB = names(14)


def random_drive(chance):
    """With a card that has no name, and perhaps a leaver, an early end or no end."""
    hands, listed = chance.randint(2, 4), [*chance.sample(CLUB, chance.randint(4, 9)), ""]
    drive = DriveInMemory(listed, hands=hands, credit=chance.choice((12, 13, 14)))
    drive.play_through(chance.random(), until=1)
    if chance.random() < 0.4:
        drive.do(entrants.leave, chance.randint(1, len(listed)), 2)
    ending = chance.random()
    if ending > 0.15:
        drive.play_through(chance.random())
    if ending > 0.85:
        drive.do(organising.end_after, hands - 1)
    drive.do(organising.set_struck, chance.random() < 0.15)
    return drive.view


def summary(view):
    """Each drive was held in a pad of its own, so the ids are made the club's."""
    finals = tuple(
        final._replace(player_id=final.player_id and CLUB.index(view.name(final.card)) + 1)
        for final in finals_of(view.state)
    )
    return DriveSummary(1, view.setup.evening, "", view.drive.struck, finals)


def plain_count(views):
    """For each player's id, a (half tricks, hands, missed hands, won) for each drive."""
    counted = defaultdict(list)
    for view in views:
        drive, halves, hands = view.drive, Counter(), Counter()
        sittings = [s for hand in range(drive.last_hand) for s in view.state.in_hand(hand + 1)]
        if drive.struck or not all(each.outcome for each in sittings):
            continue
        for sitting in sittings:
            ns = sitting.outcome.ns_tricks
            for card, tricks in zip(sitting.seating.cards, (ns, 13 - ns) * 2, strict=True):
                halves[card] += 2 * tricks
                hands[card] += 1
        for plan in drive.rounds[: drive.last_hand]:
            for card in plan.sitting_out:
                halves[card] += drive.setup.credit
                hands[card] += 1
        for card in filter(view.own_name, halves):
            missed, won = drive.last_hand - hands[card], halves[card] == max(halves.values())
            counted[CLUB.index(view.name(card)) + 1].append(
                (halves[card], hands[card], missed, won)
            )
    return counted


def plain_figure(drives, order, number):
    totals = sorted(each[0] for each in drives)
    return {
        Order.TOTAL: sum(totals),
        Order.AVERAGE: Fraction(sum(totals), len(drives)),
        Order.HAND: Fraction(sum(totals), sum(each[1] for each in drives)),
        Order.BEST: sum(totals[-number:]),
    }[order]


@pytest.mark.parametrize("seed", range(25))
def test_every_figure_and_place_is_that_of_a_plain_count(seed):
    chance = random.Random(seed)
    views = [random_drive(chance) for _ in range(chance.randint(2, 7))]
    counted, number = plain_count(views), chance.randint(1, 5)
    for order in Order:
        table = season_table(map(summary, views), order, number)
        figures = {who: plain_figure(drives, order, number) for who, drives in counted.items()}
        regulars = [who for who, drives in counted.items() if len(drives) >= number]
        placed = regulars if order in (Order.AVERAGE, Order.HAND) and regulars else counted
        expected = {
            who: (
                1 + sum(figures[other] > figures[who] for other in placed) if who in placed else 0,
                figures[who],
                len(drives),
                *map(sum, zip(*drives, strict=True)),
            )
            for who, drives in counted.items()
        }
        assert expected == {
            own.player_id: (place, figure, own.drives, own.total, own.hands, own.missed, own.wins)
            for place, figure, own in table.everyone
        }
        assert [line.place for line in table.placed] == sorted(expected[who][0] for who in placed)


@pytest.mark.parametrize(("drives", "number"), [(0, 1), (1, 1), (2, 1), (3, 2), (12, 6), (520, 10)])
def test_the_usual_number_is_half_the_drives_and_at_most_ten(drives, number):
    assert usual_number(drives) == number


def test_nobody_leads_while_all_are_level():
    finals = tuple(Final(1, card, card, 26, 2) for card in range(1, 5))
    table = season_table([DriveSummary(1, date(2025, 4, 3), "", False, finals)])
    assert [line.place for line in table.placed] == [1, 1, 1, 1]
    assert table.leaders == []
