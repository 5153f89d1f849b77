"""Who has won a game, and what it is worth."""

from dataclasses import dataclass

from scorepad.whist.deal import Points, ahead
from scorepad.whist.rules import SHORT, Rules
from scorepad.whist.seats import Side


@dataclass(frozen=True, slots=True)
class Game:
    number: int
    points: Points
    winner: Side | None
    value: int | None
    deals: range
    """The indexes of its deals in the rubber. An opening score belongs to each game it names."""


def game_winner(points: Points, rules: Rules) -> Side | None:
    return ahead(points) if rules.game_at in (points.ns, points.ew) else None


def score_game(number: int, points: Points, deals: range, rules: Rules) -> Game:
    """A game's value depends on how far the losers got."""
    winner = game_winner(points, rules)
    value = rules.game_values[points[winner.other]] if winner else None
    return Game(number, points, winner, value, deals)


def is_treble(game: Game, rules: Rules) -> bool:
    """Only short whist has trebles, though an American game can also be worth three."""
    return rules.game_values == SHORT.game_values and game.value == max(SHORT.game_values)
