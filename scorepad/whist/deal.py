"""What can happen in a deal: the facts, before anyone counts."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from scorepad.whist.rules import Penalty, Rules
from scorepad.whist.seats import BySide, Seat, Side

TRICKS = 13
BOOK = 6
"""The tricks that a side takes before it starts to score."""
WINNING_TRICKS = range(BOOK + 1, TRICKS + 1)
HONOUR_CARDS = 4

Points = BySide[int]
LOVE_ALL: Points = BySide(0, 0)
NO_REVOKES: BySide[tuple[Penalty, ...]] = BySide((), ())


class WhyImpossible(Enum):
    """The ways in which a deal cannot have happened."""

    TRICKS_OUT_OF_RANGE = auto()
    HONOURS_OUT_OF_RANGE = auto()
    PENALTY_NOT_IN_RULES = auto()
    CALL_NOT_IN_RULES = auto()
    OPENING_NOT_FIRST = auto()
    OPENING_GAME_NOT_WON = auto()
    OPENING_POINTS_OUT_OF_RANGE = auto()
    OPENING_AFTER_RUBBER_WON = auto()


class Impossible(ValueError):
    def __init__(self, flaw: WhyImpossible) -> None:
        super().__init__(flaw)
        self.flaw = flaw


class Honours(StrEnum):
    """Three or four of the ace, king, queen and jack of trumps, held by one side."""

    NS3 = "ns3"
    NS4 = "ns4"
    EW3 = "ew3"
    EW4 = "ew4"

    @classmethod
    def from_ns_cards(cls, cards: int) -> Honours | None:
        """The honours when North–South hold so many of the four cards. Two each is none."""
        if not 0 <= cards <= HONOUR_CARDS:
            raise Impossible(WhyImpossible.HONOURS_OUT_OF_RANGE)
        return (cls.EW4, cls.EW3, None, cls.NS3, cls.NS4)[cards]

    @cached_property
    def side(self) -> Side:
        return Side(self[:2])

    @cached_property
    def cards(self) -> int:
        return int(self[2])

    @cached_property
    def held(self) -> BySide[int]:
        return BySide.of(self.side, self.cards, HONOUR_CARDS - self.cards)

    @cached_property
    def points(self) -> int:
        return 4 if self.cards == HONOUR_CARDS else 2


@dataclass(frozen=True, slots=True)
class Played:
    """A deal played to the last trick."""

    ns_tricks: int
    honours: Honours | None = None
    revokes: BySide[tuple[Penalty, ...]] = NO_REVOKES
    """The penalty claimed for each revoke *by* a side."""

    def __post_init__(self) -> None:
        if not 0 <= self.ns_tricks <= TRICKS:
            raise Impossible(WhyImpossible.TRICKS_OUT_OF_RANGE)

    @property
    def tricks(self) -> BySide[int]:
        return BySide(self.ns_tricks, TRICKS - self.ns_tricks)


@dataclass(frozen=True, slots=True)
class Misdeal:
    dealt_again: bool = False
    """The opponents or the pack were at fault, so the dealer keeps the deal."""


@dataclass(frozen=True, slots=True)
class Call:
    """Honours called before play, in long whist."""

    honours: Honours


@dataclass(frozen=True, slots=True)
class Opening:
    """The score of a rubber begun on paper: its finished games, and the points in the next."""

    games: tuple[Points, ...] = ()
    points: Points = LOVE_ALL


Deal = Played | Misdeal | Call | Opening


def honours_in(deal: Deal) -> Honours | None:
    return deal.honours if isinstance(deal, Played | Call) else None


def next_dealer(dealer: Seat, deal: Deal) -> Seat:
    """The deal passes to the left, unless the cards are to be dealt again or were not dealt."""
    stays = isinstance(deal, Opening) or deal == Misdeal(dealt_again=True)
    return dealer if stays else dealer.left


def check_deal(deal: Deal, rules: Rules, *, first: bool) -> None:
    """Raise `Impossible` if these rules have no such deal, or none at this place in a rubber."""
    match deal:
        case Played(revokes=revokes) if not set(revokes.ns + revokes.ew) <= set(rules.penalties):
            raise Impossible(WhyImpossible.PENALTY_NOT_IN_RULES)
        case Call() if rules.call_at is None:
            raise Impossible(WhyImpossible.CALL_NOT_IN_RULES)
        case Opening() if not first:
            raise Impossible(WhyImpossible.OPENING_NOT_FIRST)
        case Opening():
            _check_opening(deal, rules)


def _check_opening(opening: Opening, rules: Rules) -> None:
    if not all(0 <= points < rules.game_at for points in opening.points):
        raise Impossible(WhyImpossible.OPENING_POINTS_OUT_OF_RANGE)
    won = dict.fromkeys(Side, 0)
    for game in opening.games:
        if not 0 <= min(game) < max(game) == rules.game_at:
            raise Impossible(WhyImpossible.OPENING_GAME_NOT_WON)
        if rules.games_to_win in won.values():
            raise Impossible(WhyImpossible.OPENING_AFTER_RUBBER_WON)
        won[ahead(game)] += 1
    if rules.games_to_win in won.values() and opening.points != LOVE_ALL:
        raise Impossible(WhyImpossible.OPENING_AFTER_RUBBER_WON)


def ahead(count: BySide[int]) -> Side:
    """The side with the higher of two unequal counts."""
    return Side.NS if count.ns > count.ew else Side.EW


# Programs written against release 1.0 use this name.
Flaw = WhyImpossible
