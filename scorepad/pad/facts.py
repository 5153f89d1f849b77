"""A deal's facts as JSON values: the form in which they are stored."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from scorepad.whist.deal import Call, Deal, Honours, Misdeal, Opening, Played
from scorepad.whist.rules import Penalty
from scorepad.whist.seats import BySide, Side


def to_facts(deal: Deal) -> dict[str, Any]:
    match deal:
        case Played():
            facts: dict[str, Any] = {"kind": "played", "ns_tricks": deal.ns_tricks}
            if deal.honours:
                facts["honours"] = deal.honours.value
            revokes = {f"{side}_revokes": list(deal.revokes[side]) for side in Side}
            return facts | {name: claimed for name, claimed in revokes.items() if claimed}
        case Misdeal():
            return {"kind": "misdeal", "dealt_again": deal.dealt_again}
        case Call():
            return {"kind": "call", "honours": deal.honours.value}
        case Opening():
            games = [list(game) for game in deal.games]
            return {"kind": "opening", "games": games, "points": list(deal.points)}


def from_facts(facts: Mapping[str, Any]) -> Deal:
    """The reverse of `to_facts`. It trusts the types of its input."""
    match facts["kind"]:
        case "played":
            honours = Honours(facts["honours"]) if facts.get("honours") else None
            revokes = (tuple(map(Penalty, facts.get(f"{side}_revokes", ()))) for side in Side)
            return Played(facts["ns_tricks"], honours, BySide(*revokes))
        case "misdeal":
            return Misdeal(facts["dealt_again"])
        case "call":
            return Call(Honours(facts["honours"]))
        case "opening":
            return Opening(tuple(BySide(*g) for g in facts["games"]), BySide(*facts["points"]))
    raise ValueError(facts["kind"])


def encode(deal: Deal) -> str:
    return json.dumps(to_facts(deal), separators=(",", ":"))


@lru_cache(maxsize=1024)
def decode(text: str) -> Deal:
    return from_facts(json.loads(text))
