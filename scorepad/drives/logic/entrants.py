"""Who takes part in a drive: latecomers, leavers, names, and those who stay at one table."""

from collections.abc import Iterable
from dataclasses import replace

from scorepad.drives.logic.calling import hand_in_play, hands_played
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import NOT_PLAYED, Drive, Entrant, Scoring
from scorepad.drives.logic.seating import move_on, plan_from
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.swapping import partners_in, swap_in
from scorepad.drives.rules.ranking import Direction
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.players import bring_back, players_called, respell
from scorepad.pad.logic.writes import merge_edits, require_seen
from scorepad.whist.seats import Seat


def entrant_in(drive: Drive, card: int) -> Entrant:
    if not 0 < card <= len(drive.entrants):
        raise Refused(WhyRefused.NO_SUCH_CARD, card=card)
    return drive.entrant(card)


def direction_of(card: int) -> Direction:
    """The way in which a card starts. They go North, East, South, West, and the first two up."""
    return Direction.UP if card % 4 in (1, 2) else Direction.DOWN


def with_one_of_each_kind(drive: Drive, hand: int, cards: Iterable[int]) -> Drive:
    """Give each of these cards the other direction than its fixed partner's earlier card."""
    partners = partners_in(drive, hand)
    for card in cards:
        if partners.get(card, card) < card:
            [other] = set(Direction) - {drive.entrant(partners[card]).direction}
            drive = drive.with_entrant(card, direction=other)
    return drive


def _hands_from(hand: int) -> frozenset[int]:
    return frozenset(range(hand, limits.DRIVE_HANDS + 1))


def _require_unplayed(state: DriveState, hand: int) -> None:
    if hand <= state.furthest():
        raise Refused(WhyRefused.HAND_HAS_RESULTS, hand=hand)
    if hand > state.drive.last_hand:
        raise Refused(WhyRefused.HAND_NOT_IN_DRIVE, hand=hand)


def _require_play_seen(draft: DriveDraft, state: DriveState, hand: int) -> None:
    """Raise `Stale` if that hand has been played since the sender's page was drawn."""
    if hand <= (played := hands_played(state)):
        require_seen(draft.write, {"played": played})


def _player_id(draft: DriveDraft, drive: Drive, name: str, card: int) -> int:
    """The player of that name, who must hold no other card. With no name it is 0."""
    if not name_key(name):
        return 0
    [player] = players_called(draft, [name])
    if any(each.player_id == player.id and each.card != card for each in drive.entrants):
        raise Refused(WhyRefused.ALREADY_IN_DRIVE, name=player.name)
    bring_back(draft, [player.id])
    return player.id


def add_latecomer(
    draft: DriveDraft,
    drive_id: int,
    name: str,
    hand: int,
    *,
    replaces: int = 0,
    credited: bool = False,
) -> int:
    """Add a player from that hand on, to the rota or in a leaver's place. Returns the card."""
    state = draft.drive_state(drive_id)
    drive, card = state.drive, len(state.drive.entrants) + 1
    _require_unplayed(state, hand)
    _require_play_seen(draft, state, hand)
    direction = direction_of(card)
    if replaces:
        leaver = entrant_in(drive, replaces)
        drive, direction = _with_leaver(drive, leaver, hand, hand), leaver.direction
    if card > limits.DRIVE_CARDS:
        raise Refused(WhyRefused.TOO_MANY_FOR_A_DRIVE)
    late = Entrant(
        card,
        away=frozenset(range(1, hand)),
        replaces=replaces,
        player_id=_player_id(draft, drive, name, card),
        direction=direction,
        credited=credited,
    )
    drive = replace(drive, entrants=(*drive.entrants, late))
    plan_from(state, drive if replaces else with_one_of_each_kind(drive, hand, [card]), hand)
    return card


def _with_leaver(drive: Drive, leaver: Entrant, missed: int, unseated: int) -> Drive:
    """The drive with a player who scores nothing from `missed` and has no seat from `unseated`."""
    away = leaver.away | _hands_from(unseated)
    return drive.with_entrant(
        leaver.card, away=away, gone=(leaver.gone | _hands_from(missed)) - away
    )


def leave(
    draft: DriveDraft, drive_id: int, card: int, hand: int, *, in_mid_hand: bool = False
) -> None:
    """The player scores nothing from that hand on, and keeps what was scored before.

    Where a hand is being played, nobody else is moved for it. If the leaver's table has no
    result, the hand is marked as not played there, so that the hall can go on.
    """
    state = draft.drive_state(drive_id)
    leaver = entrant_in(state.drive, card)
    if not 0 < hand <= state.drive.last_hand:
        raise Refused(WhyRefused.HAND_NOT_IN_DRIVE, hand=hand)
    _require_play_seen(draft, state, hand)
    unseated = max(hand + in_mid_hand, state.furthest() + 1)
    plan_from(state, _with_leaver(state.drive, leaver, hand, unseated), unseated)
    for sitting in state.in_hand(hand) if state.drive.setup.scoring is Scoring.TABLES else ():
        if card in sitting.seating.cards and not sitting.outcome and in_mid_hand:
            state.put(replace(sitting, outcome=NOT_PLAYED, at=draft.now, phone=""))
            move_on(state, hand, sitting.table)


def come_back(draft: DriveDraft, drive_id: int, card: int, hand: int) -> None:
    """Let a leaver take part again from that hand, or take the leaving back."""
    state = draft.drive_state(drive_id)
    entrant = entrant_in(state.drive, card)
    _require_play_seen(draft, state, hand)
    returns = max(hand, state.furthest() + 1)
    if hand not in entrant.gone:
        _require_unplayed(state, hand)
    away, gone = entrant.away - _hands_from(returns), entrant.gone - _hands_from(hand)
    plan_from(state, state.drive.with_entrant(card, away=away, gone=gone), returns)


def name_card(draft: DriveDraft, drive_id: int, card: int, name: str) -> None:
    """Give a card to another player, with all its scores."""
    state = draft.drive_state(drive_id)
    entrant_in(state.drive, card)
    state.drive = state.drive.with_entrant(
        card, player_id=_player_id(draft, state.drive, name, card)
    )


def edit(
    draft: DriveDraft, drive_id: int, card: int, name: str, direction: Direction, credited: bool
) -> None:
    """Store a card's name, direction and credit, as far as the sender changed them."""
    state = draft.drive_state(drive_id)
    entrant = entrant_in(state.drive, card)
    holder = draft.players().get(entrant.player_id)
    stored = {"direction": entrant.direction, "credited": entrant.credited}
    sent = {"direction": direction, "credited": credited, "name": name}
    chosen = merge_edits(draft.write, stored | {"name": holder.name if holder else ""}, sent)
    name = chosen.pop("name")
    if holder and name_key(name) == name_key(holder.name):
        respell(draft, holder.id, name)
    else:
        name_card(draft, drive_id, card, name)
    state.drive = state.drive.with_entrant(card, **chosen)


def stay_at(draft: DriveDraft, drive_id: int, card: int, table: int) -> None:
    """Keep a player at that table from the next hand without a result. Table 0 ends it."""
    state = draft.drive_state(drive_id)
    entrant_in(state.drive, card)
    hand = state.furthest() + 1
    on_cards = state.drive.setup.scoring is Scoring.CARDS
    if on_cards and hand_in_play(state) > hand:
        # Nothing says where anyone sits by now, so the organiser finds the player a seat.
        plan_from(state, state.drive.with_entrant(card, stays=bool(table)), hand_in_play(state) + 1)
        return
    plan_from(state, state.drive.with_entrant(card, stays=bool(table)), hand)
    if table and hand <= state.drive.last_hand:
        _bring_to(state, hand, card, table)


def _bring_to(state: DriveState, hand: int, card: int, table: int) -> None:
    """Swap with the player there who has the same seat, or else with one who is free to move."""
    if table > state.drive.tables_in(hand):
        raise Refused(WhyRefused.NO_SUCH_HAND, hand=hand, table=table)
    there, staying = state.seating(hand, table).cards, state.drive.staying
    partners = partners_in(state.drive, hand)
    theirs = {card, partners.get(card)}
    held = {c for c in there if c not in theirs and staying & {c, partners.get(c)}}
    if len(held) > 1:
        raise Refused(WhyRefused.TOO_MANY_STAY, table=table)
    if card in there:
        return
    seats = (each for sitting in state.in_hand(hand) for each in sitting.seating.cards.items())
    own = next((seat for seat, seated in seats if seated == card), Seat.NORTH)
    free = [there[s] for s in (own, own.left, own.partner, own.right) if there[s] not in held]
    if not any(free):
        raise Refused(WhyRefused.TABLE_NOT_SEATED, hand=hand, table=table)
    swap_in(state, hand, card, next(filter(None, free)), lasting=True)
