"""A deal as JSON values, the one form in which it is both stored and exported.

A new kind of deal, or a new field, is written in `to_facts` and read in `read_deal`. The database
and the JSON file both go through these two.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeVar, assert_never

from scorepad.pad import limits
from scorepad.whist.deal import (
    MOST_POINTS,
    TRICKS,
    Call,
    Deal,
    Honours,
    Kind,
    Misdeal,
    Opening,
    Played,
    Points,
    parts,
)
from scorepad.whist.rules import Contract, Penalty
from scorepad.whist.seats import BySide, Side

T = TypeVar("T")

_HONOURS = {honours.value: honours for honours in Honours}
_PENALTIES = {penalty.value: penalty for penalty in Penalty}
_IS_HIGH = {"high": True, "low": False}
_HIGH_BY = {each.bidder.value: each for each in Contract if each.bidder}


class JsonValue(Protocol):
    """A value to read facts from. One from a file checks each type and limit that it is given."""

    @property
    def given(self) -> bool: ...
    def __getitem__(self, key: str) -> "JsonValue": ...
    def items(self, most: int = ...) -> Sequence["JsonValue"]: ...
    def flag(self) -> bool: ...
    def whole(self, least: int, most: int) -> int: ...
    def string(self) -> str: ...
    def word(self, meanings: Mapping[str, T]) -> T: ...
    def fault(self) -> Exception: ...


def to_facts(deal: Deal) -> dict[str, Any]:
    told = parts(deal)
    facts: dict[str, Any] = {"kind": told.kind.value}
    match told.kind:
        case Kind.PLAYED | Kind.CALL:
            facts |= {"ns_tricks": told.tricks.ns} if told.tricks else {}
            facts |= {"honours": told.honours.value} if told.honours else {}
            revokes = {f"{side}_revokes": list(told.revokes[side]) for side in Side}
            facts |= {name: claimed for name, claimed in revokes.items() if claimed}
            return facts | contract_facts(told.contract)
        case Kind.MISDEAL | Kind.REDEAL:
            return {"kind": "misdeal", "dealt_again": told.kind is Kind.REDEAL}
        case Kind.OPENING:
            *games, points = map(list, told.scores)
            facts |= {"games": games, "points": points}
            return facts | ({"deals": told.dealt} if told.dealt else {})
    assert_never(told.kind)


def contract_facts(contract: Contract | None) -> dict[str, str]:
    """The CSV has the same two columns."""
    if contract and contract.bidder:
        return {"contract": "high", "bidder": contract.bidder.value}
    return {"contract": "low"} if contract else {}


def read_deal(facts: JsonValue) -> Deal:
    """Read what `to_facts` wrote. A bad value raises its own `fault`, which can say where it is."""
    match facts["kind"].string():
        case "played":
            revokes = BySide(_revokes(facts["ns_revokes"]), _revokes(facts["ew_revokes"]))
            honours = facts["honours"].word(_HONOURS) if facts["honours"].given else None
            return Played(facts["ns_tricks"].whole(0, TRICKS), honours, revokes, _contract(facts))
        case "misdeal":
            return Misdeal(facts["dealt_again"].flag())
        case "call":
            return Call(facts["honours"].word(_HONOURS))
        case "opening":
            games, dealt = tuple(map(_points, facts["games"].items())), facts["deals"]
            deals = dealt.whole(0, limits.DEALS_PER_RUBBER) if dealt.given else 0
            return Opening(games, _points(facts["points"]), deals)
    raise facts["kind"].fault()


def _contract(facts: JsonValue) -> Contract | None:
    if not (facts["contract"].given or facts["bidder"].given):
        return None
    if facts["contract"].word(_IS_HIGH):
        return facts["bidder"].word(_HIGH_BY)
    if facts["bidder"].given:
        raise facts["bidder"].fault()
    return Contract.LOW


def _revokes(revokes: JsonValue) -> tuple[Penalty, ...]:
    if not revokes.given:
        return ()
    return tuple(claim.word(_PENALTIES) for claim in revokes.items(limits.REVOKES_PER_SIDE))


def _points(pair: JsonValue) -> Points:
    match pair.items():
        case [ns, ew]:
            return BySide(ns, ew).map(lambda points: points.whole(-MOST_POINTS, MOST_POINTS))
    raise pair.fault()


class _StoredValue:
    """The value at `box[key]`. It ignores the limits, so that what was once stored always opens."""

    def __init__(self, box: Any, key: str | int) -> None:
        self.box, self.key = box, key

    def _raw(self, *_limits: int, **_named_limits: int) -> Any:
        return self.box[self.key]

    flag = whole = string = _raw

    @property
    def given(self) -> bool:
        return bool(self.box.get(self.key))

    def __getitem__(self, key: str) -> "_StoredValue":
        return _StoredValue(self._raw(), key)

    def items(self, most: int = 0) -> list["_StoredValue"]:
        return [_StoredValue(self._raw(), index) for index in range(len(self._raw()))]

    def word(self, meanings: Mapping[str, T]) -> T:
        if self._raw() not in meanings:
            raise self.fault()
        return meanings[self._raw()]

    def fault(self) -> ValueError:
        return ValueError(self._raw())


def from_facts(facts: Mapping[str, Any]) -> Deal:
    """The reverse of `to_facts`. It trusts the types of its input."""
    return read_deal(_StoredValue([facts], 0))


@lru_cache(maxsize=1024)
def encode(deal: Deal) -> str:
    return json.dumps(to_facts(deal), separators=(",", ":"))


@lru_cache(maxsize=1024)
def decode(text: str) -> Deal:
    return from_facts(json.loads(text))
