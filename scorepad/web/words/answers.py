"""The engine's answers to two questions: who wins this trick, and what does this deal score?"""

from collections.abc import Sequence
from dataclasses import dataclass

from scorepad.web.language import _, pgettext
from scorepad.web.words import rules_words, words
from scorepad.whist.cards import Card, Rank, Suit, WonBy, win_trick
from scorepad.whist.deal import Played, Points
from scorepad.whist.game import score_game
from scorepad.whist.reasons import DealResult, Why
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import score_deal
from scorepad.whist.seats import BySeat, Seat, order_of_play
from scorepad.whist.trumps import may_call

_DO_NOT_COUNT = (Why.HONOURS_TOO_LATE, Why.HONOURS_BARRED, Why.HONOURS_WITHOUT_TRUMPS)


@dataclass(frozen=True, slots=True)
class TrickAnswer:
    plays: list[tuple[str, Card]]
    """Each player's name and card, in the order played."""
    winner: str
    card: Card
    reason: str


@dataclass(frozen=True, slots=True)
class DealAnswer:
    before: Points
    after: Points
    steps: list[str]
    outcome: str
    """The sentence that says who won the game. It is empty if the game goes on."""
    missed_call: str


def compass_seats() -> BySeat[str]:
    return BySeat(*map(words.seat_name, Seat))


def rank_name(rank: Rank) -> str:
    names = {Rank.ACE: _("Ace"), Rank.KING: _("King"), Rank.QUEEN: _("Queen"), Rank.JACK: _("Jack")}
    return names.get(rank, str(rank))


def rank_index(rank: Rank) -> str:
    """What is printed in the corner of a card."""
    return {
        Rank.ACE: pgettext("on an ace", "A"),
        Rank.KING: pgettext("on a king", "K"),
        Rank.QUEEN: pgettext("on a queen", "Q"),
        Rank.JACK: pgettext("on a jack", "J"),
    }.get(rank, str(rank))


def card_name(card: Card) -> str:
    return _(
        "%(rank)s of %(suit)s", rank=rank_name(card.rank), suit=rules_words.suit_name(card.suit)
    )


def answer_trick(
    trump: Suit | None, leader: Seat, cards: Sequence[Card], names: BySeat[str]
) -> TrickAnswer:
    trick = win_trick(trump, leader, cards)
    reason = {
        WonBy.ONLY_TRUMP: _("It is the only trump, and a trump beats every other suit."),
        WonBy.HIGHEST_TRUMP: _("It is the highest trump in the trick."),
        WonBy.HIGHEST_OF_SUIT_LED: _("Nobody trumped, and it is the highest card of the suit led."),
    }[trick.why]
    if not trump:
        reason = _("There are no trumps, and it is the highest card of the suit led.")
    players = (names[seat] for seat in order_of_play(leader))
    plays = list(zip(players, cards, strict=True))
    return TrickAnswer(plays, names[trick.winner], trick.card, reason)


def answer_deal(
    before: Points, deal: Played, rules: Rules, sides: words.Sides, *, no_trumps: bool = False
) -> DealAnswer:
    result = score_deal(before, deal, rules, no_trumps)
    game, outcome = score_game(1, result.after, range(0), rules), ""
    if game.winner:
        value = words.game_value(game, rules)
        outcome = _("%(side)s win the game: %(value)s.", side=sides[game.winner], value=value)
    missed_call = ""
    if deal.honours and may_call(before[deal.honours.side], rules) and not no_trumps:
        missed_call = _(
            "%(side)s could have called their honours before play, and won the game at once.",
            side=sides[deal.honours.side],
        )
    return DealAnswer(before, result.after, _steps(result, deal, sides), outcome, missed_call)


def _steps(result: DealResult, deal: Played, sides: words.Sides) -> list[str]:
    """Explain each step, naming whose honours did not count, as the reader was not at the table."""
    steps = words.explain(result, sides)
    for place, reason in enumerate(result.reasons):
        if deal.honours and reason.why in _DO_NOT_COUNT:
            steps[place] = f"{words.describe_honours(deal.honours, sides)} {steps[place]}"
    return steps
