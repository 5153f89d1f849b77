"""Taking back a whole import: what it added goes, and what it changed is as before."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorepad.pad.draft import Draft
from scorepad.pad.entries import with_dealers
from scorepad.pad.errors import Stale
from scorepad.pad.importing.receipts import Before, Import, Item, Receipt, state_of
from scorepad.pad.importing.versions import Record, players_of
from scorepad.pad.names import name_key
from scorepad.pad.records import EventKind, Player, Rubber
from scorepad.pad.undo_values import RUBBER_FIELDS, SEAT_BY_INITIAL
from scorepad.pad.writes import digest, require_seen
from scorepad.whist.seats import BySeat

Found = list[tuple[Item, Record]]


@dataclass
class Reversal:
    """An import's records, by what has become of them since."""

    untouched: Found = field(default_factory=list)
    corrected: Found = field(default_factory=list)
    """These are taken back only if the user says so, since the corrections go with them."""
    played: Found = field(default_factory=list)
    """These stay. They have been on the table, and other rubbers and phones refer to them."""
    overtaken_by: Import | None = None
    """A later import that has changed some of them, and so must be taken back first."""

    @property
    def state(self) -> str:
        groups = (self.untouched, self.corrected, self.played)
        return digest([[(item.has_deals, item.id, state_of(r)) for item, r in g] for g in groups])


def plan_reversal(
    draft: Draft, rubbers: Iterable[Rubber], done: Import, every: Sequence[Import]
) -> Reversal:
    """`rubbers` are all that the pad has, and `every` is all its imports."""
    held: dict[tuple[bool, int], Record] = {(True, rubber.id): rubber for rubber in rubbers}
    held |= {(False, key): result for key, result in draft.past_results().items()}
    its_own, players = {item[:2] for item in done.receipt.items}, draft.players()
    later = (each for each in every if each.id > done.id and not each.taken_back)
    rivals = [each for each in later if any(i[:2] in its_own for i in each.receipt.items)]
    reversal = Reversal(overtaken_by=max(rivals, key=lambda each: each.id, default=None))
    for item in done.receipt.items:
        if record := held.get((item.has_deals, item.id)):
            if isinstance(record, Rubber) and _has_been_played(draft, item, record):
                reversal.played.append((item, record))
            elif _has_been_corrected(item, record, players):
                reversal.corrected.append((item, record))
            else:
                reversal.untouched.append((item, record))
    return reversal


def _has_been_played(draft: Draft, item: Item, rubber: Rubber) -> bool:
    # Changes that came from a file are given events too, which say nothing of what they altered.
    since = [event for event in rubber.journal[item.events :] if event.altered is not None]
    if any(e.kind is EventKind.DEAL or e.alters("table") or e.alters("rubbers") for e in since):
        return True
    return rubber.id == draft.pad.current_rubber_id and not item.before


def _has_been_corrected(item: Item, record: Record, players: Mapping[int, Player]) -> bool:
    """A place that has gone to another player is no correction if the first was merged."""
    places = zip(item.player_ids, players_of(record), strict=False)
    is_reseated = any(was != player.id and was in players for was, player in places)
    return is_reseated or state_of(record) != item.state


def take_back(
    draft: Draft, rubbers: Sequence[Rubber], done: Import, every: Sequence[Import], corrected: bool
) -> int:
    """With `corrected`, also those that have been corrected. Returns how many records stay."""
    reversal = plan_reversal(draft, rubbers, done, every)
    if done.taken_back or reversal.overtaken_by:
        raise Stale({})
    require_seen(draft.write, {"import": reversal.state})
    chosen = reversal.untouched + reversal.corrected if corrected else reversal.untouched
    draft.remove_all(record for item, record in chosen if not item.before)
    draft.put_all(_as_before(draft, item, item.before, r) for item, r in chosen if item.before)
    _forget_spellings(draft, done.receipt)
    _remove_unused_players(draft, rubbers, done.receipt)
    return len(reversal.played) + (0 if corrected else len(reversal.corrected))


def _as_before(draft: Draft, item: Item, before: Before, record: Record) -> Record:
    fields = {
        name: read(before.values[name])
        for name, read in RUBBER_FIELDS.items()
        if name in before.values
    }
    players = [_heir(draft, player_id, name) for player_id, name in before.players]
    are_apart = len({player.id for player in players}) == len(players)
    if not isinstance(record, Rubber):
        scores = tuple(zip(players, before.points, strict=True)) if are_apart else record.scores
        return replace(record, scores=scores, source=before.source, **fields)
    rubber = replace(
        record,
        seats=BySeat(*players) if are_apart else record.seats,
        changes=record.changes[: before.changes],
        journal=record.journal[: item.events],
        source=before.source,
        **fields,
    )
    dealers = zip(rubber.entries, before.values["dealers"], strict=False)
    return with_dealers(rubber, {entry.id: SEAT_BY_INITIAL[seat] for entry, seat in dealers})


def _heir(draft: Draft, player_id: int, name: str) -> Player:
    """That player, or the one that they were merged into. One who was removed comes back."""
    players = draft.players()
    merged = (own for own in players.values() if name_key(name) in map(name_key, own.spellings))
    return players.get(player_id) or next(merged, None) or draft.players_named([name])[0]


def _forget_spellings(draft: Draft, receipt: Receipt) -> None:
    """Whoever has them now: the player may have been merged since."""
    given = set(receipt.spellings)
    for player in draft.players().values():
        if not given.isdisjoint(player.spellings):
            kept = tuple(name for name in player.spellings if name not in given)
            draft.put_players({player.id: replace(player, spellings=kept)})


def _remove_unused_players(draft: Draft, rubbers: Iterable[Rubber], receipt: Receipt) -> None:
    left = (
        draft.changed_rubbers.get(r.id, r) for r in rubbers if r.id not in draft.removed_rubbers
    )
    records: list[Record] = [*left, *draft.past_results().values()]
    seated = {player.id for record in records for player in players_of(record)}
    free = {key for key, player in draft.players().items() if not player.waiting} - seated
    if unused := free.intersection(receipt.player_ids):
        draft.put_players(dict.fromkeys(unused))
        draft.update_pad(last_removed_player_id=max(draft.pad.last_removed_player_id, *unused))
