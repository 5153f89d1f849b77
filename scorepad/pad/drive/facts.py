"""A drive as plain values, for the database and the JSON alike. `docs/formats.md` has the shape.

What is read here is trusted. A file's values are checked before they come here.
"""

from dataclasses import asdict
from datetime import date
from itertools import groupby
from typing import Any

from scorepad.pad.drive.records import Drive, Entrant, Scoring, Setup
from scorepad.whist.drive.movement import Movement
from scorepad.whist.drive.ranking import Among, Contest, Cut, Direction, Prizes
from scorepad.whist.drive.rounds import Round

Facts = dict[str, Any]
RENAMINGS = ("places", "swaps", "swaps_back")
LISTS = ("out", "going", "coming")


def in_tricks(halves: int) -> float:
    """A score as a file has it, in which a whole number has no decimals."""
    return halves / 2 if halves % 2 else halves // 2


def to_facts(drive: Drive) -> Facts:
    return {
        "id": drive.id,
        "token": drive.token,
        "setup": asdict(drive.setup) | {"evening": drive.setup.evening.isoformat()},
        "entrants": list(map(_from_entrant, drive.entrants)),
        "listed": drive.listed,
        "rounds": list(map(_from_round, drive.rounds)),
        "called": drive.called,
        "ended_after": drive.ended_after,
        "cuts": [cut._asdict() for cut in drive.cuts],
        "accepted": list(drive.accepted),
        "struck": drive.struck,
    }


def _from_entrant(entrant: Entrant) -> Facts:
    flags = {name: getattr(entrant, name) for name in ("stays", "replaces", "credited")}
    spans = {"away": _spans(entrant.away), "gone": _spans(entrant.gone)}
    totals = {"at_break": entrant.at_break, "at_end": entrant.at_end}
    return {
        "player_id": entrant.player_id,
        "direction": entrant.direction,
        **{name: value for name, value in (flags | spans).items() if value},
        **{name: value for name, value in totals.items() if value is not None},
    }


def _spans(hands: frozenset[int]) -> list[list[int]]:
    """Each run of hands as its first and its last."""
    runs = groupby(enumerate(sorted(hands)), lambda each: each[1] - each[0])
    return [[run[0][1], run[-1][1]] for run in (list(run) for _start, run in runs)]


def _from_round(plan: Round) -> Facts:
    lists = {name: list(getattr(plan, name)) for name in LISTS}
    lists |= {name: list(map(list, getattr(plan, name).items())) for name in RENAMINGS}
    return {"tables": plan.tables, **{name: cards for name, cards in lists.items() if cards}}


def to_drive(facts: Facts) -> Drive:
    return Drive(
        id=facts["id"],
        token=facts["token"],
        setup=_to_setup(facts["setup"]),
        entrants=tuple(_to_entrant(card, each) for card, each in enumerate(facts["entrants"], 1)),
        listed=facts["listed"],
        rounds=tuple(map(_to_round, facts["rounds"])),
        called=facts["called"],
        ended_after=facts["ended_after"],
        cuts=tuple(Cut(Contest(c["contest"]), c["card"], c["score"]) for c in facts["cuts"]),
        accepted=tuple(facts["accepted"]),
        struck=facts["struck"],
    )


def _to_setup(facts: Facts) -> Setup:
    prizes = facts["prizes"]
    among = {name: Among(prizes[name]) for name in ("highest", "halves", "lowest")}
    read: Facts = {
        "evening": date.fromisoformat(facts["evening"]),
        "movement": Movement(facts["movement"]),
        "scoring": Scoring(facts["scoring"]),
        "prizes": Prizes(places=prizes["places"], **among),
    }
    return Setup(**facts | read)


def _to_entrant(card: int, facts: Facts) -> Entrant:
    hands: Facts = {
        name: frozenset(hand for a, b in facts.get(name, ()) for hand in range(a, b + 1))
        for name in ("away", "gone")
    }
    return Entrant(card, **{**facts, **hands, "direction": Direction(facts["direction"])})


def _to_round(facts: Facts) -> Round:
    lists: Facts = {name: tuple(facts.get(name, ())) for name in LISTS}
    lists |= {name: dict(facts.get(name, ())) for name in RENAMINGS}
    return Round(facts["tables"], **lists)
