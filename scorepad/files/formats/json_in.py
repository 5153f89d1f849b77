"""Reading a whole pad from JSON. The file's scores are ignored, and worked out from its deals."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

from msgspec import Raw

from scorepad.files.formats import json_format as shape
from scorepad.files.formats import limits
from scorepad.files.formats.drives_in import read_drive
from scorepad.files.formats.json_faults import (
    checked_day,
    checked_moment,
    checked_rules,
    checked_text,
    decode,
    inside,
    wrong,
)
from scorepad.files.formats.problems import BadFile, FileWeight, WhyBadFile
from scorepad.files.formats.roster import Roster
from scorepad.files.logic.contents import Contents, TableState, WholeDrive
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.names import stored_name
from scorepad.pad.logic.records import (
    Change,
    Entry,
    PastResult,
    Player,
    Rubber,
    check_no_player_twice,
    known_zone,
    rubber_scores,
)
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, check_deal, is_from_paper
from scorepad.whist.seats import BySeat, Seat

_SOURCE_LENGTH = 100_000


def read_outline(data: bytes) -> shape.Outline:
    """Take a first look at JSON in UTF-8, and refuse it if parsing would take too much memory."""
    if sum(map(data.count, b",[{")) > limits.JSON_VALUES:
        raise BadFile(WhyBadFile.TOO_MUCH)
    if not data.lstrip().startswith(b"{"):
        decode(data, Raw)  # A fault in the JSON itself is named first.
        raise BadFile(WhyBadFile.NOT_A_PAD)
    outline = decode(data, shape.Outline)
    every = (outline.rubbers, outline.other_rubbers, outline.past_results, outline.drives)
    lists = [items for items in every if items]
    rest = len(data) - sum(sum(map(len, items)) for items in lists)
    if max([rest, *(max(map(len, items)) for items in lists)]) > limits.JSON_PIECE:
        raise BadFile(WhyBadFile.PIECE_TOO_LARGE)
    return outline


def has_format(outline: shape.Outline, name: str) -> bool:
    return outline.format == Raw(f'"{name}"')


def check_version(data: bytes, newest: int) -> None:
    """This comes before the rest, which a newer format may have in another shape."""
    if (version := decode(data, shape.Version).format_version) > newest:
        raise BadFile(WhyBadFile.NEWER_FORMAT, version=version)


def read_pad(data: bytes, outline: shape.Outline) -> Contents:
    if not has_format(outline, shape.FORMAT):
        is_one_drive = outline.hands and outline.ranking
        raise BadFile(WhyBadFile.RANKING_OF_A_DRIVE if is_one_drive else WhyBadFile.NOT_A_PAD)
    check_version(data, shape.FORMAT_VERSION)
    pad, roster, file_weight = decode(data, shape.PadJson), Roster(), FileWeight()
    listed = [_listed_player(f"players[{n}]", each, roster) for n, each in enumerate(pad.players)]
    rubbers = _rubbers(outline, roster, file_weight)
    past_results, drives = (
        _past_results(outline, roster, file_weight),
        _drives(outline, roster, file_weight),
    )
    if pad.time_zone is not None and not known_zone(pad.time_zone):
        raise wrong("time_zone", pad.time_zone)
    return Contents(
        list(rubbers.values()),
        list({player.id: player for player in (*roster.players, *listed)}.values()),
        name=checked_text("name", pad.name, pad_limits.PAD_NAME_LENGTH),
        time_zone=pad.time_zone,
        settings={
            "stake": _stake(pad.stake),
            "earlier_stakes": _earlier_stakes(pad),
            "season_month": pad.season_month,
            "least_rubbers": pad.least_rubbers,
            "our_rules": ""
            if pad.our_rules is None
            else checked_rules("our_rules", pad.our_rules).name,
        },
        table=_table(pad.table, rubbers),
        past_results=past_results,
        drives=drives,
    )


def _placed(key: str, items: list[Raw] | None) -> Iterator[tuple[str, Raw]]:
    return ((f"{key}[{index}]", item) for index, item in enumerate(items or ()))


def _stake(stake: str | None) -> Decimal | None:
    return Decimal(stake or 0) or None


def _earlier_stakes(pad: shape.PadJson) -> tuple[tuple[date, Decimal | None], ...]:
    until = {
        checked_day(f"earlier_stakes[{index}].until", each.until): _stake(each.stake)
        for index, each in enumerate(pad.earlier_stakes)
    }
    return tuple(sorted(until.items()))


def _table(table: shape.TableJson, rubbers: dict[int, Rubber]) -> TableState:
    if table.rubber not in rubbers:
        raise wrong("table.rubber", table.rubber)
    evening = checked_day("table.evening", table.evening)
    played_at = checked_moment("table.played_at", table.played_at)
    return TableState(table.rubber, evening, played_at, table.finished)


def _player(place: str, name: str | None, roster: Roster) -> Player:
    if name is None:
        raise wrong(place, name)
    with inside(place):
        return roster.player(name)


def _listed_player(place: str, told: shape.PlayerJson, roster: Roster) -> Player:
    player = _player(f"{place}.name", told.name, roster)
    with inside(f"{place}.spellings"):
        spellings = tuple(map(stored_name, told.spellings))
    return replace(player, waiting=told.waiting, retired=told.retired, spellings=spellings)


def _rubbers(outline: shape.Outline, roster: Roster, file_weight: FileWeight) -> dict[int, Rubber]:
    rubbers: dict[int, Rubber] = {}
    for key, items in (("rubbers", outline.rubbers), ("other_rubbers", outline.other_rubbers)):
        for place, item in _placed(key, items):
            with inside(place):
                rubber = _rubber(decode(item, shape.RubberJson), roster)
                if rubbers.setdefault(rubber.id, rubber) is not rubber:
                    raise wrong("id", rubber.id)
            file_weight.add(limits.RUBBER + limits.DEAL * len(rubber.changes))
    return rubbers


def _rubber(told: shape.RubberJson, roster: Roster) -> Rubber:
    rubber = Rubber(
        id=told.id,
        seats=BySeat(*(_player(f"seats.{at}", name, roster) for at, name in told.seats.items())),
        first_dealer=told.first_dealer,
        rules=checked_rules("rules", told.rules),
        evening=checked_day("date", told.evening),
        dealer=told.in_hand.dealer,
        trump=told.in_hand.trump,
        honours=told.in_hand.honours,
        bid=told.in_hand.bid,
        note=checked_text("note", told.note, pad_limits.NOTE_LENGTH),
        struck=told.struck,
        changes=tuple(_change(index, each) for index, each in enumerate(told.changes)),
        source=checked_text("source", told.source, _SOURCE_LENGTH),
    )
    if len(rubber.entries) > pad_limits.DEALS_PER_RUBBER:
        raise BadFile(WhyBadFile.RUBBER_TOO_LONG, most=pad_limits.DEALS_PER_RUBBER)
    check_no_player_twice(rubber)
    # Undone deals are not checked, since the rules may have been changed after them.
    for index, entry in enumerate(rubber.entries):
        check_deal(entry.deal, rubber.rules, first=index == 0)
    for index, step in enumerate(rubber.steps()):
        if step.before is None and step.after is None:
            raise wrong(f"changes[{index}].removed", True)
    # Only `changes` is imported, so refuse an edit to the listed deals rather than ignore it.
    standing = [(entry.dealer, entry.trump, entry.deal) for entry in rubber.entries]
    if list(_listed_deals(told)) != standing:
        raise BadFile(WhyBadFile.DEALS_DISAGREE)
    return rubber


def _change(index: int, told: shape.ChangeJson) -> Change:
    entry = Entry(str(told.entry), told.place, *_line(told))
    at = None if told.at is None else checked_moment(f"changes[{index}].at", told.at)
    return Change("", told.action, entry, told.removed, at)


def _line(told: shape.EntryJson) -> tuple[Seat, Suit | None, Deal]:
    return told.dealer, told.trump, told.to_deal()


def _listed_deals(rubber: shape.RubberJson) -> Iterator[tuple[Seat, Suit | None, Deal]]:
    last = None
    for game in rubber.games:
        for line in map(_line, game.deals):
            # An opening score is listed in each game that it names.
            if not (is_from_paper(line[2]) and line == last):
                yield line
            last = line
    yield from map(_line, rubber.not_counted)


def _past_results(
    outline: shape.Outline, roster: Roster, file_weight: FileWeight
) -> list[PastResult]:
    results: dict[int, PastResult] = {}
    for place, item in _placed("past_results", outline.past_results):
        with inside(place):
            result = _past_result(decode(item, shape.ResultJson), roster)
            if results.setdefault(result.id, result) is not result:
                raise wrong("id", result.id)
        file_weight.add(limits.RESULT + limits.SCORE * len(result.scores))
    return list(results.values())


def _past_result(told: shape.ResultJson, roster: Roster) -> PastResult:
    result = PastResult(
        id=told.id,
        evening=checked_day("date", told.evening),
        scores=_scores(told, roster),
        is_rubber=told.totals is None,
        rules=checked_rules("rules", told.rules),
        note=checked_text("note", told.note, pad_limits.NOTE_LENGTH),
        struck=told.struck,
        source=checked_text("source", told.source, _SOURCE_LENGTH),
    )
    check_no_player_twice(result)
    return result


def _scores(told: shape.ResultJson, roster: Roster) -> tuple[tuple[Player, int], ...]:
    if told.totals:
        return tuple(
            (_player(f"totals[{index}].name", total.name, roster), total.points)
            for index, total in enumerate(told.totals)
        )
    winners, losers = _pair("winners", told.winners, roster), _pair("losers", told.losers, roster)
    if told.points is None:
        raise wrong("points", None)
    return rubber_scores(winners, losers, told.points)


def _pair(key: str, names: tuple[str, str] | None, roster: Roster) -> list[Player]:
    if names is None:
        raise wrong(key, None)
    return [_player(f"{key}[{index}]", name, roster) for index, name in enumerate(names)]


def _drives(outline: shape.Outline, roster: Roster, file_weight: FileWeight) -> list[WholeDrive]:
    drives: dict[str, WholeDrive] = {}
    for number, (place, item) in enumerate(_placed("drives", outline.drives), 1):
        with inside(place):
            whole = read_drive(decode(item, shape.DriveJson), number, roster)
            if drives.setdefault(whole.drive.token, whole) is not whole:
                raise wrong("token", whole.drive.token)
        planned = sum(plan.tables for plan in whole.drive.rounds)
        file_weight.add(limits.SITTING * planned + limits.CARD * len(whole.drive.entrants))
    return list(drives.values())
