"""Scored rubbers, and a whole pad, as JSON."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from scorepad.exchange.csv_in import UNDATED
from scorepad.exchange.drives_out import drive_in_file
from scorepad.exchange.json_values import written_moment
from scorepad.pad.contents import counts
from scorepad.pad.drive.hall import Hall
from scorepad.pad.facts import to_facts
from scorepad.pad.records import Entry, Pad, PastResult, Player, Rubber
from scorepad.whist.deal import parts
from scorepad.whist.game import Game
from scorepad.whist.rules import Rules

FORMAT = "scorepad"
FORMAT_VERSION = 2
"""The newest that is read and written."""
_RULES_OF_FORMAT_1 = ("short", "short-no-honours", "long", "american")

Json = dict[str, Any]
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def format_version(
    pad: Pad,
    past_results: Sequence[PastResult],
    played: Collection[Rules],
    has_drives: bool = False,
) -> int:
    """The oldest format that holds the pad's results, so that an older release reads what it can.

    `played` has the rules of all its rubbers.
    """
    has_newer_rules = any(rules.name not in _RULES_OF_FORMAT_1 for rules in played)
    return 2 if past_results or pad.earlier_stakes or has_newer_rules or has_drives else 1


def write_scores(rubbers: Iterable[Rubber], past_results: Iterable[PastResult] = ()) -> str:
    """Write the rubbers' scores as JSON, in ASCII so that every terminal and pipe can carry it."""
    scored = ",\n".join(json.dumps(_scored(rubber)) for rubber in rubbers)
    past = ",\n".join(json.dumps(_past(result)) for result in past_results)
    return '{"rubbers": [\n' + scored + (past and '\n], "past_results": [\n' + past) + "\n]}"


def write_pad(
    pad: Pad,
    players: Iterable[Player],
    rubbers: Iterable[Rubber],
    past_results: Sequence[PastResult] = (),
    drives: Iterable[tuple[Hall, Mapping[int, str]]] = (),
) -> Iterator[str]:
    """Yield the pad's JSON in pieces, one rubber or drive to a line. No key is included.

    Each drive comes with the players' names, by their ids.
    """
    stakes = [{"until": last.isoformat(), "stake": _stake(was)} for last, was in pad.earlier_stakes]
    head = {
        "format": FORMAT,
        "name": pad.name,
        "time_zone": pad.time_zone,
        "stake": _stake(pad.stake),
        **_if_any(
            earlier_stakes=stakes,
            season_month=pad.season_month != 1 and pad.season_month,
            least_rubbers=pad.least_rubbers,
            our_rules=pad.our_rules,
        ),
        "players": list(map(_player, players)),
        "table": {
            "rubber": pad.current_rubber_id,
            "evening": pad.evening.isoformat(),
            "played_at": written_moment(pad.played_at),
            "finished": pad.finished,
        },
    }
    yield _dumps(head).removesuffix("}") + ',\n"rubbers":['
    # Read the rubbers once, so that one whose first deal arrives meanwhile is in exactly one list.
    others, before, played = [], "\n", set()
    for rubber in rubbers:
        played.add(rubber.rules)
        text = _dumps(_scored(rubber) | _stored(rubber))
        if counts(rubber):
            yield before + text
            before = ",\n"
        else:
            others.append("\n" + text)
    yield '\n],\n"other_rubbers":[' + ",".join(others) + "\n],\n"
    if past_results:
        lines = (_dumps(_past(result) | _stored_past(result)) for result in past_results)
        yield '"past_results":[\n' + ",\n".join(lines) + "\n],\n"
    has_drives = False
    for hall, names in drives:
        told = _if_any(open=hall.drive.id == pad.open_drive_id) | drive_in_file(hall, names)
        yield (",\n" if has_drives else '"drives":[\n') + _dumps(told)
        has_drives = True
    if has_drives:
        yield "\n],\n"
    # It comes last, since it depends on all that went before.
    yield f'"format_version":{format_version(pad, past_results, played, has_drives)}}}\n'


def _if_any(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}


def _stake(stake: Decimal | None) -> str | None:
    return None if stake is None else f"{stake:f}"


def _player(player: Player) -> Json:
    further = _if_any(retired=player.retired, spellings=player.spellings)
    return {"name": player.name, "waiting": player.waiting, **further}


def _date(evening: date) -> str | None:
    return None if evening == UNDATED else evening.isoformat()


def _past(result: PastResult) -> Json:
    told: Json = {"date": _date(result.evening), "rules": result.rules.name}
    if not result.is_rubber:
        return told | {"totals": [{"name": who.name, "points": won} for who, won in result.scores]}
    names = [player.name for player in result.players]
    return told | {"winners": names[:2], "losers": names[2:], "points": result.scores[0][1]}


def _stored_past(result: PastResult) -> Json:
    kept = {"id": result.id, "note": result.note, "struck": result.struck}
    return kept | _if_any(source=result.source)


def _scored(rubber: Rubber) -> Json:
    score = rubber.score
    return {
        "date": _date(rubber.evening),
        "seats": {seat: player.name or None for seat, player in rubber.seats.items()},
        "rules": rubber.rules.name,
        "winner": score.winner,
        "value": score.value,
        "games": [
            {
                "winner": game.winner,
                "value": game.value,
                "deals": [_scored_deal(rubber, game, place) for place in game.deals],
            }
            for game in score.games
        ],
        "not_counted": [_entry(entry) for entry in rubber.entries[len(score.results) :]],
    }


def _scored_deal(rubber: Rubber, game: Game, place: int) -> Json:
    entry = rubber.entries[place]
    won_on_paper = game.number < len(parts(entry.deal).scores)
    after = game.points if won_on_paper else rubber.score.results[place].after
    return {"score": list(after), **_entry(entry)}


def _entry(entry: Entry) -> Json:
    trump = {"trump": entry.trump} if entry.trump else {}
    return {"dealer": entry.dealer, **trump, **to_facts(entry.deal)}


def _stored(rubber: Rubber) -> Json:
    numbers: dict[str, int] = {}
    changes = []
    for change in rubber.changes:
        entry = change.entry
        changes.append(
            {
                "action": change.action,
                "entry": numbers.setdefault(entry.id, len(numbers) + 1),
                "place": int(entry.place) if entry.place % 1 == 0 else entry.place,
                "at": change.at and written_moment(change.at),
                **({"removed": True} if change.removed else {}),
                **_entry(entry),
            }
        )
    return {
        "id": rubber.id,
        "first_dealer": rubber.first_dealer,
        "in_hand": {"dealer": rubber.dealer, "trump": rubber.trump, "honours": rubber.honours}
        | _if_any(bid=rubber.bid),
        "note": rubber.note,
        "struck": rubber.struck,
        "changes": changes,
        **_if_any(source=rubber.source),
    }
