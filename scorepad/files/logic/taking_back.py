"""Taking back a whole import: what it added goes, and what it changed is as before."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorepad.drives.logic.draft import DriveDraft
from scorepad.files.logic.contents import WholeDrive
from scorepad.files.logic.drives import drives_of
from scorepad.files.logic.receipts import (
    Before,
    Import,
    Imported,
    Item,
    Key,
    Kind,
    Receipt,
    key_of,
    state_of,
)
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import AnyRecord, EventKind, Player, Rubber, has_a_player_twice
from scorepad.pad.logic.undo_values import RUBBER_FIELDS, with_dealers_from
from scorepad.pad.logic.writes import digest, require_seen
from scorepad.whist.seats import BySeat

ItemsAndRecords = list[tuple[Item, Imported]]


@dataclass
class TakeBackPlan:
    """An import's records, by what has become of them since."""

    untouched: ItemsAndRecords = field(default_factory=list)
    corrected: ItemsAndRecords = field(default_factory=list)
    """These are taken back only if the user says so, since the corrections go with them."""
    played: ItemsAndRecords = field(default_factory=list)
    """These stay. They have been on the table, and other rubbers and phones refer to them."""
    shared: ItemsAndRecords = field(default_factory=list)
    """These stay, since the file of another import that stands has them too."""
    has_ties: bool = False
    """Some are among those above only because they share their evening with one that is."""
    receipts: list[Receipt] = field(default_factory=list)
    """The import's own, and that of each earlier one which left records for its sake."""
    overtaken_by: Import | None = None
    """A later import that has changed some of them, and so must be taken back first."""

    @property
    def state(self) -> str:
        groups = (self.untouched, self.corrected, self.played, self.shared)
        return digest([[(item.kind, item.id, state_of(r)) for item, r in g] for g in groups])


def plan_take_back(
    draft: DriveDraft, rubbers: Iterable[Rubber], done: Import, every: Sequence[Import]
) -> TakeBackPlan:
    """`rubbers` are all that the pad has, and `every` is all its imports."""
    records: list[Imported] = [*rubbers, *draft.past_results().values(), *drives_of(draft)]
    held, players = {key_of(record): record for record in records}, draft.players()
    items = _left_for(done, every, held) | {i[:2]: (done, i) for i in done.receipt.items}
    standing = [each for each in every if each.id != done.id and not each.taken_back]
    later = (each for each in standing if each.id > done.id)
    rivals = [each for each in later if any(i[:2] in items for i in each.receipt.items)]
    plan = TakeBackPlan(overtaken_by=max(rivals, key=lambda each: each.id, default=None))
    plan.receipts = list({each.id: each.receipt for each, _ in items.values()}.values())
    in_order = sorted(standing, key=lambda each: each.id)
    last_held_by = {key: each.id for each in in_order for key in each.receipt.held}
    on_table = _table_before(draft, done.receipt, []) or draft.pad.current_rubber_id
    for key, (origin, item) in items.items():
        if record := held.get(key):
            if isinstance(record, Rubber) and _has_been_played(item, record, on_table):
                plan.played.append((item, record))
            elif last_held_by.get(key, 0) > origin.id:
                plan.shared.append((item, record))
            elif _has_been_corrected(item, record, players):
                plan.corrected.append((item, record))
            else:
                plan.untouched.append((item, record))
    _keep_evenings_whole(plan)
    return plan


def _left_for(
    done: Import, every: Sequence[Import], held: Mapping[Key, Imported]
) -> dict[Key, tuple[Import, Item]]:
    """What stayed for this import's sake when an earlier one was taken back. It goes with this."""
    its_own = held.keys() & done.receipt.held
    return {
        item[:2]: (earlier, item)
        for earlier in every
        if earlier.taken_back and earlier.id < done.id
        for item in earlier.receipt.items
        if item[:2] in its_own and state_of(held[item[:2]]) == item.state
    }


def _keep_evenings_whole(plan: TakeBackPlan) -> None:
    """An evening that was replaced is put back whole or not at all, or play would count twice."""
    evenings = (keys for receipt in plan.receipts for keys in receipt.together)
    evening_of = {key: number for number, keys in enumerate(evenings) for key in keys}
    groups = [plan.played, plan.shared, plan.corrected, plan.untouched]
    firmest: dict[int, ItemsAndRecords] = {}
    for group in groups:
        found, group[:] = list(group), []
        for item, record in found:
            number = evening_of.get(item[:2])
            its_group = group if number is None else firmest.setdefault(number, group)
            its_group.append((item, record))
            plan.has_ties |= its_group is not group


def _has_been_played(item: Item, rubber: Rubber, on_table: int) -> bool:
    # Changes that came from a file are given events too, which say nothing of what they altered.
    since = [event for event in rubber.journal[item.events :] if event.altered is not None]
    if any(e.kind is EventKind.DEAL or e.alters("table") or e.alters("rubbers") for e in since):
        return True
    return rubber.id == on_table and not item.before


def _has_been_corrected(item: Item, record: Imported, players: Mapping[int, Player]) -> bool:
    """A place that has gone to another player is no correction if the first was merged."""
    places = zip(item.player_ids, record.players, strict=False)
    is_reseated = any(was != player.id and was in players for was, player in places)
    return is_reseated or state_of(record) != item.state


def take_back(
    draft: DriveDraft,
    rubbers: Sequence[Rubber],
    done: Import,
    every: Sequence[Import],
    corrected: bool,
) -> int:
    """With `corrected`, also those that have been corrected. Returns how many records stay."""
    plan = plan_take_back(draft, rubbers, done, every)
    if done.taken_back or plan.overtaken_by:
        raise Stale({})
    require_seen(draft.write, {"import": plan.state})
    chosen = plan.untouched + plan.corrected if corrected else plan.untouched
    if was := _table_before(draft, done.receipt, chosen):
        draft.update_pad(current_rubber_id=was)
    draft.remove_drives([item.id for item, _drive in chosen if item.kind is Kind.DRIVE])
    records = [(item, each) for item, each in chosen if not isinstance(each, WholeDrive)]
    draft.remove_all(record for item, record in records if not item.before)
    restored = [_as_before(draft, item, item.before, r) for item, r in records if item.before]
    # One whose players have been merged while it was struck out cannot count again as it is.
    draft.put_all(replace(r, struck=True) if has_a_player_twice(r) else r for r in restored)
    _forget_spellings(draft, done.receipt)
    _remove_unused_players(draft, rubbers, [done.receipt, *plan.receipts])
    staying = len(plan.played) + len(plan.shared)
    return staying + (0 if corrected else len(plan.corrected))


def _table_before(draft: DriveDraft, receipt: Receipt, chosen: ItemsAndRecords) -> int | None:
    """The rubber that the import took off the table, unless the table has gone on since."""
    was, put, state = receipt.table or (0, 0, "")
    taken_back = {item.id for item, _record in chosen if item.kind is Kind.RUBBER}
    is_as_left = put in taken_back or state_of(draft.rubber()) == state
    can_return = any(was in taken_back or not each.struck for each in draft.rubbers_among([was]))
    return was if draft.pad.current_rubber_id == put and is_as_left and can_return else None


def _as_before(draft: DriveDraft, item: Item, before: Before, record: AnyRecord) -> AnyRecord:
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
    return with_dealers_from(rubber, before.values["dealers"])


def _heir(draft: DriveDraft, player_id: int, name: str) -> Player:
    """That player, or the one that they were merged into. One who was removed comes back."""
    players = draft.players()
    merged = (own for own in players.values() if name_key(name) in map(name_key, own.spellings))
    return players.get(player_id) or next(merged, None) or draft.players_named([name])[0]


def _forget_spellings(draft: DriveDraft, receipt: Receipt) -> None:
    """Whoever has them now: the player may have been merged since."""
    given = set(receipt.spellings)
    for player in draft.players().values():
        if not given.isdisjoint(player.spellings):
            kept = tuple(name for name in player.spellings if name not in given)
            draft.put_players({player.id: replace(player, spellings=kept)})


def _remove_unused_players(
    draft: DriveDraft, rubbers: Iterable[Rubber], receipts: Sequence[Receipt]
) -> None:
    """One stays who has gained a spelling, since another player has been merged into them."""
    left = (
        draft.changed_rubbers.get(r.id, r) for r in rubbers if r.id not in draft.removed_rubbers
    )
    records: list[AnyRecord] = [*left, *draft.past_results().values()]
    seated = {player.id for record in records for player in record.players}
    seated |= {each.player_id for state in draft.drive_states() for each in state.drive.entrants}
    came_with = {name_key(name) for receipt in receipts for name in receipt.own_names}
    free = {
        key
        for key, player in draft.players().items()
        if not player.waiting and came_with.issuperset(map(name_key, player.spellings))
    }
    added = {key for receipt in receipts for key in receipt.player_ids}
    if unused := (free & added) - seated:
        draft.put_players(dict.fromkeys(unused))
        draft.update_pad(last_removed_player_id=max(draft.pad.last_removed_player_id, *unused))
