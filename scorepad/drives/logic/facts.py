"""A drive as the database has it.

The stored text is searched and digested, so the fields must keep their names and their order.
"""

from itertools import groupby
from typing import Any, Self, TypeVar

import msgspec

from scorepad.drives.logic.records import Drive, Entrant, Moved, Setup
from scorepad.drives.rules.ranking import Cut, Direction
from scorepad.drives.rules.rounds import Round

T = TypeVar("T")
Pairs = tuple[tuple[int, int], ...]


class RoundFacts(msgspec.Struct, omit_defaults=True):
    """A pad's JSON has the same."""

    tables: int
    out: tuple[int, ...] = ()
    going: tuple[int, ...] = ()
    coming: tuple[int, ...] = ()
    places: Pairs = ()
    swaps: Pairs = ()
    swaps_back: Pairs = ()

    @classmethod
    def of(cls, plan: Round) -> Self:
        renamings = (tuple(each.items()) for each in (plan.places, plan.swaps, plan.swaps_back))
        return cls(plan.tables, tuple(plan.out), tuple(plan.going), tuple(plan.coming), *renamings)

    def to_round(self) -> Round:
        renamings = map(dict, (self.places, self.swaps, self.swaps_back))
        return Round(self.tables, self.out, self.going, self.coming, *renamings)


class _EntrantFacts(msgspec.Struct, omit_defaults=True):
    player_id: int
    direction: Direction
    stays: bool = False
    replaces: int = 0
    credited: bool = False
    away: Pairs = ()
    gone: Pairs = ()
    at_break: int | None = None
    at_end: int | None = None


class _DriveFacts(msgspec.Struct, omit_defaults=True):
    id: int
    token: str
    setup: Setup
    entrants: list[_EntrantFacts]
    listed: int
    rounds: list[RoundFacts]
    called: int
    ended_after: int
    cuts: tuple[Cut, ...]
    accepted: tuple[str, ...]
    struck: bool
    moved: tuple[Moved, ...] = ()
    backdated: bool = False


def in_tricks(halves: int) -> float:
    """A score as a file has it, in which a whole number has no decimals."""
    return halves / 2 if halves % 2 else halves // 2


def as_runs(hands: frozenset[int]) -> Pairs:
    """Each run of hands as its first and its last."""
    runs = groupby(enumerate(sorted(hands)), lambda each: each[1] - each[0])
    return tuple((run[0][1], run[-1][1]) for run in (list(run) for _start, run in runs))


def hands_in(runs: Pairs) -> frozenset[int]:
    return frozenset(hand for first, last in runs for hand in range(first, last + 1))


def copied(source: object, kind: type[T], **others: object) -> T:
    """Make a struct or a dataclass from these fields, and from `source` for all the rest."""
    names = kind.__match_args__  # type: ignore[attr-defined]
    return kind(**{name: getattr(source, name) for name in names if name not in others}, **others)


def to_facts(drive: Drive) -> dict[str, Any]:
    entrants = [
        copied(each, _EntrantFacts, away=as_runs(each.away), gone=as_runs(each.gone))
        for each in drive.entrants
    ]
    rounds = list(map(RoundFacts.of, drive.rounds))
    return dict(msgspec.to_builtins(copied(drive, _DriveFacts, entrants=entrants, rounds=rounds)))


def to_drive(facts: dict[str, Any]) -> Drive:
    stored = msgspec.convert(facts, _DriveFacts)
    entrants = tuple(
        copied(each, Entrant, card=card, away=hands_in(each.away), gone=hands_in(each.gone))
        for card, each in enumerate(stored.entrants, 1)
    )
    rounds = tuple(plan.to_round() for plan in stored.rounds)
    return copied(stored, Drive, entrants=entrants, rounds=rounds)
