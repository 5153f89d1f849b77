"""Whether a file's drive holds together, so that everyone has one place in every hand."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from scorepad.exchange.json_values import Value
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.pad.drive.hall import Hall
from scorepad.pad.drive.records import Drive, Sitting
from scorepad.whist.drive.movement import NOBODY, Seating
from scorepad.whist.drive.rota import groups_in
from scorepad.whist.drive.rounds import Renaming, Round
from scorepad.whist.seats import Seat


def check_rounds(drive: Drive, values: Value) -> None:
    """Each hand's plan must take those who played the last to just those who are there now."""
    before: set[int] = set()
    played: set[int] = set()
    hands = zip(drive.rounds, groups_in(drive.field, drive.setup.hands), strict=True)
    for value, (plan, (groups, places)) in zip(values.items(), hands, strict=True):
        here = {card for group in groups for card in group}
        swaps_hold = _is_among(plan.swaps, here) and _is_among(plan.swaps_back, before)
        if not (swaps_hold and plan.places == places and _places_all(plan, played, here)):
            raise BadFile(WhyBadFile.PLAN_DISAGREES, value.path)
        before, played = here, here - set(plan.sitting_out)


def _is_among(swaps: Renaming, cards: set[int]) -> bool:
    """Some of those cards change places with each other."""
    return swaps.keys() == set(swaps.values()) and swaps.keys() <= cards


def _places_all(plan: Round, played: set[int], here: set[int]) -> bool:
    swapped_back = (plan.swaps_back.get(card, card) for card in played)
    due = Counter(plan.places.get(card, card) for card in swapped_back)
    going = Counter(plan.going)
    playing = due - going + Counter(plan.coming)
    fills_the_tables = playing.total() == len(Seat) * plan.tables
    return going <= due and fills_the_tables and playing + Counter(plan.out) == Counter(here)


def seated(
    drive: Drive, found: Mapping[tuple[int, int], tuple[Sitting, Value]], values: Value
) -> tuple[Sitting, ...]:
    """The sittings in order, if each has just the four whom the hand before sends there."""
    hall = Hall(drive)
    for hand, plan in enumerate(drive.rounds, 1):
        # A table that opens may wait for its four until somebody moves on from the hand before.
        is_reached = hand == 1 or any(each.movers for each in hall.in_hand(hand - 1))
        for table in range(1, plan.tables + 1):
            sitting, value = found.get((hand, table)) or (Sitting(hand, table), values)
            due = _due(hall, hand, table) if is_reached or sitting.seating.is_whole else NOBODY
            if sitting.seating.cards != due.cards:
                raise BadFile(WhyBadFile.SEATS_DISAGREE, value.path, hand=hand, table=table)
            _check_movers(drive, sitting, value)
            hall.put(replace(sitting, seating=due))
    return tuple(hall.every())


def _due(hall: Hall, hand: int, table: int) -> Seating:
    due = hall.due(hand, table)
    return due if due.is_whole else NOBODY


def _check_movers(drive: Drive, sitting: Sitting, value: Value) -> None:
    """Any two may have moved, since a correction or a player who stays changes who was due to."""
    if movers := sitting.movers:
        parts_a_pair = drive.setup.movement.keeps_partners and movers.down is not movers.up.partner
        is_sound = sitting.seating.is_whole and movers.up is not movers.down and not parts_a_pair
    else:
        is_sound = not (sitting.seating.is_whole and sitting.outcome)
    if not is_sound:
        raise value["moved"].fault()
