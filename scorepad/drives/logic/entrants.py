"""Who takes part in a drive: latecomers, leavers, names, and those who stay at one table."""

from collections.abc import Iterable
from dataclasses import replace

from scorepad.drives.logic.calling import hand_in_play
from scorepad.drives.logic.changing import IntendedCards
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.lines import Part, lines_in
from scorepad.drives.logic.moves import table_of
from scorepad.drives.logic.records import NOT_PLAYED, Drive, Entrant, Scoring
from scorepad.drives.logic.seating import plan_from, put_result
from scorepad.drives.logic.state import DriveState
from scorepad.drives.logic.swapping import partners_in, swap, who_swaps
from scorepad.drives.rules.ranking import Direction
from scorepad.pad.logic import limits, players
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.writes import merge_edits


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
    state.drive.require_hand(hand)


def _player_id(draft: DriveDraft, drive: Drive, name: str, card: int) -> int:
    """The player of that name, who must hold no other card. With no name it is 0."""
    if not name_key(name):
        return 0
    [player] = players.players_called(draft, [name])
    if any(each.player_id == player.id and each.card != card for each in drive.entrants):
        raise Refused(WhyRefused.ALREADY_IN_DRIVE, name=player.name)
    players.bring_back(draft, [player.id])
    return player.id


def add_latecomer(
    draft: DriveDraft,
    state: DriveState,
    name: str,
    hand: int,
    *,
    replaces: int = 0,
    credited: bool = False,
) -> IntendedCards:
    """Add a player from that hand on, to the rota or in a leaver's place."""
    drive, card = state.drive, len(state.drive.entrants) + 1
    _require_unplayed(state, hand)
    direction = direction_of(card)
    if replaces:
        drive = _with_leaver(drive, replaces, hand, hand)
        direction = drive.entrant(replaces).direction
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
    return [card]


def _with_leaver(drive: Drive, card: int, missed: int, unseated: int) -> Drive:
    """The drive with a player who scores nothing from `missed` and has no seat from `unseated`."""
    leaver = drive.entrant(card)
    away = leaver.away | _hands_from(unseated)
    return drive.with_entrant(card, away=away, gone=(leaver.gone | _hands_from(missed)) - away)


def leave(
    draft: DriveDraft, state: DriveState, card: int, hand: int, *, in_mid_hand: bool = False
) -> IntendedCards:
    """The player scores nothing from that hand on, and keeps what was scored before.

    A hand that has begun anywhere is not planned afresh. If the leaver's table is yet to begin it,
    one who sits out takes the seat. Otherwise it is not played out there, so the hall can go on.
    """
    state.drive.require_hand(hand)
    unseated = max(hand + in_mid_hand, state.furthest() + 1)
    plan_from(state, _with_leaver(state.drive, card, hand, unseated), unseated)
    for begun in range(hand, unseated) if state.drive.setup.scoring is Scoring.TABLES else ():
        sitting = state.sitting(begun, table_of(state, begun, card))
        if not sitting.table or sitting.outcome:
            continue
        out = (c for c, line in lines_in(state, begun).items() if line.part is Part.SAT_OUT)
        spare = next((c for c in out if who_swaps(state.drive, begun, card, c)), 0)
        if spare and not (in_mid_hand and begun == hand):
            swap(draft, state, begun, card, spare, lasting=begun + 1 == unseated)
        else:
            put_result(state, replace(sitting, outcome=NOT_PLAYED, at=draft.now, phone=""))
    return [card]


def come_back(_draft: DriveDraft, state: DriveState, card: int, hand: int) -> IntendedCards:
    """Let a leaver take part again from that hand. A hand that the leaving broke off goes on."""
    entrant = state.drive.entrant(card)
    if hand not in entrant.gone:
        _require_unplayed(state, hand)
    state.drive = state.drive.with_entrant(card, gone=entrant.gone - _hands_from(hand))
    begun = sorted(entrant.gone & _hands_from(hand))
    for each in reversed(begun):
        sitting = state.sitting(each, table_of(state, each, card))
        has_four = not any(state.drive.entrant(c).misses(each) for c in sitting.seating.cards if c)
        if sitting.outcome == NOT_PLAYED and has_four:
            put_result(state, replace(sitting, outcome=None))
    returns = max(hand, state.furthest() + 1, *(each + 1 for each in begun))
    away = entrant.away - _hands_from(returns)
    plan_from(state, state.drive.with_entrant(card, away=away), returns)
    return [card]


def name_card(draft: DriveDraft, state: DriveState, card: int, name: str) -> None:
    """Give a card to the player of that name, with all its scores.

    If its holder has played nothing else, the name was a slip and is not offered again.
    """
    holder = draft.players().get(state.drive.entrant(card).player_id)
    if holder and name_key(name) == name_key(holder.name):
        players.respell(draft, holder.id, name)
        return
    heir = _player_id(draft, state.drive, name, card)
    state.drive = state.drive.with_entrant(card, player_id=heir)
    if holder and not any(draft.drives_with(holder)):
        players.drop_if_unplayed(draft, holder, draft.players().get(heir))


def edit(
    draft: DriveDraft, state: DriveState, card: int, name: str, direction: Direction, credited: bool
) -> IntendedCards:
    """Store a card's name, direction and credit, as far as the sender changed them."""
    entrant = state.drive.entrant(card)
    holder = draft.players().get(entrant.player_id)
    stored = {"direction": entrant.direction, "credited": entrant.credited}
    sent = {"direction": direction, "credited": credited, "name": name}
    chosen = merge_edits(draft.write, stored | {"name": holder.name if holder else ""}, sent)
    name_card(draft, state, card, chosen.pop("name"))
    state.drive = state.drive.with_entrant(card, **chosen)
    return [card]


def stay_at(draft: DriveDraft, state: DriveState, card: int, table: int) -> IntendedCards:
    """Keep a player at that table from the next hand without a result. Table 0 ends it."""
    drive = state.drive.with_entrant(card, stays=bool(table))
    hand = state.furthest() + 1
    # On cards nothing says where anyone sits by now, so the organiser finds the player a seat.
    is_unknown = drive.setup.scoring is Scoring.CARDS and hand_in_play(state) > hand
    plan_from(state, drive, hand_in_play(state) + 1 if is_unknown else hand)
    is_brought = table and hand <= drive.last_hand and not is_unknown
    if is_brought and (other := _one_to_move(state, hand, card, table)):
        swap(draft, state, hand, card, other, lasting=True)
    return [card]


def _one_to_move(state: DriveState, hand: int, card: int, table: int) -> int:
    """Who makes room at a table: the one in the same seat, or else another who is free to move."""
    if table > state.drive.tables_in(hand):
        raise Refused(WhyRefused.NO_SUCH_HAND, hand=hand, table=table)
    there, staying = state.seating(hand, table).cards, state.drive.staying
    partners = partners_in(state.drive, hand)
    theirs = {card, partners.get(card)}
    held = {c for c in there if c not in theirs and staying & {c, partners.get(c)}}
    if len(held) > 1:
        raise Refused(WhyRefused.TOO_MANY_STAY, table=table)
    if card in there:
        return 0
    own = lines_in(state, hand)[card].seat
    free = [there[s] for s in (own, own.left, own.partner, own.right) if there[s] not in held]
    if not any(free):
        raise Refused(WhyRefused.TABLE_NOT_SEATED, hand=hand, table=table)
    return next(filter(None, free))
