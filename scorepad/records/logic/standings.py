"""How each player and each partnership has done over some rubbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from scorepad.pad.logic.records import PastResult, Player, Rubber
from scorepad.pad.logic.tallies import Result, Tally, leaders, result_of
from scorepad.web.language import alphabetical, game_among
from scorepad.whist.places import shared_places
from scorepad.whist.rules import Rules
from scorepad.whist.seats import Side

_SIDES = (Side.NS, Side.NS, Side.EW, Side.EW)
"""The side of each of a rubber's `Result.players`."""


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

    def add(self, result: Result, index: int) -> None:
        """Count all but the games of a result, for the one at that index among its players."""
        tally = result.tally
        self.evenings.add(result.evening)
        self.net += result.points[index]
        if tally is None:
            self.totalled.add(result.evening)
        elif tally.winner is _SIDES[index]:
            self.rubbers_won += 1
            self.run += 1
            if self.run > self.longest_run:
                self.longest_run = self.run
        elif tally.winner:
            self.rubbers_lost += 1
            self.run = 0
        elif tally.value is not None:
            self.rubbers_drawn += 1
            self.run = 0

    def add_games(self, tally: Tally, side: Side) -> None:
        self.games_won += tally.games[side]
        self.games_lost += tally.games[side.other]
        self.trebles += tally.trebles[side]
        self.trick_points += tally.trick_points[side]
        self.honour_points += tally.honour_points[side]


class Records(dict[int, Record]):
    """Records by player id."""

    def of(self, player: Player) -> Record:
        return self.get(player.id) or self.setdefault(player.id, Record((player,)))


@dataclass(frozen=True)
class Standings:
    results: list[Result]
    """Those that count, oldest first."""
    players: list[Record]

    @cached_property
    def partnerships(self) -> list[Record]:
        pairs: dict[frozenset[int], Record] = {}
        for result in self.results:
            for index in (0, 2) if result.tally else ():
                one, other = result.players[index : index + 2]
                if (key := frozenset((one.id, other.id))) not in pairs:
                    pairs[key] = Record(in_order((one, other)))
                pairs[key].add(result, index)
        return _best_first(pairs.values())

    @property
    def unfinished(self) -> int:
        return sum(not result.is_finished for result in self.results)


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
    players = player_records(results)
    by_id = {record.players[0].id: record for record in players}
    for result in results:
        if tally := result.tally:
            for player, side in zip(result.players, _SIDES, strict=True):
                by_id[player.id].add_games(tally, side)
    return Standings(results, players)


def player_records(results: Iterable[Result]) -> list[Record]:
    """Each player's points, rubbers, runs and evenings in results that count, best first.

    That is all that a place rests on, and it is quick enough to do for every season at once.
    """
    records = Records()
    for result in results:
        for index, player in enumerate(result.players):
            records.of(player).add(result, index)
    return _best_first(records.values())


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
