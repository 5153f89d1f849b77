"""The games. Each is a set of values for its family's scoring, which house rules may change."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple, assert_never

from scorepad.whist.cards import Suit
from scorepad.whist.seats import Side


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


class Family(Enum):
    """Games that count a deal in the same way. `scoring.py` says which module does it."""

    TRUMPS = auto()
    NORDIC = auto()

    @cached_property
    def traits(self) -> "Traits":
        match self:
            case Family.TRUMPS:
                return Traits(has_trumps=True, has_contracts=False, stops_at_game=True)
            case Family.NORDIC:
                return Traits(has_trumps=False, has_contracts=True, stops_at_game=False)
        assert_never(self)


class Traits(NamedTuple):
    """What all the games of a family have."""

    has_trumps: bool
    has_contracts: bool
    stops_at_game: bool


class Contract(StrEnum):
    """What a Nordic deal is played for: a side has gone high, or both avoid tricks."""

    NS_HIGH = "ns"
    EW_HIGH = "ew"
    LOW = "low"

    @property
    def bidder(self) -> Side | None:
        return None if self is Contract.LOW else Side(self.value)


class Worth(Enum):
    """How a won game is valued."""

    UP_TO_TREBLE = auto()
    UP_TO_DOUBLE = auto()
    DIFFERENCE = auto()


@dataclass(frozen=True, slots=True)
class Factors:
    """What each trick over six scores in Nordic whist."""

    high: int
    lost: int
    """For the others, when the bidders fail."""
    low: int
    low_subtracts: bool = False
    """In low, the side with more tricks loses the points. Otherwise the other side gains them."""


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Rules:
    """A rule set. Only one object exists for each, so they are compared by identity."""

    name: str
    """The game and its settings, such as "short game=7". It is stored, so it never changes."""
    game_at: int
    """The target, or 0 if there is none."""
    honours: bool
    game_values: tuple[int, ...]
    """What a game is worth, indexed by the losers' score. If empty, it is worth the difference."""
    games_to_win: int
    rubber_bonus: int
    penalties: tuple[Penalty, ...]
    penalty_size: int
    """The tricks or points that one revoke costs."""
    call_at: int | None = None
    """The score at which a side may call its honours and win without play."""
    league: League = League.RUBBER
    family: Family = Family.TRUMPS
    worth: Worth = Worth.DIFFERENCE
    half_honours: bool = False
    deals: int = 0
    """How many deals make a game without a target. With 0, it goes on until the table stops."""
    trumps: tuple[Suit | None, ...] = ()
    """The order of trumps, with None for no trumps. If it is empty, a card is turned up."""
    factors: Factors = Factors(1, 1, 1)

    @property
    def base(self) -> str:
        """The name of the game in `GAMES` that these rules are, or change."""
        return self.name.partition(" ")[0]

    @property
    def is_house(self) -> bool:
        return self.name != self.base

    @property
    def has_target(self) -> bool:
        return self.game_at > 0

    @property
    def has_rubbers(self) -> bool:
        return self.games_to_win > 1

    @property
    def names_values(self) -> bool:
        """A won game is a single, a double or a treble, and not worth the difference."""
        return self.worth is not Worth.DIFFERENCE

    @property
    def is_open(self) -> bool:
        """The game goes on until the table stops, and counts as it stands."""
        return not (self.game_at or self.deals)

    @property
    def counts_deals(self) -> bool:
        """The number of deals played decides the end of the game, or the trumps."""
        return bool(self.deals or self.trumps)

    @property
    def has_trumps(self) -> bool:
        return self.family.traits.has_trumps

    @property
    def turns_trumps(self) -> bool:
        return self.has_trumps and not self.trumps

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """What a deal can be played for. It is empty where nobody bids."""
        return tuple(Contract) if self.family.traits.has_contracts else ()

    @property
    def stops_at_game(self) -> bool:
        """Points over the target are not scored."""
        return self.family.traits.stops_at_game and self.has_target

    @property
    def may_go_negative(self) -> bool:
        return self.factors.low_subtracts

    def trump_of(self, dealt: int) -> Suit | None:
        """The trump by the order, after so many deals. None if it is turned up or there is none."""
        return self.trumps[dealt % len(self.trumps)] if self.trumps else None

    def is_without_trumps(self, dealt: int) -> bool:
        """Does the order say "no trumps" after so many deals?"""
        return bool(self.trumps) and self.trump_of(dealt) is None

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
    worth=Worth.UP_TO_TREBLE,
)
SHORT_NO_HONOURS = replace(SHORT, name="short-no-honours", honours=False)
LONG = replace(
    SHORT,
    name="long",
    game_at=10,
    game_values=(2,) * 5 + (1,) * 5,
    rubber_bonus=1,
    call_at=8,
    worth=Worth.UP_TO_DOUBLE,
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

SWEDISH = replace(
    AMERICAN,
    name="swedish",
    game_at=13,
    game_values=(),
    penalty_size=3,
    league=League.SWEDISH,
    family=Family.NORDIC,
    factors=Factors(high=1, lost=2, low=1),
)
NORWEGIAN = replace(
    SWEDISH, name="norwegian", game_at=50, league=League.NORWEGIAN, factors=Factors(4, 8, 2)
)
MINNESOTA = replace(
    SWEDISH, name="minnesota", league=League.MINNESOTA, factors=Factors(1, 1, 1, low_subtracts=True)
)

GAMES = {
    rules.name: rules
    for rules in (SHORT, SHORT_NO_HONOURS, LONG, AMERICAN, NORWEGIAN, SWEDISH, MINNESOTA)
}
"""Every game that can be chosen. `house.read_rules` gives these, and those with settings."""
