"""Scoring a whole rubber from its deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorepad.whist.deal import LOVE_ALL, Deal, Opening, Points, ahead
from scorepad.whist.game import Game, game_winner, score_game
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import DealResult, score_deal
from scorepad.whist.seats import BySide, Side


@dataclass(frozen=True, slots=True)
class RubberScore:
    results: tuple[DealResult, ...]
    """One for each deal that counts. Deals after the rubber was won have none."""
    games: tuple[Game, ...]
    """The won games, then the game in play if it has a deal."""
    points: Points
    """The score in the game in play; when the rubber is won, in its last game."""
    games_won: BySide[int]
    winner: Side | None
    value: int | None

    @property
    def is_over(self) -> bool:
        """A draw is over too: it has the value 0, and no winner."""
        return self.value is not None


def games_won(games: Iterable[Game]) -> BySide[int]:
    winners = [game.winner for game in games]
    return BySide(winners.count(Side.NS), winners.count(Side.EW))


def rubber_winner(won: BySide[int], rules: Rules) -> Side | None:
    return ahead(won) if rules.games_to_win in (won.ns, won.ew) else None


def rubber_value(games: Sequence[Game], winner: Side, rules: Rules) -> int:
    """The winners' games, plus the bonus for the rubber, less the losers' game."""
    values = ((game.value or 0) * (1 if game.winner is winner else -1) for game in games)
    return sum(values) + rules.rubber_bonus


def score_rubber(deals: Iterable[Deal], rules: Rules) -> RubberScore:
    """Score deals that have passed `check_deal`, up to the one that wins the rubber."""
    results: list[DealResult] = []
    games: list[Game] = []
    points, first = LOVE_ALL, 0

    def rule_off(final: Points) -> None:
        games.append(score_game(len(games) + 1, final, range(first, len(results)), rules))

    for deal in deals:
        results.append(score_deal(points, deal, rules))
        points = results[-1].after
        if isinstance(deal, Opening):
            for final in deal.games:
                rule_off(final)
        elif game_winner(points, rules):
            rule_off(points)
            points, first = LOVE_ALL, len(results)
        else:
            continue
        won = games_won(games)
        if winner := rubber_winner(won, rules):
            value = rubber_value(games, winner, rules)
            return RubberScore(tuple(results), tuple(games), games[-1].points, won, winner, value)
    if first < len(results):
        rule_off(points)
    return RubberScore(tuple(results), tuple(games), points, games_won(games), None, None)
