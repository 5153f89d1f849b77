"""Scored rubbers, and a whole pad, as JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

import msgspec
from msgspec.structs import asdict

from scorepad.drives.logic.facts import RoundFacts, as_runs, copied, in_tricks
from scorepad.drives.logic.records import NOT_PLAYED, Entrant, Sitting
from scorepad.drives.logic.state import DriveState
from scorepad.files.formats import json_format as shape
from scorepad.files.formats.answers import UNDATED
from scorepad.files.logic.contents import counts
from scorepad.pad.logic.records import Change, Entry, Pad, PastResult, Player, Rubber
from scorepad.whist.deal import parts
from scorepad.whist.game import Game


def write_scores(rubbers: Iterable[Rubber], past_results: Iterable[PastResult] = ()) -> str:
    """Write the rubbers' scores as JSON, in ASCII so that every terminal and pipe can carry it."""
    scored = ",\n".join(json.dumps(msgspec.to_builtins(_scored(each))) for each in rubbers)
    past = ",\n".join(json.dumps(msgspec.to_builtins(_past(each))) for each in past_results)
    return '{"rubbers": [\n' + scored + (past and '\n], "past_results": [\n' + past) + "\n]}"


def write_pad(
    pad: Pad,
    players: Iterable[Player],
    rubbers: Iterable[Rubber],
    past_results: Sequence[PastResult] = (),
    drives: Iterable[tuple[DriveState, Mapping[int, str]]] = (),
) -> Iterator[str]:
    """Yield the pad's JSON in pieces, one rubber or drive to a line. No key is included.

    Each drive comes with the players' names, by their ids.
    """
    others: list[shape.RubberJson] = []

    def counted() -> Iterator[shape.RubberJson]:
        """The rubbers are read once, so one whose first deal arrives meanwhile is in one list."""
        for rubber in rubbers:
            if counts(rubber):
                yield _rubber(rubber)
            else:
                others.append(_rubber(rubber))

    yield _text(_head(pad, players)).removesuffix("}")
    yield from _list("rubbers", counted(), even_if_empty=True)
    yield from _list("other_rubbers", others, even_if_empty=True)
    yield from _list("past_results", map(_result, past_results))
    yield from _list("drives", (_drive(state, names, pad) for state, names in drives))
    yield "}\n"


def _list(key: str, items: Iterable[object], *, even_if_empty: bool = False) -> Iterator[str]:
    opening, count = f',\n"{key}":[', 0
    for count, item in enumerate(items, 1):
        yield f"{opening if count == 1 else ','}\n{_text(item)}"
    if count:
        yield "\n]"
    elif even_if_empty:
        yield opening + "]"


def _text(struct: object) -> str:
    return msgspec.json.encode(struct).decode()


def _head(pad: Pad, players: Iterable[Player]) -> shape.PadJson:
    played_at = _moment(pad.played_at)
    return shape.PadJson(
        format=shape.FORMAT,
        format_version=shape.FORMAT_VERSION,
        name=pad.name,
        time_zone=pad.time_zone,
        stake=_stake(pad.stake),
        earlier_stakes=tuple(
            shape.EarlierStakeJson(until, _stake(stake)) for until, stake in pad.earlier_stakes
        ),
        season_month=pad.season_month,
        least_rubbers=pad.least_rubbers,
        our_rules=pad.our_rules or None,
        players=[copied(player, shape.PlayerJson) for player in players],
        table=shape.TableJson(pad.current_rubber_id, pad.evening, played_at, pad.finished),
    )


def _stake(stake: Decimal | None) -> str | None:
    return None if stake is None else f"{stake:f}"


def _date(evening: date) -> date | None:
    return None if evening == UNDATED else evening


def _moment(at: datetime) -> str:
    return at.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _past(result: PastResult) -> shape.ScoredResultJson:
    past = shape.ScoredResultJson(evening=_date(result.evening), rules=result.rules.name)
    if result.is_rubber:
        one, two, three, four = (player.name for player in result.players)
        past.winners, past.losers, past.points = (one, two), (three, four), result.scores[0][1]
    else:
        past.totals = [shape.TotalJson(player.name, won) for player, won in result.scores]
    return past


def _result(result: PastResult) -> shape.ResultJson:
    return shape.ResultJson(
        **asdict(_past(result)),
        id=result.id,
        note=result.note,
        struck=result.struck,
        source=result.source or None,
    )


def _scored(rubber: Rubber) -> shape.ScoredRubberJson:
    score = rubber.score
    return shape.ScoredRubberJson(
        evening=_date(rubber.evening),
        seats=rubber.seats.map(lambda player: player.name or None),
        rules=rubber.rules.name,
        winner=score.winner,
        value=score.value,
        games=[_game(rubber, game) for game in score.games],
        not_counted=tuple(map(_entry, rubber.entries[len(score.results) :])),
    )


def _game(rubber: Rubber, game: Game) -> shape.GameJson:
    deals = []
    for place in game.deals:
        entry = rubber.entries[place]
        won_on_paper = game.number < len(parts(entry.deal).scores)
        after = game.points if won_on_paper else rubber.score.results[place].after
        deals.append(_entry(entry, score=(after.ns, after.ew)))
    return shape.GameJson(winner=game.winner, value=game.value, deals=deals)


def _entry(entry: Entry, **further: Any) -> shape.EntryJson:
    return shape.EntryJson.of(entry.deal, dealer=entry.dealer, trump=entry.trump, **further)


def _rubber(rubber: Rubber) -> shape.RubberJson:
    entry_ids = dict.fromkeys(change.entry.id for change in rubber.changes)
    numbers = {entry_id: number for number, entry_id in enumerate(entry_ids, 1)}
    return shape.RubberJson(
        **asdict(_scored(rubber)),
        id=rubber.id,
        first_dealer=rubber.first_dealer,
        in_hand=shape.InHandJson(rubber.dealer, rubber.trump, rubber.honours, rubber.bid),
        note=rubber.note,
        struck=rubber.struck,
        changes=[_change(change, numbers[change.entry.id]) for change in rubber.changes],
        source=rubber.source or None,
    )


def _change(change: Change, number: int) -> shape.ChangeJson:
    entry = change.entry
    return shape.ChangeJson.of(
        entry.deal,
        dealer=entry.dealer,
        trump=entry.trump,
        action=change.action,
        entry=number,
        place=int(entry.place) if entry.place % 1 == 0 else entry.place,
        at=_moment(change.at) if change.at else None,
        removed=change.removed,
    )


def _drive(state: DriveState, names: Mapping[int, str], pad: Pad) -> shape.DriveJson:
    """No table's key and no phone is included."""
    drive, setup = state.drive, state.drive.setup
    prizes = copied(setup.prizes, shape.PrizesJson)
    return copied(
        drive,
        shape.DriveJson,
        setup=copied(setup, shape.SetupJson, credit=in_tricks(setup.credit), prizes=prizes),
        entrants=[_entrant(each, names.get(each.player_id)) for each in drive.entrants],
        rounds=list(map(RoundFacts.of, drive.rounds)),
        cuts=tuple(copied(cut, shape.CutJson, score=in_tricks(cut.score)) for cut in drive.cuts),
        sittings=tuple(map(_sitting, state.every())),
        open=drive.id == pad.open_drive_id,
    )


def _entrant(entrant: Entrant, name: str | None) -> shape.EntrantJson:
    return copied(
        entrant,
        shape.EntrantJson,
        name=name,
        away=as_runs(entrant.away),
        gone=as_runs(entrant.gone),
        at_break=None if entrant.at_break is None else in_tricks(entrant.at_break),
        at_end=None if entrant.at_end is None else in_tricks(entrant.at_end),
    )


def _sitting(sitting: Sitting) -> shape.SittingJson:
    return shape.SittingJson(
        sitting.hand,
        sitting.table,
        seats=sitting.seating.cards if sitting.seating.is_whole else None,
        ns_tricks=sitting.outcome.ns_tricks if sitting.outcome else None,
        not_played=sitting.outcome == NOT_PLAYED,
        moved=shape.MovedJson(*sitting.movers) if sitting.movers else None,
        at=_moment(sitting.at) if sitting.at else None,
    )
