"""Who has won a game, and what it is worth."""

from dataclasses import dataclass

from scorepad.whist.deal import Points, ahead
from scorepad.whist.rules import Rules, Worth
from scorepad.whist.seats import Side


@dataclass(frozen=True, slots=True)
class Game:
    number: int
    points: Points
    winner: Side | None
    value: int | None
    """None while it is unfinished. A draw has the value 0 and no winner."""
    deals: range
    """The indexes of its deals in the rubber. An opening score belongs to each game it names."""


def game_winner(points: Points, rules: Rules) -> Side | None:
    """The side that has reached the target, if there is one."""
    has_reached = 0 < rules.game_at <= max(points.ns, points.ew)
    return ahead(points) if has_reached else None


def score_game(number: int, points: Points, deals: range, rules: Rules) -> Game:
    """The game at this score: won if a side has reached the target, and otherwise unfinished."""
    if game_winner(points, rules):
        return ended_game(number, points, deals, rules)
    return Game(number, points, None, None, deals)


def ended_game(number: int, points: Points, deals: range, rules: Rules) -> Game:
    """A game that has ended. The higher score wins, and equal scores are a draw."""
    high, low = max(points), min(points)
    value = rules.game_values[low] if rules.game_values else high - low
    return Game(number, points, ahead(points) if high > low else None, value, deals)


def is_treble(game: Game, rules: Rules) -> bool:
    """Only short whist has trebles, though an American game can also be worth three."""
    return rules.worth is Worth.UP_TO_TREBLE and game.value == rules.game_values[0]
