"""What a rubber came to, in the few numbers that standings and records need.

A tally is stored beside its rubber, so that years of play are added up without scoring a deal.
It is worked out afresh whenever the rubber is saved, and for all rubbers after a migration.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from scorepad.pad.logic.records import PastResult, Player, Rubber
from scorepad.whist.deal import LOVE_ALL
from scorepad.whist.game import is_treble
from scorepad.whist.rubber import RubberScore, games_won
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySide, Side

_WINNERS = {side.value: side for side in Side}


class Behind(NamedTuple):
    """The furthest that the winners were behind: by games first, and then by points."""

    games: int = 0
    points: int = 0
    own: int = 0
    """Their own score in that game."""


class Tally(NamedTuple):
    entries: int
    winner: Side | None
    value: int | None
    """None while it is unfinished. A draw has the value 0 and no winner."""
    games: BySide[int] = LOVE_ALL
    trebles: BySide[int] = LOVE_ALL
    trick_points: BySide[int] = LOVE_ALL
    honour_points: BySide[int] = LOVE_ALL
    behind: Behind = Behind()


class Result(NamedTuple):
    """A rubber or a past result, as standings and records read it."""

    id: int
    is_past: bool
    """It has no deals, and `id` is that of a `PastResult`."""
    evening: date
    rules: Rules
    players: tuple[Player, ...]
    """For a rubber, North–South and then East–West. A past rubber has any winners first."""
    points: tuple[int, ...]
    """What each of those players won or lost."""
    tally: Tally | None
    """None for an evening's totals, which say nothing of rubbers or partners."""
    struck: bool = False

    @property
    def is_finished(self) -> bool:
        """Only an unfinished rubber is not. It gives nobody any points."""
        return self.tally is None or self.tally.value is not None

    def pair(self, side: Side) -> tuple[Player, Player]:
        first = 0 if side is Side.NS else 2
        return self.players[first], self.players[first + 1]


def tally_of(rubber: Rubber) -> Tally:
    score, sides = rubber.score, BySide(Side.NS, Side.EW)
    trebles = (game for game in score.games if is_treble(game, rubber.rules))
    return Tally(
        len(rubber.entries),
        score.winner,
        score.value,
        score.games_won,
        games_won(trebles),
        sides.map(lambda side: sum(result.trick_points(side) for result in score.results)),
        sides.map(lambda side: sum(result.honour_points(side) for result in score.results)),
        _furthest_behind(score.winner, score) if score.winner else Behind(),
    )


def _furthest_behind(side: Side, score: RubberScore) -> Behind:
    furthest, games_down, other = (0, 0, 0), 0, side.other
    for game in score.games:
        during = (score.results[index].after for index in game.deals[:-1])
        for points in (LOVE_ALL, *during):
            own = points[side]
            furthest = max(furthest, (games_down, points[other] - own, own))
        games_down += -1 if game.winner is side else 1
    return Behind(*furthest) if furthest[:2] > (0, 0) else Behind()


def points_of(tally: Tally) -> tuple[int, ...]:
    """What North, South, East and West won or lost. Each partner has the side's points in full."""
    won = (tally.value or 0) * (1 if tally.winner is Side.NS else -1)
    return won, won, -won, -won


def result_of(played: Rubber | PastResult | Result) -> Result:
    if isinstance(played, Result):
        return played
    evening, rules, struck = played.evening, played.rules, played.struck
    if isinstance(played, Rubber):
        tally, (ns, ew) = tally_of(played), played.seats.partners
        return Result(played.id, False, evening, rules, (*ns, *ew), points_of(tally), tally, struck)
    points = tuple(points for _player, points in played.scores)
    won = Tally(0, Side.NS if points[0] else None, points[0]) if played.is_rubber else None
    return Result(played.id, True, evening, rules, played.players, points, won, struck)


def number_among(counting: Iterable[Result], rubber: Rubber) -> int:
    """Which of its evening's rubbers it is, given the results that count on that evening."""
    return 1 + sum(not other.is_past and other.id < rubber.id for other in counting)


def totals(results: Iterable[Result]) -> dict[int, int]:
    """Each player's points in one league's results, by id. An unfinished rubber adds nobody."""
    points: dict[int, int] = {}
    for result in results:
        if result.is_finished:
            for player, won in zip(result.players, result.points, strict=True):
                points[player.id] = points.get(player.id, 0) + won
    return points


def leaders(points: Mapping[int, int]) -> list[int]:
    """The ids of those with the most points, or nobody if several have played and all are level."""
    most = max(points.values(), default=0)
    best = [player_id for player_id, won in points.items() if won == most]
    return [] if len(best) == len(points) > 1 else best


def encode(tally: Tally) -> str:
    """The tally as it is stored: its values with spaces between. An empty rubber has none."""
    counts = (*tally.games, *tally.trebles, *tally.trick_points, *tally.honour_points)
    value = "-" if tally.value is None else tally.value
    values = (tally.entries, tally.winner or "-", value, *counts, *tally.behind)
    return " ".join(map(str, values)) if tally.entries else ""


def decode(text: str) -> Tally:
    if not text:
        return Tally(0, None, None)
    entries, winner, value, *words = text.split()
    return Tally(
        int(entries),
        _WINNERS.get(winner),
        None if value == "-" else int(value),
        _by_side(words[0], words[1]),
        _by_side(words[2], words[3]),
        _by_side(words[4], words[5]),
        _by_side(words[6], words[7]),
        Behind._make(map(int, words[8:])),
    )


def _by_side(ns: str, ew: str) -> BySide[int]:
    return BySide(int(ns), int(ew))
