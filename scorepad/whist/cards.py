"""The pack, and who wins a trick."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto

from scorepad.whist.seats import Seat, order_of_play


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    @property
    def sign(self) -> str:
        return {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}[self]


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


@dataclass(frozen=True, slots=True)
class Card:
    suit: Suit
    rank: Rank


class CardTwice(ValueError):
    """The same card was played twice in a trick, though a pack holds each card once."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.card = card


class WonBy(Enum):
    """Why a card won its trick."""

    ONLY_TRUMP = auto()
    HIGHEST_TRUMP = auto()
    HIGHEST_OF_SUIT_LED = auto()


@dataclass(frozen=True, slots=True)
class Trick:
    """Who won a trick, and so leads to the next."""

    winner: Seat
    card: Card
    why: WonBy


def win_trick(trump: Suit | None, leader: Seat, cards: Sequence[Card]) -> Trick:
    """The highest trump wins, or else the highest card of the suit led.

    `cards` are in the order in which they were played.
    """
    for card in cards:
        if cards.count(card) > 1:
            raise CardTwice(card)
    seats = dict(zip(cards, order_of_play(leader), strict=True))
    trumps = [card for card in cards if card.suit is trump]
    followers = [card for card in cards if card.suit is cards[0].suit]
    best = max(trumps or followers, key=lambda card: card.rank)
    if not trumps:
        return Trick(seats[best], best, WonBy.HIGHEST_OF_SUIT_LED)
    return Trick(seats[best], best, WonBy.HIGHEST_TRUMP if trumps[1:] else WonBy.ONLY_TRUMP)
