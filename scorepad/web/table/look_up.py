"""What the script needs to score a tap by itself: tables that the engine fills in.

The script holds no rule of whist. It looks every result up, and so scores as the server does.
A game's score travels as one number, `ns * stride + ew`, which keeps the tables flat and small.
"""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorepad import language
from scorepad.language import _
from scorepad.pad.questions import A_DEAL_TAKES
from scorepad.pad.records import EVENING_ENDS_AFTER, EventKind
from scorepad.pad.tap_fields import MILLISECOND
from scorepad.reports import events, words
from scorepad.web.table.view import sign
from scorepad.web.table.wording import receipt_line, sentences
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    LOVE_ALL,
    TRICKS,
    Call,
    Honours,
    Misdeal,
    Played,
    Points,
    next_dealer,
)
from scorepad.whist.game import game_winner, score_game
from scorepad.whist.rotation import pairings
from scorepad.whist.rules import SHORT, SHORT_NO_HONOURS, Rules
from scorepad.whist.scoring import DealResult, Reason, Why, may_call, score_deal, trick_points
from scorepad.whist.seats import BySeat, BySide, Seat, cutter, leader, shuffler

_HONOURS = (None, *Honours)
SIDES_TO_FILL = BySide("{ns}", "{ew}")
_MISDEALS = {"passes": Misdeal(), "again": Misdeal(dealt_again=True)}
# Raise it when the script and the server must change together. An open page then loads afresh.
_SCRIPT_VERSION = 3


def as_json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)


def code(points: Points, rules: Rules) -> int:
    return points.ns * (rules.game_at + 1) + points.ew


def _scored_as(rules: Rules) -> Rules:
    """A group can drop the honours with no connection, so short whist's tables serve for both."""
    return SHORT if rules is SHORT_NO_HONOURS else rules


def tables_name(rules: Rules) -> str:
    return f"{_scored_as(rules).name} {_SCRIPT_VERSION}"


def look_up_tables(rules: Rules) -> Markup:
    return _look_up_tables(_scored_as(rules), language.current.get())


@cache
def _look_up_tables(rules: Rules, _language: str) -> Markup:
    stride, seats = rules.game_at + 1, list(Seat)
    scores = [BySide(*score) for score in product(range(stride), repeat=2)]
    deals = [Played(tricks) for tricks in range(TRICKS + 1)]
    held = _HONOURS if rules.honours else (None,)
    every_deal = [replace(deal, honours=honours) for deal in deals for honours in held]
    in_play = [score for score in scores if not game_winner(score, rules)]
    return as_json(
        {
            "rules": tables_name(rules),
            "stride": stride,
            "honours": held,
            "outcomes": {
                code(score, rules): [
                    code(score_deal(score, d, rules).after, rules) for d in every_deal
                ]
                for score in in_play
            },
            "games": {
                code(s, rules): _game(s, rules) for s in scores if min(s) < max(s) == rules.game_at
            },
            "gamesToWin": rules.games_to_win,
            "bonus": rules.rubber_bonus,
            "barredAt": rules.one_from_game,
            "callAt": next((points for points in range(stride) if may_call(points, rules)), None),
            "trickPoints": [trick_points(tricks) for tricks in range(TRICKS + 1)],
            "seats": seats,
            "passesTo": {seat: next_dealer(seat, deals[0]) for seat in Seat},
            "duties": {seat: [shuffler(seat), cutter(seat), leader(seat)] for seat in Seat},
            "pairings": [list(pairing) for pairing in pairings(BySeat(0, 1, 2, 3))],
            "aDealTakes": A_DEAL_TAKES // MILLISECOND,
            "restsAfter": EVENING_ENDS_AFTER // MILLISECOND,
            "words": sentences() | _deal_words(rules, deals) | _script_words(),
        }
    )


def _game(points: Points, rules: Rules) -> dict[str, Any]:
    game = score_game(0, points, range(0), rules)
    return {
        "winner": game.winner,
        "value": game.value,
        "ruled": words.game_won(game, rules, SIDES_TO_FILL, "{number}"),
        "won": receipt_line(game, rules, won=True, number="{number}"),
        "lost": receipt_line(game, rules, won=False, number="{number}"),
    }


def _deal_words(rules: Rules, deals: list[Played]) -> dict[str, Any]:
    def explained(why: Why) -> dict[Honours, str]:
        score = BySide(rules.one_from_game, rules.one_from_game)
        reasons = {held: Reason(why, held.side, held.cards, held.points) for held in Honours}
        return {
            h: words.explain(DealResult(score, score, (r,)), SIDES_TO_FILL)[0]
            for h, r in reasons.items()
        }

    calls = {held: words.describe(Call(held), SIDES_TO_FILL) for held in Honours}
    return {
        "took": [words.describe(deal, SIDES_TO_FILL) for deal in deals],
        "tookFor": [
            words.explain(score_deal(LOVE_ALL, deal, rules), SIDES_TO_FILL)[0] for deal in deals
        ],
        "held": {held: words.describe_honours(held, SIDES_TO_FILL) for held in Honours},
        "heldFor": explained(Why.HONOURS),
        "heldTooLate": explained(Why.HONOURS_TOO_LATE),
        "heldBarred": explained(Why.HONOURS_BARRED),
        **({"called": calls, "calledFor": explained(Why.CALL)} if rules.call_at else {}),
        "misdeal": {name: words.describe(deal, SIDES_TO_FILL) for name, deal in _MISDEALS.items()},
        "signs": {suit: sign(suit) for suit in Suit},
        "trumps": {suit: events.trump_sentence(suit) for suit in Suit},
    }


def _script_words() -> dict[str, Any]:
    """What only the script ever says."""
    kinds = ("deal", "honours", "trump", "dealer", "rules", "start", "finish", "play_on")
    return {
        "kinds": {kind: events.kind_name(EventKind(kind), "{number}") for kind in kinds},
        "correct": _("Correct"),
        "notSaved": _("Not saved, since the score had changed: %(what)s", what="{what}"),
        "offline": _("No connection."),
        "goOn": _("You can go on scoring."),
        "oneWaits": _("1 deal is waiting on this phone."),
        "manyWait": _("%(count)s deals are waiting on this phone.", count="{count}"),
        "changeWaits": _("A change is waiting on this phone."),
        "waitedLong": _("Deals have waited a day. Save them under More."),
        "needsConnection": _("That has to wait until the connection is back."),
    }
