"""How each player and each partnership has done over some rubbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import attrgetter

from scorepad.pad.logic.records import PastResult, Player, Rubber
from scorepad.pad.logic.tallies import Result, Tally, leaders, result_of, totals
from scorepad.web.language import alphabetical, game_among
from scorepad.whist.places import shared_places
from scorepad.whist.rules import League, Rules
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
    """The evenings attended."""
    totalled: set[date] = field(default_factory=set)
    """Those of them that were kept as totals, so that their rubbers are unknown."""

    @property
    def name(self) -> str:
        return " & ".join([player.name for player in self.players])

    @property
    def rubbers(self) -> int:
        """The finished rubbers."""
        return self.rubbers_won + self.rubbers_lost + self.rubbers_drawn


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
    totals: list[Result] = field(default_factory=list)
    """The evenings' totals, oldest first. They give points, but no rubbers, games or partners."""


def by_league(played: Iterable[Rubber | PastResult | Result]) -> dict[League, list[Result]]:
    """Results whose points may be added together. The league that was played last comes last."""
    leagues: dict[League, list[Result]] = {}
    for league, results in groupby(map(result_of, played), attrgetter("rules.league")):
        leagues[league] = leagues.pop(league, [])
        leagues[league] += results
    return leagues


def counted(played: Iterable[Rubber | PastResult | Result]) -> list[Result]:
    """Leave out what is struck out, and rubbers in which nothing was played."""
    return [
        result
        for result in map(result_of, played)
        if not result.struck and (result.is_past or (result.tally and result.tally.entries))
    ]


def game_of(results: Iterable[Result]) -> Rules:
    """The game in whose words these results are told."""
    return game_among(result.rules for result in results)


def standings(rubbers: Iterable[Rubber | PastResult | Result]) -> Standings:
    """Add up one league's results, oldest first. An unfinished rubber gives games but no points."""
    results = counted(rubbers)
    players = {record.players[0].id: record for record in player_records(results)}
    pairs: dict[tuple[int, int], Record] = {}
    outcomes, totalled, unfinished = [], [], 0

    def pair_of(one: Player, other: Player) -> Record:
        key = (one.id, other.id) if one.id < other.id else (other.id, one.id)
        return pairs.get(key) or pairs.setdefault(key, Record(in_order((one, other))))

    for result in results:
        evening, tally = result.evening, result.tally
        if tally is None:
            totalled.append(result)
            continue
        north, south, east, west = result.players
        ns, ew = pair_of(north, south), pair_of(east, west)
        ns.evenings.add(evening)
        ew.evenings.add(evening)
        ns.net += result.points[0]
        ew.net += result.points[-1]
        _credit_games(ns, ew, tally)
        if tally.value is None:
            unfinished += 1
        elif tally.winner is None:
            _credit_draw((ns, ew))
        elif tally.winner is Side.NS:
            _credit_rubber(ns, ew)
            outcomes.append(Outcome(evening, (north, south), (east, west), tally.value))
        else:
            _credit_rubber(ew, ns)
            outcomes.append(Outcome(evening, (east, west), (north, south), tally.value))
    for key, pair in pairs.items():
        for player_id in key:
            _share_games(players[player_id], pair)
    return Standings(
        _best_first(players.values()), _best_first(pairs.values()), outcomes, unfinished, totalled
    )


class Records(dict[int, Record]):
    """Records by player id."""

    def of(self, player: Player) -> Record:
        return self.get(player.id) or self.setdefault(player.id, Record((player,)))


def player_records(results: Sequence[Result]) -> list[Record]:
    """Each player's points, rubbers, runs and evenings, in no order, from results that count.

    That is all that a place rests on, and it is quick enough to do for every season at once.
    """
    records = Records()
    for _id, _is_past, evening, _rules, players, _points, tally, _struck in results:
        if tally is None:
            for record in map(records.of, players):
                record.totalled.add(evening)
                record.evenings.add(evening)
            continue
        north, south, east, west = seated = tuple(map(records.of, players))
        for record in seated:
            record.evenings.add(evening)
        if tally.value is None:
            continue
        if tally.winner is None:
            _credit_draw(seated)
        elif tally.winner is Side.NS:
            _credit_rubber(north, east)
            _credit_rubber(south, west)
        else:
            _credit_rubber(east, north)
            _credit_rubber(west, south)
    for player_id, points in totals(results).items():
        records[player_id].net = points
    return list(records.values())


def in_the_lead(records: Sequence[Record]) -> list[Record]:
    """The players with the most points, or nobody if all are level."""
    best = leaders({record.players[0].id: record.net for record in records})
    return [record for record in records if record.players[0].id in best]


def in_order(players: Iterable[Player]) -> tuple[Player, ...]:
    return tuple(sorted(players, key=lambda player: alphabetical(player.name)))


def order_of_merit(record: Record) -> tuple[int, int, tuple[str, str]]:
    """A key that sorts by points, then by rubbers won less lost, and then by name."""
    return -record.net, record.rubbers_lost - record.rubbers_won, alphabetical(record.name)


def _best_first(records: Iterable[Record]) -> list[Record]:
    ranked = sorted(records, key=order_of_merit)
    for record, place in zip(ranked, shared_places(each.net for each in ranked), strict=True):
        record.rank = place
    return ranked


def _credit_rubber(winner: Record, loser: Record) -> None:
    winner.rubbers_won += 1
    winner.run += 1
    if winner.run > winner.longest_run:
        winner.longest_run = winner.run
    loser.rubbers_lost += 1
    loser.run = 0


def _credit_draw(records: Iterable[Record]) -> None:
    for record in records:
        record.rubbers_drawn += 1
        record.run = 0


def _credit_games(ns: Record, ew: Record, tally: Tally) -> None:
    ns.games_won += tally.games.ns
    ew.games_won += tally.games.ew
    ns.games_lost += tally.games.ew
    ew.games_lost += tally.games.ns
    ns.trebles += tally.trebles.ns
    ew.trebles += tally.trebles.ew
    ns.trick_points += tally.trick_points.ns
    ew.trick_points += tally.trick_points.ew
    ns.honour_points += tally.honour_points.ns
    ew.honour_points += tally.honour_points.ew


def _share_games(player: Record, pair: Record) -> None:
    player.games_won += pair.games_won
    player.games_lost += pair.games_lost
    player.trebles += pair.trebles
    player.trick_points += pair.trick_points
    player.honour_points += pair.honour_points
