"""What the script needs to score a tap by itself: numbers and words that the engine fills in.

The script looks up what the tricks and the honours are worth, and adds. So the tables are as
small for a game to 100 as for one to 5.
"""

from dataclasses import astuple
from itertools import groupby
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorepad.pad.logic.records import EVENING_ENDS_AFTER
from scorepad.pad.logic.write_fields import MILLISECOND
from scorepad.pad.logic.writes import A_DEAL_TAKES
from scorepad.table.logic.tap_fields import MISDEALS
from scorepad.table.views.wording import sentences
from scorepad.web.keypad import KEYS
from scorepad.web.words import words
from scorepad.web.words.ledger import marks_in
from scorepad.whist.deal import LOVE_ALL, Call, Deal, Honours, Played, Points, next_dealer
from scorepad.whist.nordic import Bid, leader_after
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rotation import TABLE_HOLDS, pairings
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import keyed_deals, score_deal
from scorepad.whist.seats import BySeat, BySide, Seat, Side, cutter, leader, shuffler
from scorepad.whist.trumps import honour_points

SIDES_TO_FILL = BySide("{ns}", "{ew}")
# Raise it when the script and the server must change together. An open page then loads afresh.
_SCRIPT_VERSION = 6


def as_json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)


def for_script(points: Points) -> dict[str, int]:
    return {"ns": points.ns, "ew": points.ew}


def tables_name(rules: Rules) -> str:
    return f"{rules.name} {_SCRIPT_VERSION}"


def look_up_tables(rules: Rules) -> Markup:
    by_contract = groupby(keyed_deals(rules), lambda deal: deal.contract or "")
    tables = {
        "rules": tables_name(rules),
        "keyed": {key: [_keyed(deal, rules) for deal in deals] for key, deals in by_contract},
        "honours": {held: honour_points(held, rules) for held in Honours if rules.honours},
        "target": rules.game_at,
        "most": rules.game_at if rules.stops_at_game else 0,
        "deals": rules.deals,
        "values": rules.game_values,
        "named": rules.names_values,
        "gamesToWin": rules.games_to_win,
        "bonus": rules.rubber_bonus,
        "barredAt": rules.one_from_game if rules.stops_at_game else 0,
        "callAt": rules.call_at,
        "order": [suit or "none" for suit in rules.trumps],
        "bids": {bid: _bid(bid) for bid in Bid if rules.contracts},
        "seats": list(Seat),
        "passesTo": {seat: next_dealer(seat, Played(0)) for seat in Seat},
        "keys": dict(zip(Side, (list(map(astuple, keys)) for keys in KEYS), strict=True)),
        "duties": {seat: [shuffler(seat), cutter(seat), leader(seat)] for seat in Seat},
        "pairings": [list(pairing) for pairing in pairings(BySeat(0, 1, 2, 3))],
        "tableHolds": TABLE_HOLDS,
        "aDealTakes": A_DEAL_TAKES // MILLISECOND,
        "restsAfter": EVENING_ENDS_AFTER // MILLISECOND,
        "words": sentences(rules) | _deal_words(rules),
    }
    return as_json({name: table for name, table in tables.items() if table})


def _keyed(deal: Played, rules: Rules) -> tuple[object, ...]:
    """Whose score a deal changes, by how much, what happened in it, and how it is counted."""
    result = score_deal(LOVE_ALL, deal, rules)
    (step,) = result.reasons
    return step.side, step.worth, words.describe(deal, SIDES_TO_FILL), _counted(deal, result)


def _counted(deal: Deal, result: DealResult) -> tuple[object, ...]:
    """One step in counting a deal: as a sentence, and as each pair's marks in the ledger."""
    return *words.explain(result, SIDES_TO_FILL), *marks_in(deal, result)


def _bid(bid: Bid) -> dict[str, object]:
    return {"contract": bid.contract, "leads": {seat: leader_after(bid, seat) for seat in Seat}}


def _deal_words(rules: Rules) -> dict[str, Any]:
    def counted(why: Why) -> dict[Honours, object]:
        score = BySide(rules.one_from_game, rules.one_from_game)
        steps = {h: Reason(why, h.side, h.cards, honour_points(h, rules)) for h in Honours}
        return {h: _counted(Call(h), DealResult(score, score, (steps[h],))) for h in Honours}

    found: dict[str, Any] = {
        "held": {h or "none": words.describe_honours(h, SIDES_TO_FILL) for h in (*Honours, None)},
        "misdeal": {name: words.describe(deal, SIDES_TO_FILL) for name, deal in MISDEALS.items()},
    }
    if rules.honours:
        found |= {"heldFor": counted(Why.HONOURS), "heldBarred": counted(Why.HONOURS_BARRED)}
        found["heldTooLate"] = counted(Why.HONOURS_TOO_LATE)
    if rules.honours and rules.trumps:
        found["heldVoid"] = counted(Why.HONOURS_WITHOUT_TRUMPS)
    if rules.call_at:
        calls, score = list(map(Call, Honours)), BySide(rules.call_at, rules.call_at)
        found["called"] = {each.honours: words.describe(each, SIDES_TO_FILL) for each in calls}
        found["calledFor"] = {c.honours: _counted(c, score_deal(score, c, rules)) for c in calls}
    return found
