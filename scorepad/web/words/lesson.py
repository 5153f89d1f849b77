"""The figures and worked examples of "How to play". Each comes from the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from scorepad.web.language import _, speaking_of
from scorepad.web.words import words
from scorepad.web.words.answers import (
    DealAnswer,
    TrickAnswer,
    answer_deal,
    answer_trick,
    compass_seats,
)
from scorepad.whist.cards import Card, Rank, Suit
from scorepad.whist.deal import (
    LOVE_ALL,
    WINNING_TRICKS,
    Honours,
    Opening,
    Played,
    Points,
    ahead,
    trick_points,
)
from scorepad.whist.game import score_game
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import Contract, Penalty, Rules
from scorepad.whist.seats import BySide, Seat, cutter, leader, shuffler
from scorepad.whist.trumps import honour_points

DEALER = Seat.NORTH
TURNED_CARD = Card(Suit.SPADES, Rank.EIGHT)
TRUMP = TURNED_CARD.suit


@dataclass(frozen=True, slots=True)
class Lesson:
    jobs: dict[Seat, list[str]]
    turned_card: Card
    tricks: list[TrickAnswer]
    trick_points: dict[int, int]
    honour_cards: list[Card]
    deals: list[DealAnswer]
    game_values: list[tuple[str, str]]
    """The losers' scores, and what the game is then worth."""
    rubber_games: str
    rubber_sum: str
    revoke: DealAnswer
    honour_points: tuple[int, ...] = ()
    """For three honours, and for four."""


def lesson_for(rules: Rules) -> Lesson:
    with speaking_of(rules):
        sides, rubber = words.compass_sides(), score_rubber([_whole_rubber(rules)], rules)
        contract = Contract.EW_HIGH if rules.contracts else None
        revoke = Played(5, revokes=BySide((), (Penalty.TAKE,)), contract=contract)
        return Lesson(
            jobs=_jobs(rules),
            turned_card=TURNED_CARD,
            tricks=_tricks(TRUMP if rules.has_trumps and set(rules.trumps) != {None} else None),
            trick_points={tricks: trick_points(tricks) for tricks in WINNING_TRICKS},
            honour_cards=[Card(TRUMP, rank) for rank in reversed(Rank) if rank >= Rank.JACK],
            deals=[_example(*example, rules, sides) for example in _deals(rules)],
            game_values=_game_values(rules),
            rubber_games=words.game_scores(rubber),
            rubber_sum=words.rubber_sum(rubber, rules),
            revoke=answer_deal(LOVE_ALL, revoke, rules, sides),
            honour_points=tuple(honour_points(held, rules) for held in (Honours.NS3, Honours.NS4)),
        )


def _whole_rubber(rules: Rules) -> Opening:
    """A rubber that North–South win, with a game lost on the way where there can be one."""
    game = rules.game_at
    if not game:
        return Opening((), BySide(17, 12), rules.deals or 1)
    games = (BySide(game, 2), BySide(game - 1, game), BySide(game, 0), BySide(game, 1))
    return Opening(games[: rules.games_to_win + rules.has_rubbers])


def _jobs(rules: Rules) -> dict[Seat, list[str]]:
    jobs = [
        (shuffler(DEALER), _("shuffles")),
        (cutter(DEALER), _("cuts")),
        (DEALER, _("deals")),
        (leader(DEALER), _("speaks first") if rules.contracts else _("leads")),
    ]
    return {seat: [job for doer, job in jobs if doer is seat] for seat in Seat}


def _tricks(trump: Suit | None) -> list[TrickAnswer]:
    """Make two example tricks: three hearts and a high discard, and one that the last card wins."""
    hearts = [Card(Suit.HEARTS, rank) for rank in (Rank.NINE, Rank.QUEEN, Rank.FOUR)]
    return [
        answer_trick(trump, leader(DEALER), [*hearts, last], compass_seats())
        for last in (
            Card(Suit.CLUBS, Rank.ACE),
            Card(trump, Rank.THREE) if trump else Card(Suit.HEARTS, Rank.KING),
        )
    ]


def _deals(rules: Rules) -> list[tuple[Points, Played]]:
    """Each example, with the score before it."""
    if rules.contracts:
        return [(LOVE_ALL, Played(9, contract=contract)) for contract in rules.contracts]
    plain = LOVE_ALL, Played(9, Honours.EW3 if rules.honours else None)
    near, far = rules.one_from_game, rules.game_at - 3
    if not rules.has_target:
        return [plain]
    if not rules.honours:
        return [plain, (BySide(1, near), Played(4))]
    return [
        plain,
        (BySide(far, far), Played(9, Honours.EW4)),
        (BySide(near, 0), Played(5, Honours.NS3)),
    ]


def _example(before: Points, deal: Played, rules: Rules, sides: words.Sides) -> DealAnswer:
    """A worked deal. It leaves out what a won game is worth, which comes later in the lesson."""
    answer = answer_deal(before, deal, rules, sides)
    if not answer.outcome:
        return answer
    return replace(answer, outcome=_("%(side)s win the game.", side=sides[ahead(answer.after)]))


def _game_values(rules: Rules) -> list[tuple[str, str]]:
    def value(losers: int) -> str:
        game = score_game(1, BySide(rules.game_at, losers), range(0), rules)
        return words.game_value(game, rules)

    return [(_span(list(scores)), worth) for worth, scores in groupby(range(rules.game_at), value)]


def _span(scores: Sequence[int]) -> str:
    if len(scores) == 1:
        return str(scores[0])
    return _("%(lowest)s to %(highest)s", lowest=scores[0], highest=scores[-1])
