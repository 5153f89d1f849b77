"""Carrying out an import: into a pad that is in use, or as all that a new pad holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time
from itertools import count

from scorepad.drives.logic.draft import DriveDraft
from scorepad.files.logic.contents import Contents, TableState
from scorepad.files.logic.drives import add_drives
from scorepad.files.logic.plan import Choices, Holdings, Plan, as_chosen, recast
from scorepad.files.logic.receipts import Receipt, item_for, key_of, state_of
from scorepad.files.logic.versions import AnyRecord, name_mark, players_of
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key, stored_name
from scorepad.pad.logic.players import also_called
from scorepad.pad.logic.records import Player, Rubber
from scorepad.pad.logic.writes import new_id, require_seen
from scorepad.whist.seats import BySeat, Seat


def shown_in_preview(plan: Plan) -> dict[str, object]:
    """What a confirmation rests on. An answer about a name may bring changes not yet shown."""
    return {"import": plan.state, "changes": plan.state_of_changes}


def still_holds(draft: DriveDraft, plan: Plan, then: Holdings) -> bool:
    """Whether the players, and each record that the plan would rewrite, are as it found them."""
    if (draft.players(), draft.next_player_id() - 1) != (then.players, then.last_player_id):
        return False
    updated = (update.before for update in (*plan.changed, *plan.doubtful))
    rewritten = set(map(key_of, (*plan.recognised, *updated)))
    for old in (each for each in then.records if key_of(each) in rewritten):
        now = draft.rubber(old.id) if isinstance(old, Rubber) else draft.past_results()[old.id]
        if (now, now.source, state_of(now)) != (old, old.source, state_of(old)):
            return False
    return True


def bring_in(draft: DriveDraft, plan: Plan, chosen: Choices) -> Receipt:
    """Add and change what the preview showed. The settings stay as they are."""
    shown = shown_in_preview(plan)
    require_seen(
        draft.write, shown if plan.changed or chosen.corrects else {"import": shown["import"]}
    )
    plan = as_chosen(plan, chosen)
    newcomers = _add_players(draft, plan.newcomers)
    spellings = _remember_answers(draft, plan, chosen.same_as)
    added = _numbered(draft, plan.new)
    changed = [update.after for update in plan.changed]
    draft.put_all([*plan.recognised, *changed, *added])
    items = [*map(item_for, added), *(item_for(each.after, each.before) for each in plan.changed)]
    drives = add_drives(draft, plan.drives.new)
    items += map(item_for, drives)
    evenings = sorted([each.evening for each in (*added, *changed)] + [d.evening for d in drives])
    return Receipt(
        items,
        evenings[:1] + evenings[-1:],
        newcomers,
        spellings,
        own_names=[name for one in plan.newcomers for name in (one.name, *one.spellings)],
        held=sorted({*map(key_of, plan.held), *map(key_of, plan.drives.beside.values())}),
        recuts=_recut_ids(plan, added),
        table=_leave_struck_rubber(draft, plan),
    )


def _recut_ids(plan: Plan, added: Sequence[AnyRecord]) -> list[list[int]]:
    in_order = sorted(plan.new, key=lambda record: record.id)
    ids = {key_of(theirs): own.id for theirs, own in zip(in_order, added, strict=True)}
    return [
        [held.record.id for held in recut.ours]
        + [ids[key] for each in recut.theirs if (key := key_of(each.record)) in ids]
        for recut in plan.recuts
    ]


def _leave_struck_rubber(draft: DriveDraft, plan: Plan) -> tuple[int, int, str] | None:
    """If the rubber on the table is left over, its sitting's last takes its place."""
    on_table = draft.pad.current_rubber_id
    for recut in plan.recuts:
        if any(held.record.id == on_table for held in recut.left_over):
            draft.update_pad(current_rubber_id=recut.last_id)
            return on_table, recut.last_id, state_of(draft.rubber())
    return None


def _add_players(draft: DriveDraft, players: Sequence[Player]) -> list[int]:
    if players and len(draft.players()) + len(players) > limits.PLAYERS:
        raise Refused(WhyRefused.TOO_MANY_PLAYERS)
    draft.put_players({one.id: replace(one, name=stored_name(one.name)) for one in players})
    return [player.id for player in players]


def _remember_answers(draft: DriveDraft, plan: Plan, same_as: Mapping[str, str]) -> list[str]:
    """Give each player the spellings that were said to be theirs, and return those."""
    spellings = []
    for question in plan.questions:
        name, own = question.player.name, plan.cast[question.player.id]
        answer = same_as.get(name_mark(name))
        if meant := next((one for one in question.guesses if name_mark(one.name) == answer), None):
            if own.name == name:
                raise Refused(WhyRefused.PLAYERS_SAT_TOGETHER, name=name, other=meant.name)
            if player := draft.players().get(own.id):
                draft.put_players({own.id: also_called(player, name)})
                spellings.append(name)
    return spellings


def _numbered(draft: DriveDraft, records: Iterable[AnyRecord]) -> list[AnyRecord]:
    """With ids of the pad's own, in the order of the file's."""
    rubber_ids, result_ids = count(draft.next_rubber_id()), count(draft.next_result_id())
    return [
        _with_own_entry_ids(record, next(rubber_ids))
        if isinstance(record, Rubber)
        else replace(record, id=next(result_ids))
        for record in sorted(records, key=lambda record: record.id)
    ]


def _with_own_entry_ids(rubber: Rubber, rubber_id: int) -> Rubber:
    """As at the table, an entry takes its id from the write that made it."""
    entry_ids: dict[str, str] = {}
    changes = []
    for change in rubber.changes:
        write_id = new_id()
        entry = replace(change.entry, id=entry_ids.setdefault(change.entry.id, write_id))
        changes.append(replace(change, write_id=write_id, entry=entry))
    return replace(rubber, id=rubber_id, changes=tuple(changes), journal=())


def fill_new_pad(
    draft: DriveDraft, contents: Contents, plan: Plan, chosen: Choices, stand_ins: Sequence[str]
) -> None:
    """`stand_ins` are names for the seats that a file of fewer than four players leaves empty."""
    everyone = {own.id: own for own in plan.cast.values()}
    waiting = {plan.cast[player.id].id for player in contents.players if player.waiting}
    _add_players(
        draft, [replace(everyone[key], waiting=key in waiting) for key in sorted(everyone)]
    )
    _remember_answers(draft, plan, chosen.same_as)
    if contents.table:
        # A pad that moves keeps its empty rubbers, and what it knew of earlier files.
        every: list[AnyRecord] = [*contents.rubbers, *contents.past_results]
        records = _numbered(draft, (recast(each, plan.cast, each.source) for each in every))
        place = sorted(rubber.id for rubber in contents.rubbers).index(contents.table.rubber_id)
        state = replace(contents.table, rubber_id=draft.next_rubber_id() + place)
        draft.put_all(records)
    else:
        empty = (recast(each, plan.cast, "") for each in contents.rubbers if not each.entries)
        draft.put_all(records := _numbered(draft, [*plan.new, *empty]))
        state = _table_after(draft, records, stand_ins)
    drives = add_drives(draft, plan.drives.new)
    draft.update_pad(
        open_drive_id=next((each.id for each in drives if each.is_open), 0),
        stake=contents.stake,
        earlier_stakes=contents.earlier_stakes,
        our_rules=contents.our_rules,
        season_month=contents.season_month,
        least_rubbers=contents.least_rubbers,
        current_rubber_id=state.rubber_id,
        evening=state.evening,
        played_at=min(state.played_at, draft.now),
        finished=state.finished,
    )


def _table_after(
    draft: DriveDraft, records: Sequence[AnyRecord], stand_ins: Sequence[str]
) -> TableState:
    """A spreadsheet tells the day but not the hour. Its last evening is over unless it is today.

    If it ends in a past result, or lies in the future, its last four players get a fresh rubber.
    """
    today, now = draft.pad.evening, draft.pad.played_at
    latest_first = sorted(
        records,
        key=lambda each: (each.evening <= today, each.evening, isinstance(each, Rubber), each.id),
        reverse=True,
    )
    last = latest_first[0]
    if isinstance(last, Rubber) and last.evening <= today:
        played_at = now if last.evening == today else datetime.combine(last.evening, time(), UTC)
        return TableState(last.id, last.evening, played_at, finished=False)
    four = list({one.id: one for each in latest_first for one in players_of(each)}.values())[:4]
    taken = {name_key(player.name) for player in four}
    free = [name for name in stand_ins if name_key(name) not in taken]
    seated = [*four, *draft.players_named(free[: len(Seat) - len(four)])]
    if not isinstance(last, Rubber) and last.is_rubber:
        seated[1], seated[2] = seated[2], seated[1]  # Its partners sit opposite each other.
    rubber = draft.add_rubber(BySeat(*seated), Seat.NORTH, last.rules, today)
    return TableState(rubber.id, today, now, finished=False)
