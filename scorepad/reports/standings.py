"""How each player and each partnership has done over some rubbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from scorepad.pad.names import name_key
from scorepad.pad.records import Player, Rubber
from scorepad.whist.game import is_treble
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
class _League:
    records: dict[tuple[int, ...], Record] = field(default_factory=dict)

    def record_of(self, *players: Player) -> Record:
        key = tuple(sorted(player.id for player in players))
        if key not in self.records:
            by_name = sorted(players, key=lambda player: name_key(player.name))
            self.records[key] = Record(tuple(by_name))
        return self.records[key]

    def best_first(self) -> list[Record]:
        ranked = sorted(
            self.records.values(),
            key=lambda r: (-r.net, r.rubbers_lost - r.rubbers_won, name_key(r.name)),
        )
        ranks: dict[int, int] = {}
        for place, record in enumerate(ranked, start=1):
            record.rank = ranks.setdefault(record.net, place)
        return ranked


def standings(rubbers: Iterable[Rubber]) -> Standings:
    """Add up rubbers, given oldest first. An unfinished one gives games but no rubber points."""
    players, partnerships = _League(), _League()
    outcomes, unfinished = [], 0
    for rubber in rubbers:
        if rubber.struck or not rubber.entries:
            continue
        partners, score = rubber.seats.partners, rubber.score
        for side in Side:
            pair = partners[side]
            records = [partnerships.record_of(*pair), *map(players.record_of, pair)]
            _credit(records, rubber, side)
        if score.winner:
            winners, losers = partners[score.winner], partners[score.winner.other]
            outcomes.append(Outcome(rubber.evening, winners, losers, score.value or 0))
        else:
            unfinished += 1
    return Standings(players.best_first(), partnerships.best_first(), outcomes, unfinished)


def signed(points: int) -> str:
    """Write points with their sign, such as "+7", "0" or "−7"."""
    return f"{points:+}".replace("-", "−") if points else "0"


def _credit(records: Iterable[Record], rubber: Rubber, side: Side) -> None:
    score = rubber.score
    trebles = sum(game.winner is side and is_treble(game, rubber.rules) for game in score.games)
    trick_points = sum(result.trick_points(side) for result in score.results)
    honour_points = sum(result.honour_points(side) for result in score.results)
    for record in records:
        record.games_won += score.games_won[side]
        record.games_lost += score.games_won[side.other]
        record.trebles += trebles
        record.trick_points += trick_points
        record.honour_points += honour_points
        if score.winner is side:
            record.rubbers_won += 1
            record.net += score.value or 0
            record.run += 1
            record.longest_run = max(record.longest_run, record.run)
        elif score.winner:
            record.rubbers_lost += 1
            record.net -= score.value or 0
            record.run = 0
