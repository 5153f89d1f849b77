"""How each player and each partnership has done over some rubbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from scorepad.language import alphabetical
from scorepad.pad.records import PastResult, Player, Rubber
from scorepad.pad.tallies import Result, Tally, result_of
from scorepad.whist.rules import League
from scorepad.whist.seats import Side


@dataclass(slots=True)
class Record:
    """One player's or one partnership's results. Each partner has the side's points in full."""

    players: tuple[Player, ...]
    rank: int = 0
    """The place in the ranking. Those who are level on rubber points share it."""
    rubbers_won: int = 0
    rubbers_lost: int = 0
    games_won: int = 0
    games_lost: int = 0
    net: int = 0
    """Rubber points won, less those lost."""
    trebles: int = 0
    run: int = 0
    longest_run: int = 0
    """Rubbers won in a row. Sitting out, or leaving a rubber unfinished, does not end a run."""
    trick_points: int = 0
    honour_points: int = 0
    rubbers_drawn: int = 0
    evenings: set[date] = field(default_factory=set)

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a won rubber did to its players' totals."""

    evening: date
    winners: tuple[Player, Player]
    losers: tuple[Player, Player]
    value: int


@dataclass(frozen=True, slots=True)
class Standings:
    players: list[Record]
    partnerships: list[Record]
    outcomes: list[Outcome]
    """The won rubbers, oldest first."""
    unfinished: int


@dataclass
class _Ranking:
    records: dict[tuple[int, ...], Record] = field(default_factory=dict)

    def record_of(self, *players: Player) -> Record:
        key = tuple(sorted(player.id for player in players))
        if key not in self.records:
            by_name = sorted(players, key=lambda player: alphabetical(player.name))
            self.records[key] = Record(tuple(by_name))
        return self.records[key]

    def best_first(self) -> list[Record]:
        ranked = sorted(
            self.records.values(),
            key=lambda r: (-r.net, r.rubbers_lost - r.rubbers_won, alphabetical(r.name)),
        )
        ranks: dict[int, int] = {}
        for place, record in enumerate(ranked, start=1):
            record.rank = ranks.setdefault(record.net, place)
        return ranked


def by_league(played: Iterable[Rubber | PastResult | Result]) -> dict[League, list[Result]]:
    """Results whose points may be added together. The league that was played last comes last."""
    leagues: dict[League, list[Result]] = {}
    for result in map(result_of, played):
        league = result.rules.league
        leagues[league] = leagues.pop(league, [])
        leagues[league].append(result)
    return leagues


def standings(rubbers: Iterable[Rubber | PastResult | Result]) -> Standings:
    """Add up one league's results, oldest first. An unfinished rubber gives games but no points."""
    players, partnerships = _Ranking(), _Ranking()
    outcomes, unfinished = [], 0
    for result in map(result_of, rubbers):
        tally = result.tally
        if result.struck or (tally and not (tally.entries or result.is_past)):
            continue
        if tally is None:
            for player, points in zip(result.players, result.points, strict=True):
                players.record_of(player).net += points
                players.record_of(player).evenings.add(result.evening)
            continue
        for side in Side:
            pair = result.pair(side)
            for record in (partnerships.record_of(*pair), *map(players.record_of, pair)):
                _credit(record, tally, side)
                record.evenings.add(result.evening)
        if tally.winner:
            winners, losers = result.pair(tally.winner), result.pair(tally.winner.other)
            outcomes.append(Outcome(result.evening, winners, losers, tally.value or 0))
        unfinished += tally.value is None
    return Standings(players.best_first(), partnerships.best_first(), outcomes, unfinished)


def signed(points: int) -> str:
    """Write points with their sign, such as "+7", "0" or "−7"."""
    return f"{points:+}".replace("-", "−") if points else "0"


def _credit(record: Record, tally: Tally, side: Side) -> None:
    record.games_won += tally.games[side]
    record.games_lost += tally.games[side.other]
    record.trebles += tally.trebles[side]
    record.trick_points += tally.trick_points[side]
    record.honour_points += tally.honour_points[side]
    if tally.winner is side:
        record.rubbers_won += 1
        record.net += tally.value or 0
        record.run += 1
        record.longest_run = max(record.longest_run, record.run)
    elif tally.value is not None:
        record.rubbers_lost += bool(tally.winner)
        record.rubbers_drawn += not tally.winner
        record.net -= tally.value
        record.run = 0
