"""A deal as JSON, the one form in which it is both stored and exported.

The stored text is digested, so the fields must keep their names and their order.
"""

from functools import lru_cache
from typing import Any, Literal, Self, assert_never

import msgspec

from scorepad.whist.deal import Call, Deal, Honours, Kind, Misdeal, Opening, Played, parts
from scorepad.whist.rules import Contract, Penalty
from scorepad.whist.seats import BySide, Side


class DealFacts(msgspec.Struct, omit_defaults=True, kw_only=True):
    """It has no limits, so that what was once stored always opens."""

    kind: Literal["played", "misdeal", "call", "opening"]
    ns_tricks: int | None = None
    honours: Honours | None = None
    ns_revokes: tuple[Penalty, ...] = ()
    ew_revokes: tuple[Penalty, ...] = ()
    contract: Literal["high", "low"] | None = None
    bidder: Side | None = None
    dealt_again: bool | None = None
    games: tuple[tuple[int, int], ...] | None = None
    points: tuple[int, int] | None = None
    deals: int = 0

    @classmethod
    def of(cls, deal: Deal, **further: Any) -> Self:
        """`further` has the fields that a subclass adds."""
        told = parts(deal)
        match told.kind:
            case Kind.PLAYED:
                return cls(
                    kind="played",
                    ns_tricks=told.tricks.ns if told.tricks else None,
                    honours=told.honours,
                    ns_revokes=told.revokes.ns,
                    ew_revokes=told.revokes.ew,
                    **contract_facts(told.contract),
                    **further,
                )
            case Kind.CALL:
                return cls(kind="call", honours=told.honours, **further)
            case Kind.MISDEAL | Kind.REDEAL:
                return cls(kind="misdeal", dealt_again=told.kind is Kind.REDEAL, **further)
            case Kind.OPENING:
                *games, last = ((ns, ew) for ns, ew in told.scores)
                return cls(
                    kind="opening", games=tuple(games), points=last, deals=told.dealt, **further
                )
        assert_never(told.kind)

    def __post_init__(self) -> None:
        """Check the fields against each other. msgspec adds the place to the error."""
        if self.kind == "played" and self.ns_tricks is None:
            raise ValueError("A played deal needs the field `ns_tricks`")
        if self.kind == "call" and self.honours is None:
            raise ValueError("A call needs the field `honours`")
        if self.kind == "opening" and self.games is None:
            raise ValueError("An opening score needs the field `games`")
        if self.kind == "opening" and self.points is None:
            raise ValueError("An opening score needs the field `points`")
        if self.bidder and not self.contract:
            raise ValueError("A bidder needs the field `contract`")
        if (self.contract == "high") != bool(self.bidder):
            raise ValueError("A high deal, and no other, has the field `bidder`")

    def to_deal(self) -> Deal:
        if self.kind == "played" and self.ns_tricks is not None:
            contract = Contract(self.bidder or self.contract) if self.contract else None
            revokes = BySide(self.ns_revokes, self.ew_revokes)
            return Played(self.ns_tricks, self.honours, revokes, contract)
        if self.kind == "call" and self.honours:
            return Call(self.honours)
        if self.kind == "opening" and self.points:
            games = tuple(BySide(*game) for game in self.games or ())
            return Opening(games, BySide(*self.points), self.deals)
        return Misdeal(bool(self.dealt_again))


def contract_facts(contract: Contract | None) -> dict[str, Any]:
    """The CSV has the same two columns."""
    if contract and contract.bidder:
        return {"contract": "high", "bidder": contract.bidder}
    return {"contract": "low"} if contract else {}


def to_facts(deal: Deal) -> dict[str, Any]:
    return dict(msgspec.to_builtins(DealFacts.of(deal)))


# Years of play hold only a few hundred different deals.
@lru_cache(maxsize=1024)
def encode(deal: Deal) -> str:
    return msgspec.json.encode(DealFacts.of(deal)).decode()


@lru_cache(maxsize=1024)
def decode(text: str) -> Deal:
    return msgspec.json.decode(text, type=DealFacts).to_deal()
