"""Records to rows and back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import Any

from sqlalchemy import Row

from scorepad.pad.logic import facts, journal, tallies
from scorepad.pad.logic.records import Action, Change, Entry, Pad, PastResult, Player, Rubber
from scorepad.pad.logic.tallies import Result, Tally
from scorepad.pad.logic.writes import Write
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours
from scorepad.whist.house import read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat, Seat

AnyRow = Row[*tuple[Any, ...]]
PAD_COLUMNS = tuple(field.name for field in fields(Pad))
TALLIED = ("id", "evening", "rules", "north", "south", "east", "west", "tally", "struck")
_in_pad = attrgetter(*PAD_COLUMNS)


def to_pad(row: AnyRow) -> Pad:
    stakes = (each.split("=") for each in row.earlier_stakes.split())
    earlier = tuple((date.fromisoformat(last), _to_stake(stake)) for last, stake in stakes)
    columns = dict(zip(PAD_COLUMNS, _in_pad(row), strict=True))
    return Pad(**{**columns, "stake": _to_stake(row.stake), "earlier_stakes": earlier})


def _to_stake(text: str | None) -> Decimal | None:
    return Decimal(text) if text else None


def from_pad(pad: Pad) -> dict[str, Any]:
    columns = dict(zip(PAD_COLUMNS, _in_pad(pad), strict=True))
    earlier = " ".join(f"{last}={stake or ''}" for last, stake in pad.earlier_stakes)
    return columns | {"stake": str(pad.stake) if pad.stake else None, "earlier_stakes": earlier}


def to_player(row: AnyRow) -> Player:
    spellings = tuple(row.spellings.split("\n")) if row.spellings else ()
    return Player(row.id, row.name, row.waiting, row.retired, spellings, row.leaving)


def from_player(player: Player) -> dict[str, Any]:
    """Every column but the keys."""
    flags = {"waiting": player.waiting, "retired": player.retired, "leaving": player.leaving}
    return {"name": player.name, "spellings": "\n".join(player.spellings), **flags}


def to_past_result(row: AnyRow, players: Mapping[int, Player]) -> PastResult:
    _pad, result_id, evening, text, is_rubber, rules, note, struck, source = row
    scores = tuple((players[player_id], points) for player_id, points in _to_scores(text))
    return PastResult(
        result_id, evening, scores, is_rubber, read_rules(rules), note, struck, source
    )


def _to_scores(text: str) -> tuple[tuple[int, int], ...]:
    return tuple((int(who), int(won)) for who, won in (each.split(":") for each in text.split()))


def from_past_result(result: PastResult) -> dict[str, Any]:
    """Every column but the keys."""
    plain = ("evening", "is_rubber", "note", "struck", "source")
    return {name: getattr(result, name) for name in plain} | {
        "scores": " ".join(f"{player.id}:{points}" for player, points in result.scores),
        "rules": result.rules.name,
    }


def to_results(found: Iterable[AnyRow], known: Mapping[int, Player]) -> Iterator[Result]:
    """The results in rows of the columns `TALLIED`."""
    for key, day, rules, north, south, east, west, text, struck in found:
        points, tally = _came_to(text)
        seated = known[north], known[south], known[east], known[west]
        yield Result._make((key, False, day, read_rules(rules), seated, points, tally, struck))


@lru_cache(maxsize=8192)
def _came_to(text: str) -> tuple[tuple[int, ...], Tally]:
    """Many rubbers have the same tally, and decoding one costs more than reading it."""
    tally = tallies.decode(text)
    return tallies.points_of(tally), tally


def to_rubber(row: AnyRow, players: Mapping[int, Player], changes: Iterable[AnyRow]) -> Rubber:
    return Rubber(
        id=row.id,
        seats=BySeat(players[row.north], players[row.east], players[row.south], players[row.west]),
        first_dealer=Seat(row.first_dealer),
        rules=read_rules(row.rules),
        evening=row.evening,
        dealer=Seat(row.dealer),
        trump=Suit(row.trump) if row.trump else None,
        honours=Honours(row.honours) if row.honours else None,
        note=row.note,
        struck=row.struck,
        changes=tuple(map(_to_change, changes)),
        journal=journal.decode(getattr(row, "journal", None) or ""),
        source=row.source,
        bid=Bid(row.bid) if row.bid else None,
    )


def _to_change(row: AnyRow) -> Change:
    _, _, _, write_id, action, at, phone, removed, entry_id, place, dealer, trump, deal = row
    entry = Entry(entry_id, place, Seat(dealer), Suit(trump) if trump else None, facts.decode(deal))
    return Change(write_id, Action(action), entry, removed, at, phone)


def from_rubber(rubber: Rubber) -> dict[str, Any]:
    """Every column but the keys."""
    tally = tallies.encode(tallies.tally_of(rubber))
    return plain_columns(rubber) | {"journal": journal.encode(rubber.journal), "tally": tally}


def plain_columns(rubber: Rubber) -> dict[str, Any]:
    """Those that take no work to make."""
    return {
        **{seat.value: player.id for seat, player in rubber.seats.items()},
        "first_dealer": rubber.first_dealer.value,
        "rules": rubber.rules.name,
        "evening": rubber.evening,
        "note": rubber.note,
        "struck": rubber.struck,
        "dealer": rubber.dealer.value,
        "trump": rubber.trump and rubber.trump.value,
        "honours": rubber.honours and rubber.honours.value,
        "bid": rubber.bid and rubber.bid.value,
        "source": rubber.source,
    }


def from_change(rubber_id: int, number: int, change: Change) -> dict[str, Any]:
    entry = change.entry
    return {
        "rubber_id": rubber_id,
        "number": number,
        "write_id": change.write_id,
        "action": change.action.value,
        "at": change.at,
        "phone": change.phone,
        "removed": change.removed,
        "entry_id": entry.id,
        "place": entry.place,
        "dealer": entry.dealer.value,
        "trump": entry.trump and entry.trump.value,
        "facts": facts.encode(entry.deal),
    }


def from_write(pad_id: int, write: Write, fingerprint: str, at: datetime) -> dict[str, Any]:
    sender = {"rubber_id": write.rubber_id, "seen": write.last_entry_id}
    return {"pad_id": pad_id, "id": write.id, "content": fingerprint, "at": at, **sender}
