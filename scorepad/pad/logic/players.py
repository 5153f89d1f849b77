"""A pad's players: adding, renaming, retiring, merging and removing them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches

from scorepad.pad.logic import limits
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key, plain_key, player_name, spelling_key, tidy
from scorepad.pad.logic.records import AnyRecord, PastResult, Player, Rubber
from scorepad.pad.logic.tallies import result_of
from scorepad.pad.logic.writes import merge_edits
from scorepad.whist.seats import BySeat, Side

_MOST_GUESSES, _SHORTEST_PET_NAME = 3, 4
_CLOSE = 0.75
"""How alike two names must be. Anna and Anne are just close enough."""


def one_of(known: Mapping[int, Player], player_id: int) -> Player:
    if player := known.get(player_id):
        return player
    raise Refused(WhyRefused.NO_SUCH_PLAYER)


def add(draft: Draft, name: str) -> None:
    draft.players_named([_free_name(draft, name)])


def players_called(draft: Draft, names: Sequence[str]) -> list[Player]:
    """The players of these names or of these earlier spellings, added where they are new."""
    spelt, named, known_as = (defaultdict[str, list[Player]](list) for _ in range(3))
    for player in draft.players().values():
        spelt[spelling_key(player.name)].append(player)
        named[name_key(player.name)].append(player)
        for key in set(map(name_key, player.spellings)):
            known_as[key].append(player)
    found = [spelt[spelling_key(n)] or named[name_key(n)] or known_as[name_key(n)] for n in names]
    others = [name for name, fits in zip(names, found, strict=True) if len(fits) != 1]
    added = iter(draft.players_named(others))
    return [fits[0] if len(fits) == 1 else next(added) for fits in found]


def respell(draft: Draft, player_id: int, name: str) -> None:
    """Change a player's name, in every rubber that the player has sat in."""
    player, field = one_of(draft.players(), player_id), f"name-{player_id}"
    name = merge_edits(draft.write, {field: player.name}, {field: tidy(name)})[field]
    if name != player.name:
        draft.put_players({player.id: replace(player, name=_free_name(draft, name, player))})


def rename(draft: Draft, player_id: int, name: str) -> None:
    """As `respell`, and a file that has the old name still means this player."""
    old = one_of(draft.players(), player_id)
    respell(draft, player_id, name)
    draft.put_players({player_id: also_called(draft.players()[player_id], old.name)})


def forget_spelling(draft: Draft, player_id: int, spelling: str) -> None:
    player = one_of(draft.players(), player_id)
    kept = tuple(each for each in player.spellings if name_key(each) != name_key(spelling))
    draft.put_players({player_id: replace(player, spellings=kept)})


def retire(draft: Draft, player_ids: Iterable[int]) -> None:
    """Retire players, who keep their history. One who has a seat at the table is refused."""
    known, seated = draft.players(), draft.rubber().seat_ids
    for player in (one_of(known, player_id) for player_id in player_ids):
        if player.id in seated:
            raise Refused(WhyRefused.PLAYER_IS_SEATED, name=player.name)
        draft.put_players({player.id: replace(player, retired=True, waiting=False)})


def bring_back(draft: Draft, player_ids: Iterable[int]) -> None:
    known = draft.players()
    theirs = (one_of(known, player_id) for player_id in player_ids)
    draft.put_players({p.id: replace(p, retired=False) for p in theirs if p.retired})


def _free_name(draft: Draft, typed: str, holder: Player | None = None) -> str:
    name = player_name(typed)
    for player in draft.players().values():
        if player != holder and name_key(player.name) == name_key(name):
            raise Refused(WhyRefused.NAME_TAKEN, name=player.name)
    return name


def remove(draft: Draft, player_id: int) -> Player | None:
    """Remove one who has played no deal. Returns whoever got their seat at the table, if any."""
    player = one_of(draft.players(), player_id)
    has_played = Refused(WhyRefused.PLAYER_HAS_PLAYED, name=player.name)
    if results_with(draft.past_results().values(), player):
        raise has_played
    theirs = map(draft.rubber, draft.stored.rubber_ids(player.id))
    stand_in = _unseat(draft, player, theirs, has_played)
    _drop(draft, player)
    return stand_in


def merge(draft: Draft, double_id: int, kept_id: int) -> Player | None:
    """Give all of a double's seats to the player who is kept, and remove the double.

    They may have met in what is struck out, which then cannot be restored until it is corrected.
    Returns whoever got the double's seat at the table, if both sat there waiting for a first deal.
    """
    double, kept = one_of(draft.players(), double_id), one_of(draft.players(), kept_id)
    if double == kept:
        raise Refused(WhyRefused.NO_SUCH_PLAYER)
    empty = []
    for rubber in map(draft.rubber, draft.stored.rubber_ids(double.id, kept.id)):
        if not rubber.entries:
            empty.append(rubber)
        elif not rubber.struck:
            raise _played_together(double, kept, rubber)
    for result in results_with(draft.past_results().values(), double, kept):
        if not result.struck:
            raise _played_together(double, kept, result)
    for result in results_with(draft.past_results().values(), double):
        draft.put_result(_handed_over(result, double, kept))
    stand_in = _unseat(draft, double, empty, sat_together(double, kept))
    _drop(draft, double, heir=kept)
    waiting = (kept.waiting or double.waiting) and kept.id not in draft.rubber().seat_ids
    leaving = (kept.leaving or double.leaving) and not (kept.waiting or double.waiting)
    kept = replace(kept, waiting=waiting, leaving=leaving, retired=kept.retired and double.retired)
    draft.put_players({kept.id: also_called(kept, double.name, *double.spellings)})
    return stand_in


def drop_if_unplayed(draft: Draft, mistaken: Player, meant: Player | None) -> None:
    """Merge a misspelt name into the one that was meant, or retire another, if it has no play."""
    rubbers = map(draft.rubber, draft.stored.rubber_ids(mistaken.id))
    results = results_with(draft.past_results().values(), mistaken)
    if results or any(each.entries for each in rubbers):
        return
    seated = {*draft.rubber().seat_ids}
    if meant and close_to(meant.name, [mistaken]) and not {mistaken.id, meant.id} <= seated:
        merge(draft, mistaken.id, meant.id)
        forget_spelling(draft, meant.id, mistaken.name)
    elif mistaken.id not in seated and not mistaken.waiting:
        retire(draft, [mistaken.id])


def _handed_over(result: PastResult, double: Player, kept: Player) -> PastResult:
    """An evening's totals have one for each player, so there the two are added together."""
    scores = [(kept if who.id == double.id else who, points) for who, points in result.scores]
    totals: Counter[Player] = Counter()
    for who, points in scores:
        totals[who] += points
    return replace(result, scores=tuple(scores if result.is_rubber else totals.items()))


def _played_together(double: Player, kept: Player, record: AnyRecord) -> Refused:
    refused = sat_together(double, kept)
    refused.details |= {"evening": record.evening.isoformat()}
    refused.details |= {"rubber" if isinstance(record, Rubber) else "result": record.id}
    if (result := result_of(record)).tally:
        refused.details |= {side: " & ".join(p.name for p in result.pair(side)) for side in Side}
    return refused


def also_called(player: Player, *names: str) -> Player:
    """The player with these further spellings, by which a file is read. The newest are kept."""
    spelt = {name_key(name): name for name in (*player.spellings, *names)}
    spelt.pop(name_key(player.name), None)
    return replace(player, spellings=tuple(spelt.values())[-limits.SPELLINGS_PER_PLAYER :])


def results_with(results: Iterable[PastResult], *together: Player) -> list[PastResult]:
    wanted = {player.id for player in together}
    return [result for result in results if wanted <= {player.id for player in result.players}]


def in_one_drive(double: Player, kept: Player) -> Refused:
    return Refused(WhyRefused.PLAYERS_IN_ONE_DRIVE, name=double.name, other=kept.name)


def sat_together(double: Player, kept: Player) -> Refused:
    return Refused(WhyRefused.PLAYERS_SAT_TOGETHER, name=double.name, other=kept.name)


def _drop(draft: Draft, player: Player, heir: Player | None = None) -> None:
    draft.put_players({player.id: heir})
    draft.update_pad(last_removed_player_id=max(player.id, draft.pad.last_removed_player_id))


def _unseat(
    draft: Draft, player: Player, rubbers: Iterable[Rubber], refusal: Refused
) -> Player | None:
    """Give a player's seats to others, or refuse if a deal was played there or nobody is free.

    A rubber without deals is kept, not deleted: a phone that is offline may hold deals for it.
    """
    at_table = None
    for rubber in rubbers:
        free = [other for other in draft.players().values() if other.id not in rubber.seat_ids]
        if rubber.entries or not free:
            raise refusal
        stand_in = max(free, key=lambda other: (other.waiting, not other.retired))
        seats = (stand_in if seated.id == player.id else seated for seated in rubber.seats)
        draft.update(rubber, seats=BySeat(*seats))
        if rubber.id == draft.pad.current_rubber_id:
            draft.put_players({stand_in.id: replace(stand_in, waiting=False, retired=False)})
            at_table = stand_in
    return at_table


def close_to(name: str, players: Iterable[Player]) -> list[Player]:
    """The players whose names are spelt much the same, or differ by an ending or a surname."""
    name, others = plain_key(name), {plain_key(player.name): player for player in players}
    longer = (other for other in others if _is_short_for(name, other) or _is_short_for(other, name))
    close = dict.fromkeys([*get_close_matches(name, others, _MOST_GUESSES, _CLOSE), *longer])
    likeliest = sorted(close, key=lambda other: -SequenceMatcher(None, name, other).ratio())
    return [others[other] for other in likeliest[:_MOST_GUESSES]]


def _is_short_for(shorter: str, longer: str) -> bool:
    is_pet_name = len(shorter) >= _SHORTEST_PET_NAME and longer.startswith(shorter)
    return is_pet_name or longer.startswith((shorter + " ", shorter + "-"))
