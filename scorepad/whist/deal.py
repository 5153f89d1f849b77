"""What can happen in a deal: the facts, before anyone counts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple, assert_never

from scorepad.whist.rules import Contract, Penalty, Rules
from scorepad.whist.seats import BySide, Seat, Side

TRICKS = 13
BOOK = 6
"""The tricks that a side takes before it starts to score."""
WINNING_TRICKS = range(BOOK + 1, TRICKS + 1)
HONOUR_CARDS = 4
MOST_POINTS = 20_000
"""More than any game can reach."""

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
    OPENING_DEALS_OUT_OF_RANGE = auto()
    OPENING_GAME_NOT_IN_RULES = auto()
    CONTRACT_MISSING = auto()
    CONTRACT_NOT_IN_RULES = auto()
    HONOURS_NOT_IN_RULES = auto()


class Impossible(ValueError):
    """A deal cannot have happened, for the reason in `flaw`."""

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

    @property
    def mirrored(self) -> Honours:
        """As many honours, held by the other side."""
        return Honours(f"{self.side.other}{self.cards}")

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
    contract: Contract | None = None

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
    deals: int = 0
    """How many deals were played on paper. Only rules that count deals need it."""


Deal = Played | Misdeal | Call | Opening


class Kind(StrEnum):
    PLAYED = auto()
    MISDEAL = auto()
    REDEAL = auto()
    """A misdeal after which the same dealer deals again."""
    CALL = auto()
    OPENING = auto()


class Parts(NamedTuple):
    """Any deal in one shape, with nothing where it has no such part.

    Code outside this package reads deals through this, and never tests their class.
    """

    kind: Kind
    tricks: BySide[int] | None = None
    honours: Honours | None = None
    revokes: BySide[tuple[Penalty, ...]] = NO_REVOKES
    contract: Contract | None = None
    scores: tuple[Points, ...] = ()
    """From paper: each finished game, and then the points in the next."""
    dealt: int = 0
    """How many deals it counts as. A misdeal is none."""


def parts(deal: Deal) -> Parts:
    match deal:
        case Played():
            return Parts(Kind.PLAYED, deal.tricks, deal.honours, deal.revokes, deal.contract, (), 1)
        case Misdeal():
            return Parts(Kind.REDEAL if deal.dealt_again else Kind.MISDEAL)
        case Call():
            return Parts(Kind.CALL, honours=deal.honours, dealt=1)
        case Opening():
            return Parts(Kind.OPENING, scores=(*deal.games, deal.points), dealt=deal.deals)
    assert_never(deal)


def deals_in(deal: Deal) -> int:
    """How many deals it counts as. A misdeal is none."""
    return 1 if isinstance(deal, Played) else parts(deal).dealt


def honours_in(deal: Deal) -> Honours | None:
    return deal.honours if isinstance(deal, Played | Call) else None


def is_from_paper(deal: Deal) -> bool:
    return isinstance(deal, Opening)


def is_played(deal: Deal) -> bool:
    """Was it played to the last trick, so that honours can be added to it?"""
    return isinstance(deal, Played)


def is_bare(deal: Deal) -> bool:
    """Is it just the tricks, and their contract if there is one, as the keys give it?"""
    return isinstance(deal, Played) and not deal.honours and deal.revokes == NO_REVOKES


def with_honours(deal: Deal, honours: Honours | None) -> Deal:
    """A played deal with these honours, or with none. Any other deal stays as it is."""
    return replace(deal, honours=honours) if isinstance(deal, Played) else deal


def with_contract(deal: Deal, contract: Contract | None) -> Deal:
    return replace(deal, contract=contract) if isinstance(deal, Played) else deal


def mirrored(deal: Deal) -> Deal:
    """The same deal, told with North–South and East–West changing places."""
    match deal:
        case Played(ns_tricks, honours, revokes, contract):
            if contract and contract.bidder:
                contract = Contract(contract.bidder.other.value)
            revokes = BySide(revokes.ew, revokes.ns)
            return Played(TRICKS - ns_tricks, honours and honours.mirrored, revokes, contract)
        case Call(held):
            return Call(held.mirrored)
        case Opening(games, points, deals):
            *turned, last = (BySide(ew, ns) for ns, ew in (*games, points))
            return Opening(tuple(turned), last, deals)
    return deal


def retapped(deal: Deal, tapped: Deal) -> Deal:
    """The deal after it is entered afresh. Tapping only its tricks keeps honours and revokes."""
    if isinstance(deal, Played) and isinstance(tapped, Played) and is_bare(tapped):
        return replace(tapped, honours=deal.honours, revokes=deal.revokes)
    return tapped


def next_dealer(dealer: Seat, deal: Deal) -> Seat:
    """The deal passes to the left, unless the cards are to be dealt again or were not dealt."""
    stays = isinstance(deal, Opening) or (isinstance(deal, Misdeal) and deal.dealt_again)
    return dealer if stays else dealer.left


def check_deal(deal: Deal, rules: Rules, *, first: bool) -> None:
    """Raise `Impossible` if these rules have no such deal, or none at this place in a rubber."""
    match deal:
        case Played():
            _check_played(deal, rules)
        case Call() if rules.call_at is None:
            raise Impossible(WhyImpossible.CALL_NOT_IN_RULES)
        case Opening() if not first:
            raise Impossible(WhyImpossible.OPENING_NOT_FIRST)
        case Opening():
            _check_opening(deal, rules)
        case Call() | Misdeal():
            pass
        case _:
            assert_never(deal)


def _check_played(deal: Played, rules: Rules) -> None:
    if bool(deal.contract) != bool(rules.contracts):
        is_missing = deal.contract is None
        why = WhyImpossible.CONTRACT_MISSING if is_missing else WhyImpossible.CONTRACT_NOT_IN_RULES
        raise Impossible(why)
    if deal.honours and not rules.has_trumps:
        raise Impossible(WhyImpossible.HONOURS_NOT_IN_RULES)
    if not set(deal.revokes.ns + deal.revokes.ew) <= set(rules.penalties):
        raise Impossible(WhyImpossible.PENALTY_NOT_IN_RULES)


def _check_opening(opening: Opening, rules: Rules) -> None:
    least, target = -MOST_POINTS if rules.may_go_negative else 0, rules.game_at or MOST_POINTS
    if opening.games and not rules.has_target:
        raise Impossible(WhyImpossible.OPENING_GAME_NOT_IN_RULES)
    if not all(least <= points < target for points in opening.points):
        raise Impossible(WhyImpossible.OPENING_POINTS_OUT_OF_RANGE)
    if rules.deals and not 0 < opening.deals <= rules.deals:
        raise Impossible(WhyImpossible.OPENING_DEALS_OUT_OF_RANGE)
    won, most = dict.fromkeys(Side, 0), target if rules.stops_at_game else MOST_POINTS
    for game in opening.games:
        if not least <= min(game) < target <= max(game) <= most:
            raise Impossible(WhyImpossible.OPENING_GAME_NOT_WON)
        if rules.games_to_win in won.values():
            raise Impossible(WhyImpossible.OPENING_AFTER_RUBBER_WON)
        won[ahead(game)] += 1
    if rules.games_to_win in won.values() and opening.points != LOVE_ALL:
        raise Impossible(WhyImpossible.OPENING_AFTER_RUBBER_WON)


def trick_points(tricks: int) -> int:
    """One point for each trick over six."""
    return max(tricks - BOOK, 0)


def ahead(count: BySide[int]) -> Side:
    """The side with the higher of two unequal counts."""
    return Side.NS if count.ns > count.ew else Side.EW
