"""Reading a whole pad from JSON. The file's scores are ignored, and worked out from its deals."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import chain

from scorepad.exchange import limits
from scorepad.exchange.drives_in import read_drives
from scorepad.exchange.json_out import FORMAT, FORMAT_VERSION
from scorepad.exchange.json_pieces import parse_in_pieces
from scorepad.exchange.json_values import Value, by_value, parse
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.exchange.room import bytes_for, require_room
from scorepad.exchange.roster import Roster, check_seats
from scorepad.pad import limits as pad_limits
from scorepad.pad.contents import Amount, Contents, TableState, shared
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.facts import read_deal
from scorepad.pad.names import stored_name
from scorepad.pad.records import Action, Change, Entry, PastResult, Player, Rubber, rubber_scores
from scorepad.storage.at_table import LARGEST_ID
from scorepad.storage.pads import known_zone
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours, check_deal, is_from_paper
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat, Seat

Facts = tuple[Seat, Suit | None, Deal]

_ACTIONS, _HONOURS = by_value(Action), by_value(Honours)
_SEATS, _SUITS, _BIDS = by_value(Seat), by_value(Suit), by_value(Bid)
_STAKE = re.compile(r"[0-9]{1,7}(\.[0-9]{1,2})?")
_SOURCE_LENGTH = 10_000
# In the order of `Amount`. Counting them gives a first estimate.
_KEY_OF_EACH = ("action", "in_hand", "winners", "points", "hand")
_LONG_LISTS = ("rubbers", "other_rubbers", "past_results", "drives")


def read_json(text: str) -> Contents:
    return read_pad(parse(text))


def parse_file(data: bytes) -> Value:
    """Parse UTF-8 for `read_pad`. Its keys tell at once whether there is room for what it holds."""
    told = Amount(*(data.count(f'"{key}"'.encode()) for key in _KEY_OF_EACH))
    require_room(len(data) + bytes_for(told))
    return parse_in_pieces(data, _LONG_LISTS)


def read_pad(pad: Value) -> Contents:
    if type(pad.raw) is not dict or pad["format"].raw != FORMAT:
        is_one_drive = type(pad.raw) is dict and pad["hands"].given and pad["ranking"].given
        raise BadFile(WhyBadFile.RANKING_OF_A_DRIVE if is_one_drive else WhyBadFile.NOT_A_PAD)
    if (version := pad["format_version"].whole(1, LARGEST_ID)) > FORMAT_VERSION:
        raise BadFile(WhyBadFile.NEWER_FORMAT, version=version)
    roster = Roster()
    listed = [_listed_player(each, roster) for each in pad["players"].items(pad_limits.PLAYERS)]
    rubbers, past_results = _rubbers(pad, roster), _past_results(pad["past_results"], roster)
    drives = read_drives(pad["drives"], roster)
    month, least = pad["season_month"], pad["least_rubbers"]
    return Contents(
        list(rubbers.values()),
        list({player.id: player for player in (*roster.players, *listed)}.values()),
        name=pad["name"].text(pad_limits.PAD_NAME_LENGTH),
        time_zone=_time_zone(pad["time_zone"]),
        stake=_stake(pad["stake"]),
        table=_table(pad["table"], rubbers),
        past_results=past_results,
        earlier_stakes=_earlier_stakes(pad["earlier_stakes"]),
        season_month=month.whole(1, 12) if month.given else 1,
        least_rubbers=least.whole(0, pad_limits.LEAST_RUBBERS) if least.given else 0,
        our_rules=pad["our_rules"].rules().name if pad["our_rules"].given else "",
        drives=drives,
    )


def _time_zone(zone: Value) -> str | None:
    if zone.given and not known_zone(zone.string()):
        raise zone.fault()
    return zone.string() if zone.given else None


def _stake(stake: Value) -> Decimal | None:
    if stake.given and not _STAKE.fullmatch(stake.string()):
        raise stake.fault()
    return Decimal(stake.raw) or None if stake.given else None


def _earlier_stakes(stakes: Value) -> tuple[tuple[date, Decimal | None], ...]:
    until = {each["until"].date(): _stake(each["stake"]) for each in stakes.items_if_any()}
    return tuple(sorted(until.items()))


def _table(table: Value, rubbers: dict[int, Rubber]) -> TableState:
    rubber_id = table["rubber"].whole(1, LARGEST_ID)
    if rubber_id not in rubbers:
        raise table["rubber"].fault()
    evening, played_at = table["evening"].date(), table["played_at"].moment()
    return TableState(rubber_id, evening, played_at, table["finished"].flag())


def _player(name: Value, roster: Roster, *, waiting: bool = False) -> Player:
    with name.blamed():
        return roster.player(name.string(), waiting=waiting)


def _listed_player(value: Value, roster: Roster) -> Player:
    player = _player(value["name"], roster, waiting=value["waiting"].flag())
    spellings = []
    for spelling in value["spellings"].items_if_any(pad_limits.SPELLINGS_PER_PLAYER):
        with spelling.blamed():
            spellings.append(stored_name(spelling.string()))
    return replace(player, retired=value["retired"].flag(), spellings=tuple(spellings))


def _past_results(values: Value, roster: Roster) -> list[PastResult]:
    results: dict[int, PastResult] = {}
    for value in values.each_if_any():
        result = PastResult(
            id=value["id"].whole(1, LARGEST_ID),
            evening=value["date"].date(),
            scores=_scores(value, roster),
            is_rubber=not value["totals"].given,
            rules=value["rules"].rules(),
            note=value["note"].text(pad_limits.NOTE_LENGTH),
            struck=value["struck"].flag(),
            source=value["source"].text(_SOURCE_LENGTH),
        )
        if len({player.id for player in result.players}) < len(result.players):
            raise BadFile(Refused(WhyRefused.SEATED_TWICE), value.path)
        if results.setdefault(result.id, result) is not result:
            raise value["id"].fault()
    return list(results.values())


def _scores(result: Value, roster: Roster) -> tuple[tuple[Player, int], ...]:
    most, totals = pad_limits.PAST_POINTS, result["totals"]
    if not totals.given:
        winners, losers = _pair(result["winners"], roster), _pair(result["losers"], roster)
        return rubber_scores(winners, losers, result["points"].whole(0, most))
    if not (rows := totals.items(pad_limits.PLAYERS_PER_EVENING)):
        raise totals.fault()
    return tuple((_player(row["name"], roster), row["points"].whole(-most, most)) for row in rows)


def _pair(names: Value, roster: Roster) -> list[Player]:
    if len(names.items()) != 2:
        raise names.fault()
    return [_player(name, roster) for name in names.items()]


def _rubbers(pad: Value, roster: Roster) -> dict[int, Rubber]:
    rubbers, deals = {}, 0
    for value in chain(pad["rubbers"].each(), pad["other_rubbers"].each_if_any()):
        rubber = _rubber(value, roster)
        if rubber.id in rubbers:
            raise value["id"].fault()
        rubbers[rubber.id] = rubber
        deals += len(rubber.entries)
        if deals > limits.DEALS:
            raise BadFile(WhyBadFile.TOO_MUCH)
    return rubbers


def _rubber(value: Value, roster: Roster) -> Rubber:
    in_hand, changes = value["in_hand"], value["changes"].items(pad_limits.CHANGES_WITH_UNDO)
    rubber = Rubber(
        id=value["id"].whole(1, LARGEST_ID),
        seats=BySeat(*(_player(value["seats"][seat], roster) for seat in _SEATS)),
        first_dealer=value["first_dealer"].word(_SEATS),
        rules=value["rules"].rules(),
        evening=value["date"].date(),
        dealer=in_hand["dealer"].word(_SEATS),
        trump=in_hand["trump"].word_if_any(_SUITS),
        honours=in_hand["honours"].word_if_any(_HONOURS),
        bid=in_hand["bid"].word_if_any(_BIDS),
        note=value["note"].text(pad_limits.NOTE_LENGTH),
        struck=value["struck"].flag(),
        changes=tuple(map(_change, changes)),
        source=value["source"].text(_SOURCE_LENGTH),
    )
    if len(rubber.entries) > pad_limits.DEALS_PER_RUBBER:
        raise BadFile(WhyBadFile.RUBBER_TOO_LONG, value.path)
    with value.blamed():
        check_seats(rubber.seats)
        # Undone deals are not checked, since the rules may have been changed after them.
        for index, entry in enumerate(rubber.entries):
            check_deal(entry.deal, rubber.rules, first=index == 0)
    for step, written in zip(rubber.steps(), changes, strict=True):
        if step.before is None and step.after is None:
            raise written["removed"].fault()
    # Only `changes` is imported, so refuse an edit to the listed deals rather than ignore it.
    standing = [(entry.dealer, entry.trump, entry.deal) for entry in rubber.entries]
    if list(_listed_deals(value)) != standing:
        raise BadFile(WhyBadFile.DEALS_DISAGREE, value.path)
    return rubber


def _listed_deals(rubber: Value) -> Iterator[Facts]:
    last = None
    for game in rubber["games"].items():
        for facts in map(_facts, game["deals"].items()):
            # An opening score is listed in each game that it names.
            if not (is_from_paper(facts[2]) and facts == last):
                yield facts
            last = facts
    yield from map(_facts, rubber["not_counted"].items_if_any())


def _change(change: Value) -> Change:
    entry_id = shared(str(change["entry"].whole(1, pad_limits.CHANGES_WITH_UNDO)))
    entry = Entry(entry_id, change["place"].number(-LARGEST_ID, LARGEST_ID), *_facts(change))
    at = change["at"].moment() if change["at"].given else None
    return Change("", change["action"].word(_ACTIONS), entry, change["removed"].flag(), at)


def _facts(entry: Value) -> Facts:
    dealer, trump = entry["dealer"].word(_SEATS), entry["trump"].word_if_any(_SUITS)
    return dealer, trump, shared(read_deal(entry))
