"""The rubbers as a phone showed them: the last state that it was sent, with its taps played on."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from scorepad.exchange import limits
from scorepad.exchange.json_values import Value
from scorepad.exchange.roster import Roster, check_seats
from scorepad.pad import limits as pad_limits
from scorepad.pad.contents import Contents
from scorepad.pad.entries import checked
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.facts import read_deal
from scorepad.pad.journal import NOTED
from scorepad.pad.memory import Memory
from scorepad.pad.questions import Answer, Asking, Reply
from scorepad.pad.records import (
    Action,
    Change,
    Entry,
    Event,
    EventKind,
    OnTable,
    Pad,
    Player,
    Rubber,
)
from scorepad.pad.tap_fields import EPOCH, MILLISECOND, MISDEALS
from scorepad.pad.tap_kinds import HonoursHeld, Tap
from scorepad.pad.writes import as_text
from scorepad.storage.at_table import LARGEST_ID
from scorepad.storage.pads import known_zone
from scorepad.whist.cards import Suit
from scorepad.whist.deal import TRICKS, Deal, Honours, Played, is_played, with_honours
from scorepad.whist.nordic import Bid
from scorepad.whist.rules import Contract
from scorepad.whist.seats import BySeat, Seat

_SEATS = {seat.value: seat for seat in Seat}
_SUITS = {suit.value: suit for suit in Suit} | {"": None}
_HONOURS = {held.value: held for held in Honours} | {"": None, "none": None}
_BIDS = {bid.value: bid for bid in Bid} | {"": None}
_CONTRACTS = {contract.value: contract for contract in Contract}
_KINDS = {kind: EventKind(kind) for kind in ("deal", "honours", "trump", "bid", "dealer", "finish")}
_FIRST_DAY, _LAST_DAY = date(limits.YEARS[0], 1, 1), date(limits.YEARS[-1], 12, 1)
_TOO_LATE = (WhyRefused.CHANGED_MEANWHILE, WhyRefused.ALREADY_TAKEN_BACK)


def moment(value: Value, first_day: date = _FIRST_DAY) -> datetime:
    least, most = ((day - EPOCH.date()) // MILLISECOND for day in (first_day, _LAST_DAY))
    return EPOCH + value.number(least, most) * MILLISECOND


def _day(value: Value) -> date:
    return date.fromordinal(value.whole(_FIRST_DAY.toordinal(), _LAST_DAY.toordinal()))


def as_shown(state: Value, taps: Sequence[tuple[Tap, Value]]) -> Contents:
    """Each tap comes with its place in the file. The choice of taps is `static/predict.js`'s."""
    memory = _rebuilt(state, taps[0][0].write.phone)
    saved, left_out = memory.table().rubber, 0
    began = {"", state["startedBy"].string() if state["startedBy"].given else ""}
    # A start that is no longer among the taps has been stored, and its rubber is the saved one.
    began |= {tap.write.began for tap, _value in taps} - {tap.id for tap, _value in taps}
    listed = (each for name in ("lines", "done", "undone") for each in state[name].items())
    stored = {each["id"].string() for each in listed}
    for tap, value in taps:
        write, rubber = tap.write, memory.table().rubber
        if rubber.id != saved.id:
            is_here = memory.rubber_id_of(write.began) == rubber.id
        else:
            is_here = write.began in began if write.began else write.rubber_id == saved.id
        # Before taps named their seats, the screen hid one that was answered in any other way.
        stands = write.screen.seats or tap.answer in (None, Answer.ANOTHER, Answer.LAST)
        if tap.id in stored or not stands:
            continue
        if not (is_here and write.seen == rubber.last_entry_id and _play(memory, tap, value)):
            left_out += tap.deal is not None
    rubbers = [r for r in memory.rubbers() if r.entries or r.id == memory.pad.current_rubber_id]
    players = list(memory.players().values())
    return Contents(rubbers, players, memory.pad.name, deals_left_out=left_out)


def _play(memory: Memory, tap: Tap, value: Value) -> bool:
    """Carry out a tap in the rubber on the table. Returns whether it was taken."""
    write = replace(tap.write, rubber_id=memory.pad.current_rubber_id, began="")
    reply = Reply(Answer.LAST) if isinstance(tap.what, HonoursHeld) else None
    try:
        refusals = memory.send([Tap(write, tap.what, reply)])
    except Asking:
        return False
    for _tap, why in refusals:
        if not (isinstance(why, Refused) and why.why in _TOO_LATE):
            with value.blamed():
                raise why
    return not refusals


def _rebuilt(state: Value, phone: str) -> Memory:
    evening, players = state["evening"], _players(state["evening"])
    seats = [players.get(each.whole(1, LARGEST_ID)) for each in state["seats"].items()]
    if len(seats) != len(Seat) or None in seats:
        raise state["seats"].fault()
    lines, dealer = state["lines"].items(pad_limits.DEALS_PER_RUBBER), state["dealer"].word(_SEATS)
    changes = tuple(_recorded(line, place, phone) for place, line in enumerate(lines, 1))
    rubber = Rubber(
        id=state["rubber"].whole(1, LARGEST_ID),
        seats=BySeat(*filter(None, seats)),
        first_dealer=changes[0].entry.dealer if changes else dealer,
        rules=state["rulesName"].rules(),
        evening=_day(state["day"]),
        dealer=dealer,
        trump=state["trump"].word_if_any(_SUITS),
        honours=state["noted"].word_if_any(_HONOURS),
        changes=changes,
        bid=state["bid"].word_if_any(_BIDS),
    )
    if len(rubber.entries) < len(lines):
        raise state["lines"].fault()
    with state.blamed():
        check_seats(rubber.seats)
        checked(rubber)
    name, day = evening["name"].text(pad_limits.PAD_NAME_LENGTH), _day(evening["day"])
    # The state names no time zone, but its midnight tells how far that is from UTC.
    behind = moment(evening["midnight"]) - datetime.combine(day + timedelta(days=1), time(), UTC)
    zone = known_zone(f"Etc/GMT{round(behind / timedelta(hours=1)):+}")
    if zone is None:
        raise evening["midnight"].fault()
    played_at, finished = moment(state["playedAt"]), state["finished"].flag()
    pad = Pad(0, "", "", name, zone, None, 0, rubber.id, day, played_at, finished)
    rubber = _with_journal(rubber, state["done"].items()[-limits.TAPS_PER_RUBBER :], phone)
    return Memory(OnTable(pad, rubber), played_at, players.values())


def _players(evening: Value) -> dict[int, Player]:
    waiting = {each.whole(1, LARGEST_ID) for each in evening["waiting"].items()}
    names, roster, players = evening["names"], Roster(), {}
    if not isinstance(names.raw, dict):
        raise names.fault()
    for key in names.raw:
        if not (key.isdecimal() and len(key) < 10):
            raise names.fault()
        name = evening["fullNames"][key] if evening["fullNames"][key].given else names[key]
        with name.blamed():
            players[int(key)] = Player(
                int(key), roster.player(name.string()).name, int(key) in waiting
            )
        if len(roster.players) != len(players):
            raise name.fault()
    return players


def _recorded(line: Value, place: int, phone: str) -> Change:
    deal: Deal
    if line["odd"].given:
        deal = read_deal(line["odd"]["facts"])
    elif line["misdeal"].given:
        deal = line["misdeal"].word(MISDEALS)
    else:
        tricks, honours = line["tricks"].whole(0, TRICKS), line["honours"].word_if_any(_HONOURS)
        deal = Played(tricks, honours, contract=line["contract"].word_if_any(_CONTRACTS))
    dealer, trump = line["dealer"].word(_SEATS), line["trump"].word_if_any(_SUITS)
    entry = Entry(line["id"].string(), place, dealer, trump, deal)
    at = moment(line["at"]) if line["at"].given else None
    return Change(entry.id, Action.RECORD, entry, at=at, phone=phone)


def _with_journal(rubber: Rubber, done: Sequence[Value], phone: str) -> Rubber:
    """The rubber with the steps that the phone could undo, worked out from the last one back."""
    earlier = list(rubber.changes)
    hand: dict[str, Any] = {name: getattr(rubber, name) for name in ("dealer", *NOTED)}
    steps = []
    for step in reversed([each for each in done if each["kind"].given]):
        kind, was, made = step["kind"].word(_KINDS), step["was"], []
        before: dict[str, Any] = {}
        last = earlier[-1].entry if earlier else None
        if kind is EventKind.DEAL and last:
            made = [earlier.pop()]
            before = {"dealer": last.dealer, "trump": last.trump}
            before["honours"] = was.word_if_any(_HONOURS)
            before["bid"] = step["bid"].word_if_any(_BIDS)
        elif kind is EventKind.HONOURS and last and is_played(last.deal):
            made = [replace(earlier[-1], action=Action.HONOURS)]
            deal = with_honours(last.deal, was.word_if_any(_HONOURS))
            earlier[-1] = replace(earlier[-1], entry=replace(last, deal=deal))
        elif kind is EventKind.TRUMP:
            before = {"trump": was.word_if_any(_SUITS)}
        elif kind is EventKind.BID:
            before = {"bid": was.word_if_any(_BIDS)}
        elif kind is EventKind.DEALER:
            before = {"dealer": was.word(_SEATS)} if was.raw else {}
        elif kind is not EventKind.FINISH:
            raise step["kind"].fault()
        altered = {name: (as_text(before[name]), as_text(hand[name])) for name in before}
        steps.append((step["id"].string(), kind, made, altered))
        hand |= before
    journal = []
    for event_id, kind, made, altered in reversed(steps):
        span = range(len(earlier), len(earlier) + len(made))
        journal.append(Event(event_id, kind, span, None, phone, "", altered))
        earlier += made
    return replace(rubber, changes=tuple(earlier), journal=tuple(journal))
