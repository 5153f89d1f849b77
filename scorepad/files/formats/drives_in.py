"""Reading a drive in a pad's JSON. Nothing is taken that play could not go on from."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scorepad.drives.logic.facts import copied, hands_in
from scorepad.drives.logic.records import Drive, Entrant, Outcome, Setup, Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import NOBODY, Movers, Seating
from scorepad.drives.rules.ranking import Cut, Prizes
from scorepad.drives.rules.rota import groups_in
from scorepad.drives.rules.rounds import Renaming, Round
from scorepad.files.formats import json_format as shape
from scorepad.files.formats.json_faults import (
    checked_day,
    checked_moment,
    checked_text,
    inside,
    wrong,
)
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.roster import Roster
from scorepad.files.logic.contents import WholeDrive
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Player
from scorepad.whist.house import is_order_of_trumps
from scorepad.whist.seats import Seat

_Found = Mapping[tuple[int, int], tuple[Sitting, str]]
"""A file's sittings by hand and table, each with its place in the file."""


def read_drive(told: shape.DriveJson, number: int, roster: Roster) -> WholeDrive:
    _check_counts(told)
    holders = _holders(told.entrants, roster)
    drive = copied(
        told,
        Drive,
        id=number,
        setup=_setup(told.setup),
        entrants=tuple(_entrant(each, holders.get(each.card)) for each in told.entrants),
        rounds=tuple(plan.to_round() for plan in told.rounds),
        cuts=tuple(copied(cut, Cut, score=_halves(cut.score)) for cut in told.cuts),
        moved=(),
        backdated=False,
    )
    _check_rounds(drive)
    sittings = tuple(_seated(drive, _sittings(told.sittings, drive)))
    return WholeDrive(drive, sittings, tuple(holders.values()), told.open)


def _check_counts(told: shape.DriveJson) -> None:
    """Each number must fit the drive's own count of cards or of hands."""
    cards, hands = len(told.entrants), told.setup.hands
    if cards < len(Seat):
        raise BadFile(Refused(WhyRefused.TOO_FEW_FOR_A_DRIVE), "entrants")
    if len(told.rounds) != hands:
        raise BadFile(WhyBadFile.PLAN_DISAGREES, "rounds")
    _check_range("listed", told.listed, len(Seat), cards)
    _check_range("ended_after", told.ended_after, 0, hands - 1)
    for index, entrant in enumerate(told.entrants):
        if entrant.card != index + 1:
            raise wrong(f"entrants[{index}].card", entrant.card)
        _check_range(f"entrants[{index}].replaces", entrant.replaces, 0, index)
    for index, plan in enumerate(told.rounds):
        _check_range(f"rounds[{index}].tables", plan.tables, 1, cards // len(Seat))
    for index, cut in enumerate(told.cuts):
        _check_range(f"cuts[{index}].card", cut.card, 1, cards)


def _check_range(place: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise BadFile(WhyBadFile.NOT_A_NUMBER, place, value=number, least=least, most=most)


def _halves(tricks: float) -> int:
    return int(2 * tricks)


def _setup(told: shape.SetupJson) -> Setup:
    if not is_order_of_trumps(told.trumps):
        raise wrong("setup.trumps", told.trumps)
    return copied(
        told,
        Setup,
        evening=checked_day("setup.evening", told.evening),
        name=checked_text("setup.name", told.name, limits.PAD_NAME_LENGTH),
        # Two phones' edits can leave the break after the last hand. Either way there is none.
        break_after=min(told.break_after, told.hands),
        credit=_halves(told.credit),
        prizes=copied(told.prizes, Prizes),
    )


def _holders(entrants: Sequence[shape.EntrantJson], roster: Roster) -> dict[int, Player]:
    """By card, for those cards that have a name."""
    cards: dict[Player, int] = {}
    for index, entrant in enumerate(entrants):
        if entrant.name is not None:
            with inside(f"entrants[{index}].name"):
                player = roster.player(entrant.name)
                if cards.setdefault(player, entrant.card) != entrant.card:
                    raise Refused(WhyRefused.NAMED_TWICE, name=player.name)
    return {card: player for player, card in cards.items()}


def _entrant(told: shape.EntrantJson, holder: Player | None) -> Entrant:
    return copied(
        told,
        Entrant,
        player_id=holder.id if holder else 0,
        away=hands_in(told.away),
        gone=hands_in(told.gone),
        at_break=None if told.at_break is None else _halves(told.at_break),
        at_end=None if told.at_end is None else _halves(told.at_end),
    )


def _check_rounds(drive: Drive) -> None:
    """Each hand's plan must take those who played the last to just those who are there now."""
    before: set[int] = set()
    played: set[int] = set()
    hands = zip(drive.rounds, groups_in(drive.field, drive.setup.hands), strict=True)
    for index, (plan, (groups, places)) in enumerate(hands):
        here = {card for group in groups for card in group}
        swaps_hold = _is_among(plan.swaps, here) and _is_among(plan.swaps_back, before)
        if not (swaps_hold and plan.places == places and _places_all(plan, played, here)):
            raise BadFile(WhyBadFile.PLAN_DISAGREES, f"rounds[{index}]")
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


def _sittings(listed: Sequence[shape.SittingJson], drive: Drive) -> _Found:
    found = {}
    for index, told in enumerate(listed):
        with inside(place := f"sittings[{index}]"):
            _check_range("hand", told.hand, 1, drive.setup.hands)
            _check_range("table", told.table, 1, drive.tables_in(told.hand))
            if (told.hand, told.table) in found:
                raise wrong("table", told.table)
            found[told.hand, told.table] = _sitting(told), place
    return found


def _sitting(told: shape.SittingJson) -> Sitting:
    has_tricks = told.ns_tricks is not None
    if has_tricks and told.not_played:
        raise wrong("not_played", True)
    outcome = Outcome(told.ns_tricks) if has_tricks or told.not_played else None
    if outcome and told.at is None:
        raise wrong("at", None)
    return Sitting(
        told.hand,
        told.table,
        Seating(told.seats) if told.seats else NOBODY,
        outcome,
        Movers(told.moved.up, told.moved.down) if told.moved else None,
        None if told.at is None else checked_moment("at", told.at),
    )


def _seated(drive: Drive, found: _Found) -> Iterator[Sitting]:
    """The sittings in order, if each has just the four whom the hand before sends there."""
    state = DriveState(drive)
    for hand, plan in enumerate(drive.rounds, 1):
        # A table that opens may wait for its four until somebody moves on from the hand before.
        is_reached = hand == 1 or any(each.movers for each in state.in_hand(hand - 1))
        for table in range(1, plan.tables + 1):
            sitting, place = found.get((hand, table)) or (Sitting(hand, table), "sittings")
            due = state.due(hand, table) if is_reached or sitting.seating.is_whole else NOBODY
            due = due if due.is_whole else NOBODY
            if sitting.seating.cards != due.cards:
                raise BadFile(WhyBadFile.SEATS_DISAGREE, place, hand=hand, table=table)
            if not _has_sound_movers(drive, sitting):
                raise wrong(f"{place}.moved", sitting.movers and sitting.movers._asdict())
            state.put(replace(sitting, seating=due))
    yield from state.every()


def _has_sound_movers(drive: Drive, sitting: Sitting) -> bool:
    """Any two may have moved, since a correction or a player who stays changes who was due to."""
    if not (movers := sitting.movers):
        return not (sitting.seating.is_whole and sitting.outcome)
    parts_a_pair = drive.setup.movement.keeps_partners and movers.down is not movers.up.partner
    return sitting.seating.is_whole and movers.up is not movers.down and not parts_a_pair
