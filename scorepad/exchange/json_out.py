"""Scored rubbers, and a whole pad, as JSON."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from scorepad.exchange.csv_in import UNDATED
from scorepad.pad.contents import counts
from scorepad.pad.facts import to_facts
from scorepad.pad.records import Entry, Pad, Player, Rubber
from scorepad.whist.deal import Opening
from scorepad.whist.game import Game

FORMAT = "scorepad"
FORMAT_VERSION = 1

Json = dict[str, Any]
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_scores(rubbers: Iterable[Rubber]) -> str:
    """Write the rubbers' scores as JSON, in ASCII so that every terminal and pipe can carry it."""
    return '{"rubbers": [\n' + ",\n".join(json.dumps(_scored(r)) for r in rubbers) + "\n]}"


def write_pad(pad: Pad, players: Iterable[Player], rubbers: Iterable[Rubber]) -> Iterator[str]:
    """Yield the pad's JSON in pieces, one rubber to a line. Neither key is included."""
    head = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "name": pad.name,
        "time_zone": pad.time_zone,
        "stake": None if pad.stake is None else f"{pad.stake:f}",
        "players": [{"name": player.name, "waiting": player.waiting} for player in players],
        "table": {
            "rubber": pad.current_rubber_id,
            "evening": pad.evening.isoformat(),
            "played_at": _moment(pad.played_at),
            "finished": pad.finished,
        },
    }
    yield _dumps(head).removesuffix("}") + ',\n"rubbers":['
    # Read the rubbers once, so that one whose first deal arrives meanwhile is in exactly one list.
    others, before = [], "\n"
    for rubber in rubbers:
        text = _dumps(_scored(rubber) | _stored(rubber))
        if counts(rubber):
            yield before + text
            before = ",\n"
        else:
            others.append("\n" + text)
    yield '\n],\n"other_rubbers":[' + ",".join(others) + "\n]}\n"


def _scored(rubber: Rubber) -> Json:
    score = rubber.score
    return {
        "date": None if rubber.evening == UNDATED else rubber.evening.isoformat(),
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
    won_on_paper = isinstance(entry.deal, Opening) and game.number <= len(entry.deal.games)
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
                "at": change.at and _moment(change.at),
                **({"removed": True} if change.removed else {}),
                **_entry(entry),
            }
        )
    return {
        "id": rubber.id,
        "first_dealer": rubber.first_dealer,
        "in_hand": {"dealer": rubber.dealer, "trump": rubber.trump, "honours": rubber.honours},
        "note": rubber.note,
        "struck": rubber.struck,
        "changes": changes,
    }


def _moment(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
