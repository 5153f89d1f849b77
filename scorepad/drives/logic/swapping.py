"""Putting right who really sat where: two players change places, at tables or sitting out."""

from collections.abc import Mapping
from dataclasses import replace

from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import Drive
from scorepad.drives.logic.seating import plan_from
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.rota import groups_in
from scorepad.drives.rules.rounds import Renaming, swap_of
from scorepad.pad.logic.errors import Refused, WhyRefused


def partners_in(drive: Drive, hand: int) -> Mapping[int, int]:
    """Each fixed partner's card, by the other's."""
    if not drive.setup.movement.keeps_partners:
        return {}
    *_earlier, (groups, _places) = groups_in(drive.field, hand)
    return swap_of((group[0], group[1]) for group in groups if len(group) == 2)


def swap(
    _draft: DriveDraft, state: DriveState, hand: int, one: int, other: int, *, lasting: bool
) -> None:
    """Let two players change places in a hand, each with any fixed partner.

    If it is `lasting`, each moved on from the other's place.
    """
    drive, furthest = state.drive, state.furthest()
    drive.require_hand(hand)
    renaming = who_swaps(drive, hand, one, other)
    if one == other or not renaming:
        raise Refused(WhyRefused.CANNOT_SWAP, hand=hand)
    last, until = hand, max(hand, furthest)
    while lasting and last < until and who_swaps(drive, last + 1, one, other) == renaming:
        last += 1
    goes_on = last == until and (lasting or hand > furthest)
    rounds = list(drive.rounds)
    for each in range(hand, last + 1):
        rounds[each - 1] = rounds[each - 1].with_swap(renaming)
        if each < len(rounds) and (each < last or not goes_on):
            rounds[each] = rounds[each].with_swap_back(renaming)
        for sitting in state.in_hand(each):
            state.put(replace(sitting, seating=sitting.seating.renamed(renaming)))
    plan_from(state, replace(drive, rounds=tuple(rounds)), until + 1)


def who_swaps(drive: Drive, hand: int, one: int, other: int) -> Renaming:
    """Who changes places with whom. It is empty if either has no place or lacks a partner."""
    here = {each.card for each in drive.entrants if hand not in each.away}
    if not here >= {one, other}:
        return {}
    partners = partners_in(drive, hand)
    if not drive.setup.movement.keeps_partners or partners.get(one) == other:
        return swap_of([(one, other)])
    if not partners.keys() >= {one, other}:
        return {}
    return swap_of([(one, other), (partners[one], partners[other])])
