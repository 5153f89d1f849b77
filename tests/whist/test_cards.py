import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorepad.whist.cards import Card, CardTwice, Rank, Suit, WonBy, win_trick
from scorepad.whist.seats import Seat

PACK = [Card(suit, rank) for suit in Suit for rank in Rank]

SUITS = {suit.sign: suit for suit in Suit}
RANKS = dict(zip("23456789TJQKA", Rank, strict=True))


def cards(words):
    return [Card(SUITS[sign], RANKS[rank]) for sign, rank in words.split()]


def test_the_pack_has_52_different_cards():
    assert len(PACK) == len(set(PACK)) == 52


@pytest.mark.parametrize(
    ("leader", "played", "winner", "card", "why"),
    [
        ("north", "♥K ♥9 ♥2 ♠5", "west", "♠5", WonBy.ONLY_TRUMP),
        ("north", "♣J ♦K ♣4 ♥A", "north", "♣J", WonBy.HIGHEST_OF_SUIT_LED),
        ("north", "♣J ♦K ♣4 ♠2", "west", "♠2", WonBy.ONLY_TRUMP),
        ("east", "♦2 ♦K ♦A ♦Q", "west", "♦A", WonBy.HIGHEST_OF_SUIT_LED),
        ("south", "♦2 ♥A ♣A ♥K", "south", "♦2", WonBy.HIGHEST_OF_SUIT_LED),
        ("west", "♥A ♠9 ♠T ♠3", "east", "♠T", WonBy.HIGHEST_TRUMP),
        ("west", "♠T ♠J ♥A ♠4", "north", "♠J", WonBy.HIGHEST_TRUMP),
    ],
)
def test_who_wins_a_trick_when_spades_are_trumps(leader, played, winner, card, why):
    trick = win_trick(Suit.SPADES, Seat(leader), cards(played))
    assert (trick.winner, [trick.card], trick.why) == (winner, cards(card), why)


def test_a_card_cannot_be_played_twice():
    with pytest.raises(CardTwice) as twice:
        win_trick(Suit.SPADES, Seat.NORTH, cards("♥K ♥9 ♣2 ♥9"))
    assert [twice.value.card] == cards("♥9")


@given(st.sampled_from(Suit), st.lists(st.sampled_from(PACK), min_size=4, max_size=4, unique=True))
def test_the_winner_is_whoever_last_beat_the_best_card_so_far(trump, played):
    best = played[0]
    for card in played[1:]:
        if card.rank > best.rank if card.suit is best.suit else card.suit is trump:
            best = card
    assert win_trick(trump, Seat.NORTH, played).winner is list(Seat)[played.index(best)]
