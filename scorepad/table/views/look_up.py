"""What the script needs to score a tap by itself: numbers and words that the engine fills in.

The script looks up what the tricks and the honours are worth, and adds. So the tables are as
small for a game to 100 as for one to 5.
"""

from itertools import groupby
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorepad.pad.logic.records import EVENING_ENDS_AFTER, EventKind
from scorepad.pad.logic.write_fields import MILLISECOND
from scorepad.pad.logic.writes import A_DEAL_TAKES
from scorepad.table.logic.tap_fields import MISDEALS
from scorepad.table.views.view import sign
from scorepad.table.views.wording import sentences
from scorepad.web.language import _
from scorepad.web.words import events, words
from scorepad.whist.cards import Suit
from scorepad.whist.deal import LOVE_ALL, Call, Honours, Played, Points, next_dealer
from scorepad.whist.nordic import Bid, leader_after
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rotation import pairings
from scorepad.whist.rules import SHORT, SHORT_NO_HONOURS, Rules
from scorepad.whist.scoring import keyed_deals, score_deal
from scorepad.whist.seats import BySeat, BySide, Seat, cutter, leader, shuffler
from scorepad.whist.trumps import honour_points

SIDES_TO_FILL = BySide("{ns}", "{ew}")
# Raise it when the script and the server must change together. An open page then loads afresh.
_SCRIPT_VERSION = 5


def as_json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)


def for_script(points: Points) -> dict[str, int]:
    return {"ns": points.ns, "ew": points.ew}


def _scored_as(rules: Rules) -> Rules:
    """A group can drop the honours with no connection, so short whist's tables serve for both."""
    return SHORT if rules is SHORT_NO_HONOURS else rules


def tables_name(rules: Rules) -> str:
    return f"{_scored_as(rules).name} {_SCRIPT_VERSION}"


def look_up_tables(chosen: Rules) -> Markup:
    rules = _scored_as(chosen)
    by_contract = groupby(keyed_deals(rules), lambda deal: deal.contract or "")
    tables = {
        "rules": tables_name(rules),
        "keyed": {key: [_keyed(deal, rules) for deal in deals] for key, deals in by_contract},
        "honours": {held: honour_points(held, rules) for held in Honours if rules.honours},
        "target": rules.game_at,
        "most": rules.game_at if rules.stops_at_game else 0,
        "deals": rules.deals,
        "values": rules.game_values,
        "gamesToWin": rules.games_to_win,
        "bonus": rules.rubber_bonus,
        "barredAt": rules.one_from_game if rules.stops_at_game else 0,
        "callAt": rules.call_at,
        "order": [suit or "none" for suit in rules.trumps],
        "bids": {bid: _bid(bid) for bid in Bid if rules.contracts},
        "seats": list(Seat),
        "passesTo": {seat: next_dealer(seat, Played(0)) for seat in Seat},
        "duties": {seat: [shuffler(seat), cutter(seat), leader(seat)] for seat in Seat},
        "pairings": [list(pairing) for pairing in pairings(BySeat(0, 1, 2, 3))],
        "aDealTakes": A_DEAL_TAKES // MILLISECOND,
        "restsAfter": EVENING_ENDS_AFTER // MILLISECOND,
        "words": sentences() | _deal_words(rules) | _script_words(),
    }
    return as_json({name: table for name, table in tables.items() if table})


def _keyed(deal: Played, rules: Rules) -> tuple[object, ...]:
    """Whose score a deal changes, by how much, what happened in it, and why it scores that."""
    result = score_deal(LOVE_ALL, deal, rules)
    (step,), (why,) = result.reasons, words.explain(result, SIDES_TO_FILL)
    return step.side, step.worth, words.describe(deal, SIDES_TO_FILL), why


def _bid(bid: Bid) -> dict[str, object]:
    return {"contract": bid.contract, "leads": {seat: leader_after(bid, seat) for seat in Seat}}


def _deal_words(rules: Rules) -> dict[str, Any]:
    def explained(why: Why) -> dict[Honours, str]:
        score = BySide(rules.one_from_game, rules.one_from_game)
        steps = {h: Reason(why, h.side, h.cards, honour_points(h, rules)) for h in Honours}
        return {
            held: words.explain(DealResult(score, score, (step,)), SIDES_TO_FILL)[0]
            for held, step in steps.items()
        }

    calls = {held: words.describe(Call(held), SIDES_TO_FILL) for held in Honours}
    return {
        "held": {held: words.describe_honours(held, SIDES_TO_FILL) for held in Honours},
        "heldFor": explained(Why.HONOURS),
        "heldTooLate": explained(Why.HONOURS_TOO_LATE),
        "heldBarred": explained(Why.HONOURS_BARRED),
        **({"heldVoid": explained(Why.HONOURS_WITHOUT_TRUMPS)} if rules.trumps else {}),
        **({"called": calls, "calledFor": explained(Why.CALL)} if rules.call_at else {}),
        "misdeal": {name: words.describe(deal, SIDES_TO_FILL) for name, deal in MISDEALS.items()},
        "signs": {suit: sign(suit) for suit in Suit},
        "trumps": {suit: words.trump_sentence(suit) for suit in Suit},
    }


def _script_words() -> dict[str, Any]:
    """What only the script ever says."""
    kinds = ("deal", "honours", "trump", "bid", "dealer", "rules", "start", "finish", "play_on")
    return {
        "kinds": {kind: events.kind_name(EventKind(kind), "{number}") for kind in kinds},
        "correct": _("Correct"),
        "notSaved": _("Not saved, since the score or game had changed: %(what)s", what="{what}"),
        "offline": _("No connection."),
        "goOn": _("You can go on scoring."),
        "oneWaits": _("1 deal is waiting on this phone."),
        "manyWait": _("%(count)s deals are waiting on this phone.", count="{count}"),
        "changeWaits": _("A change is waiting on this phone."),
        "beforeYouGo": _("Before you go, save a copy under More."),
        "waitedLong": _("Deals have waited a day. Save them under More."),
        "needsConnection": _("That needs a connection. Try again when it is back."),
    }
