"""The players whom a tap names, who may have been merged or removed while it waited."""

from collections.abc import Collection

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.players import one_of, players_called
from scorepad.pad.logic.records import Player, Rubber
from scorepad.whist.seats import BySeat


def ids_now(draft: Draft, ids: BySeat[int]) -> BySeat[int]:
    """The ids that these players have now. One who is gone is found or added again by name."""
    if set(ids) == set(draft.rubber().seat_ids):
        return ids

    now = {player_id: player_id for player_id in ids}
    for gone in sorted(now.keys() - draft.players().keys()):
        if name := draft.write.displayed.get(f"name-{gone}"):
            [player] = players_called(draft, [name])
            # Two who sat at one table are two people, even if they have been merged since.
            now[gone] = (
                draft.players_named([name])[0].id if player.id in now.values() else player.id
            )
    return ids.map(now.__getitem__)


def present_now(draft: Draft, ids: Collection[int]) -> set[int]:
    """The same for those at the table. One who is gone is found by name, but not added again."""
    known = draft.players()
    gone = {name_key(draft.write.displayed.get(f"name-{each}", "")) for each in ids - known.keys()}
    return {
        player.id
        for player in known.values()
        if player.id in ids or gone.intersection(map(name_key, (player.name, *player.spellings)))
    }


def seats_seen(draft: Draft, rubber: Rubber) -> BySeat[Player]:
    """The four on the sender's screen. If it does not say, they are those of this rubber."""
    ids = draft.write.screen.seats
    if not ids or ids == rubber.seat_ids:
        return rubber.seats
    return ids.map(lambda player_id: one_of(draft.players(), player_id))
