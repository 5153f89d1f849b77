"""Carrying out an import: into a pad that is in use, or as all that a new pad holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time
from itertools import count

from scorepad.drives.logic.draft import DriveDraft
from scorepad.files.logic import updates
from scorepad.files.logic.comparing import Comparison, Evening, Keep
from scorepad.files.logic.contents import TableState
from scorepad.files.logic.drives import add_drives
from scorepad.files.logic.plan import Choices, Plan
from scorepad.files.logic.receipts import Key, Receipt, item_for, key_of, state_of
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key, stored_name
from scorepad.pad.logic.players import also_called, sat_together
from scorepad.pad.logic.records import AnyRecord, Player, Rubber
from scorepad.pad.logic.versions import Source, name_mark, version_of
from scorepad.pad.logic.writes import digest, require_seen
from scorepad.whist.seats import BySeat, Seat

Stored = dict[Key, AnyRecord]
"""The pad's record for each key in the file."""


def bring_in(draft: DriveDraft, plan: Plan, chosen: Choices) -> Receipt:
    """Add and change what the preview showed. The settings stay as they are."""
    require_seen(draft.write, {"import": plan.state})
    found, drives = plan.found, plan.drives.to_add(chosen.kept)
    if chosen.everything:
        found, drives = Comparison(plan.contents.records), plan.drives.every
    changes, file = [each.changes(chosen.keep(each)) for each in found.evenings], _file_mark(plan)
    stored = _add(draft, plan, [*found.new, *(new for each in changes for new in each.added)], file)
    items, together = [item_for(record) for record in stored.values()], []
    for added, replaced in (each for each in changes if each.replaced):
        keys = [key_of(stored[key_of(new)]) for new in added]
        together.append(keys + [key_of(old) for old, _new in replaced])
        for old, new in replaced:
            items.append(item_for(after := _replace(draft, plan, old, new, file), old))
            stored |= {key_of(new): after} if new else {}
    _remember_declined(draft, (each for each in found.evenings if chosen.keep(each) is Keep.OURS))
    evenings = sorted([each.evening for each in stored.values()] + [d.evening for d in drives])
    table = _set_table(draft, plan, stored | {key_of(theirs): own for theirs, own in found.known})
    needed = [each.players for each in draft.changed_rubbers.values()]
    needed += [each.players for each in stored.values()] + [each.players for each in drives]
    everyone = {player.id: player for players in needed for player in players}
    newcomers = [everyone[key] for key in sorted(everyone) if plan.people.is_new(everyone[key])]
    _add_players(draft, newcomers)
    held = [ours for _theirs, ours in found.known], plan.drives.beside.values()
    return Receipt(
        [*items, *map(item_for, add_drives(draft, drives))],
        evenings[:1] + evenings[-1:],
        [player.id for player in newcomers],
        _remember_answers(draft, plan, chosen.same_as),
        own_names=[name for one in newcomers for name in (one.name, *one.spellings)],
        held=sorted({key_of(record) for records in held for record in records}),
        together=together,
        table=table,
    )


def _file_mark(plan: Plan) -> str:
    """A later version of a file keeps the mark that its first had."""
    return min(plan.found.files, default=digest(*map(version_of, plan.contents.records[:9]))[:8])


def _add(draft: DriveDraft, plan: Plan, records: Iterable[AnyRecord], file: str | None) -> Stored:
    """Their ids follow the order of the file's. With no `file`, each keeps the source it has."""
    ids = {True: count(draft.next_rubber_id()), False: count(draft.next_result_id())}
    stored, entry_ids = {}, updates.fresh_ids()
    for each in sorted(records, key=lambda record: record.id):
        own_id = next(ids[isinstance(each, Rubber)])
        source = each.source if file is None else updates.source_for(each, file)
        stored[key_of(each)] = updates.with_pads_ids(
            each, plan.player_map, own_id, source, entry_ids
        )
    draft.put_all(stored.values())
    return stored


def _replace(
    draft: DriveDraft, plan: Plan, old: AnyRecord, new: AnyRecord | None, file: str
) -> AnyRecord:
    after = updates.struck_out(old := _as_stored(draft, old))
    if new:
        source = updates.source_for(new, file, old)
        theirs = updates.with_pads_ids(new, plan.player_map, old.id, source, updates.fresh_ids())
        after = updates.overwritten(old, theirs)
    draft.put_all([after])
    return after


def _remember_declined(draft: DriveDraft, evenings: Iterable[Evening]) -> None:
    for old, new in (pair for each in evenings for pair in each.changes(Keep.THEIRS).replaced):
        if new and (source := Source.read(old.source)).filed:
            source = source.declining(version_of(new))
            draft.put_all([replace(_as_stored(draft, old), source=source.text)])


def _as_stored(draft: DriveDraft, record: AnyRecord) -> AnyRecord:
    """The plan was made with another draft, and this one stores a rubber it has not read as new."""
    return draft.rubber(record.id) if isinstance(record, Rubber) else record


def _set_table(draft: DriveDraft, plan: Plan, stored: Stored) -> tuple[int, int, str] | None:
    """The table stays, unless its rubber is struck out or a phone has played on from it."""
    was, offline = draft.rubber(), plan.contents.offline
    if offline and draft.pad.played_at <= offline.until:
        last = plan.contents.rubbers[-1]
        seats = last.seats.map(lambda player: plan.player_map[player.id].id)
        if not last.entries and (was.entries or was.seat_ids != seats):
            stored = _add(draft, plan, [last], None)
        if (own := stored.get(key_of(last))) and not own.struck:
            draft.update_pad(current_rubber_id=own.id, evening=own.evening)
            draft.update_pad(played_at=min(offline.until, draft.now), finished=False)
            # Those who have come in have changed places with those who have gone out.
            came = [player for player in own.players if player.waiting]
            went = [player for player in was.seats if player.id not in seats][: len(came)]
            draft.put_players({p.id: replace(p, waiting=p in went) for p in (*came, *went)})
    if draft.rubber().struck:
        draft.follow_with_same_seats(draft.rubber())
    now = draft.rubber()
    return None if now.id == was.id else (was.id, now.id, state_of(now))


def _add_players(draft: DriveDraft, players: Sequence[Player]) -> None:
    if players and len(draft.players()) + len(players) > limits.PLAYERS:
        raise Refused(WhyRefused.TOO_MANY_PLAYERS)
    draft.put_players({one.id: replace(one, name=stored_name(one.name)) for one in players})


def _remember_answers(draft: DriveDraft, plan: Plan, same_as: Mapping[str, str]) -> list[str]:
    """Give each player the spellings that were said to be theirs, and return those."""
    spellings = []
    for question in plan.questions:
        name, own = question.player.name, plan.player_map[question.player.id]
        answer = same_as.get(name_mark(name))
        if meant := next((one for one in question.guesses if name_mark(one.name) == answer), None):
            if own.name == name:
                raise sat_together(own, meant)
            if player := draft.players().get(own.id):
                draft.put_players({own.id: also_called(player, name)})
                spellings.append(name)
    return spellings


def fill_new_pad(draft: DriveDraft, plan: Plan, chosen: Choices, stand_ins: Sequence[str]) -> None:
    """`stand_ins` are names for the seats that a file of fewer than four players leaves empty."""
    contents, everyone = plan.contents, {own.id: own for own in plan.player_map.values()}
    waiting = {plan.player_map[player.id].id for player in contents.players if player.waiting}
    _add_players(
        draft, [replace(everyone[key], waiting=key in waiting) for key in sorted(everyone)]
    )
    _remember_answers(draft, plan, chosen.same_as)
    # A pad that moves keeps its empty rubbers, and what it knew of earlier files.
    every: list[AnyRecord] = [*contents.rubbers, *contents.past_results]
    stored = _add(draft, plan, every, None if contents.table else _file_mark(plan))
    if table := contents.table:
        [on_table] = (each for each in contents.rubbers if each.id == table.rubber_id)
        table = replace(table, rubber_id=stored[key_of(on_table)].id)
    else:
        table = _table_after(draft, list(stored.values()), stand_ins)
    drives = add_drives(draft, plan.drives.new)
    draft.update_pad(
        **contents.settings,
        open_drive_id=next((each.id for each in drives if each.is_open), 0),
        current_rubber_id=table.rubber_id,
        evening=table.evening,
        played_at=min(table.played_at, draft.now),
        finished=table.finished,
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
    four = list({one.id: one for each in latest_first for one in each.players}.values())[:4]
    taken = {name_key(player.name) for player in four}
    free = [name for name in stand_ins if name_key(name) not in taken]
    seated = [*four, *draft.players_named(free[: len(Seat) - len(four)])]
    if not isinstance(last, Rubber) and last.is_rubber:
        seated[1], seated[2] = seated[2], seated[1]  # Its partners sit opposite each other.
    rubber = draft.add_rubber(BySeat(*seated), Seat.NORTH, last.rules, today)
    return TableState(rubber.id, today, now, finished=False)
