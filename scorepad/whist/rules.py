"""The rule sets. Each is a set of values that the same scoring code reads."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Penalty(StrEnum):
    """What the other side may claim for a revoke."""

    TAKE = "take"
    DEDUCT = "deduct"
    ADD = "add"


class League(StrEnum):
    """Games whose points are of one size. Points from two leagues are never added together."""

    RUBBER = "rubber"
    """Whist that is played to a target."""
    DEALS = "deals"
    """Whist that is played for a number of deals, or until the table stops."""
    NORWEGIAN = "norwegian"
    SWEDISH = "swedish"
    MINNESOTA = "minnesota"


@dataclass(frozen=True, slots=True, eq=False)
class Rules:
    """A rule set. Only one object exists for each, so they are compared by identity."""

    name: str
    game_at: int
    honours: bool
    game_values: tuple[int, ...]
    """What a game is worth, indexed by the losers' score."""
    games_to_win: int
    rubber_bonus: int
    penalties: tuple[Penalty, ...]
    penalty_size: int
    """The tricks or points that one revoke costs."""
    call_at: int | None = None
    """The score at which a side may call its honours and win without play."""
    league: League = League.RUBBER

    @property
    def one_from_game(self) -> int:
        return self.game_at - 1

    @property
    def most_games(self) -> int:
        return 2 * self.games_to_win - 1


SHORT = Rules(
    name="short",
    game_at=5,
    honours=True,
    game_values=(3, 2, 2, 1, 1),
    games_to_win=2,
    rubber_bonus=2,
    penalties=tuple(Penalty),
    penalty_size=3,
)
SHORT_NO_HONOURS = replace(SHORT, name="short-no-honours", honours=False)
LONG = replace(
    SHORT, name="long", game_at=10, game_values=(2,) * 5 + (1,) * 5, rubber_bonus=1, call_at=8
)
AMERICAN = Rules(
    name="american",
    game_at=7,
    honours=False,
    game_values=(7, 6, 5, 4, 3, 2, 1),
    games_to_win=1,
    rubber_bonus=0,
    penalties=(Penalty.TAKE,),
    penalty_size=2,
)

RULE_SETS = {rules.name: rules for rules in (SHORT, SHORT_NO_HONOURS, LONG, AMERICAN)}
