"""Starting a drive, changing its settings, ending it, and deciding its ties."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from typing import Any

from scorepad.drives.logic.calling import has_begun, steps_of, with_same_call
from scorepad.drives.logic.checking import ScoreCards
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.entrants import direction_of, with_one_of_each_kind
from scorepad.drives.logic.records import Drive, Entrant, Setup
from scorepad.drives.logic.scores import standing_of
from scorepad.drives.logic.seating import plan_from
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Contest, Cut, Prize, Prizes
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.players import bring_back, players_called
from scorepad.pad.logic.records import Player
from scorepad.pad.logic.writes import digest, merge_edits
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat

UNDATED = date.min


def check_number(players: int, movement: Movement) -> None:
    if players < len(Seat):
        raise Refused(WhyRefused.TOO_FEW_FOR_A_DRIVE)
    if players > limits.DRIVE_PLAYERS:
        raise Refused(WhyRefused.TOO_MANY_FOR_A_DRIVE)
    if movement.keeps_partners and players % 2:
        raise Refused(WhyRefused.ODD_FOR_PAIRS, number=players)


def start(draft: DriveDraft, setup: Setup, names: Sequence[str]) -> None:
    """Seat the names in order. An empty name is a card without one, and `UNDATED` is tonight."""
    if setup.evening == UNDATED:
        setup = replace(setup, evening=draft.pad.evening_at(draft.now))
    check_number(len(names), setup.movement)
    named = players_called(draft, list(filter(None, names)))
    for at, player in enumerate(named):
        if player in named[:at]:
            raise Refused(WhyRefused.NAMED_TWICE, name=player.name)
    ids = iter([player.id for player in named])
    bring_back(draft, [player.id for player in named])
    entrants = tuple(
        Entrant(card, player_id=next(ids) if name else 0, direction=direction_of(card))
        for card, name in enumerate(names, 1)
    )
    token = digest(draft.pad.id, draft.write.id)
    drive = Drive(0, token, setup, entrants, len(entrants), backdated=_has_passed(draft, setup))
    state = draft.add_drive(DriveState(drive))
    extra = [each.card for each in entrants[len(names) // 4 * 4 :]]
    plan_from(state, with_one_of_each_kind(state.drive, 1, extra), 1)
    draft.update_pad(open_drive_id=state.drive.id)


def _has_passed(draft: DriveDraft, setup: Setup) -> bool:
    return setup.evening < draft.pad.evening_at(draft.now)


def start_in_new_pad(
    draft: DriveDraft, setup: Setup, names: Sequence[str], stand_ins: Sequence[str]
) -> None:
    """Every pad has a rubber, so the drive's first four players get its seats.

    A seat that is left gets the name in `stand_ins` with its number, or the next that is free.
    """
    start(draft, setup, names)
    while (count := len(draft.players())) < len(Seat):
        taken = {player.name.casefold() for player in draft.players().values()}
        name = next(name for name in stand_ins[count:] if name.casefold() not in taken)
        draft.put_players({count + 1: Player(count + 1, name, retired=True)})
    four = BySeat(*list(draft.players().values())[: len(Seat)])
    draft.add_rubber(four, Seat.NORTH, SHORT, draft.pad.evening)


def values_of(setup: Setup) -> dict[str, Any]:
    """Each setting by its name, with those of the prizes among them."""
    own = {each.name: getattr(setup, each.name) for each in fields(setup) if each.name != "prizes"}
    return own | {each.name: getattr(setup.prizes, each.name) for each in fields(setup.prizes)}


def setup_of(values: dict[str, Any]) -> Setup:
    prizes = {each.name: values[each.name] for each in fields(Prizes)}
    own = {name: value for name, value in values.items() if name not in prizes}
    return Setup(**own, prizes=Prizes(**prizes))


def change_setup(draft: DriveDraft, state: DriveState, sent: Setup) -> None:
    old, furthest = state.drive, state.furthest()
    setup = setup_of(merge_edits(draft.write, values_of(old.setup), values_of(sent)))
    if setup.break_after >= setup.hands:  # One phone moved the break, and another cut the hands.
        setup = replace(setup, break_after=setup.hands // 2)
    if setup.hands < furthest:
        raise Refused(WhyRefused.FEWER_HANDS_THAN_PLAYED, hand=furthest)
    first = min(old.setup.hands, setup.hands) + 1
    needs_new_rota = setup.movement.keeps_partners != old.setup.movement.keeps_partners
    if furthest and setup.movement is not old.setup.movement:
        raise Refused(WhyRefused.MOVEMENT_IS_FIXED)
    if needs_new_rota:
        if has_begun(state):
            raise Refused(WhyRefused.MOVEMENT_IS_FIXED)
        check_number(sum(1 not in each.away for each in old.entrants), setup.movement)
        first = 1
    ended_after = old.ended_after if old.ended_after < setup.hands else 0
    new = replace(old, setup=setup, ended_after=ended_after, rounds=old.rounds if first > 1 else ())
    if setup.evening != old.setup.evening:
        new = replace(new, backdated=_has_passed(draft, setup))
    plan_from(state, with_same_call(old, new), first)


def end_after(_draft: DriveDraft, state: DriveState, hand: int) -> None:
    """End the drive after that hand, or with 0 let it go on. Later hands are kept uncounted."""
    old = state.drive
    if not 0 <= hand <= old.setup.hands:
        raise Refused(WhyRefused.HAND_NOT_IN_DRIVE, hand=hand)
    new = replace(old, ended_after=hand % old.setup.hands)
    state.drive = replace(new, called=len(steps_of(new))) if hand else with_same_call(old, new)


def set_struck(_draft: DriveDraft, state: DriveState, struck: bool) -> None:
    state.drive = replace(state.drive, struck=struck)


def open_on(draft: DriveDraft, drive_id: int) -> None:
    """Have the pad's links open on this drive, or with 0 on the rubber."""
    draft.update_pad(open_drive_id=drive_id and draft.drive_state(drive_id).drive.id)


def record_cut(_draft: DriveDraft, state: DriveState, contest: Contest, card: int) -> None:
    """Note that a card won the cut for a tied prize."""
    prize = _prize_of(_prizes_in(state, contest), card)
    if len(prize.winners) < 2:
        raise Stale({})
    state.drive = replace(state.drive, cuts=(*state.drive.cuts, Cut(contest, card, prize.score)))


def forget_cut(_draft: DriveDraft, state: DriveState, contest: Contest, card: int) -> None:
    """Forget the cut that a card won, and any later one among those whom it beat."""
    prizes = _prizes_in(state, contest)
    own = _prize_of(prizes, card)
    undone = {
        Cut(contest, each, own.score)
        for prize in prizes
        if prize.direction is own.direction and prize.place >= own.place
        for each in prize.winners[0]
    }
    state.drive = replace(state.drive, cuts=tuple(c for c in state.drive.cuts if c not in undone))


def _prizes_in(state: DriveState, contest: Contest) -> list[Prize]:
    return [prize for prize in standing_of(ScoreCards(state)).prizes if prize.contest is contest]


def _prize_of(prizes: Sequence[Prize], card: int) -> Prize:
    for prize in prizes:
        if any(card in cards for cards in prize.winners):
            return prize
    raise Stale({})
