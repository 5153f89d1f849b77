"""The players whom a tap names, who may have been merged or removed while it waited."""

from scorepad.pad.draft import Draft
from scorepad.pad.players import one_of, players_called
from scorepad.pad.records import Player, Rubber
from scorepad.whist.seats import BySeat


def ids_now(draft: Draft, ids: BySeat[int]) -> BySeat[int]:
    """The ids that these players have now. One who is gone is found or added again by name."""
    if set(ids) == set(draft.rubber().seat_ids):
        return ids

    def id_now(player_id: int) -> int:
        name = draft.write.saw.get(f"name-{player_id}")
        is_gone = player_id not in draft.players()
        return players_called(draft, [name])[0].id if name and is_gone else player_id

    return ids.map(id_now)


def seats_seen(draft: Draft, rubber: Rubber) -> BySeat[Player]:
    """The four on the sender's screen. If it does not say, they are those of this rubber."""
    ids = draft.write.screen.seats
    if not ids or ids == rubber.seat_ids:
        return rubber.seats
    return ids.map(lambda player_id: one_of(draft.players(), player_id))
