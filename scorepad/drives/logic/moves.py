"""Where each of a table's four goes after a hand, for the table's page to say."""

from typing import NamedTuple

from scorepad.drives.logic.lines import Part
from scorepad.drives.logic.records import Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import Movers, destination


class Move(NamedTuple):
    card: int
    part: Part
    """What the player does in the next hand."""
    table: int
    """Where the player goes, or else `stand_in`. It is 0 while that waits for another result."""
    stand_in: int = 0


def moves_from(state: DriveState, sitting: Sitting, movers: Movers) -> list[Move]:
    """Where each of the four goes. It is empty after the last hand."""
    drive, hand = state.drive, sitting.hand + 1
    if hand > drive.last_hand:
        return []
    plan, tables = drive.rounds[hand - 1], drive.tables_in(sitting.hand)
    is_as_planned = plan.tables >= tables and not (plan.swaps or plan.swaps_back)
    takers = dict(zip(plan.going, plan.coming, strict=False)) if is_as_planned else {}
    moves = []
    for seat, card in sitting.seating.cards.items():
        table = destination(drive.setup.movement, movers, seat, sitting.table, tables)
        placed = plan.places.get(card, card)
        stand_in = takers.get(placed, placed if is_as_planned and placed != card else 0)
        if drive.entrant(card).misses(hand):
            moves.append(Move(card, Part.GONE_HOME, table, stand_in))
        elif card in plan.sitting_out:
            moves.append(Move(card, Part.SAT_OUT, table, stand_in))
        else:
            if table > plan.tables or card in (*plan.going, *plan.swaps, *plan.swaps_back):
                table = table_of(state, hand, card)
            moves.append(Move(card, Part.PLAYED, table))
    return sorted(moves, key=lambda move: move.part is not Part.PLAYED)


def table_of(state: DriveState, hand: int, card: int) -> int:
    """The player's table in that hand. It is 0 for one who sits out or has no seat yet."""
    tables = range(1, state.drive.tables_in(hand) + 1)
    return next((table for table in tables if card in state.seating(hand, table).cards), 0)
