"""The rubbers as a phone showed them: the last state that it was sent, with its taps played on."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from scorepad.files.formats import limits
from scorepad.files.formats import waiting_format as shape
from scorepad.files.formats.json_faults import (
    checked_rules,
    checked_text,
    checked_word,
    inside,
    wrong,
)
from scorepad.files.formats.roster import Roster, check_seats
from scorepad.files.logic.contents import Contents
from scorepad.files.logic.memory import Memory
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.entries import checked
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.journal import NOTED
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import (
    Action,
    Change,
    Entry,
    Event,
    EventKind,
    OnTable,
    Pad,
    Player,
    Rubber,
    known_zone,
)
from scorepad.pad.logic.write_fields import EPOCH, MILLISECOND
from scorepad.pad.logic.writes import as_text
from scorepad.table.logic.questions import Answer, Asking, Reply
from scorepad.table.logic.tap_fields import MISDEALS
from scorepad.table.logic.tap_kinds import HonoursHeld, RubberStarted, Tap
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours, Played, is_played, with_honours
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat, Seat

# The script has an empty text where nothing is noted.
SUITS = {suit.value: suit for suit in Suit} | {"": None}
_SEATS = {seat.value: seat for seat in Seat} | {"": None}
_HONOURS = {held.value: held for held in Honours} | {"": None, "none": None}
_BIDS = {bid.value: bid for bid in Bid} | {"": None}
_KINDS = {kind: EventKind(kind) for kind in ("deal", "honours", "trump", "bid", "dealer", "finish")}
_TOO_LATE = (WhyRefused.CHANGED_MEANWHILE, WhyRefused.ALREADY_TAKEN_BACK)


def moment(milliseconds: float) -> datetime:
    return EPOCH + milliseconds * MILLISECOND


def as_shown(state: shape.StateJson, taps: Sequence[Tap]) -> Contents:
    """The choice of taps is `static/table/predict.js`'s."""
    with inside("state"):
        memory = _rebuilt(state, taps)
    saved, left_out = memory.table().rubber, 0
    began = {"", state.started_by or ""}
    # A start that is no longer among the taps has been stored, and its rubber is the saved one.
    began |= {tap.write.start_write_id for tap in taps} - {tap.id for tap in taps}
    stored = {line.id for line in state.lines} | {step.id for step in state.done + state.undone}
    for index, tap in enumerate(taps):
        write, rubber = tap.write, memory.table().rubber
        if rubber.id != saved.id:
            is_here = memory.rubber_id_of(write.start_write_id) == rubber.id
        else:
            is_here = (
                write.start_write_id in began
                if write.start_write_id
                else write.rubber_id == saved.id
            )
        # Before taps named their seats, the screen hid one that was answered in any other way.
        stands = write.screen.seats or tap.answer in (None, Answer.ANOTHER, Answer.LAST)
        if tap.id in stored or not stands:
            continue
        with inside(f"taps[{index}]"):
            if not (is_here and write.last_entry_id == rubber.last_entry_id and _play(memory, tap)):
                left_out += tap.deal is not None
    rubbers = [r for r in memory.rubbers() if r.entries or r.id == memory.pad.current_rubber_id]
    players = list(memory.players().values())
    return Contents(rubbers, players, memory.pad.name, deals_left_out=left_out)


def _play(memory: Memory, tap: Tap) -> bool:
    """Carry out a tap in the rubber on the table. Returns whether it was taken."""
    write = replace(tap.write, rubber_id=memory.pad.current_rubber_id, start_write_id="")
    reply = Reply(Answer.LAST) if isinstance(tap.what, HonoursHeld) else None
    try:
        refusals = memory.send([Tap(write, tap.what, reply)])
    except Asking:
        return False
    for _tap, why in refusals:
        if not (isinstance(why, Refused) and why.why in _TOO_LATE):
            raise why
    return not refusals


def _rebuilt(state: shape.StateJson, taps: Sequence[Tap]) -> Memory:
    evening, players, phone = state.evening, _players(state.evening), taps[0].write.phone
    if not players.keys() >= set(state.seats):
        raise wrong("seats", state.seats)
    changes = tuple(_recorded(line, index, phone) for index, line in enumerate(state.lines))
    rubber = Rubber(
        id=state.rubber,
        seats=BySeat(*(players[player_id] for player_id in state.seats)),
        first_dealer=changes[0].entry.dealer if changes else state.dealer,
        rules=checked_rules("rulesName", state.rules_name),
        evening=date.fromordinal(state.day),
        dealer=state.dealer,
        trump=checked_word("trump", state.trump, SUITS),
        honours=checked_word("noted", state.noted, _HONOURS),
        changes=changes,
        bid=checked_word("bid", state.bid, _BIDS),
    )
    if len(rubber.entries) < len(state.lines):
        raise wrong("lines", [line.id for line in state.lines])
    check_seats(rubber.seats)
    checked(rubber)
    name = checked_text("evening.name", evening.name, pad_limits.PAD_NAME_LENGTH)
    day, played_at = date.fromordinal(evening.day), moment(state.played_at)
    # The state names no time zone, but its midnight tells how far that is from UTC.
    behind = moment(evening.midnight) - datetime.combine(day + timedelta(days=1), time(), UTC)
    zone = known_zone(f"Etc/GMT{round(behind / timedelta(hours=1)):+}")
    if zone is None:
        raise wrong("evening.midnight", evening.midnight)
    pad = Pad(0, "", "", name, zone, None, 0, rubber.id, day, played_at, state.finished)
    rubber = _with_journal(rubber, state.done, phone)
    return Memory(OnTable(pad, rubber), played_at, _with_newcomers(players, taps))


def _with_newcomers(players: dict[int, Player], taps: Sequence[Tap]) -> list[Player]:
    """These players, and those whom only a tap brings to the table, under the ids it gives them."""
    known, keys = dict(players), {name_key(player.name) for player in players.values()}
    for tap in taps:
        if isinstance(tap.what, RubberStarted):
            for player_id in (*(tap.what.seats or ()), *(tap.what.present or ())):
                name = tap.write.displayed.get(f"name-{player_id}")
                if name and player_id not in known and name_key(name) not in keys:
                    known[player_id] = Player(player_id, name)
                    keys.add(name_key(name))
    if len(known) > pad_limits.PLAYERS:
        raise Refused(WhyRefused.TOO_MANY_PLAYERS)
    return list(known.values())


def _players(evening: shape.EveningJson) -> dict[int, Player]:
    roster, players, waiting = Roster(), {}, set(evening.waiting)
    for player_id, shown in evening.names.items():
        name = evening.full_names.get(player_id, shown)
        with inside(place := f"evening.names.{player_id}"):
            players[player_id] = Player(player_id, roster.player(name).name, player_id in waiting)
        if len(roster.players) != len(players):
            raise wrong(place, name)
    return players


def _recorded(line: shape.LineJson, index: int, phone: str) -> Change:
    with inside(f"lines[{index}]"):
        trump = checked_word("trump", line.trump, SUITS)
        entry = Entry(line.id, index + 1, line.dealer, trump, _deal(line))
    at = None if line.at is None else moment(line.at)
    return Change(entry.id, Action.RECORD, entry, at=at, phone=phone)


def _deal(line: shape.LineJson) -> Deal:
    if line.odd:
        return line.odd.facts.to_deal()
    if line.misdeal is not None:
        return checked_word("misdeal", line.misdeal, MISDEALS)
    if line.tricks is None:
        raise wrong("tricks", None)
    return Played(line.tricks, line.honours, contract=line.contract)


def _with_journal(rubber: Rubber, done: Sequence[shape.StepJson], phone: str) -> Rubber:
    """The rubber with the steps that the phone could undo, worked out from the last one back."""
    earlier = list(rubber.changes)
    hand: dict[str, Any] = {name: getattr(rubber, name) for name in ("dealer", *NOTED)}
    steps = []
    for index, step in reversed(list(enumerate(done))[-limits.TAPS_PER_RUBBER :]):
        if step.kind is not None:
            with inside(f"done[{index}]"):
                kind = checked_word("kind", step.kind, _KINDS)
                made, before = _step_back(kind, step, earlier)
            altered = {name: (as_text(before[name]), as_text(hand[name])) for name in before}
            steps.append((step.id, kind, made, altered))
            hand |= before
    journal = []
    for event_id, kind, made, altered in reversed(steps):
        span = range(len(earlier), len(earlier) + len(made))
        journal.append(Event(event_id, kind, span, None, phone, "", altered))
        earlier += made
    return replace(rubber, changes=tuple(earlier), journal=tuple(journal))


def _step_back(
    kind: EventKind, step: shape.StepJson, changes: list[Change]
) -> tuple[list[Change], dict[str, Any]]:
    """Take a step out of `changes`. Returns those that it made, and what was in hand before it."""
    last = changes[-1].entry if changes else None
    if kind is EventKind.DEAL and last:
        honours, bid = checked_word("was", step.was, _HONOURS), checked_word("bid", step.bid, _BIDS)
        in_hand = {"dealer": last.dealer, "trump": last.trump, "honours": honours, "bid": bid}
        return [changes.pop()], in_hand
    if kind is EventKind.HONOURS and last and is_played(last.deal):
        made = replace(changes[-1], action=Action.HONOURS)
        deal = with_honours(last.deal, checked_word("was", step.was, _HONOURS))
        changes[-1] = replace(changes[-1], entry=replace(last, deal=deal))
        return [made], {}
    if kind is EventKind.TRUMP:
        return [], {"trump": checked_word("was", step.was, SUITS)}
    if kind is EventKind.BID:
        return [], {"bid": checked_word("was", step.was, _BIDS)}
    if kind is EventKind.DEALER:
        return [], {"dealer": checked_word("was", step.was, _SEATS)} if step.was else {}
    if kind is EventKind.FINISH:
        return [], {}
    raise wrong("kind", step.kind)
