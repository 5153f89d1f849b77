"""Scoring a whole rubber from its deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scorepad.whist.deal import LOVE_ALL, Deal, Opening, Points, ahead, deals_in
from scorepad.whist.game import Game, ended_game, game_winner, score_game
from scorepad.whist.reasons import DealResult
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import score_deal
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
    """None while it is unfinished. A draw has the value 0 and no winner."""
    is_open: bool = False
    """Play goes on until the table stops. The winner and the value are as the score stands."""
    dealt: int = field(default=0, compare=False)
    """How many deals have been played and count."""

    @property
    def is_over(self) -> bool:
        """No later deal can count."""
        return self.value is not None and not self.is_open


def games_won(games: Iterable[Game]) -> BySide[int]:
    winners = [game.winner for game in games]
    return BySide(winners.count(Side.NS), winners.count(Side.EW))


def rubber_winner(won: BySide[int], rules: Rules) -> Side | None:
    return ahead(won) if rules.games_to_win in (won.ns, won.ew) else None


def rubber_value(games: Sequence[Game], winner: Side, rules: Rules) -> int:
    """What a rubber is worth: the winners' games, plus the bonus, less the losers' games."""
    values = ((game.value or 0) * (1 if game.winner is winner else -1) for game in games)
    return sum(values) + rules.rubber_bonus


def score_rubber(deals: Iterable[Deal], rules: Rules) -> RubberScore:
    """Score deals that have passed `check_deal`, up to the one that ends the rubber.

    Where each game stands alone, the "rubber" is that one game.
    """
    results: list[DealResult] = []
    games: list[Game] = []
    points, first, dealt = LOVE_ALL, 0, 0

    def rule_off(final: Points) -> None:
        games.append(score_game(len(games) + 1, final, range(first, len(results)), rules))

    def score(winner: Side | None = None, value: int | None = None) -> RubberScore:
        last, won = points if value is None else games[-1].points, games_won(games)
        return RubberScore((*results,), (*games,), last, won, winner, value, rules.is_open, dealt)

    for deal in deals:
        results.append(score_deal(points, deal, rules, rules.is_without_trumps(dealt)))
        points = results[-1].after
        dealt += deals_in(deal)
        if 0 < rules.deals <= dealt:
            break
        if isinstance(deal, Opening):
            for final in deal.games:
                rule_off(final)
        elif game_winner(points, rules):
            rule_off(points)
            points, first = LOVE_ALL, len(results)
        else:
            continue
        if winner := rubber_winner(games_won(games), rules):
            return score(winner, rubber_value(games, winner, rules))
    has_begun = dealt > 0 or points != LOVE_ALL
    if not rules.has_target and has_begun and rules.deals <= dealt:
        games.append(ended_game(1, points, range(len(results)), rules))
        return score(games[0].winner, games[0].value)
    if first < len(results):
        rule_off(points)
    return score()
